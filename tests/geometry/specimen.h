// One seeded primitive of each kind, awkward ones too, as a source.
#ifndef AMB_TESTS_GEOMETRY_SPECIMEN_H
#define AMB_TESTS_GEOMETRY_SPECIMEN_H

#include "base/memory.h"
#include "geometry/cache.h"
#include "math/pose.h"
#include "support/check.h"

enum kind {
    TRIANGLE,
    SLIVER,
    NO_AREA,
    PARALLEL,
    VAST,
    BOX,
    HULL,
    SPHERE,
    CAPSULE,
    CYLINDER,
    KINDS
};

struct specimen {
    enum kind kind;
    vec3 points[4];
    float radius;
    amble_quat turn;
    vec3 a, b; // The query's segment.
};

static const uint32_t tetrahedron[] = {0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3};

static inline struct specimen make_specimen(int row) {
    struct dice dice = dice_seeded(3, (uint64_t)row);
    struct specimen it = {
        .kind = (enum kind)(row % KINDS), .radius = (float)dice_between(&dice, 0.05, 1), .turn = quat_identity()};
    for (int i = 0; i < 4; i++) {
        it.points[i] = random_vector(&dice, it.kind == VAST ? 5000 : 1);
    }
    it.a = random_vector(&dice, 2);
    it.b = row % 7 == 0 ? it.a : v3_add(it.a, random_vector(&dice, 1));
    vec3 edge = v3_sub(it.points[1], it.points[0]);
    if (it.kind == SLIVER || it.kind == NO_AREA) {
        it.points[2] =
            v3_along(v3_along(it.points[0], edge, (float)(row % 3)), it.points[3], it.kind == SLIVER ? 1e-5f : 0);
        it.points[1] = row % 11 == 0 ? it.points[0] : it.points[1];
    } else if (it.kind == PARALLEL) {
        it.b = v3_along(v3_along(it.a, edge, 0.7f), it.points[3], row % 4 == 3 ? 0 : 1e-4f);
    } else if (it.kind == VAST) {
        it.points[2] = v3_neg(row % 4 == 0 ? it.points[0] : v3_add(it.points[0], it.points[1]));
    } else if (it.kind == BOX) {
        it.turn =
            row % 4 == 1 ? it.turn : amb_quat_unit((amble_quat){it.points[1].x, it.points[1].y, it.points[1].z, 0.5f});
        it.points[0] = v3_max(it.points[0], v3_neg(it.points[0]));
    }
    it.points[1] = it.kind == SPHERE ? it.points[0] : it.points[1];
    return it;
}

static inline void gather_specimen(void *user, const amble_gather *gather, amble_collector *collector) {
    (void)gather;
    const struct specimen *it = user;
    amble_body body = amble_default_body();
    body.id = 1;
    body.pose.rotation = it->turn;
    amble_collect_body(collector, &body);
    if (it->kind < BOX) {
        amble_collect_triangles(collector, it->points, 1);
    } else if (it->kind == BOX) {
        amble_collect_box(collector, v3_zero(), it->points[0]);
    } else if (it->kind == HULL) {
        amble_collect_hull(collector, it->points, 4, tetrahedron, 4);
    } else {
        (it->kind == CYLINDER ? amble_collect_cylinder : amble_collect_capsule)(collector, it->points[0], it->points[1],
                                                                                it->radius);
    }
}

static inline struct sphere_sweep sweep_for(const struct specimen *it, int row) {
    vec3 aim = it->kind == VAST ? v3_zero() : v3_scale(v3_add(it->points[0], it->points[2]), 0.4f);
    vec3 from = v3_scale(v3_unit(it->a), 4);
    return (struct sphere_sweep){from, row % 3 == 0 ? 2e-4f : 0.3f, v3_unit(v3_sub(aim, from)), 8, 0};
}

static inline struct neighbourhood *open_specimen(struct specimen *it, struct source_list *sources,
                                                  const struct lanes *lanes) {
    static const amble_allocator heap = {0};
    *sources = (struct source_list){.items = {{.user = it, .gather = gather_specimen}}, .count = 1};
    struct neighbourhood *near = amb_neighbourhood_create(&heap, 32, true);
    near->lanes = lanes;
    amb_neighbourhood_begin(near, &(struct visit){.sources = sources, .layers.mask = UINT32_MAX});
    amb_neighbourhood_centre(near, (amble_point){0});
    return near;
}

static inline void close_specimen(struct neighbourhood *near) {
    assert_ok(amb_neighbourhood_status(near, NULL));
    amb_release(&(amble_allocator){0}, near);
}

// Corner `k` of one of its triangles. A box has twelve, a hull four, and the other flat kinds one.
static inline xyz specimen_corner(const struct specimen *it, int face, int k) {
    static const uint32_t box[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                   2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    uint32_t bits = box[3 * face + k];
    xyz half = xyz_from(it->points[0]);
    xyz local = {bits & 1 ? half.x : -half.x, bits & 2 ? half.y : -half.y, bits & 4 ? half.z : -half.z};
    return it->kind == BOX ? pose_outward(&(amble_pose){.rotation = it->turn}, local)
                           : xyz_from(it->points[tetrahedron[3 * face + k]]);
}

static inline int specimen_faces(const struct specimen *it) {
    return it->kind == BOX ? 12 : it->kind == HULL ? 4 : 1;
}

#endif
