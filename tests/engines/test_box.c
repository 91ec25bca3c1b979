// A box among an engine's bodies, with each mover.
#include "support/stage.h"

static const char *const engines[] = {ENGINES};

#define BOXED(at, keys) PERSON("hero", at, "shape = 'box'\n" keys)

// The text ends in the character's table.
static struct stage open_with_mover(const char *text, int row) {
    char whole[1024];
    (void)snprintf(whole, sizeof whole, "%smover = '%s'\n", text, amble_character_field_named("mover")->words[row % 3]);
    return stage_of(parse(whole), engines[row / 3]);
}

TABLE(its_corner_pushes_a_crate_straight, 3 * COUNT(engines)) {
    struct stage stage = open_with_mover(
        FLOOR BLOCK("crate", "2, 0.5, 0", "1, 1, 1", "body = {mass = 10}") BOXED("0, 0, 0.1", "speed = 2"), row);
    stage_steer(stage, "hero", (amble_vec3){1, 0, 0}, false);
    stage_play(stage, 150);
    assert_within(stage_where(stage, "crate").x, 4, 6);
    assert_near(stage_where(stage, "crate").x - stage_where(stage, "hero").x, 0.5 + REACH, 0.08);
    assert_near(stage_where(stage, "hero").z, 0.1, 0.1);
    stage_close(stage);
}

TABLE(it_stands_on_a_ledge_by_its_edge_and_takes_a_step, 3 * COUNT(engines)) {
    struct stage stage =
        open_with_mover(BLOCK("ledge", "-2, -0.5, 0", "4, 1, 4", FIXED) BLOCK("step", "-12, 0, 0", "20, 0.5, 4", FIXED)
                            BOXED("0.28, 0, 0", "speed = 2"),
                        row);
    stage_play(stage, 90);
    assert_near(xyz_distance(stage_where(stage, "hero"), (xyz){0.28, 0, 0}), 0, 0.01);
    stage_steer(stage, "hero", (amble_vec3){-1, 0, 0}, false);
    stage_play(stage, 150);
    assert_near(xyz_distance(stage_where(stage, "hero"), (xyz){-4.68, 0.25, 0}), 0, 0.1);
    stage_close(stage);
}

// A crate that is dropped near its edge would fall past a capsule.
TABLE(the_engine_has_its_shape_even_when_that_changes, 3 * COUNT(engines)) {
    struct stage stage = open_with_mover(
        FLOOR BLOCK("crate", "0.25, 2.4, 0.25", "0.06, 0.15, 0.06", "body = {mass = 1}") PERSON("hero", "0, 0, 0", ""),
        row);
    stage_play(stage, 5);
    amble_character *hero = stage_view(stage, "hero").character;
    amble_character_desc desc = {.size = sizeof desc};
    amble_character_describe(hero, &desc);
    desc.shape = AMBLE_SHAPE_BOX;
    assert_ok(amble_character_configure(hero, &desc, NULL));
    stage_play(stage, 150);
    assert_near(stage_where(stage, "crate").y, 1.91, 0.04);
    stage_close(stage);
}

#define SHELF FLOOR BLOCK("shelf", "0, 1, 0", "4, 0.1, 4", "body = {kind = 'fixed', one_way = true}")

TABLE(it_comes_down_fast_on_a_one_way_shelf_as_a_capsule_does, 2 * 3 * COUNT(engines)) {
    struct stage stage =
        open_with_mover(row % 2 == 0 ? SHELF BOXED("0, 3, 0", "") : SHELF PERSON("hero", "0, 3, 0", ""), row / 2);
    stage_play(stage, 120);
    assert_near(stage_where(stage, "hero").y, 1.05, 0.01);
    stage_close(stage);
}

TABLE(the_dynamic_mover_comes_down_on_a_one_way_shelf_from_any_height, 2 * 5 * COUNT(engines)) {
    const char *shape = PICK(0, 1) == 0 ? "capsule" : "box";
    char text[1024];
    (void)snprintf(text, sizeof text, SHELF PERSON("hero", "0, %g, 0", "mover = 'dynamic'\nshape = '%s'"),
                   PICK(3, 41, 77, 120, 150), shape);
    struct stage stage = stage_of(parse(text), engines[row]);
    stage_play(stage, 480);
    assert_near(stage_where(stage, "hero").y, 1.05, 0.01);
    stage_close(stage);
}

#define SIDE(name, tilt)                                                                                               \
    BLOCK(name, "0, 0, 0", "20, 0.1, 6", "rotate = [" tilt ", 30, 0]\nbody = {kind = 'fixed', shape = 'mesh'}")

// Two of its corners graze the triangles.
TABLE(it_comes_to_rest_in_a_skewed_groove, 3 * COUNT(engines)) {
    struct stage stage = open_with_mover(SIDE("left", "-50") SIDE("right", "50") BOXED("0.2, 2, 0", ""), row);
    stage_play(stage, 150);
    xyz rest = stage_where(stage, "hero");
    for (int tick = 0; tick < 20; tick++) {
        stage_play(stage, 1);
        assert_near(xyz_distance(stage_where(stage, "hero"), rest), 0, 1e-3);
    }
    stage_close(stage);
}

RUN(T(the_dynamic_mover_comes_down_on_a_one_way_shelf_from_any_height),
    T(it_comes_down_fast_on_a_one_way_shelf_as_a_capsule_does), T(it_comes_to_rest_in_a_skewed_groove),
    T(its_corner_pushes_a_crate_straight), T(it_stands_on_a_ledge_by_its_edge_and_takes_a_step),
    T(the_engine_has_its_shape_even_when_that_changes))
