// Jumps, their feel, and gravity.
#include "support/check.h"

static struct outing press(struct yard *yard, bool jump, int ticks) {
    yard->intent.jump = jump;
    return yard_play(yard, ticks * (double)yard->dt);
}

TABLE(the_apex_is_exact_and_the_fall_has_its_own_gravity, 3 * 2 * 2) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    yard.desc.jump_speed = (float)PICK(3, 11);
    yard.desc.fall_gravity = (float)PICK(1, 2.5);
    yard_floor(&yard);
    yard_enter(&yard, 0, 0, 0);
    amble_jump_arc arc = amble_character_jump_arc(yard.hero);
    struct outing outing = press(&yard, true, (int)(3 / yard.dt));
    assert_near(arc.height, (double)(yard.desc.jump_speed * yard.desc.jump_speed) / (2 * 9.81), 1e-4);
    assert_near(outing.top, arc.height, 0.01 * (double)arc.height);
    assert_near((float)outing.modes[AMBLE_MODE_AIR] * yard.dt, arc.seconds, 1.01 * (double)yard.dt);
    assert_true(outing.events[AMBLE_EVENT_JUMPED] == 1 && outing.events[AMBLE_EVENT_LANDED] == 1);
    yard_close(&yard);
}

TABLE(coyote_counts_ticks_or_their_length, 2 * 2) {
    int late = (int)PICK(0, 1);
    int finer = (int)PICK(1, 4);
    struct yard yard = yard_open(60 * finer, NULL);
    yard.desc.tick_length = finer > 1 ? 1.0f / 60 : AMBLE_NONE;
    yard_box(&yard, -5, -1, -5, 1, 0, 5);
    yard_enter(&yard, 0, 0, 0);
    while (yard_walk(&yard, 0, 1, (double)yard.dt).end.grounded) {
    }
    press(&yard, false, 6 * finer - 1 + late);
    assert_int_equal(press(&yard, true, 1).events[AMBLE_EVENT_JUMPED], !late);
    yard_close(&yard);
}

TEST(a_tap_survives_until_a_tick_that_has_length) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_enter(&yard, 0, 0, 0);
    press(&yard, true, 0);
    press(&yard, false, 0);
    amble_state before = state_of(yard.hero);
    assert_ok(amble_world_step(yard.world, 0, NULL));
    assert_state(yard.hero, before);
    assert_int_equal(press(&yard, false, 1).events[AMBLE_EVENT_JUMPED], 1);
    yard_close(&yard);
}

TEST(variable_jump_cuts_jumps_and_not_launches) {
    struct yard yard = yard_open(60, NULL);
    yard.desc.platforming = true;
    yard.desc.variable_jump = 1;
    yard_floor(&yard);
    yard_enter(&yard, 0, 0, 0);
    double height = press(&yard, true, 6).top;
    assert_near(press(&yard, false, 90).top, height, 1e-5);
    assert_ok(amble_character_launch(yard.hero, (amble_vec3){6, 5, 0}, AMBLE_LAUNCH_SET, 0.5f, NULL));
    assert_near(press(&yard, false, 30).end.feet.x, 3, 1e-3);
    assert_near(press(&yard, false, 60).top, 25 / (2 * 9.81), 0.01);
    yard_close(&yard);
}

TEST(a_wall_jump_locks_steering_and_spends_no_air_jump) {
    struct yard yard = yard_open(60, NULL);
    yard.desc.kind = AMBLE_KIND_2D;
    yard.desc.wall_slide = 1;
    yard.desc.wall_jump[0] = yard.desc.wall_jump[1] = 4;
    yard.desc.wall_jump_lock = 0.25f;
    yard.desc.air_jumps = 1;
    yard_box(&yard, 1, -50, -5, 2, 50, 5);
    yard_enter(&yard, 0, 0, 0.7);
    assert_near(yard_walk(&yard, 0, 1, 1).end.velocity.y, -1, 1e-5);
    struct outing outing = press(&yard, true, 14);
    assert_int_equal(outing.events[AMBLE_EVENT_WALL_JUMPED], 1);
    assert_near(outing.end.velocity.x, -4, 1e-5);
    for (int i = 0; i < 2; i++) {
        press(&yard, false, 1);
        assert_int_equal(press(&yard, true, 1).events[AMBLE_EVENT_JUMPED], i == 0);
    }
    assert_near(amble_character_view(yard.hero).feet.z, 0.7, 0);
    yard_close(&yard);
}

