// Rough ground: grooves, corners, slivers, boulders, and the ends of ladders.
#include "math/pose.h"
#include "support/check.h"

// Two faces that meet along X, where they rise by `rise` in a metre.
static void add_groove(struct yard *yard, double left, double right, double rise) {
    amble_vec3 corners[12];
    for (int i = 0; i < 12; i++) {
        static const double along[6] = {-9, 40, 40, -9, 40, -9};
        static const double out[6] = {0, 0, 1, 0, 1, 1};
        double x = along[i % 6];
        double across = 2 * out[i % 6];
        corners[i] = xyz_rounded((xyz){x, rise * x + across * tangent(i < 6 ? left : right), i < 6 ? across : -across});
    }
    yard_triangles(yard, corners, 4);
}

TABLE(it_walks_up_a_groove_at_the_speed_that_it_reports, 3 * 3 * 2) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    add_groove(&yard, 55, PICK(48, 55, 80), 0.3);
    double heading = PICK(0, 5);
    yard_enter(&yard, 0, 2, 0);
    yard_play(&yard, 1.5);
    yard_walk(&yard, heading, 1, 1);
    struct outing outing = yard_play(&yard, 1);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND], outing.ticks);
    assert_within(outing.slowest, 4.4, 5.01);
    assert_near(outing.end.velocity.x, outing.slowest, 0.1);
    yard_close(&yard);
}

TABLE(every_mover_rests_in_a_groove_and_jumps_out, 2) {
    struct yard yard = yard_open(60, NULL);
    yard.desc.mover = (uint32_t)row;
    add_groove(&yard, 55, 55, 0);
    yard_enter(&yard, 0, 2, 0.1);
    yard_play(&yard, 2);
    struct outing rest = yard_play(&yard, 1);
    assert_within(rest.path, 0, 1e-3);
    yard.intent.jump = true;
    assert_within(yard_play(&yard, 1).top - rest.end.feet.y, 1.1, 1.4);
    yard_close(&yard);
}

TABLE(it_comes_to_rest_in_a_cluttered_corner, 3) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    yard_floor(&yard);
    yard_box(&yard, 3, 0, -20, 4, 9, 20);
    yard_box(&yard, -20, 0, 1, 20, 9, 2);
    yard_box(&yard, 2.8, 0, 0.45, 3.2, 0.35, 1.05);
    yard_box(&yard, 1.7, 0, -0.075, 2.5, 0.2, 0.475);
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 20, 1, 4);
    struct outing outing = yard_play(&yard, 2);
    assert_within(outing.path, 0, 0.005);
    assert_within(outing.end.feet.x, 2.3, 3 - REACH + 1e-3);
    yard_close(&yard);
}

TABLE(jumps_do_not_climb_a_wall_of_slivers, 3) {
    struct yard yard = yard_open(60, NULL);
    double setback = PICK(0.01, 0.03, 0.05);
    yard_floor(&yard);
    for (int i = 0; i < 30; i++) {
        yard_box(&yard, 2 + setback * i, 0.2 * i, -9, 9, 0.2 * (i + 1), 9);
    }
    yard_enter(&yard, 0, 0, 0);
    double top = 0;
    for (int i = 0; i < 24; i++) {
        yard.intent.jump = i % 2 == 1;
        top = greater(top, yard_walk(&yard, 0, 1, i % 2 == 1 ? 0.38 : 0.04).top);
    }
    assert_within(top, 1, 1.6);
    yard_close(&yard);
}

TABLE(a_boulder_is_the_same_at_every_rate, 2) {
    amble_body_desc boulder = amble_default_body_desc();
    boulder.shape = AMBLE_SHAPE_SPHERE;
    boulder.radius = row == 0 ? 0.6f : 1.3f;
    boulder.pose.position = (amble_point){3, row == 0 ? -0.15 : -0.65, 0};
    double ends[3];
    for (int i = 0; i < 3; i++) {
        struct yard yard = yard_open((const int[]){30, 60, 240}[i], NULL);
        yard_floor(&yard);
        yard_add(&yard, boulder);
        yard_enter(&yard, 0, 0, 0);
        ends[i] = yard_walk(&yard, 0, 1, 2).end.feet.x;
        assert_near(ends[i], ends[0], 0.2);
        assert_within(ends[i], 1.5, 9.9);
        yard_close(&yard);
    }
}

