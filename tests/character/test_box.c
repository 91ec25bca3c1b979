// A character whose shape is a box, among fixed and moving things.
#include "math/wide.h"
#include "support/train.h"

#define APEX (25 / (2 * 9.81))

static struct yard box_yard(double rate, double speed) {
    struct yard yard = train_open(rate, speed, NULL);
    yard.desc.shape = AMBLE_SHAPE_BOX;
    return yard;
}

TABLE(it_stands_at_full_height_while_any_of_it_is_over_a_ledge, 2 * 2 * 2) {
    bool over = PICK(0, 1) != 0;
    struct yard yard = box_yard(60, 0);
    yard.desc.kind = (uint32_t)PICK(AMBLE_KIND_3D, AMBLE_KIND_2D);
    yard.desc.mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    yard_box(&yard, -5, 0, -5, 0, 3, 5);
    yard_enter(&yard, over ? 0.295 : 0.325, 3.1, 0);
    amble_view end = yard_play(&yard, 3).end;
    assert_near(end.feet.y, over ? 3 : 0, 1e-3);
    assert_near(end.feet.x, over ? 0.295 : 0.325, 1e-5);
    yard_close(&yard);
}

TABLE(it_rests_on_its_lower_edge_and_keeps_its_pace, 3 * 2 * 2) {
    double degrees = PICK(10, 26.57, 45);
    struct yard yard = box_yard(PICK(30, 240), 0);
    yard.desc.radius = (float)PICK(0.3, 1.2);
    yard_ramp(&yard, 2, degrees);
    yard_enter(&yard, -1, 0, 0);
    yard_walk(&yard, 0, 1, 0.2);
    struct outing up = yard_walk(&yard, 0, 1, 2);
    assert_near(up.end.feet.y, (up.end.feet.x + (double)yard.desc.radius + 0.02 - 2) * tangent(degrees), 1e-4);
    assert_near(up.slowest, 5, 1e-3);
    struct outing down = yard_walk(&yard, 180, 1, 3);
    assert_int_equal(up.modes[AMBLE_MODE_AIR] + down.modes[AMBLE_MODE_AIR], 0);
    assert_near(down.end.feet.y, 0, 1e-5);
    yard_close(&yard);
}

TABLE(a_step_is_taken_up_to_its_limit_if_it_has_a_top, 3 * 2 * 2 * 2) {
    int kind = (int)PICK(0, 1, 2); // A step, one that is too tall, and a sliver before a wall.
    double speed = PICK(0, 12);
    struct yard yard = box_yard(PICK(30, 240), speed);
    train_box(&yard, speed, box_between(2, 0, -60, 60, kind == 1 ? 0.302 : 0.3, 60));
    if (kind == 2) {
        train_box(&yard, speed, box_between(2.05, 0, -60, 60, 3, 60));
    }
    yard_enter(&yard, 0, 0, 0);
    double degrees = PICK(0, 70);
    yard_walk(&yard, degrees, 1, 0.2);
    struct outing outing = yard_walk(&yard, degrees, 1, 2);
    assert_near(outing.end.feet.y, kind == 0 ? 0.3 : 0, 1e-4);
    assert_within(train_x(&yard, speed, yard.hero), kind == 0 ? 3 : 2 - REACH - 1e-3,
                  kind == 0 ? 11 : 2 - REACH + 1e-3);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND], outing.ticks);
    yard_close(&yard);
}

TABLE(it_does_not_ride_up_the_side_of_a_ramp, 2 * 2) {
    struct yard yard = box_yard(PICK(30, 240), 0);
    yard.desc.radius = 0.6f;
    // Its side is all but square to the way, and the box meets its low end first.
    const amble_vec3 ramp[] = {{2, 0, -0.5f}, {9, 0, -0.5f},      {2.3f, 2.4f, 3.5f},
                               {2, 0, -0.5f}, {2.3f, 2.4f, 3.5f}, {2.3f, 0, 3.5f}};
    yard_triangles(&yard, ramp, 2);
    yard_enter(&yard, 0, 0, 0);
    amble_point end = yard_walk(&yard, 0, PICK(0.1, 1), 5).end.feet;
    assert_within(end.y - 0.6 * end.z, 0, 0.301); // It may be turned along the ramp, and go up that.
    yard_close(&yard);
}

