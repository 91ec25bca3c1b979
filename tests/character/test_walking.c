// Slopes, steps, ledges, seams and walls, over rates, sizes and angles.
#include "support/check.h"
#include "support/clutter.h"

#define RATES 30, 60, 240

TABLE(a_walkable_hill_keeps_it_grounded_at_speed_and_on_its_heading, 3 * 3 * 3 * 2 * 2) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    double slope = PICK(8, 33, 45);
    yard.desc.speed = (float)PICK(1.5, 7, 25);
    double heading = PICK(0, 50);
    yard.desc.max_step = yard.desc.snap = (float)PICK(0.3, 0);
    yard.desc.acceleration = 1e5f;
    yard_profile(&yard, (const double[]){-5, 0, 1, 0, 3, 2 * tangent(slope), 5, 0, 60, 0}, 5);
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, heading, 1, (double)yard.dt);
    struct outing outing = yard_play(&yard, 10 / (double)yard.desc.speed);
    assert_near(outing.modes[AMBLE_MODE_GROUND], outing.ticks, 0);
    assert_near(outing.slowest, yard.desc.speed, 0.01);
    assert_near(outing.end.feet.z, outing.end.feet.x * tangent(heading), 1e-3);
    assert_near(outing.end.feet.y, 0, 1e-3);
    yard_close(&yard);
}

TABLE(even_speed_is_measured_along_the_slope, 2) {
    struct yard yard = yard_open(60, NULL);
    yard.desc.even_speed = true;
    yard_ramp(&yard, 0, 40);
    yard_enter(&yard, 15, 15 * tangent(40), 0);
    yard_walk(&yard, PICK(0, 130), 1, 0.5);
    assert_near(yard_play(&yard, 1).path, 5, 0.01);
    yard_close(&yard);
}

TABLE(a_steep_slope_gives_no_height_however_it_is_met, 3 * 4 * 3 * 2) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    double slope = PICK(45.3, 52, 74, 88);
    double heading = PICK(0, 40, 80);
    yard.desc.speed = (float)PICK(3, 12);
    yard.desc.air_acceleration = 200;
    yard_floor(&yard);
    yard_ramp(&yard, 0.6, slope);
    yard_enter(&yard, 0, 0, -35);
    assert_near(yard_walk(&yard, heading, 1, 1.5).top, 0, 1e-3);
    for (int i = 0; i < 20; i++) {
        yard.intent.jump = i % 2 == 0;
        assert_within(yard_play(&yard, 0.1).top, -1e-3, 25 / (2 * 9.81) + 1e-3);
    }
    yard_close(&yard);
}

TABLE(a_step_is_taken_up_to_its_limit_without_losing_speed, 3 * 3 * 3 * 3 * 3 * 2) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    yard.desc.radius = (float)PICK(0.1, 0.3, 0.8);
    yard.desc.max_step = (float)PICK(0.06, 0.3, 0.7);
    yard.desc.speed = (float)PICK(0.6, 5, 20);
    double heading = PICK(0, 45, 80);
    double run = PICK(0, 0.5) * (double)yard.desc.max_step; // Of its face.
    double rise = (double)yard.desc.max_step;
    yard.desc.acceleration = 1e5f;
    yard_profile(&yard, (const double[]){-5, 0, 0.9, 0, 0.9 + run, rise, 60, rise}, 4);
    yard_enter(&yard, 0, 0, -20);
    yard_walk(&yard, heading, 1, (double)yard.dt);
    struct outing outing = yard_play(&yard, 1.6 / (double)(yard.intent.move.x * yard.desc.speed));
    assert_near(outing.end.feet.y, rise, 1e-3);
    assert_near(outing.top, rise, 1e-3);
    assert_near(outing.modes[AMBLE_MODE_GROUND], outing.ticks, 0);
    assert_near(outing.slowest, yard.desc.speed, 0.02);
    yard_close(&yard);
}