TEST(a_needle_in_the_floor_is_not_felt) {
    struct yard yard = yard_open(60, NULL);
    yard_profile(&yard, (const double[]){-9, 0, 9, 0}, 2);
    const amble_vec3 needles[] = {{2, 0, 0}, {3, 0, 0}, {3, 0, 1e-16f}, {4, 0, 0}, {5, 0, -1e-16f}, {5, 0, 1e-16f}};
    yard_triangles(&yard, needles, 2);
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 1, 0.2);
    struct outing outing = yard_play(&yard, 1.3);
    assert_near(outing.top, 0, 1e-3);
    assert_near(outing.slowest, 5, 1e-3);
    yard_close(&yard);
}

TEST(it_lands_on_the_roof_of_a_corridor_when_gravity_flips) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_box(&yard, -60, 2.5, -9, 60, 7, 9);
    yard_box(&yard, -60, 0, 0.75, 60, 6, 9);
    yard_box(&yard, -60, 0, -9, 60, 6, -0.75);
    yard_enter(&yard, 0, 0, 0);
    yard_play(&yard, 1);
    assert_ok(amble_world_set_gravity(yard.world, (amble_vec3){0, 9.81f, 0}, NULL));
    amble_view view = yard_play(&yard, 3).end;
    assert_true(view.grounded);
    assert_near(view.feet.y, 2.5, 1e-3);
    assert_near(view.up.y, -1, 1e-6);
    yard_close(&yard);
}

static struct yard ladder_yard(int rate) {
    struct yard yard = yard_open(rate, NULL);
    yard_floor(&yard);
    yard_box(&yard, 2, 0, -9, 30, 3, 9);
    amble_body_desc ladder = box_between(1.9, 0, -0.3, 2, 3, 0.3);
    ladder.flags = AMBLE_BODY_LADDER;
    yard_add(&yard, ladder);
    return yard;
}

TABLE(a_ladder_does_not_throw_it, 3 * 3 * 2) {
    struct yard yard = ladder_yard((int)PICK(30, 60, 240));
    yard.desc.climb_speed = (float)PICK(2, 5, 9);
    yard.desc.mover = (uint32_t)row;
    yard_enter(&yard, 0, 0, 0);
    struct outing outing = yard_walk(&yard, 0, 1, 3);
    assert_within(outing.top, 3 - 1e-3, 3.15);
    assert_within(outing.end.feet.x, 4, 16);
    yard_close(&yard);
}

TABLE(it_gets_on_a_ladder_from_the_top, 2 * 2) {
    struct yard yard = ladder_yard(60);
    yard.desc.perch = (float)PICK(0, 0.25);
    yard.desc.mover = (uint32_t)row;
    yard_enter(&yard, 4, 3, 0);
    assert_within(yard_walk(&yard, 180, 0.5, 4).modes[AMBLE_MODE_CLIMB], 30, 240);
    yard_close(&yard);
}

TEST(with_no_jump_it_does_not_jump_off_a_ladder) {
    struct yard yard = ladder_yard(60);
    yard.desc.jump_speed = 0;
    yard_enter(&yard, 0, 0, 0);
    assert_int_equal(yard_walk(&yard, 0, 1, 0.8).end.mode, AMBLE_MODE_CLIMB);
    yard.intent.jump = true;
    struct outing outing = yard_play(&yard, 0.3);
    assert_int_equal(outing.modes[AMBLE_MODE_CLIMB], outing.ticks);
    yard_close(&yard);
}

TABLE(a_drop_past_snap_is_a_fall_whatever_the_perch, 3 * 2) {
    struct yard yard = yard_open(60, NULL);
    yard.desc.perch = (float)PICK(0, 0.15, 0.29);
    double drop = PICK(0.18, 0.33);
    yard_floor(&yard);
    yard_box(&yard, -9, 0, -9, 1, drop, 9);
    yard_box(&yard, -9, 0, -9, -0.5, drop + 0.17, 9);
    yard_enter(&yard, -1, drop + 0.17, 0);
    struct outing outing = yard_walk(&yard, 0, 0.7, 2);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND] == outing.ticks, drop < 0.2);
    assert_near(outing.end.feet.y, 0, 1e-3);
    yard_close(&yard);
}