TABLE(it_mounts_no_ledge_higher_than_its_feet_get, 2 * 3 * 2) {
    double over = PICK(-0.02, 0.003);
    double speed = PICK(0, -20);
    struct yard yard = box_yard(PICK(30, 60, 240), speed);
    train_box(&yard, speed, box_between(1, 0, -9, 30, APEX + over, 9));
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 1, 1);
    yard.intent.jump = true;
    assert_near(yard_play(&yard, 2).end.feet.y, over < 0 ? APEX + over : 0, 1e-4);
    yard_close(&yard);
}

TABLE(it_fits_a_corridor_and_a_shaft_of_its_own_size, 2 * 2) {
    struct yard yard = yard_open((int)PICK(30, 240), NULL);
    yard.desc.shape = AMBLE_SHAPE_BOX;
    yard.desc.kind = (uint32_t)PICK(AMBLE_KIND_3D, AMBLE_KIND_2D);
    yard.desc.radius = 0.5f;
    yard.desc.height = 1;
    yard.desc.skin = 0;
    for (int i = -1; i < 8; i++) {
        yard_box(&yard, i, -1, -1, i + 1, 0, 1);
        yard_box(&yard, i + 2, 1, -1, i + 3, 2, 1);
        yard_box(&yard, 7, -i - 3, -1, 8, -i - 2, 1);
        yard_box(&yard, 9, -i - 1, -1, 10, -i, 1);
    }
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 1, 0.2);
    assert_near(yard_walk(&yard, 0, 1, 1).slowest, 5, 1e-3);
    struct outing outing = yard_walk(&yard, 0, 1, 1.6);
    assert_near(outing.end.feet.x, 8.5, 2e-4);
    assert_within(outing.end.feet.y, -8, -4);
    assert_int_equal(outing.events[AMBLE_EVENT_LANDED], 0);
    yard_close(&yard);
}

TABLE(its_corner_feels_no_seam_in_a_slanted_wall, 3 * 2 * 2) {
    double slant = PICK(0.2, 1, 3);
    struct yard yard = box_yard(PICK(30, 240), 0);
    amble_vec3 corners[6 * 150];
    for (int i = 0; i < COUNT(corners); i++) {
        int panel = i / 6 + (int[]){0, 1, 1, 0, 1, 0}[i % 6];
        double z = 0.11 * panel - 3;
        corners[i] = w3_round((wide3){2 + slant * z, (int[]){0, 0, 4, 0, 4, 4}[i % 6], z});
    }
    yard_triangles(&yard, corners, COUNT(corners) / 3);
    yard_enter(&yard, 0, 0, 0);
    yard.desc.air_acceleration = yard.desc.acceleration;
    assert_ok(amble_character_configure(yard.hero, &yard.desc, NULL));
    yard_walk(&yard, 0, 1, 1.5);
    yard.intent.jump = PICK(0, 1) != 0;
    struct outing outing = yard_play(&yard, 1.5);
    assert_near(outing.slowest, 5 * slant / sqrt_d(1 + slant * slant), 0.02);
    yard_close(&yard);
}

TABLE(it_slips_off_a_sliver_unless_it_has_no_way_off, 2) {
    bool hemmed = PICK(0, 1) != 0;
    struct yard yard = box_yard(60, 0);
    yard_box(&yard, -5, 0, -5, 0, 9, 5);
    yard_box(&yard, 0, 0, -5, 0.04, 3, 5);
    yard_box(&yard, hemmed ? 0.66 : 2, 0, -5, 5, 9, 5);
    yard_enter(&yard, 0.33, 4, 0);
    struct outing outing = yard_play(&yard, 2);
    assert_true(outing.end.grounded);
    assert_near(outing.end.feet.y, hemmed ? 3 : 0, 1e-4);
    yard_close(&yard);
}

