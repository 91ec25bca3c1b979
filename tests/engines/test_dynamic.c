// Gravity that replaces the rest, and a dynamic mover's hull.
#include "support/stage.h"

#include <amble/dynamic.h>

static const char *const engines[] = {ENGINES};

#define ZONE(name, at, scale, keys)                                                                                    \
    "[[object]]\nname = '" name "'\nat = [" at "]\nscale = " scale "\ngravity = {" keys "}\n"

TABLE(a_zone_can_replace_all_other_gravity, COUNT(engines)) {
    struct stage stage =
        stage_of(parse(ZONE("room", "0, 0, 0", "20", "vector = [4, 0, 0], replace = true")
                           ZONE("still", "0, 0, 6", "4", "vector = [0, 0, 0], replace = true")
                               ZONE("planet", "0, 0, 30", "1", "strength = 2, radius = 100")
                                   BLOCK("wall", "3.5, 0, 0", "1, 8, 8", FIXED)
                                       BLOCK("crate", "0, 0, 6", "1, 1, 1", "body = {}") PERSON("hero", "0, 0, 0", "")),
                 engines[row]);
    stage_play(stage, 120);
    assert_near(xyz_distance(stage_where(stage, "hero"), (xyz){3, 0, 0}), 0, 0.001);
    assert_near(xyz_distance(stage_where(stage, "crate"), (xyz){0, 0, 6}), 0, 0);
    amble_vec3 outside = amble_world_gravity_at(amble_simulation_world(stage.simulation), (amble_point){0, 0, 20});
    assert_near(xyz_distance(xyz_from(outside), (xyz){0, -9.81, 2}), 0, 1e-5);
    stage_close(stage);
}

static const struct {
    uint32_t mover, count;
    amble_vec3 points[4];
    const char *why;
} refused[] = {
    {AMBLE_MOVER_POGO, 4, {{0, 1, 0}, {1, 1, 0}, {0, 1, 1}, {0, 2, 0}}, "only the dynamic mover"},
    {AMBLE_MOVER_DYNAMIC, 33, {{0, 1, 0}}, "at most 32"},
    {AMBLE_MOVER_DYNAMIC, 4, {{0, 1, 0}, {1, 1, 0}, {0, 1, 1}, {0, 0, 0}}, "point 3"},
    {AMBLE_MOVER_DYNAMIC, 4, {{0, 1, 0}, {NAN, 1, 0}, {0, 1, 1}, {0, 2, 0}}, "point 1"},
    {AMBLE_MOVER_DYNAMIC, 4, {{0, 1, 0}, {1, 1, 0}, {0, 1, 1}, {1, 1, 1}}, "thick"},
    {AMBLE_MOVER_DYNAMIC, 2, {{0, 1, 0}, {1, 1, 0}}, "three points"},
};

TABLE(a_hull_that_cannot_be_is_refused, COUNT(refused)) {
    struct yard yard = yard_open(60, NULL);
    yard.desc.mover = refused[row].mover;
    yard_enter(&yard, 0, 0, 0);
    amble_error error = {0};
    assert_int_equal(amble_character_set_hull(yard.hero, refused[row].points, refused[row].count, &error),
                     AMBLE_INVALID);
    assert_contains(error.message, refused[row].why);
    assert_int_equal(amble_character_get_drive(yard.hero).corner_count, 0);
    yard_close(&yard);
}

// The engine here only does as it is asked.
TABLE(a_hull_lands_on_a_one_way_shelf_from_any_height, 2 * 2 * 5) {
    struct yard yard = yard_open((int)PICK(20, 60), NULL);
    amble_body_desc shelf = box_between(-5, -0.1, -5, 5, 0, 5);
    shelf.flags = AMBLE_BODY_ONE_WAY;
    yard_add(&yard, shelf);
    float spring = (float)PICK(0.1, 0.5);
    const amble_vec3 points[] = {{-0.3f, spring, -0.3f}, {0.3f, spring, -0.3f}, {0, spring, 0.4f}, {0, 1.5f, 0}};
    yard.desc.mover = AMBLE_MOVER_DYNAMIC;
    yard_enter(&yard, 0, PICK(1, 9, 41, 77, 150), 0);
    assert_ok(amble_character_set_hull(yard.hero, points, COUNT(points), NULL));
    for (int tick = 0; tick < 480; tick++) {
        amble_point feet = yard_play(&yard, (double)yard.dt).end.feet;
        amble_vec3 velocity = amble_character_body_velocity(yard.hero);
        assert_within(feet.y, -spring - 1e-3f, 150);
        feet.y += (double)(velocity.y * yard.dt);
        assert_ok(amble_character_follow_body(yard.hero, feet, velocity, NULL));
    }
    assert_near(amble_character_feet(yard.hero).y, 0, 1e-3);
    yard_close(&yard);
}

RUN(T(a_hull_lands_on_a_one_way_shelf_from_any_height), T(a_zone_can_replace_all_other_gravity),
    T(a_hull_that_cannot_be_is_refused))
