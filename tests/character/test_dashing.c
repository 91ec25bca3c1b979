// Dashes, stuns, whole root motion, air control, floating and hanging.
#include "support/train.h"

#include <math.h>

TABLE(a_dash_goes_exactly_so_far_over_a_kerb, 3 * 2 * 2) {
    double rate = PICK(30, 60, 240);
    double speed = PICK(0, 12);
    struct yard yard = train_open(rate, speed, NULL);
    yard.desc.mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    train_box(&yard, speed, box_between(1, 0, -9, 30, 0.2, 9));
    yard_enter(&yard, 0, 0, 0);
    assert_ok(amble_character_dash(yard.hero, (amble_vec3){15, 0, 0}, 0.21f, NULL));
    struct outing outing = yard_play(&yard, 0.1);
    assert_near(outing.end.dash_left, 0.11, 1e-5);
    assert_near(outing.end.velocity.x, 15, 1e-4);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND], outing.ticks);
    outing = yard_play(&yard, 1);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND], outing.ticks);
    assert_near(train_x(&yard, speed, yard.hero), 3.15, 1e-3);
    yard_close(&yard);
}

TABLE(a_dash_in_the_air_does_not_sag_and_then_falls_alike_at_any_rate, 3 * 2) {
    double rate = PICK(30, 60, 240);
    double speed = PICK(0, 12);
    struct yard yard = train_open(rate, speed, NULL);
    yard_enter(&yard, 0, 0, 0);
    yard_play(&yard, 0.1);
    assert_ok(amble_character_dash(yard.hero, (amble_vec3){-10, 20, 0}, 0.25f, NULL));
    assert_near(yard_play(&yard, 0.5).end.feet.y, 5 - 0.5 * 9.81 * 0.25 * 0.25, 1e-3);
    assert_near(train_x(&yard, speed, yard.hero), -2.5, 1e-3);
    yard_close(&yard);
}

TEST(a_dash_ends_by_a_cancel_a_launch_or_a_teleport_and_keeps_a_late_press) {
    struct yard yard = train_open(60, 0, NULL);
    yard_enter(&yard, 0, 0, 0);
    const amble_vec3 east = {15, 0, 0};
    assert_int_equal(amble_character_dash(yard.hero, east, 0, NULL), AMBLE_INVALID);
    assert_int_equal(amble_character_dash(yard.hero, (amble_vec3){NAN, 0, 0}, 1, NULL), AMBLE_INVALID);
    amble_character_dash(yard.hero, east, 1, NULL);
    yard_play(&yard, 0.1);
    amble_character_cancel(yard.hero);
    assert_near(yard_play(&yard, 1).end.feet.x, 1.5, 1e-4);
    amble_character_dash(yard.hero, east, 1, NULL);
    amble_character_teleport(yard.hero, (amble_point){0, 0, 0}, NULL);
    assert_near(yard_play(&yard, 1).end.feet.x, 0, 0);
    amble_character_dash(yard.hero, east, 1, NULL);
    amble_character_launch(yard.hero, (amble_vec3){0, 4.905f, 0}, AMBLE_LAUNCH_ADD, 1, NULL);
    assert_near(yard_play(&yard, 0.9).end.feet.x, 13.5, 1e-3);
    yard_play(&yard, 1);
    amble_character_dash(yard.hero, east, 0.05f, NULL);
    yard.intent.jump = true;
    assert_int_equal(yard_play(&yard, 0.05).events[AMBLE_EVENT_JUMPED], 0);
    assert_int_equal(yard_play(&yard, 0.05).events[AMBLE_EVENT_JUMPED], 1);
    yard_close(&yard);
}

