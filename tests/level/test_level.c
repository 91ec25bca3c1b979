#include "geometry/hull.h"
#include "support/check.h"
#include "support/clutter.h"

static amble_hit ray_down(const struct yard *yard, double x, double z) {
    amble_query query = amble_default_query((amble_point){x, 10, z});
    amble_hit hit;
    assert_ok(amble_cast_ray(yard->world, &query, (amble_vec3){0, -20, 0}, &hit, NULL));
    return hit;
}

TEST(bodies_come_and_go_in_any_order) {
    enum {
        PLACES = 300
    };
    struct yard yard = yard_open(60, NULL);
    struct dice dice = dice_seeded(1, 1);
    uint64_t ids[PLACES] = {0};
    for (int round = 0; round < 6000; round++) {
        int i = (int)(dice_bits(&dice) % PLACES);
        assert_int_equal(ray_down(&yard, 2 * i + 0.5, 0).surface.body, ids[i]);
        uint64_t old = ids[i];
        amble_body_desc body = box_between(2 * i, 0, -1, 2 * i + 1, 1, 1);
        body.kind = (amble_body_kind)(round % 2);
        ids[i] = old == 0 ? yard_add(&yard, body) : 0;
        assert_int_equal(amble_level_remove(yard.level, old, NULL), old == 0 ? AMBLE_NOT_FOUND : AMBLE_OK);
        assert_int_equal(amble_level_remove(yard.level, old, NULL), AMBLE_NOT_FOUND);
    }
    yard_close(&yard);
}

TEST(a_body_is_changed_whole_or_not_at_all) {
    struct yard yard = yard_open(60, NULL);
    uint64_t id = yard_add(&yard, box_between(0, 0, -1, 1, 1, 1));
    amble_body_desc desc = amble_default_body_desc();
    assert_ok(amble_level_describe(yard.level, id, &desc, NULL));
    desc.shape = AMBLE_SHAPE_SPHERE;
    desc.radius = 2;
    desc.pose.position = (amble_point){20, 1, 0};
    desc.material = 5;
    const amble_source *source = amble_level_source(yard.level);
    uint64_t revision = source->revision(source->user);
    assert_ok(amble_level_configure(yard.level, id, &desc, NULL));
    assert_int_not_equal(source->revision(source->user), revision);

    amble_error error;
    desc.radius = -1;
    assert_int_equal(amble_level_configure(yard.level, id, &desc, &error), AMBLE_INVALID);
    assert_contains(error.message, "radius");
    desc.radius = 1;
    desc.kind = AMBLE_BODY_KINEMATIC;
    assert_int_equal(amble_level_configure(yard.level, id, &desc, &error), AMBLE_INVALID);
    assert_contains(error.message, "kind");
    assert_int_equal(amble_level_configure(yard.level, id + 1, &desc, NULL), AMBLE_NOT_FOUND);

    assert_int_equal(ray_down(&yard, 0.5, 0).surface.body, 0);
    assert_int_equal(ray_down(&yard, 20, 0).surface.material, 5);
    assert_near(ray_down(&yard, 20, 0).point.y + 10, 3, 1e-3);
    yard_close(&yard);
}

TEST(a_mesh_finds_every_triangle_in_each_of_its_instances) {
    enum {
        SIDE = 40,
        TRIANGLES = SIDE * SIDE
    };
    static amble_vec3 corners[TRIANGLES][3];
    static uint32_t materials[TRIANGLES];
    for (int i = 0; i < TRIANGLES; i++) {
        int row = i / SIDE;
        amble_vec3 at = {(float)(i % SIDE), (float)(i % 7) / 4, (float)row};
        memcpy(corners[i], (const amble_vec3[]){at, {at.x + 1, at.y, at.z}, {at.x, at.y, at.z + 1}}, sizeof corners[i]);
        materials[i] = (uint32_t)i;
    }
    struct yard yard = yard_open(60, NULL);
    amble_body_desc body = amble_default_body_desc();
    body.shape = AMBLE_SHAPE_MESH;
    body.mesh = amble_mesh_create(
        yard.level, &(amble_mesh_desc){sizeof(amble_mesh_desc), 12, 3 * TRIANGLES, TRIANGLES, corners, NULL, materials},
        NULL);
    yard_add(&yard, body);
    body.pose = (amble_pose){{-100, 0, 0}, {0, 1, 0, 0}};
    body.scale = (amble_vec3){-2, 3, 1};
    yard_add(&yard, body);
    amble_mesh_destroy(body.mesh);
    for (int i = 0; i < TRIANGLES; i++) {
        xyz at = xyz_add(xyz_from(corners[i][0]), (xyz){0.25, 0, 0.25});
        assert_int_equal(ray_down(&yard, at.x, at.z).surface.material, i);
        assert_near(ray_down(&yard, 2 * at.x - 100, -at.z).point.y + 10, 3 * at.y, 1e-4);
    }
    yard_close(&yard);
}

