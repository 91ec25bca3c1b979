#include "support/check.h"
#include "support/clutter.h"

static const amble_capsule upright = {{0, 0.3f, 0}, {0, 1.5f, 0}, 0.3f};

TABLE(casts_stop_at_the_surface, 2) {
    double far = PICK(0, 1e5);
    struct yard yard = yard_open(60, NULL);
    uint64_t wall = yard_box(&yard, far + 20, -5, -5, far + 21, 5, 5);
    amble_query query = amble_default_query((amble_point){far, 0, 0});
    const amble_vec3 way = {40, 0, 0};
    amble_hit hits[4];
    assert_ok(amble_cast_ray(yard.world, &query, way, &hits[0], NULL));
    assert_ok(amble_cast_sphere(yard.world, &query, 2, way, &hits[1], NULL));
    assert_ok(amble_cast_capsule(yard.world, &query, upright, way, &hits[2], NULL));
    assert_ok(amble_cast_capsule(yard.world, &query, (amble_capsule){{0, 0, 0}, {1, 1, 0}, 0.5f}, way, &hits[3], NULL));
    const double free[] = {20, 18, 19.7, 18.5};
    for (int i = 0; i < 4; i++) {
        assert_near(40 * hits[i].fraction, free[i], 3e-4);
        assert_near(hits[i].point.x, 20, 1e-4);
        assert_near(hits[i].normal.x, -1, 1e-6);
        assert_int_equal(hits[i].surface.body, wall);
    }
    query.layers = (amble_layers){1, 1};
    amble_body_desc body = box_between(far + 5, -5, -5, far + 6, 5, 5);
    body.layers = (amble_layers){2, 2};
    yard_add(&yard, body);
    assert_ok(amble_cast_ray(yard.world, &query, (amble_vec3){10, 0, 0}, &hits[0], NULL));
    assert_true(hits[0].surface.body == 0 && hits[0].fraction == 1);
    yard_close(&yard);
}

TABLE(a_capsule_cast_ends_in_touch_and_passes_through_nothing, 300) {
    struct yard yard = yard_open(60, NULL);
    struct dice dice = dice_seeded(5, (uint64_t)row);
    amble_vec3 corners[3];
    xyz exact[3];
    for (int i = 0; i < 3; i++) {
        exact[i] = xyz_from(corners[i] = random_vector(&dice, 1.5));
    }
    yard_triangles(&yard, corners, 1);
    amble_capsule capsule = {{0, 0, 0}, random_vector(&dice, 0.8), 0.25f};
    amble_query query = amble_default_query(xyz_scale(xyz_unit(xyz_from(random_vector(&dice, 1))), 5));
    amble_vec3 way = xyz_rounded(xyz_scale(query.origin, -2));
    amble_hit hit;
    assert_ok(amble_cast_capsule(yard.world, &query, capsule, way, &hit, NULL));
    double distance = 0;
    for (int i = 0; i <= 200; i++) {
        xyz at = xyz_along(query.origin, xyz_from(way), (double)hit.fraction * i / 200);
        distance = segment_to_triangle((struct segment){at, xyz_add(at, xyz_from(capsule.b))}, exact);
        assert_within(distance, 0.2499, 20);
    }
    assert_true(hit.surface.body == 0 || distance < 0.2502);
    yard_close(&yard);
}

TEST(one_that_starts_in_touch_may_go_along_and_a_little_in) {
    struct yard yard = yard_open(60, NULL);
    for (int i = 0; i < 10; i++) {
        yard_box(&yard, i - 1, -1, -1, i, 0, 1);
    }
    amble_query query = amble_default_query((amble_point){0, 0, 0});
    amble_hit hit;
    amble_cast_capsule(yard.world, &query, upright, (amble_vec3){8, 0, 0}, &hit, NULL);
    assert_near(hit.fraction, 1, 0);
    amble_cast_capsule(yard.world, &query, upright, (amble_vec3){0, -1, 0}, &hit, NULL);
    assert_within(hit.fraction, 0.0005, 0.0011);
    amble_plane planes[8];
    uint32_t count = 0;
    query.origin = (amble_point){2.9, -0.1, 0};
    assert_ok(amble_collide(yard.world, &query, upright, 0.1f, 0, planes, 8, &count, NULL));
    assert_int_equal(count, 1); // The seam is buried.
    assert_near(planes[0].depth, 0.1, 1e-5);
    assert_int_equal(amble_collide(yard.world, &query, upright, 0.1f, 0, planes, 0, &count, NULL), AMBLE_OVERFLOW);
    yard_close(&yard);
}