TEST(it_dashes_and_dives_under_water_at_the_speeds_given) {
    struct yard yard = yard_open(60, NULL);
    amble_world_set_waters(yard.world, &(amble_water){{{0, -20, 0}, {0, 0, 0, 1}}, {50, 20, 50}, {0, 0, 0}}, 1, NULL);
    yard.desc.dive_speed = 3;
    yard.desc.rise_speed = 0.5f;
    yard_enter(&yard, 0, -1.25, 0);
    assert_ok(amble_character_resume_swim(yard.hero, 1.25f, 45, NULL));
    yard.intent.jump = true;
    assert_near(yard_play(&yard, 1).end.feet.y, -4.25, 1e-3);
    yard.intent.jump = false;
    assert_near(yard_play(&yard, 1).end.feet.y, -3.75, 1e-3);
    amble_character_dash(yard.hero, (amble_vec3){8, -4, 0}, 0.5f, NULL);
    struct outing outing = yard_play(&yard, 0.5);
    assert_near(outing.end.feet.x, 4, 1e-3);
    assert_near(outing.end.feet.y, -5.75, 1e-3);
    yard_close(&yard);
}

TABLE(a_stun_keeps_friction_if_asked_and_can_be_cancelled, 2 * 2) {
    struct yard yard = train_open(PICK(30, 240), 0, NULL);
    double braking = PICK(0, 20);
    yard.desc.lock_braking = (float)braking;
    yard_enter(&yard, 0, 0, 0);
    amble_character_launch(yard.hero, (amble_vec3){-10, 0, 0}, AMBLE_LAUNCH_SET, 5, NULL);
    assert_near(yard_walk(&yard, 0, 1, 1).end.feet.x, braking > 0 ? -2.5 : -10, 1e-3);
    amble_character_cancel(yard.hero);
    assert_near(yard_walk(&yard, 0, 1, 0.5).end.velocity.x, 5, 1e-4);
    yard_close(&yard);
}

TEST(a_level_launch_leaves_a_jump_to_be_cut_short) {
    struct yard yard = train_open(60, 0, NULL);
    yard.desc.platforming = true;
    yard.desc.variable_jump = 1;
    yard_enter(&yard, 0, 0, 0);
    yard.intent.jump = true;
    double height = yard_play(&yard, 0.1).top;
    amble_character_launch(yard.hero, (amble_vec3){3, 0, 0}, AMBLE_LAUNCH_ADD, 0, NULL);
    yard.intent.jump = false;
    assert_near(yard_play(&yard, 1).top, height, 1e-3);
    yard_close(&yard);
}

TABLE(whole_root_motion_adds_to_a_knock_back_and_can_lift, 2) {
    double speed = PICK(0, 12);
    struct yard yard = train_open(60, speed, NULL);
    yard_enter(&yard, 0, 0, 0);
    amble_character_launch(yard.hero, (amble_vec3){-6, 0, 0}, AMBLE_LAUNCH_ADD, 0.5f, NULL);
    for (int i = 0; i < 30; i++) {
        assert_ok(amble_character_add_motion(yard.hero, (amble_vec3){0.01f, 0, 0}, NULL));
        assert_ok(amble_character_add_motion(yard.hero, (amble_vec3){0, 0, 0.02f}, NULL));
        assert_near(yard_play(&yard, 1.0 / 60).end.velocity.x, -6, 1e-4);
    }
    assert_near(train_x(&yard, speed, yard.hero), -2.7, 1e-3);
    amble_character_dash(yard.hero, (amble_vec3){0, 0, 0}, 0.5f, NULL);
    for (int i = 0; i < 30; i++) {
        amble_character_add_motion(yard.hero, (amble_vec3){0, 0.05f, 0}, NULL);
        assert_near(yard_play(&yard, 1.0 / 60).end.feet.y, 0.05 * (i + 1), 1e-4);
    }
    assert_near(amble_character_view(yard.hero).feet.z, 0.6, 1e-4);
    assert_near(train_x(&yard, speed, yard.hero), -2.7, 1e-3);
    yard_close(&yard);
}

TABLE(without_air_braking_a_pad_throws_it_all_the_way_with_or_without_a_move, 2 * 2 * 2) {
    double rate = PICK(30, 240);
    double speed = PICK(0, 12);
    struct yard yard = train_open(rate, speed, NULL);
    yard.desc.air_braking = 0;
    yard_enter(&yard, 0, 0, 0);
    amble_character_launch(yard.hero, (amble_vec3){15, 10, 0}, AMBLE_LAUNCH_ADD, 0, NULL);
    yard_walk(&yard, 0, PICK(0, 1), 1);
    assert_near(train_x(&yard, speed, yard.hero), 15, 1e-3);
    amble_vec3 turned = yard_walk(&yard, 90, 1, 0.4).end.velocity;
    assert_near(hypotf(turned.x, turned.z), 15, 1e-3);
    assert_within(turned.z, 5, 8);
    assert_within(yard_walk(&yard, 180, 1, 0.5).end.velocity.x, 2, 6);
    yard_close(&yard);
}