TABLE(a_taller_step_is_refused, 3 * 3 * 3 * 3 * 2 * 2) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    yard.desc.radius = (float)PICK(0.1, 0.3, 0.85);
    yard.desc.max_step = (float)PICK(0, 0.1, 0.5);
    yard.desc.speed = (float)PICK(1, 5, 30);
    double heading = PICK(0, 60);
    double rise = (double)yard.desc.max_step + 0.02;
    yard.desc.acceleration = 1e4f;
    yard_profile(&yard, (const double[]){-5, 0, 1, 0, 1 + PICK(0, 0.6) * rise, rise, 60, rise}, 4);
    yard_enter(&yard, 0, 0, -35);
    struct outing outing = yard_walk(&yard, heading, 1, 2.5);
    assert_near(outing.top, 0, 2e-3);
    assert_within(outing.end.feet.x, 0, 1.3);
    yard_close(&yard);
}

TABLE(a_step_needs_a_top_of_free_depth, 3 * 2 * 2) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    double depth = PICK(0.08, 0.1);
    double heading = PICK(0, 35);
    yard_floor(&yard);
    for (int i = 0; i < 8; i++) {
        yard_box(&yard, 1 + depth * i, 0, -50, 60, 0.2 * (i + 1), 50);
    }
    yard_enter(&yard, 0, 0, 0);
    assert_near(yard_walk(&yard, heading, 1, 2).top, depth < 0.1 ? 0 : 1.6, 1e-3);
    yard_close(&yard);
}

TABLE(a_rail_is_a_step_only_if_it_is_deep_enough, 3 * 2 * 3 * 2 * 2 * 2) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    yard.desc.step_width = (float)PICK(0.1, 0.5);
    double share = PICK(0.2, 0.9, 1);
    double heading = PICK(0, 35);
    double height = PICK(0.15, 0.3);
    bool slatted = PICK(0, 1) > 0;
    yard_floor(&yard);
    for (int i = 0; i < (slatted ? 60 : 1); i++) {
        yard_box(&yard, 1 + 0.07 * i, 0, -50, 1 + 0.07 * i + (slatted ? 0.03 : share * (double)yard.desc.step_width),
                 height, 50);
    }
    yard_enter(&yard, 0, 0, 0);
    double x = yard_walk(&yard, heading, 1, 1).end.feet.x;
    assert_near(x > 3, slatted || share == 1, 0);
    yard_close(&yard);
}

TABLE(a_drop_is_followed_within_snap_and_no_farther, 3 * 3 * 3 * 2 * 2) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    yard.desc.radius = (float)PICK(0.1, 0.3, 0.7);
    yard.desc.speed = (float)PICK(1, 5, 25);
    yard.desc.snap = (float)PICK(0.1, 0.5);
    double extra = PICK(0, 0.01);
    yard.desc.acceleration = 1e4f;
    yard_floor(&yard);
    yard_box(&yard, -5, 0, -5, 0.5, (double)yard.desc.snap + extra, 5);
    yard_enter(&yard, 0, (double)yard.desc.snap + extra, 0);
    struct outing outing = yard_walk(&yard, 10, 1, 2);
    assert_near(outing.modes[AMBLE_MODE_AIR] > 0, extra > 0, 0);
    assert_near(outing.end.feet.y, 0, 1e-3);
    yard_close(&yard);
}

TABLE(it_slips_off_a_ledge_within_half_a_second_once_its_axis_is_past, 3 * 3 * 4) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    yard.desc.radius = (float)PICK(0.1, 0.3, 0.8);
    double x = PICK(-0.001, 0.003, 0.03, 0.09);
    yard_box(&yard, -5, -1, -5, 0, 0, 5);
    yard_enter(&yard, x, 0, 0);
    struct outing outing = yard_play(&yard, 0.5);
    assert_near(outing.end.grounded, x < 0, 0);
    assert_within(outing.end.feet.x, x < 0 ? x : (double)yard.desc.radius, x < 0 ? x : 2);
    yard_close(&yard);
}

TABLE(a_crack_holds_it, 3 * 3 * 3) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    double width = PICK(0.02, 0.2, 0.42);
    double heading = PICK(0, 60, 90);
    yard_box(&yard, -5, -1, -30, 0, 0, 30);
    yard_box(&yard, width, -1, -30, 30, 0, 30);
    yard_enter(&yard, heading == 90 ? width / 2 : -0.5, 0, 0);
    yard_play(&yard, 0.3);
    struct outing outing = yard_walk(&yard, heading, 0.4, 2);
    assert_near(outing.modes[AMBLE_MODE_GROUND], outing.ticks, 0);
    assert_near(xyz_length(xyz_from(outing.end.velocity)), 2, 0.01);
    yard_close(&yard);
}