TABLE(a_sharp_corner_is_solved_exactly_in_either_order, 2) {
    float s = 0.08715574f;
    float c = 0.9961947f;
    amble_plane planes[3] = {[2] = {.normal = {0, 1, 0}, .depth = -1, .push_limit = AMBLE_NONE}};
    planes[row] = (amble_plane){.normal = {-s, 0, c}, .depth = -0.001f, .push_limit = AMBLE_NONE};
    planes[1 - row] = (amble_plane){.normal = {-s, 0, -c}, .depth = -0.001f, .push_limit = AMBLE_NONE};
    amble_vec3 move;
    assert_ok(amble_solve_planes((amble_vec3){0.08f, -0.01f, 0.01f}, planes, 3, &move, NULL));
    assert_near(move.x, 0.001f / s, 1e-6);
    assert_near(move.z, 0, 1e-6);
    amble_vec3 clipped = amble_clip_velocity((amble_vec3){5, -2, 1}, planes, 3);
    assert_near(xyz_distance(xyz_from(clipped), (xyz){0, -2, 0}), 0, 1e-4);
}

TEST(a_soft_plane_pushes_up_to_its_limit_and_clips_nothing) {
    amble_plane planes[2] = {{.normal = {-1, 0, 0}, .depth = 0.2f, .push_limit = 0.01f},
                             {.normal = {1, 0, 0}, .depth = 0.5f, .push_limit = AMBLE_NONE}};
    amble_vec3 move;
    assert_ok(amble_solve_planes((amble_vec3){0.08f, 0, 0}, planes, 1, &move, NULL));
    assert_near(move.x, 0.07, 1e-6);
    assert_near(amble_clip_velocity((amble_vec3){5, 0, 0}, planes, 1).x, 5, 0);
    planes[0].push_limit = AMBLE_NONE;
    assert_int_equal(amble_solve_planes(move, planes, 2, &move, NULL), AMBLE_NO_ROOM);
    planes[0].depth = NAN;
    assert_int_equal(amble_solve_planes(move, planes, 2, &move, NULL), AMBLE_INVALID);
}

TEST(a_fine_floor_does_not_crowd_out_a_wall) {
    struct yard yard = yard_open(60, NULL);
    static amble_vec3 corners[6 * 40 * 40];
    for (int i = 0; i < COUNT(corners); i++) {
        static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
        int x = i / 6 % 40 + steps[i % 6][0] - 20;
        int z = i / 240 + steps[i % 6][1] - 20;
        corners[i] = (amble_vec3){0.05f * (float)x, 0, 0.05f * (float)z};
    }
    yard_triangles(&yard, corners, COUNT(corners) / 3);
    uint64_t wall = yard_box(&yard, 0.5, 0, -5, 1, 5, 5);
    amble_query query = amble_default_query((amble_point){0.01, 0, 0.01});
    amble_plane planes[8];
    uint32_t count = 0;
    assert_ok(amble_collide(yard.world, &query, upright, 0.3f, yard.dt, planes, 8, &count, NULL));
    assert_int_equal(count, 2);
    assert_int_equal(planes[1].surface.body, wall);
    assert_near(planes[1].depth, -0.19, 1e-4);
    yard_close(&yard);
}

TEST(two_bodies_whose_normals_agree_give_two_planes) {
    struct yard yard = yard_open(60, NULL);
    for (int i = 0; i < 2; i++) {
        amble_body_desc ball = amble_default_body_desc();
        ball.shape = AMBLE_SHAPE_SPHERE;
        ball.radius = 0.1f;
        ball.pose.position = (amble_point){0.45, 0.6 + 0.6 * i, 0};
        yard_add(&yard, ball);
    }
    amble_query query = amble_default_query((amble_point){0, 0, 0});
    amble_plane planes[8];
    uint32_t count = 0;
    assert_ok(amble_collide(yard.world, &query, upright, 0.1f, yard.dt, planes, 8, &count, NULL));
    assert_int_equal(count, 2);
    assert_int_not_equal(planes[0].surface.body, planes[1].surface.body);
    yard_close(&yard);
}

RUN(T(a_fine_floor_does_not_crowd_out_a_wall), T(two_bodies_whose_normals_agree_give_two_planes),
    T(casts_stop_at_the_surface), T(a_capsule_cast_ends_in_touch_and_passes_through_nothing),
    T(one_that_starts_in_touch_may_go_along_and_a_little_in), T(a_sharp_corner_is_solved_exactly_in_either_order),
    T(a_soft_plane_pushes_up_to_its_limit_and_clips_nothing))