TABLE(strafing_round_a_turn_gains_speed, 2) {
    struct yard yard = train_open(60, PICK(0, 12), NULL);
    amble_character_preset(&yard.desc, "parkour", NULL);
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 1, 0.5);
    yard.intent.jump = true;
    amble_vec3 v = yard_walk(&yard, 0, 1, 1.0 / 60).end.velocity;
    for (int i = 0; i < 30; i++) {
        yard.intent.move = (amble_vec3){-v.z, 0, v.x};
        v = yard_play(&yard, 1.0 / 60).end.velocity;
    }
    assert_near(hypotf(v.x, v.z), sqrt(7 * 7 + 30 * 0.8 * 0.8), 0.01);
    yard_close(&yard);
}

TABLE(pressing_into_a_steep_face_surfs_it_and_gains_no_height, 3 * 2) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    double stick = PICK(0, 1);
    amble_character_preset(&yard.desc, "parkour", NULL);
    yard_ramp(&yard, 0, 55);
    yard_enter(&yard, 15, 15 * tangent(55) + 0.26, -30);
    amble_character_launch(yard.hero, (amble_vec3){0, 0, 20}, AMBLE_LAUNCH_SET, 0, NULL);
    double start = amble_character_view(yard.hero).feet.y;
    struct outing outing = yard_walk(&yard, 0, stick, 1.5);
    assert_near(outing.end.velocity.z, 20, 1e-3);
    assert_within(outing.top, 0, start + 1e-3);
    assert_within(start - outing.end.feet.y, stick > 0 ? 0 : 10, stick > 0 ? 1 : 20);
    assert_within(outing.modes[AMBLE_MODE_SLIDE], 0.9 * outing.ticks, outing.ticks);
    yard_close(&yard);
}

TABLE(too_slow_to_surf_it_falls_down_a_steep_face_however_it_presses, 2 * 2 * 2) {
    int rate = (int)PICK(30, 240);
    double degrees = PICK(50, 65);
    float along = (float)PICK(0, 3);
    double ends[2];
    for (int stick = 0; stick < 2; stick++) {
        struct yard yard = yard_open(rate, NULL);
        amble_character_preset(&yard.desc, "parkour", NULL);
        yard_ramp(&yard, 0, degrees);
        yard_enter(&yard, 12, 12 * tangent(degrees) + 0.5, 0);
        amble_character_launch(yard.hero, (amble_vec3){0, 0, along}, AMBLE_LAUNCH_SET, 0, NULL);
        assert_int_equal(yard_play(&yard, 0.3).end.mode, AMBLE_MODE_SLIDE);
        ends[stick] = yard_walk(&yard, 0, stick, 0.7).end.feet.y;
        yard_close(&yard);
    }
    assert_near(ends[1], ends[0], 0.01);
    assert_within(12 * tangent(degrees) - ends[1], 4, 10);
}

TABLE(floating_slides_along_a_wall_alike_in_every_direction, 4 * 2) {
    struct yard yard = yard_open(60, NULL);
    const amble_vec3 way = ((const amble_vec3[]){{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}})[(int)PICK(0, 1, 2, 3)];
    yard.desc.mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    amble_body_desc wall = box_between(-40, -0.5, -9, 40, 0.5, 9);
    wall.pose = (amble_pose){{4 * (double)way.x, 4 * (double)way.y, 0}, {0, 0, 0.38268343f, 0.92387953f}};
    yard_add(&yard, wall);
    yard.desc.floating = true;
    yard.desc.perch = 0.1f;
    yard_enter(&yard, 0, -0.9, 0);
    yard.intent.move = way;
    yard_play(&yard, 2);
    struct outing outing = yard_play(&yard, 1);
    assert_near(outing.path, 5 * sqrt(0.5), 0.01);
    assert_true(outing.end.on_wall && outing.modes[AMBLE_MODE_AIR] == outing.ticks);
    yard_close(&yard);
}

