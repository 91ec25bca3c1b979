// A box against every kind of primitive, beside the checker's slow overlap in double.
#include "soak/block.h"
#include "specimen.h"

// Metres by which the checker's box is moved to either side of a contact.
#define HAIR 3e-4

static struct box_query box_for(const struct specimen *it, int row) {
    struct dice dice = dice_seeded(4, (uint64_t)row);
    vec3 axis = row % 3 == 0 ? v3_unit(random_vector(&dice, 1)) : v3(0, 1, 0);
    float width = (float)dice_between(&dice, 0.05, 0.6);
    struct sphere_sweep sweep = sweep_for(it, row);
    return (struct box_query){amb_box_along(axis, v3(width, (float)dice_between(&dice, 0.05, 0.9), width)), sweep.from,
                              sweep.direction, sweep.length};
}

static bool overlaps(const struct specimen *it, const struct box *box, xyz centre) {
    struct block block = {centre,
                          {xyz_from(v3_scale(box->axes[0], box->half.x)), xyz_from(v3_scale(box->axes[1], box->half.y)),
                           xyz_from(v3_scale(box->axes[2], box->half.z))}};
    struct segment axis = {xyz_from(it->points[0]), xyz_from(it->points[1])};
    if (it->kind >= SPHERE) {
        return (it->kind == CYLINDER ? block_meets_cylinder : block_meets_rod)(&block, axis, (double)it->radius);
    }
    bool any = false;
    for (int face = 0; face < specimen_faces(it); face++) {
        any = any ||
              block_meets_triangle(&block, (const xyz[]){specimen_corner(it, face, 0), specimen_corner(it, face, 1),
                                                         specimen_corner(it, face, 2)});
    }
    return any;
}

struct answers {
    int sweeps, touches;
    struct contact sweep, touch;
};

// A sweep, and then a touch a little past its hit.
static struct answers ask(struct specimen *it, const struct lanes *lanes, const struct box_query *query, float past) {
    struct source_list sources;
    struct neighbourhood *near = open_specimen(it, &sources, lanes);
    struct answers answers;
    memset(&answers, 0, sizeof answers);
    answers.sweeps = amb_neighbourhood_sweep_box(near, query, 0, &(struct sieve){0}, &answers.sweep, 1);
    struct box_query there = *query;
    there.centre = v3_along(query->centre, query->direction, answers.sweep.distance + past);
    there.length = 0.03f;
    answers.touches = amb_neighbourhood_touch_box(near, &there, 0, &(struct sieve){0}, &answers.touch, 1);
    close_specimen(near);
    return answers;
}

TABLE(a_sweep_ends_where_the_box_first_touches, 3000) {
    struct specimen it = make_specimen(row);
    struct box_query query = box_for(&it, row);
    struct answers answers = ask(&it, amb_widest_lanes(), &query, 0);
    xyz from = xyz_from(query.centre);
    if (overlaps(&it, &query.box, from)) {
        assert_int_equal(answers.sweeps, 0);
        return;
    }
    struct box thinner = query.box;
    thinner.half = v3_sub(thinner.half, v3((float)HAIR, (float)HAIR, (float)HAIR));
    double length = (double)(answers.sweeps > 0 ? answers.sweep.distance : query.length);
    for (int i = 1; i <= 16; i++) {
        assert_false(overlaps(&it, &thinner, xyz_along(from, xyz_from(query.direction), length * i / 16)));
    }
    if (answers.sweeps > 0) {
        xyz end = xyz_along(from, xyz_from(query.direction), length);
        struct box wider = query.box;
        wider.half = v3_add(wider.half, v3((float)HAIR, (float)HAIR, (float)HAIR));
        assert_true(overlaps(&it, &wider, end));
        assert_false(overlaps(&it, &query.box, xyz_along(end, xyz_from(answers.sweep.normal), HAIR)));
        assert_near(v3_length(answers.sweep.normal), 1, 1e-5);
    }
}

TABLE(an_overlap_is_left_along_its_normal, 3000) {
    struct specimen it = make_specimen(row);
    struct box_query query = box_for(&it, row);
    struct answers answers = ask(&it, amb_widest_lanes(), &query, 0.01f);
    xyz there = xyz_from(v3_along(query.centre, query.direction, answers.sweep.distance + 0.01f));
    struct box thinner = query.box;
    thinner.half = v3_sub(thinner.half, v3((float)HAIR, (float)HAIR, (float)HAIR));
    if (answers.sweeps > 0 && overlaps(&it, &thinner, there)) {
        assert_int_equal(answers.touches, 1);
        assert_within(answers.touch.distance, -0.01 - 2 * HAIR, 0);
        assert_false(overlaps(&it, &thinner,
                              xyz_along(there, xyz_from(answers.touch.normal), -(double)answers.touch.distance)) &&
                     it.kind != BOX && it.kind != HULL);
    }
}

TABLE(all_lanes_give_the_same_bits, 3000) {
    struct specimen it = make_specimen(row);
    struct box_query query = box_for(&it, row);
    struct answers scalar = ask(&it, amb_scalar_lanes(), &query, 0.01f);
    struct answers narrow = ask(&it, amb_narrow_lanes(), &query, 0.01f);
    struct answers widest = ask(&it, amb_widest_lanes(), &query, 0.01f);
    assert_memory_equal(&scalar, &narrow, sizeof scalar);
    assert_memory_equal(&scalar, &widest, sizeof scalar);
}

RUN(T(a_sweep_ends_where_the_box_first_touches), T(an_overlap_is_left_along_its_normal),
    T(all_lanes_give_the_same_bits))