TABLE(a_hull_holds_all_its_points, 200) {
    struct dice dice = dice_seeded(2, (uint64_t)row);
    amble_vec3 points[60];
    for (int i = 0; i < COUNT(points); i++) {
        amble_vec3 p = random_vector(&dice, 2);
        points[i] =
            row % 3 == 0 ? (amble_vec3){roundf(p.x), roundf(p.y), roundf(p.z)} : p; // Many in one plane, and repeats.
        points[i].y = row % 5 == 0 ? points[i].x : points[i].y;
    }
    struct convex_hull hull;
    assert_ok(amb_convex_hull_build(&hull, points, 60, &(amble_allocator){0}, NULL));
    assert_int_equal(hull.flat, row % 5 == 0);
    assert_int_equal(hull.triangle_count, hull.flat ? hull.vertex_count - 2 : 2 * hull.vertex_count - 4);
    for (size_t i = 0; i < 60 * (size_t)hull.triangle_count; i++) {
        const uint32_t *index = &hull.indices[i / 60 * 3];
        vec3 a = hull.vertices[index[0]];
        vec3 normal = v3_unit(v3_cross(v3_sub(hull.vertices[index[1]], a), v3_sub(hull.vertices[index[2]], a)));
        assert_within(v3_dot(normal, v3_sub(points[i % 60], a)), -99, 1e-4);
    }
    amb_convex_hull_release(&hull, &(amble_allocator){0});
}

TEST(a_character_at_rest_notices_changes) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    uint64_t deck = yard_box(&yard, -1, 0, -1, 1, 1, 1);
    yard_enter(&yard, 0, 1, 0);
    assert_near(yard_play(&yard, 1).path, 0, 0);
    amble_level_remove(yard.level, deck, NULL);
    assert_near(yard_play(&yard, 1).end.feet.y, 0, 1e-4);
    yard_box(&yard, -0.1, 0, -5, 5, 3, 5);
    struct outing outing = yard_play(&yard, 1);
    assert_near(outing.end.feet.x, -0.1 - REACH, 1e-3);
    assert_near(outing.end.velocity.x, 0, 0);
    yard_close(&yard);
}

TEST(bad_meshes_and_bodies_are_refused_by_name) {
    struct yard yard = yard_open(60, NULL);
    amble_error error;
    const amble_vec3 corners[] = {{0, 0, 0}, {1, NAN, 0}, {0, 0, 1}};
    assert_null(amble_level_from_triangles(corners, 1, &error));
    assert_contains(error.message, "vertex 1");
    assert_null(amble_mesh_create(
        yard.level, &(amble_mesh_desc){sizeof(amble_mesh_desc), 12, 1, 1, corners, (const uint32_t[]){0, 0, 7}, NULL},
        &error));
    assert_contains(error.message, "vertex 7");
    amble_body_desc body = amble_default_body_desc();
    body.half.y = INFINITY;
    assert_int_equal(amble_level_add(yard.level, &body, &error), 0);
    assert_contains(error.message, "half");
    yard_close(&yard);
}

RUN(T(bodies_come_and_go_in_any_order), T(a_body_is_changed_whole_or_not_at_all),
    T(a_mesh_finds_every_triangle_in_each_of_its_instances), T(a_hull_holds_all_its_points),
    T(a_character_at_rest_notices_changes), T(bad_meshes_and_bodies_are_refused_by_name))
