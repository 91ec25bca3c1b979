// Every kernel against the checker's slow distances in double.
#include "specimen.h"

// To the surface. For the round kinds, 0 or less inside.
static double reference_distance(const struct specimen *it, struct segment segment) {
    struct segment axis = {xyz_from(it->points[0]), xyz_from(it->points[1])};
    if (it->kind >= SPHERE) {
        return it->kind == CYLINDER ? segment_to_cylinder(segment, axis, (double)it->radius)
                                    : segment_to_segment(segment, axis) - (double)it->radius;
    }
    double least = HUGE_VAL;
    for (int face = 0; face < specimen_faces(it); face++) {
        xyz corners[3] = {specimen_corner(it, face, 0), specimen_corner(it, face, 1), specimen_corner(it, face, 2)};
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
    struct source_list sources;
    struct neighbourhood *near = open_specimen(it, &sources, lanes);
    struct answers answers;
    memset(&answers, 0, sizeof answers);
    answers.touches = amb_neighbourhood_touch(near, it->a, it->b, reach, &(struct sieve){0}, &answers.touch, 1);
    answers.sweeps = amb_neighbourhood_sweep(near, sweep, &(struct sieve){0}, &answers.sweep, 1);
    close_specimen(near);
    return answers;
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