// Slipping off one edge leads onto the other.
TABLE(in_a_gap_of_any_width_it_stands_and_can_jump, 3 * 3 * 2 * 28) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    double stick = PICK(0.05, 0.2, 0.3);
    double heading = PICK(0, 40);
    double width = 0.36 + 0.01 * row;
    yard_box(&yard, -5, -3, -30, 0, 0, 30);
    yard_box(&yard, width, -3, -30, 30, 0, 30);
    yard_enter(&yard, -0.1, 0, 0);
    yard_walk(&yard, heading, stick, 0.3 / stick / 5 + 0.2);
    assert_near(yard_walk(&yard, 0, 0, 0.6).end.mode, AMBLE_MODE_GROUND, 0);
    yard.intent.jump = true;
    assert_within(yard_play(&yard, 0.6).top, 0.9, 1.3);
    yard_close(&yard);
}

TABLE(a_triangle_of_any_size_is_smooth, 2 * 2) {
    struct yard yard = yard_open(60, NULL);
    float size = (float)PICK(100, 5000);
    float slope = (float)PICK(0, 0.25);
    const amble_vec3 a = {-size, -size * slope, -size};
    const amble_vec3 c = {size, size * slope, size};
    yard_triangles(&yard, (const amble_vec3[]){a, {a.x, a.y, size}, c, a, c, {c.x, c.y, -size}}, 2);
    yard_enter(&yard, -10, -10 * (double)slope, -3);
    double offset = yard_walk(&yard, 5, 1, 0.5).end.feet.y;
    offset -= amble_character_view(yard.hero).feet.x * (double)slope;
    for (int i = 0; i < 300; i++) {
        struct outing outing = yard_play(&yard, 1.0 / 60);
        assert_near(outing.end.feet.y - outing.end.feet.x * (double)slope, offset, 2e-5);
        assert_near(outing.slowest, 5, 1e-3);
    }
    yard_close(&yard);
}

TABLE(it_rests_in_a_corner_of_any_angle, 3 * 5 * 2 * 2) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    float spread = (float)tangent(PICK(8, 30, 90, 140, 172) / 2);
    float lean = (float)PICK(0, 0.5);
    yard.desc.acceleration = (float)PICK(60, 1e4);
    yard_floor(&yard);
    for (int side = -1; side <= 1; side += 2) {
        amble_vec3 arm = v3_scale(v3_unit(v3(-1, 0, spread * (float)side)), 20);
        yard_triangles(&yard, (const amble_vec3[]){{7, 0, 0}, {7 + 9 * lean, 9, 0}, {7 + arm.x, 0, arm.z}}, 1);
    }
    yard_enter(&yard, 0, 0, 0.05);
    assert_near(yard_walk(&yard, 1, 1, 6).top, 0, 1e-3);
    assert_near(yard_play(&yard, 1).path, 0, 1e-4);
    assert_near(amble_character_view(yard.hero).feet.z, 0, 2e-3);
    yard_close(&yard);
}

TABLE(it_stops_at_one_place_at_any_rate_and_speed, 3 * 3 * 2) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    yard.desc.speed = (float)PICK(3, 40, 3000);
    yard.desc.acceleration = 1e7f;
    bool doorway = PICK(0, 1) > 0;
    yard_floor(&yard);
    if (doorway) {
        yard_box(&yard, 3, 0, 0.25, 4, 3, 9);
        yard_box(&yard, 3, 0, -9, 4, 3, -0.25);
    } else {
        yard_profile(&yard, (const double[]){3, -1, 3, 9}, 2);
    }
    yard_enter(&yard, 0, 0, 0);
    assert_near(yard_walk(&yard, 0, 1, 1.5).end.feet.x, 3 - (doorway ? sqrt(REACH * REACH - 0.0625) : REACH), 0.01);
    yard_close(&yard);
}