TABLE(floating_is_live, 2) {
    double speed = PICK(0, 12);
    struct yard yard = train_open(60, speed, NULL);
    yard_enter(&yard, 0, 0, 0);
    yard_play(&yard, 0.1);
    yard.desc.floating = true;
    assert_ok(amble_character_configure(yard.hero, &yard.desc, NULL));
    yard.intent.move.y = -1;
    assert_near(yard_play(&yard, 0.5).end.feet.y, 0, 1e-3);
    yard.intent.move.y = 1;
    yard_play(&yard, 1);
    yard.intent.move.y = 0;
    assert_near(yard_play(&yard, 1).end.feet.y, 5, 0.01);
    yard.desc.floating = false;
    assert_ok(amble_character_configure(yard.hero, &yard.desc, NULL));
    assert_int_equal(yard_play(&yard, 2).events[AMBLE_EVENT_LANDED], 1);
    assert_near(train_x(&yard, speed, yard.hero), 0, 1e-3);
    yard_close(&yard);
}

TABLE(it_hangs_until_it_jumps_crouches_or_loses_the_ledge, 2 * 2 * 3) {
    double rate = PICK(30, 240);
    double speed = PICK(0, 12);
    int then = (int)PICK(0, 1, 2);
    struct yard yard = train_open(rate, speed, NULL);
    uint64_t ledge = train_box(&yard, speed, box_between(1, 0, -9, 30, 2.6, 9));
    yard.desc.mantle_height = 1.8f;
    yard.desc.ledge_hang = true;
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 1, 0.5);
    yard.intent.jump = true;
    amble_event grabbed = {0};
    amble_character_steer(yard.hero, &yard.intent, NULL);
    while (grabbed.type != AMBLE_EVENT_GRABBED && amble_character_view(yard.hero).ticks < 999) {
        amble_level_step(yard.level, yard.dt, NULL);
        amble_world_step(yard.world, yard.dt, NULL);
        amble_world_next_event(yard.world, &grabbed);
    }
    assert_near(grabbed.at.x - speed * (double)grabbed.tick / rate, 1, 2e-3);
    assert_near(grabbed.at.y, 2.6, 1e-3);
    yard.intent.jump = false;
    struct outing outing = yard_play(&yard, 2);
    assert_true(outing.modes[AMBLE_MODE_HANG] == outing.ticks && outing.top == outing.lowest);
    assert_near(train_x(&yard, speed, yard.hero), 1 - REACH, 2e-3);
    yard.intent.jump = then == 0;
    yard.intent.crouch = then == 1;
    if (then == 2) {
        assert_ok(amble_level_remove(yard.level, ledge, NULL));
    }
    yard_play(&yard, 1 / rate);
    yard.intent.crouch = false;
    outing = yard_play(&yard, 1);
    assert_true(outing.end.grounded && outing.events[AMBLE_EVENT_GRABBED] == 0);
    assert_near(outing.end.feet.y, then == 0 ? 2.6 : 0, 2e-3);
    yard_close(&yard);
}

RUN(T(a_dash_goes_exactly_so_far_over_a_kerb), T(a_dash_in_the_air_does_not_sag_and_then_falls_alike_at_any_rate),
    T(a_dash_ends_by_a_cancel_a_launch_or_a_teleport_and_keeps_a_late_press),
    T(it_dashes_and_dives_under_water_at_the_speeds_given), T(a_stun_keeps_friction_if_asked_and_can_be_cancelled),
    T(a_level_launch_leaves_a_jump_to_be_cut_short), T(whole_root_motion_adds_to_a_knock_back_and_can_lift),
    T(without_air_braking_a_pad_throws_it_all_the_way_with_or_without_a_move), T(strafing_round_a_turn_gains_speed),
    T(pressing_into_a_steep_face_surfs_it_and_gains_no_height),
    T(too_slow_to_surf_it_falls_down_a_steep_face_however_it_presses),
    T(floating_slides_along_a_wall_alike_in_every_direction), T(floating_is_live),
    T(it_hangs_until_it_jumps_crouches_or_loses_the_ledge))