TABLE(a_press_that_catches_its_edge_crushes_it, 2 * 2) {
    struct yard yard = box_yard(PICK(30, 240), 0);
    amble_body_desc press = box_between(PICK(0.1, 0.28), 2, -3, 3, 9, 3);
    press.kind = AMBLE_BODY_KINEMATIC;
    press.velocity.y = -2;
    yard_add(&yard, press);
    yard_enter(&yard, 0, 0, 0);
    amble_view view = amble_character_view(yard.hero);
    while (!view.crushed && view.ticks < 60) {
        view = yard_play(&yard, (double)yard.dt).end;
    }
    assert_true(view.crushed);
    assert_near(view.feet.x, 0, 1e-4);
    yard_close(&yard);
}

TABLE(a_nudge_takes_it_round_a_corner, 2 * 2) {
    bool grazes = PICK(0, 1) != 0;
    struct yard yard = box_yard(PICK(30, 240), 0);
    yard.desc.corner_nudge = 0.1f;
    yard_box(&yard, grazes ? 0.24 : 0.2, 2.2, -3, 3, 9, 3);
    yard_enter(&yard, 0, 0, 0);
    yard.intent.jump = true;
    struct outing outing = yard_play(&yard, 2);
    assert_near(outing.top, grazes ? APEX : 0.36, 0.015);
    assert_near(outing.end.feet.x, grazes ? -0.08 : 0, 0.003);
    yard_close(&yard);
}

// It meets the ledge at any moment of a tick, early in its jump or just under the top of that.
TABLE(a_nudge_over_a_ledge_leaves_its_jump_as_high_as_it_was, 2 * 2 * 4 * 2) {
    struct yard yard = box_yard(PICK(20, 60), 0);
    double ledge = PICK(0.6, APEX - 0.02);
    double seconds = (5 - sqrt(25 - 2 * 9.81 * (ledge - PICK(0.03, 0.08, 0.13, 0.18)))) / 9.81;
    yard.desc.shape = (amble_shape)PICK(AMBLE_SHAPE_BOX, AMBLE_SHAPE_CAPSULE);
    yard.desc.corner_nudge = 0.3f;
    yard.desc.speed = 12;
    yard.desc.air_acceleration = yard.desc.acceleration = 1e6f;
    yard_box(&yard, (double)(yard.desc.radius + yard.desc.skin) + 12 * seconds, 0, -3, 40, ledge, 3);
    yard_enter(&yard, 0, 0, 0);
    yard.intent.jump = true;
    struct outing outing = yard_walk(&yard, 0, 1, 1.5);
    assert_near(outing.top, APEX, 0.005);
    assert_near(outing.end.feet.x, 18, yard.desc.shape == AMBLE_SHAPE_BOX ? 0.01 : 0.6); // A round foot is grazed.
    yard_close(&yard);
}

TEST(it_drops_through_two_shelves_that_it_stands_across) {
    struct yard yard = box_yard(60, 0);
    for (int side = -1; side < 1; side++) {
        amble_body_desc shelf = box_between(side, 2.9, -3, side + 1, 3, 3);
        shelf.flags = AMBLE_BODY_ONE_WAY;
        yard_add(&yard, shelf);
    }
    yard_enter(&yard, 0.1, 3, 0);
    assert_true(yard_play(&yard, 0.1).end.grounded);
    yard.intent.jump = yard.intent.crouch = true;
    assert_near(yard_play(&yard, 2).end.feet.y, 0, 1e-4);
    yard_close(&yard);
}

TABLE(with_care_it_keeps_its_axis_over_a_ledge_and_goes_along_that, 2) {
    struct yard yard = box_yard(PICK(30, 240), 0);
    yard.desc.careful = yard.intent.sneak = true;
    yard_box(&yard, -5, 0, -9, 1, 3, 9);
    yard_enter(&yard, 0, 3, 0);
    amble_view end = yard_walk(&yard, 45, 1, 4).end;
    assert_near(end.feet.x, 1, 0.002);
    assert_near(end.feet.y, 3, 1e-5);
    assert_within(end.feet.z, 3.4, 3.7);
    yard_close(&yard);
}

