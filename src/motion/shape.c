#include "motion/shape.h"

#include "math/trig.h"
#include "motion/tolerances.h"

// Degrees, and a gradient. Past these the sums that use a slope's limit lose their precision.
#define SHAPE_STEEPEST 89.99
#define SHAPE_STEEPEST_TAN 60.0f

// Metres. A thinner skin would make strides very short, for no gain that anyone could see.
#define SHAPE_THINNEST_SKIN 2e-3f

struct build amb_build_of(const amble_character_desc *desc, float max_climb) {
    double degrees = (double)max_climb + CLIMB_TOLERANCE;
    struct sin_cos climb = amb_sin_cos_degrees(degrees < SHAPE_STEEPEST ? degrees : SHAPE_STEEPEST);
    struct build build = {
        .reach = desc->radius + desc->skin,
        .climb_cos = (float)climb.cos,
        .climb_sin = (float)climb.sin,
        .climb_tan = min_f((float)(climb.sin / climb.cos), SHAPE_STEEPEST_TAN),
        .hovers = desc->mover != AMBLE_MOVER_KINEMATIC,
        .by_engine = desc->mover == AMBLE_MOVER_DYNAMIC,
    };
    build.lip = shape_sag(&(struct shape){.reach = build.reach}, build.climb_cos);
    // Halfway along a stride, a corner that both ends clear is no deeper in than half the skin.
    build.stride = min_f(0.5f * build.reach, 2.0f * sqrt_f(build.reach * max_f(desc->skin, SHAPE_THINNEST_SKIN)));
    if (build.hovers && !desc->floating) {
        build.rest =
            min_f(desc->pogo_rest >= 0.0f ? desc->pogo_rest : desc->max_step, desc->height - 2.0f * desc->radius);
    }
    if (desc->kind == AMBLE_KIND_2D) {
        build.plane = desc->plane == AMBLE_PLANE_XY ? v3(0.0f, 0.0f, 1.0f) : v3(1.0f, 0.0f, 0.0f);
    }
    return build;
}

int amb_shape_lower(const struct shape *shape, struct neighbourhood *near, const struct lowering *lowering,
                    const struct sieve *sieve, struct contact *contacts, int capacity) {
    struct sphere_sweep sweep = {v3_along(shape->foot, lowering->up, lowering->above), shape->reach,
                                 v3_neg(lowering->up), lowering->above + lowering->below, lowering->window};
    int count = amb_neighbourhood_sweep(near, &sweep, sieve, contacts, capacity);
    for (int i = 0; i < count; i++) {
        contacts[i].distance = lowering->above - contacts[i].distance;
    }
    return count;
}
