// Every kernel against the checker's slow distances in double.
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

static struct specimen make_specimen(int row) {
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
        it.turn = amb_quat_unit((amble_quat){it.points[1].x, it.points[1].y, it.points[1].z, 0.5f});
        it.points[0] = v3_max(it.points[0], v3_neg(it.points[0]));
    }
    it.points[1] = it.kind == SPHERE ? it.points[0] : it.points[1];
    return it;
}

static void gather_specimen(void *user, const amble_gather *gather, amble_collector *collector) {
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

// To the surface. For the round kinds, 0 or less inside.
static double reference_distance(const struct specimen *it, struct segment segment) {
    static const uint32_t box[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                   2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    struct segment axis = {xyz_from(it->points[0]), xyz_from(it->points[1])};
    if (it->kind >= SPHERE) {
        return it->kind == CYLINDER ? segment_to_cylinder(segment, axis, (double)it->radius)
                                    : segment_to_segment(segment, axis) - (double)it->radius;
    }
    double least = HUGE_VAL;
    int solid_faces = it->kind == BOX ? 12 : 4;
    for (int face = 0; face < (it->kind < BOX ? 1 : solid_faces); face++) {
        xyz corners[3];
        for (int k = 0; k < 3; k++) {
            uint32_t bits = box[3 * face + k];
            xyz local = {bits & 1 ? axis.a.x : -axis.a.x, bits & 2 ? axis.a.y : -axis.a.y,
                         bits & 4 ? axis.a.z : -axis.a.z};
            corners[k] = it->kind == BOX ? pose_outward(&(amble_pose){.rotation = it->turn}, local)
                                         : xyz_from(it->points[tetrahedron[3 * face + k]]);
        }
        least = lesser(least, segment_to_triangle(segment, corners));
    }
    return least;
}

struct answers {
    int touches, sweeps;
    struct contact touch, sweep;
};

static struct answers ask(struct specimen *it, const struct lanes *lanes, const struct sphere_sweep *sweep,
                          float reach) {
    static const amble_allocator heap = {0};
    struct source_list sources = {.items = {{.user = it, .gather = gather_specimen}}, .count = 1};
    struct neighbourhood *near = amb_neighbourhood_create(&heap, 32, true);
    near->lanes = lanes;
    amb_neighbourhood_begin(near, &(struct visit){.sources = &sources, .layers.mask = UINT32_MAX});
    amb_neighbourhood_centre(near, (amble_point){0});
    struct answers answers;
    memset(&answers, 0, sizeof answers);
    answers.touches = amb_neighbourhood_touch(near, it->a, it->b, reach, &(struct sieve){0}, &answers.touch, 1);
    answers.sweeps = amb_neighbourhood_sweep(near, sweep, &(struct sieve){0}, &answers.sweep, 1);
    assert_ok(amb_neighbourhood_status(near, NULL));
    amb_release(&heap, near);
    return answers;
}

static struct sphere_sweep sweep_for(const struct specimen *it, int row) {
    vec3 aim = it->kind == VAST ? v3_zero() : v3_scale(v3_add(it->points[0], it->points[2]), 0.4f);
    vec3 from = v3_scale(v3_unit(it->a), 4);
    return (struct sphere_sweep){from, row % 3 == 0 ? 2e-4f : 0.3f, v3_unit(v3_sub(aim, from)), 8, 0};
}

TABLE(distances_match_the_reference, 20000) {
    struct specimen it = make_specimen(row);
    struct sphere_sweep sweep = sweep_for(&it, row);
    struct answers answers = ask(&it, amb_widest_lanes(), &sweep, 9);
    struct segment segment = {xyz_from(it.a), xyz_from(it.b)};
    const struct contact *touch = &answers.touch;
    assert_near(answers.touches, 1, 0);
    assert_near(v3_length(touch->normal), 1, 1e-5);
    if (touch->inside) {
        // The way out ends just in touch.
        struct segment out = segment_moved(segment, xyz_from(touch->normal), 1e-3 - (double)touch->distance);
        assert_within(reference_distance(&it, out), 0.9e-3, it.kind >= BOX && it.kind != CYLINDER ? 2.1e-3 : 2);
        return;
    }
    assert_near(touch->distance, reference_distance(&it, segment), 2e-5);
    assert_near(reference_distance(&it, (struct segment){xyz_from(touch->point), xyz_from(touch->point)}), 0, 2e-5);
    xyz centre = xyz_along(xyz_from(touch->point), xyz_from(touch->normal), (double)touch->distance);
    assert_near(segment_to_segment(segment, (struct segment){centre, centre}), 0, 1e-3);
}

TABLE(sweeps_match_the_reference, 20000) {
    struct specimen it = make_specimen(row);
    struct sphere_sweep sweep = sweep_for(&it, row);
    struct answers answers = ask(&it, amb_widest_lanes(), &sweep, 0);
    xyz from = xyz_from(sweep.from);
    if (reference_distance(&it, (struct segment){from, from}) < (double)sweep.radius) {
        assert_int_equal(answers.sweeps, 0);
        return;
    }
    // Its path up to the hit comes as near as its radius, and no nearer.
    xyz end = xyz_along(from, xyz_from(sweep.direction),
                        (double)(answers.sweeps > 0 ? answers.sweep.distance : sweep.length));
    assert_within(reference_distance(&it, (struct segment){from, end}), (double)sweep.radius - 2e-5,
                  answers.sweeps > 0 ? (double)sweep.radius + 2e-5 : HUGE_VAL);
}

TABLE(all_lanes_give_the_same_bits, 10000) {
    struct specimen it = make_specimen(row);
    struct sphere_sweep sweep = sweep_for(&it, row);
    struct answers scalar = ask(&it, amb_scalar_lanes(), &sweep, 1);
    struct answers narrow = ask(&it, amb_narrow_lanes(), &sweep, 1);
    struct answers widest = ask(&it, amb_widest_lanes(), &sweep, 1);
    assert_memory_equal(&scalar, &narrow, sizeof scalar);
    assert_memory_equal(&scalar, &widest, sizeof scalar);
}

TABLE(an_exact_touch_counts, 12) {
    float x = (float)PICK(0.25, 0, 1, -0.5);
    struct specimen it = {(enum kind)PICK(TRIANGLE, CAPSULE, CYLINDER),
                          {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}},
                          0.25f,
                          quat_identity(),
                          {x, 0.75f, 0},
                          {x, 2, 0}};
    float reach = it.kind == TRIANGLE ? 0.75f : 0.5f;
    struct sphere_sweep sweep = {it.a, reach, {0, -1, 0}, 1, 0};
    struct answers answers = ask(&it, amb_widest_lanes(), &sweep, reach);
    assert_int_equal(answers.touches, x >= 0);
    assert_near(x >= 0 ? answers.touch.distance : reach, reach, 0);
    assert_true(x < 0 || (answers.sweeps == 1 && answers.sweep.distance == 0));
}

RUN(T(distances_match_the_reference), T(sweeps_match_the_reference), T(all_lanes_give_the_same_bits),
    T(an_exact_touch_counts))