TABLE(it_climbs_a_ladder_both_ways, 2 * 2 * 2) {
    double speed = PICK(0, 12);
    struct yard yard = box_yard(PICK(30, 240), speed);
    yard.desc.mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    amble_body_desc ladder = box_between(1, 0, -0.4, 1.1, 4, 0.4);
    ladder.flags = AMBLE_BODY_LADDER;
    train_box(&yard, speed, ladder);
    train_box(&yard, speed, box_between(1.1, 0, -9, 30, 4, 9));
    yard_enter(&yard, 0, 0, 0);
    struct outing up = yard_walk(&yard, 0, 1, 3);
    assert_near(up.end.feet.y, 4, 0.02);
    assert_within(up.top, 4, 4.1);
    struct outing down = yard_walk(&yard, 180, 1, 4);
    assert_near(down.modes[AMBLE_MODE_CLIMB] * (double)yard.dt, 2, 0.25);
    assert_near(down.end.feet.y, 0, 0.02);
    yard_close(&yard);
}

TABLE(it_mantles_however_wide_it_is, 2) {
    struct yard yard = box_yard(60, 0);
    yard.desc.radius = (float)PICK(0.3, 1.2);
    yard.desc.mantle_height = 1.5f;
    yard_box(&yard, 2, 0, -9, 30, 2.4, 9);
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 1, 1);
    yard.intent.jump = true;
    struct outing outing = yard_play(&yard, 2);
    assert_int_equal(outing.events[AMBLE_EVENT_GRABBED], 1);
    assert_near(outing.end.feet.y, 2.4, 1e-4);
    yard_close(&yard);
}

TABLE(two_meet_side_to_side, 3 * 2 * 2) {
    int boxes = (int)PICK(1, 2, 3);
    double speed = PICK(0, 12);
    struct yard yard = box_yard(PICK(30, 240), speed);
    amble_character_desc desc = yard.desc;
    desc.shape = (boxes & 1) != 0 ? AMBLE_SHAPE_BOX : AMBLE_SHAPE_CAPSULE;
    yard.desc.shape = (boxes & 2) != 0 ? AMBLE_SHAPE_BOX : AMBLE_SHAPE_CAPSULE;
    double aside = boxes == 3 ? 0.6 : 0.29;
    amble_character *other = amble_character_create(yard.world, &desc, (amble_point){4, 0, aside}, NULL);
    yard_enter(&yard, 0, 0, 0);
    steer_along(other, -1, 0);
    amble_view end = yard_walk(&yard, 0, 1, 2).end;
    assert_near(amble_character_view(other).feet.x - end.feet.x, 0.62, 1e-3);
    assert_near(end.feet.z, 0, 1e-4);
    yard_close(&yard);
}

TABLE(on_a_head_it_slips_off_or_rides, 2 * 3 * 2) {
    bool standable = PICK(0, 1) != 0;
    int boxes = (int)PICK(1, 2, 3);
    struct yard yard = box_yard(PICK(30, 240), 0);
    amble_character_desc desc = yard.desc;
    desc.standable = standable;
    desc.shape = (boxes & 1) != 0 ? AMBLE_SHAPE_BOX : AMBLE_SHAPE_CAPSULE;
    yard.desc.shape = (boxes & 2) != 0 ? AMBLE_SHAPE_BOX : AMBLE_SHAPE_CAPSULE;
    amble_character *other = amble_character_create(yard.world, &desc, (amble_point){0, 0, 0}, NULL);
    double aside = !standable ? 0 : boxes == 3 ? 0.55 : 0.25;
    yard_enter(&yard, aside, 2.5, 0);
    assert_near(yard_play(&yard, 2).end.feet.y, standable ? 1.82 : 0, 1e-3);
    if (standable) {
        steer_along(other, 0.6f, 0.8f);
        struct outing ride = yard_play(&yard, 1);
        assert_int_equal(ride.modes[AMBLE_MODE_GROUND], ride.ticks);
        assert_near(ride.end.feet.x - amble_character_view(other).feet.x, aside, 2e-3);
        assert_near(ride.end.feet.z, amble_character_view(other).feet.z, 2e-3);
    }
    yard_close(&yard);
}