TABLE(a_corner_nudge_saves_a_grazed_head_and_a_grazed_foot, 3 * 2) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    yard.desc.corner_nudge = (float)PICK(0, 0.2);
    yard_floor(&yard);
    yard_box(&yard, 0.16, 2.2, -5, 3, 3, 5);
    yard_box(&yard, 20, 0, -5, 60, 1.42, 5);
    yard_enter(&yard, 0, 0, 0);
    assert_near(press(&yard, true, (int)(1.5f / yard.dt)).top > 1.27, yard.desc.corner_nudge > 0, 0);
    amble_character_teleport(yard.hero, (amble_point){19.6, 0, 0}, NULL);
    press(&yard, false, 1);
    yard.intent.move.x = 1;
    assert_near(press(&yard, true, (int)(2 / yard.dt)).end.feet.y, yard.desc.corner_nudge > 0 ? 1.42 : 0, 1e-3);
    yard_close(&yard);
}

TEST(braking_is_its_own_rate) {
    struct yard yard = yard_open(60, NULL);
    yard.desc.braking = 5;
    yard_floor(&yard);
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 1, 1);
    assert_near(yard_walk(&yard, 0, 0, 2).path, 2.5, 1e-3);
    yard_close(&yard);
}

TABLE(a_one_way_body_is_only_ever_a_floor, 3 * 2) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    amble_body_desc shelf = box_between(1, 0.1, -5, 9, 0.25, 5);
    shelf.flags = AMBLE_BODY_ONE_WAY;
    yard_floor(&yard);
    yard_add(&yard, shelf);
    yard_enter(&yard, 0, 0, 0);
    assert_near(yard_walk(&yard, 0, 1, 1).top, 0, 0);
    assert_near(yard_walk(&yard, 0, 0, 0.5).top, 0, 0);
    assert_near(press(&yard, true, (int)(1.5f / yard.dt)).end.feet.y, 0.25, 1e-4);

    // One that rises from below picks it up, however fast.
    shelf.kind = AMBLE_BODY_KINEMATIC;
    shelf.pose.position.y = -3.075;
    shelf.velocity.y = (float)PICK(4, 40);
    yard_add(&yard, shelf);
    assert_near(yard_play(&yard, 1).end.feet.y, shelf.velocity.y - 3, 2e-3);
    yard_close(&yard);
}

static amble_vec3 toward_the_axis(void *user, amble_point at) {
    (void)user;
    return xyz_rounded(xyz_scale(xyz_unit((xyz){at.x, at.y, 0}), -9.81));
}

TABLE(it_walks_round_a_world_of_the_game_s_own_gravity, 2) {
    struct yard yard = yard_open(60, NULL);
    yard.desc.kind = (uint32_t)row;
    amble_world_set_gravity(yard.world, (amble_vec3){0, 0, 0}, NULL);
    amble_world_set_gravity_field(yard.world, toward_the_axis, NULL);
    amble_body_desc drum = amble_default_body_desc();
    drum.shape = AMBLE_SHAPE_CYLINDER;
    drum.radius = drum.half_height = 3;
    drum.axis = (amble_vec3){0, 0, 1};
    yard_add(&yard, drum);
    yard_enter(&yard, 0, -3, 0);
    double top = -3;
    for (int i = 0; i < 300; i++) {
        amble_vec3 up = amble_character_view(yard.hero).up;
        yard.intent.move = (amble_vec3){up.y, -up.x, 0};
        struct outing outing = yard_play(&yard, 1.0 / 60);
        assert_true(outing.end.grounded);
        assert_near(xyz_length(outing.end.feet), 3, 1e-3);
        top = greater(top, outing.top);
    }
    assert_near(top, 3, 0.01);
    yard_close(&yard);
}

