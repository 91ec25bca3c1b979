// Aboard something that moves, it does what it does at rest.
#include "support/check.h"

static void add_part(struct yard *yard, amble_body_desc part, amble_vec3 velocity) {
    part.kind = AMBLE_BODY_KINEMATIC;
    part.velocity = velocity;
    yard_add(yard, part);
}

// Each part is a body of its own: a deck, five stairs, and a wall with a ladder up it.
static struct yard carriage(int rate, amble_vec3 velocity) {
    struct yard yard = yard_open(rate, NULL);
    add_part(&yard, box_between(-9, -1, -5, 20, 0, 5), velocity);
    for (int i = 0; i < 5; i++) {
        add_part(&yard, box_between(1 + 0.3 * i, 0, -5, 20, 0.2 * (i + 1), 5), velocity);
    }
    add_part(&yard, box_between(5, 1, -5, 20, 4, 5), velocity);
    amble_body_desc ladder = box_between(4.9, 1, -0.3, 5, 4, 0.3);
    ladder.flags = AMBLE_BODY_LADDER;
    add_part(&yard, ladder, velocity);
    return yard;
}

static amble_vec3 some_velocity(int which) {
    return (const amble_vec3[]){{0, 0, 0}, {20, 0, 0}, {-35, 0, 11}, {3, 8, 0}, {0, -12, -40}}[which];
}

// Where it is on the carriage.
static xyz place_aboard(const struct yard *yard, amble_vec3 velocity) {
    amble_view view = amble_character_view(yard->hero);
    double time = (double)view.ticks * (double)yard->dt;
    return (xyz){view.feet.x - (double)velocity.x * time, view.feet.y - (double)velocity.y * time,
                 view.feet.z - (double)velocity.z * time};
}

TABLE(it_takes_the_stairs_and_the_ladder, 3 * 5) {
    int rate = (int)PICK(30, 60, 240);
    amble_vec3 velocity = some_velocity(row);
    struct yard yard = carriage(rate, velocity);
    yard_enter(&yard, 0, 0, 0);
    struct outing outing = yard_walk(&yard, 0, 1, 4);
    assert_near(outing.modes[AMBLE_MODE_CLIMB] / (double)rate, 1.5, 0.25);
    assert_near(place_aboard(&yard, velocity).y, 4, 2e-3);
    assert_within(place_aboard(&yard, velocity).x, 9, 14);
    yard_close(&yard);
}

TABLE(it_comes_down_the_stairs_without_leaving_them, 3 * 5) {
    int rate = (int)PICK(30, 60, 240);
    amble_vec3 velocity = some_velocity(row);
    struct yard yard = carriage(rate, velocity);
    yard.desc.snap = 0.3f;
    yard_enter(&yard, 4, 1, 2);
    struct outing outing = yard_walk(&yard, 180, 0.5, 2);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND], outing.ticks);
    assert_near(xyz_distance(place_aboard(&yard, velocity), (xyz){-0.95, 0, 2}), 0, 0.05);
    yard_close(&yard);
}

TABLE(a_jump_at_a_wall_slides_down_it_and_lands_at_its_foot, 5) {
    amble_vec3 velocity = some_velocity(row);
    struct yard yard = carriage(60, velocity);
    yard.desc.platforming = true;
    yard.desc.wall_slide = 1;
    yard_enter(&yard, 4, 1, 2);
    yard_walk(&yard, 0, 1, 0.5);
    yard.intent.jump = true;
    yard_play(&yard, 1);
    double height = place_aboard(&yard, velocity).y;
    yard_play(&yard, 0.5);
    assert_near(height - place_aboard(&yard, velocity).y, 0.5, 0.01);
    assert_true(yard_play(&yard, 1).end.grounded);
    assert_near(xyz_distance(place_aboard(&yard, velocity), (xyz){5 - REACH, 1, 2}), 0, 3e-3);
    yard_close(&yard);
}

TABLE(it_mantles_a_wall, 5) {
    amble_vec3 velocity = some_velocity(row);
    struct yard yard = carriage(60, velocity);
    yard.desc.mantle_height = 2;
    yard_enter(&yard, 4, 1, 2);
    yard_walk(&yard, 0, 1, 0.5);
    yard.intent.jump = true;
    assert_near(yard_play(&yard, 1.5).modes[AMBLE_MODE_MANTLE], 24, 1);
    assert_near(place_aboard(&yard, velocity).y, 4, 2e-3);
    yard_close(&yard);
}

TABLE(a_seat_goes_with_the_ground_that_it_was_taken_from, 5) {
    amble_vec3 velocity = some_velocity(row);
    struct yard yard = carriage(60, velocity);
    yard_enter(&yard, -3, 0, 0);
    amble_point seat = yard_play(&yard, 0.5).end.feet;
    seat.z += 0.5;
    assert_ok(amble_character_sit_on(yard.hero, seat, 0, NULL));
    assert_int_equal(yard_play(&yard, 3).end.mode, AMBLE_MODE_SIT);
    assert_near(xyz_distance(place_aboard(&yard, velocity), (xyz){-3, 0, 0.5}), 0, 0.01);
    yard_close(&yard);
}