TABLE(a_low_wide_one_slips_off_a_head_as_soon, 2) {
    struct yard yard = box_yard(60, 0);
    amble_character_create(yard.world, &yard.desc, (amble_point){0, 0, 0}, NULL);
    yard.desc.mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    yard.desc.radius = 1;
    yard.desc.height = 0.4f;
    yard_enter(&yard, 0.1, 1.9, 0);
    assert_near(yard_play(&yard, 1.8).end.feet.y, 0, 0.01);
    yard_close(&yard);
}

TABLE(one_that_reaches_out_over_a_slope_stops_another_that_comes_up, 2 * 2) {
    struct yard yard = box_yard(60, 0);
    yard_ramp(&yard, 0, 30);
    yard.desc.mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    amble_character_desc desc = yard.desc;
    desc.radius = 1;
    amble_character_create(yard.world, &desc, (amble_point){4, 5.02 * tangent(30), 0}, NULL);
    yard.desc.shape = (amble_shape)PICK(AMBLE_SHAPE_BOX, AMBLE_SHAPE_CAPSULE);
    yard.desc.height = 0.6f;
    yard_enter(&yard, -2, 0, 0);
    yard_walk(&yard, 0, 1, 3);
    struct outing pressed = yard_walk(&yard, 0, 1, 0.5);
    assert_near(pressed.end.feet.y + 0.62, 5.02 * tangent(30), 0.03);
    assert_within(pressed.path, 0, 1e-3);
    assert_within(yard_walk(&yard, 180, 1, 2).end.feet.x, -9, -4);
    yard_close(&yard);
}

TEST(a_low_one_on_a_spring_takes_a_whole_step) {
    struct yard yard = box_yard(60, 0);
    yard.desc.mover = AMBLE_MOVER_POGO;
    yard.desc.height = 0.4f;
    yard_box(&yard, 2, 0, -9, 30, 0.3, 9);
    yard_enter(&yard, 0, 0, 0);
    assert_near(yard_walk(&yard, 0, 1, 2).end.feet.y, 0.3, 1e-3);
    yard_close(&yard);
}

// Gravity leans by 20 degrees, or turns to a wall, while it stands on the floor. In a tunnel it has no room.
TABLE(it_turns_to_gravity_where_it_stands, 2 * 2 * 3) {
    struct yard yard = box_yard(60, 0);
    yard.desc.mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    bool wide = PICK(0, 1) != 0;
    int place = (int)PICK(0, 1, 2);
    yard.desc.radius = wide ? 1 : 0.3f;
    yard.desc.height = wide ? 0.5f : 1.8f;
    double reach = (double)yard.desc.radius + 0.02;
    yard_box(&yard, 3, 0, -9, 4, 9, 9);
    if (place == 2) {
        yard_box(&yard, -9, (double)yard.desc.height + 0.04, -9, 3, 9, 9);
    }
    yard_enter(&yard, 0, 0, 0);
    yard_play(&yard, 0.2);
    assert_ok(amble_world_set_gravity(yard.world,
                                      place == 1 ? (amble_vec3){10, 0, 0} : (amble_vec3){3.4202f, -9.3969f, 0}, NULL));
    struct outing outing = yard_play(&yard, 3);
    assert_int_equal(outing.events[AMBLE_EVENT_CRUSHED], 0);
    assert_true(outing.end.grounded);
    if (place == 1) {
        assert_near(outing.end.feet.x, 3, 1e-3);
    } else if (place == 0) {
        assert_near(outing.end.feet.y, reach * 0.34202, 5e-3);
    } else {
        assert_within(outing.lowest, yard.desc.mover == AMBLE_MOVER_POGO ? -0.3 : -1e-3, 1e-3);
        assert_within(outing.top, -1e-3, 0.2);
    }
    yard_close(&yard);
}