TABLE(it_stands_in_a_groove_and_walks_along_it_and_out_of_a_pit, 3 * 2) {
    struct yard yard = yard_open((int)PICK(RATES), NULL);
    double slope = tangent(PICK(50, 75));
    yard_profile(&yard, (const double[]){-2, 2 * slope, 0, 0, 2, 2 * slope}, 3);
    yard_enter(&yard, 0.1, 2, 0);
    assert_true(yard_play(&yard, 2).end.grounded);
    assert_near(yard_walk(&yard, 0, 1, 1).path, 0, 1e-3);
    struct outing outing = yard_walk(&yard, 90, 1, 1);
    assert_near(outing.modes[AMBLE_MODE_GROUND], outing.ticks, 0);
    assert_near(outing.end.velocity.z, 5, 0.01);
    yard_close(&yard);

    // Held between a ledge and a wall that ends, with nothing under it: a level way leads out.
    yard = yard_open(60, NULL);
    yard_box(&yard, -5, -1, -5, 0, 0, 0);
    yard_box(&yard, 0.5, -1, -5, 5, 3, 0);
    yard_enter(&yard, 0.18, 0, -0.5);
    assert_true(yard_play(&yard, 1).end.grounded);
    assert_true(yard_walk(&yard, 100, 1, 1.5).end.feet.z > 2);
    yard_close(&yard);
}

TABLE(it_comes_out_of_a_solid_by_the_short_way_and_gains_no_speed, 5) {
    struct yard yard = yard_open(60, NULL);
    amble_world_set_gravity(yard.world, (amble_vec3){0, 0, 0}, NULL);
    amble_body_desc body = box_between(-2, -9, -2, 2, 9, 2);
    body.shape = row < 4 ? (amble_shape)row : AMBLE_SHAPE_BOX;
    body.radius = 2;
    body.half_height = 7;
    yard_add(&yard, body);
    if (row == 4) {
        yard_box(&yard, 2, -9, -9, 2.5, 9, 9); // The short way leads into this.
    }
    yard_enter(&yard, 1.6, -0.9, 0);
    struct outing outing = yard_play(&yard, 0.2);
    assert_near(outing.end.feet.x, (row < 4 ? 2 : 2.5) + REACH, 2e-3);
    assert_near(xyz_length(xyz_from(outing.end.velocity)), 0, 0);
    yard_close(&yard);
}

TABLE(the_way_out_of_a_solid_is_never_through_the_floor, 2 * 2 * 3 * 2) {
    struct yard yard = yard_open(60, NULL);
    if (PICK(0, 1) > 0) {
        yard_box(&yard, -50, -0.2, -50, 50, 0, 50);
    } else {
        yard_profile(&yard, (const double[]){-50, 0, 50, 0}, 2);
    }
    bool arrives = PICK(0, 1) > 0;
    double half = PICK(2, 3, 12);
    amble_body_desc box = box_between(-half, 0, -half - 1, half + 1, 2 * half, half + 1);
    box.kind = arrives ? AMBLE_BODY_KINEMATIC : AMBLE_BODY_FIXED;
    if (!arrives) {
        yard_add(&yard, box);
    }
    yard_enter(&yard, 0, PICK(0, 0.4), 0);
    if (arrives) {
        yard_add(&yard, box);
    }
    struct outing outing = yard_play(&yard, 0.5);
    assert_within(outing.lowest, -1e-3, 1e-3);
    assert_near(outing.events[AMBLE_EVENT_CRUSHED], 0, 0);
    assert_within(fmax(fabs(outing.end.feet.x), fabs(outing.end.feet.z)), half + REACH - 2e-3, half + 1 + REACH + 2e-3);
    yard_close(&yard);
}

RUN(T(the_way_out_of_a_solid_is_never_through_the_floor),
    T(a_walkable_hill_keeps_it_grounded_at_speed_and_on_its_heading), T(even_speed_is_measured_along_the_slope),
    T(a_steep_slope_gives_no_height_however_it_is_met), T(a_step_is_taken_up_to_its_limit_without_losing_speed),
    T(a_taller_step_is_refused), T(a_step_needs_a_top_of_free_depth), T(a_rail_is_a_step_only_if_it_is_deep_enough),
    T(a_drop_is_followed_within_snap_and_no_farther),
    T(it_slips_off_a_ledge_within_half_a_second_once_its_axis_is_past), T(a_crack_holds_it),
    T(in_a_gap_of_any_width_it_stands_and_can_jump), T(a_triangle_of_any_size_is_smooth),
    T(it_rests_in_a_corner_of_any_angle), T(it_stops_at_one_place_at_any_rate_and_speed),
    T(it_stands_in_a_groove_and_walks_along_it_and_out_of_a_pit),
    T(it_comes_out_of_a_solid_by_the_short_way_and_gains_no_speed))