TEST(a_high_seat_leaves_with_a_train_that_stood_still) {
    struct yard yard = yard_open(60, NULL);
    amble_body_desc deck = box_between(-9, -1, -5, 9, 0, 5);
    deck.kind = AMBLE_BODY_KINEMATIC;
    uint64_t id = yard_add(&yard, deck);
    yard_enter(&yard, 0, 0, 0);
    yard_play(&yard, 0.1);
    assert_ok(amble_character_sit_on(yard.hero, (amble_point){1, 0.9, 0}, 0, NULL));
    yard_play(&yard, 2);
    deck.velocity.x = 5;
    assert_ok(amble_level_configure(yard.level, id, &deck, NULL));
    assert_near(xyz_distance(yard_play(&yard, 2).end.feet, (xyz){11, 0.9, 0}), 0, 1e-3);
    yard_close(&yard);
}

TABLE(a_fixed_wall_stops_a_rider, 3 * 2) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    add_part(&yard, box_between(-200, -1, -5, 9, 0, 5), (amble_vec3){(float)PICK(5, 50), 0, 0});
    yard_box(&yard, 4, 0.1, -9, 4.1, 3, 9);
    yard_enter(&yard, 0, 0, 0);
    assert_near(yard_walk(&yard, 0, 1, 2).end.feet.x, 4 - REACH, 2e-3);
    yard_close(&yard);
}

TABLE(a_step_alone_is_a_step_of_the_world, 2) {
    amble_vec3 velocity = {(float)PICK(0, 30), 0, 0};
    amble_point ends[2];
    for (int alone = 0; alone < 2; alone++) {
        struct yard yard = carriage(60, velocity);
        yard_enter(&yard, -3, 0, 0.2);
        amble_character *bystander = yard.hero;
        yard_enter(&yard, -6, 0, 0);
        yard.intent.move.x = 1;
        amble_character_steer(yard.hero, &yard.intent, NULL);
        for (int tick = 0; tick < 60; tick++) {
            amble_level_step(yard.level, yard.dt, NULL);
            if (alone != 0) {
                assert_ok(amble_character_step(yard.hero, yard.dt, NULL));
                assert_ok(amble_character_step(bystander, yard.dt, NULL));
            } else {
                assert_ok(amble_world_step(yard.world, yard.dt, NULL));
            }
        }
        ends[alone] = amble_character_view(yard.hero).feet;
        assert_near(amble_character_view(bystander).feet.x, -3 + velocity.x, 1e-3);
        assert_within(ends[alone].x - (double)velocity.x, -2.5, -1); // It has gone round the other.
        yard_close(&yard);
    }
    assert_near(xyz_distance(ends[0], ends[1]), 0, 1e-3);
}

TEST(it_falls_at_max_fall_after_a_rising_lift) {
    struct yard yard = yard_open(60, NULL);
    add_part(&yard, box_between(-1, -0.5, -1, 1, 0, 1), (amble_vec3){0, 30, 0});
    yard.desc.max_fall = 20;
    yard.desc.gravity_scale = 3;
    yard_enter(&yard, 0, 0, 0);
    double height = yard_walk(&yard, 0, 1, 4).end.feet.y;
    assert_near(height - yard_play(&yard, 1).end.feet.y, 20, 0.1);
    yard_close(&yard);
}

TABLE(a_crush_never_throws_it, 3) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    yard_floor(&yard);
    add_part(&yard, box_between(-8, 2, -8, 8, 9, 8), (amble_vec3){0, -2, 0});
    yard_enter(&yard, 0.5, 0, 0);
    struct outing outing = yard_play(&yard, 1.5);
    assert_within(outing.events[AMBLE_EVENT_CRUSHED], outing.ticks / 2.0, outing.ticks);
    assert_within(outing.path, 0, 0.5);
    yard_close(&yard);
}

// Nothing has come on to push it, since the crate has the carriage's speed from the start.
TABLE(it_gets_out_of_a_crate_that_is_put_into_it, 2 * 2 * 2 * 5) {
    uint32_t mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    amble_shape shape = (amble_shape)PICK(AMBLE_SHAPE_CAPSULE, AMBLE_SHAPE_BOX);
    double depth = PICK(0.05, 0.5);
    amble_vec3 velocity = some_velocity(row);
    struct yard yard = carriage(60, velocity);
    yard.desc.mover = mover;
    yard.desc.shape = shape;
    yard_enter(&yard, -3, 0, 0);
    xyz at = yard_play(&yard, 1).end.feet;
    add_part(&yard, box_between(at.x + REACH - depth, at.y, at.z - 2, at.x + 3, at.y + 3, at.z + 2), velocity);
    assert_int_equal(yard_play(&yard, (double)yard.dt).events[AMBLE_EVENT_CRUSHED], 0);
    assert_near(place_aboard(&yard, velocity).x, -3 - depth, 2e-3);
    yard_close(&yard);
}

RUN(T(it_takes_the_stairs_and_the_ladder), T(it_comes_down_the_stairs_without_leaving_them),
    T(a_jump_at_a_wall_slides_down_it_and_lands_at_its_foot), T(it_mantles_a_wall),
    T(a_seat_goes_with_the_ground_that_it_was_taken_from), T(a_high_seat_leaves_with_a_train_that_stood_still),
    T(a_fixed_wall_stops_a_rider), T(a_step_alone_is_a_step_of_the_world), T(it_falls_at_max_fall_after_a_rising_lift),
    T(a_crush_never_throws_it), T(it_gets_out_of_a_crate_that_is_put_into_it))