TEST(a_ray_hits_its_corner) {
    struct yard yard = box_yard(60, 0);
    yard_enter(&yard, 0, 0, 0);
    amble_query query = amble_default_query((amble_point){-5, 1.81, 0.29});
    query.characters = true;
    amble_hit hit;
    assert_ok(amble_cast_ray(yard.world, &query, (amble_vec3){10, 0, 0}, &hit, NULL));
    assert_near(hit.fraction, 0.47, 1e-4);
    assert_near(hit.normal.x, -1, 1e-6);
    yard_close(&yard);
}

TABLE(a_trigger_feels_its_corner_however_fast_it_passes, 2 * 2) {
    bool grazes = PICK(0, 1) != 0;
    struct yard yard = box_yard(30, 0);
    yard.desc.speed = (float)PICK(5, 60);
    yard.desc.acceleration = 1e5f;
    amble_level *triggers = amble_level_create(NULL, NULL);
    amble_body_desc spike = box_between(4.99, 0, grazes ? 0.29 : 0.3, 5, 0.05, 1);
    assert_int_not_equal(amble_level_add(triggers, &spike, NULL), 0);
    assert_ok(amble_world_set_triggers(yard.world, triggers, NULL));
    yard_enter(&yard, 0, 0, 0);
    struct outing outing = yard_walk(&yard, 0, 1, 1.3);
    assert_int_equal(outing.events[AMBLE_EVENT_ENTERED], grazes);
    assert_int_equal(outing.events[AMBLE_EVENT_EXITED], grazes);
    yard_close(&yard);
    amble_level_destroy(triggers);
}

TEST(its_shape_is_live_where_there_is_room) {
    struct yard yard = train_open(60, 0, NULL);
    yard_box(&yard, 0.25, 0, 0.25, 3, 3, 3);
    yard_enter(&yard, 0, 0, 0);
    yard.desc.shape = AMBLE_SHAPE_BOX;
    amble_error error;
    assert_int_equal(amble_character_configure(yard.hero, &yard.desc, &error), AMBLE_NO_ROOM);
    assert_contains(error.message, "shape");
    yard_walk(&yard, 180, 1, 1);
    yard.desc.height = 0.4f;
    assert_ok(amble_character_configure(yard.hero, &yard.desc, NULL));
    assert_near(yard_walk(&yard, 0, 1, 3).end.feet.x, 0.25 - REACH, 1e-4);
    yard.desc.shape = AMBLE_SHAPE_CAPSULE;
    assert_int_equal(amble_character_configure(yard.hero, &yard.desc, &error), AMBLE_INVALID);
    assert_contains(error.message, "two radii");
    yard_close(&yard);
}

RUN(T(it_stands_at_full_height_while_any_of_it_is_over_a_ledge), T(it_rests_on_its_lower_edge_and_keeps_its_pace),
    T(a_step_is_taken_up_to_its_limit_if_it_has_a_top), T(it_does_not_ride_up_the_side_of_a_ramp),
    T(it_mounts_no_ledge_higher_than_its_feet_get), T(it_fits_a_corridor_and_a_shaft_of_its_own_size),
    T(its_corner_feels_no_seam_in_a_slanted_wall), T(it_slips_off_a_sliver_unless_it_has_no_way_off),
    T(a_press_that_catches_its_edge_crushes_it), T(a_nudge_takes_it_round_a_corner),
    T(a_nudge_over_a_ledge_leaves_its_jump_as_high_as_it_was), T(it_drops_through_two_shelves_that_it_stands_across),
    T(with_care_it_keeps_its_axis_over_a_ledge_and_goes_along_that), T(it_climbs_a_ladder_both_ways),
    T(it_mantles_however_wide_it_is), T(two_meet_side_to_side), T(on_a_head_it_slips_off_or_rides),
    T(a_low_wide_one_slips_off_a_head_as_soon), T(one_that_reaches_out_over_a_slope_stops_another_that_comes_up),
    T(a_low_one_on_a_spring_takes_a_whole_step), T(it_turns_to_gravity_where_it_stands), T(a_ray_hits_its_corner),
    T(a_trigger_feels_its_corner_however_fast_it_passes), T(its_shape_is_live_where_there_is_room))