TEST(it_turns_only_as_far_as_there_is_room_and_keeps_its_up_in_no_gravity) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_box(&yard, 0.45, 0, -9, 1, 9, 9);
    yard_box(&yard, -1, 0, -9, -0.45, 9, 9);
    yard_enter(&yard, 0, 1, 0);
    amble_world_set_gravity(yard.world, (amble_vec3){9.81f, 0, 0}, NULL);
    amble_view view = yard_play(&yard, 2).end;
    assert_within(view.up.x, -0.22, -0.05);
    assert_within(fabs(view.centre.x) + 0.6 * fabs((double)view.up.x), 0, 0.45 - REACH + 1e-3);
    amble_world_set_gravity(yard.world, (amble_vec3){0, 0, 0}, NULL);
    amble_character_teleport(yard.hero, (amble_point){20, 5, 0}, NULL);
    assert_near(yard_play(&yard, 1).end.up.x, -1, 0);
    yard_close(&yard);
}

// The last ticks of these falls are many times longer than it is.
TABLE(a_one_way_body_stops_a_fall_of_any_speed, 2 * 2 * 2 * 2 * 2) {
    amble_world_desc desc = amble_default_world();
    desc.kept_primitives = (uint32_t)PICK(0, desc.kept_primitives);
    struct yard yard = yard_open(20, &desc);
    amble_body_desc shelf = box_between(-5, -0.1, -5, 5, 0, 5);
    shelf.flags = AMBLE_BODY_ONE_WAY;
    shelf.kind = (amble_body_kind)PICK(AMBLE_BODY_FIXED, AMBLE_BODY_KINEMATIC);
    yard_add(&yard, shelf);
    yard.desc.shape = (amble_shape)PICK(AMBLE_SHAPE_CAPSULE, AMBLE_SHAPE_BOX);
    yard.desc.mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    yard.desc.radius = (float)PICK(0.1, 0.3);
    yard.desc.height = 4 * yard.desc.radius;
    yard.desc.max_step = yard.desc.snap = yard.desc.radius;
    for (int height = 3; height < 100; height += 7) {
        yard_enter(&yard, 0, height, 0);
        struct outing outing = yard_play(&yard, 6);
        assert_within(outing.lowest, yard.desc.skin - outing.end.clearance - 1e-3f, 1e-3);
        assert_near(outing.end.feet.y, 0, 1e-3);
        assert_int_equal(outing.events[AMBLE_EVENT_LANDED], 1);
        amble_character_destroy(yard.hero);
    }
    yard_close(&yard);
}

TABLE(a_leap_at_a_one_way_slope_lands_on_it, 2 * 2 * 3 * 3) {
    struct yard yard = yard_open((int)PICK(20, 60, 240), NULL);
    amble_body_desc slope = box_between(-40, -0.1, -5, 40, 0.1, 5);
    slope.pose.rotation = (amble_quat){0, 0, 0.258819f, 0.9659258f};
    slope.flags = AMBLE_BODY_ONE_WAY;
    yard_add(&yard, slope);
    yard.desc.shape = (amble_shape)PICK(AMBLE_SHAPE_CAPSULE, AMBLE_SHAPE_BOX);
    yard.desc.mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    yard.desc.speed = (float)PICK(2, 8, 30);
    yard.desc.air_acceleration = 1000;
    yard_enter(&yard, 0, 1.5, 0);
    amble_view view = yard_walk(&yard, 0, 1, 0.8).end;
    assert_within(view.feet.y - view.feet.x * tangent(30), -0.2, 0.4);
    assert_int_equal(view.mode, AMBLE_MODE_GROUND);
    yard_close(&yard);
}

RUN(T(a_leap_at_a_one_way_slope_lands_on_it), T(a_one_way_body_stops_a_fall_of_any_speed),
    T(the_apex_is_exact_and_the_fall_has_its_own_gravity), T(coyote_counts_ticks_or_their_length),
    T(a_tap_survives_until_a_tick_that_has_length), T(variable_jump_cuts_jumps_and_not_launches),
    T(a_wall_jump_locks_steering_and_spends_no_air_jump), T(a_corner_nudge_saves_a_grazed_head_and_a_grazed_foot),
    T(braking_is_its_own_rate), T(a_one_way_body_is_only_ever_a_floor),
    T(it_walks_round_a_world_of_the_game_s_own_gravity),
    T(it_turns_only_as_far_as_there_is_room_and_keeps_its_up_in_no_gravity))