TABLE(it_steps_onto_the_corner_of_a_top, 2 * 3) {
    struct yard yard = yard_open(60, NULL);
    float half = (float)PICK(0.3, 2);
    double aside = PICK(-0.05, 0, 0.05);
    yard_floor(&yard);
    const amble_vec3 prow[] = {{0, 0, 0},     {7, 0, half},     {7, 0, -half},
                               {0, 0.25f, 0}, {7, 0.25f, half}, {7, 0.25f, -half}};
    amble_body_desc body = amble_default_body_desc();
    body.shape = AMBLE_SHAPE_MESH;
    body.mesh = amble_mesh_create_hull(yard.level, prow, 6, NULL);
    yard_add(&yard, body);
    yard_enter(&yard, -1, 0, aside);
    assert_near(xyz_distance(yard_walk(&yard, 0, 0.4, 2).end.feet, (xyz){2.97, 0.25, aside}), 0, 0.01);
    yard_close(&yard);
}

TEST(a_kerb_that_it_grazes_does_not_keep_it_from_a_step_down) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_box(&yard, -9, 0, -9, 2, 0.15, 9);
    yard_box(&yard, -9, 0, REACH, 19, 0.45, 9);
    yard_enter(&yard, 0, 0.15, 0);
    struct outing outing = yard_walk(&yard, 0, 1, 1);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND], outing.ticks);
    assert_near(xyz_distance(outing.end.feet, (xyz){4.79, 0, 0}), 0, 0.01);
    yard_close(&yard);
}

TEST(the_inner_corner_of_a_ledge_is_no_groove) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_box(&yard, -9, 0, -9, 0, 2, 9);
    yard_box(&yard, -9, 0, -9, 9, 2, 0);
    yard_enter(&yard, 0.03, 2.2, 0.03);
    assert_near(xyz_distance(yard_play(&yard, 3).end.feet, (xyz){REACH, 0, REACH}), 0, 0.05);
    yard_close(&yard);
}

TEST(started_in_crossed_planks_it_comes_out_by_the_side) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_box(&yard, -3, 0, -0.2, 3, 2.5, 0.2);
    amble_body_desc plank = box_between(-0.2, 0, -3, 0.2, 2.5, 3);
    plank.pose.rotation = amb_quat_unit((amble_quat){0, 0.2f, 0, 1});
    yard_add(&yard, plank);
    yard_enter(&yard, 0, 0, 0);
    struct outing outing = yard_play(&yard, 0.5);
    assert_near(outing.top, 0, 1e-3);
    assert_within(hypot(outing.end.feet.x, outing.end.feet.z), 0.6, 0.75);
    yard_close(&yard);
}

TABLE(it_walks_out_of_a_squeeze, 3) {
    struct yard yard = yard_open(60, NULL);
    double half = PICK(0.25, 0.28, 0.31);
    yard_floor(&yard);
    yard_box(&yard, -9, 0, half, 9, 30, 9);
    yard_box(&yard, -9, 0, -9, 9, 30, -half);
    yard_enter(&yard, 0, 0, 0);
    assert_int_equal(yard_play(&yard, 0.2).end.crushed, half < 0.3);
    amble_view view = yard_walk(&yard, 0, 1, 3).end;
    assert_within(view.feet.x, 10, 16);
    assert_false(view.crushed);
    yard_close(&yard);
}

RUN(T(it_walks_up_a_groove_at_the_speed_that_it_reports), T(every_mover_rests_in_a_groove_and_jumps_out),
    T(it_comes_to_rest_in_a_cluttered_corner), T(jumps_do_not_climb_a_wall_of_slivers),
    T(a_boulder_is_the_same_at_every_rate), T(a_needle_in_the_floor_is_not_felt),
    T(it_lands_on_the_roof_of_a_corridor_when_gravity_flips), T(a_ladder_does_not_throw_it),
    T(it_gets_on_a_ladder_from_the_top), T(with_no_jump_it_does_not_jump_off_a_ladder),
    T(a_drop_past_snap_is_a_fall_whatever_the_perch), T(it_steps_onto_the_corner_of_a_top),
    T(a_kerb_that_it_grazes_does_not_keep_it_from_a_step_down), T(the_inner_corner_of_a_ledge_is_no_groove),
    T(started_in_crossed_planks_it_comes_out_by_the_side), T(it_walks_out_of_a_squeeze))
