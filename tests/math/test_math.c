#include "math/trig.h"
#include "query/solve.h"
#include "support/check.h"

TABLE(sine_cosine_and_arctangent_agree_with_libm, 2000) {
    struct dice dice = dice_seeded(1, (uint64_t)row);
    double angle = dice_between(&dice, -1000, 1000);
    double run = dice_between(&dice, -9, 9);
    assert_near(amb_sin_cos(angle).sin, sin(angle), 1e-13);
    assert_near(amb_sin_cos(angle).cos, cos(angle), 1e-13);
    assert_near(amb_atan2(angle / 100, run), atan2(angle / 100, run), 1e-14);
    assert_near(amb_decay((float)fabs(run), 0.5f), pow(0.5, 2 * fabs(run)), 1e-6);
}

TEST(quarter_turns_are_exact) {
    assert_near(amb_sin_cos_degrees(90).cos, 0, 0);
    assert_near(amb_sin_cos_degrees(-270).sin, 1, 0);
    assert_true(amb_arithmetic_is_exact());
}

TEST(angles_take_the_short_way) {
    assert_near(amble_angle_wrap(7), 7 - 2 * AMB_PI, 1e-6);
    assert_near(amble_angle_approach(3, -3, 0.1f), 3.1, 1e-6);
    assert_near(amble_angle_approach(3, -3, 1), -3, 1e-6);
    assert_near(amble_angle_ease(0, 1, 0.25f, 0.25f), 0.5, 1e-6);
}

// Dykstra's projections, which are slow and sure.
TABLE(the_solver_finds_the_nearest_point, 500) {
    struct dice dice = dice_seeded(2, (uint64_t)row);
    struct half_space planes[6];
    xyz corrections[6] = {{0}};
    for (int i = 0; i < 6; i++) {
        planes[i].normal = v3_unit(random_vector(&dice, 1));
        planes[i].offset = (float)dice_between(&dice, -0.3, -0.02);
    }
    vec3 target = random_vector(&dice, 1);
    xyz point = xyz_from(target);
    for (int i = 0; i < 60000; i++) {
        xyz normal = xyz_from(planes[i % 6].normal);
        xyz before = xyz_add(point, corrections[i % 6]);
        point = xyz_along(before, normal, greater((double)planes[i % 6].offset - xyz_dot(normal, before), 0));
        corrections[i % 6] = xyz_sub(before, point);
    }
    struct solution solution = amb_solve(planes, 6, target);
    assert_true(solution.feasible);
    assert_near(xyz_distance(xyz_from(solution.point), point), 0, 1e-4);
}

RUN(T(sine_cosine_and_arctangent_agree_with_libm), T(quarter_turns_are_exact), T(angles_take_the_short_way),
    T(the_solver_finds_the_nearest_point))
