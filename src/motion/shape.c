#include "motion/shape.h"

#include "math/trig.h"
#include "motion/tolerances.h"

// Degrees, and a gradient. Past these the sums that use a slope's limit lose their precision.
#define SHAPE_STEEPEST 89.99
#define SHAPE_STEEPEST_TAN 60.0f

// Metres. A thinner skin would make strides very short, for no gain that anyone could see.
#define SHAPE_THINNEST_SKIN 2e-3f

// In reaches: a box's stride is at most one tread of a stair, but no less than this.
#define SHAPE_LEAST_BOX_STRIDE 0.125f

// The share of a low box's height that its spring may take. A box rolls over nothing, so its steps must pass under it.
#define SHAPE_MOST_SPRING 0.75f

// From the axis of a square's capsule to its corner.
static float corner_of(float width, float radius) {
    return sqrt_f(2.0f * width * width + radius * radius);
}

float amb_longest_rest(const amble_character_desc *desc, float height) {
    float spine = height - 2.0f * desc->radius;
    return desc->shape == AMBLE_SHAPE_BOX ? max_f(spine, SHAPE_MOST_SPRING * height) : spine;
}

static void build_capsule(struct build *build, const amble_character_desc *desc) {
    build->radius = desc->radius;
    build->reach = build->outer = desc->radius + desc->skin;
    // Halfway along a stride, a corner that both ends clear is no deeper in than half the skin.
    build->stride = min_f(0.5f * build->reach, 2.0f * sqrt_f(build->reach * max_f(desc->skin, SHAPE_THINNEST_SKIN)));
}

// Its capsule must fit it when it crouches, too.
static void build_box(struct build *build, const amble_character_desc *desc) {
    float lowest = desc->crouch_height > 0.0f ? desc->crouch_height : desc->height;
    build->rest = min_f(build->rest, amb_longest_rest(desc, lowest));
    build->width = desc->radius;
    build->radius = min_f(desc->radius, 0.5f * (lowest - build->rest));
    build->reach = build->radius + desc->skin;
    build->outer = corner_of(desc->radius + desc->skin, build->reach);
    float tread = desc->max_step > 0.0f && desc->step_width > 0.0f ? desc->step_width : FLT_MAX;
    build->stride = clamp_f(tread, SHAPE_LEAST_BOX_STRIDE * build->reach, 0.5f * build->reach);
}

// The foot touches what is level with the ground within an angle of that ground's normal. This takes it off the limit.
static float gentle_cos_of(const struct build *build) {
    float near = (build->reach - TOLERANCE) / (build->reach + TOLERANCE);
    float cos = build->climb_cos * near + build->climb_sin * sqrt_f(max_f(1.0f - near * near, 0.0f));
    return near > build->climb_cos ? cos : FLT_MAX;
}

struct build amb_build_of(const amble_character_desc *desc, float max_climb) {
    double degrees = (double)max_climb + CLIMB_TOLERANCE;
    struct sin_cos climb = amb_sin_cos_degrees(degrees < SHAPE_STEEPEST ? degrees : SHAPE_STEEPEST);
    struct build build = {

        .climb_cos = (float)climb.cos,
        .climb_sin = (float)climb.sin,
        .climb_tan = min_f((float)(climb.sin / climb.cos), SHAPE_STEEPEST_TAN),
        .hovers = desc->mover != AMBLE_MOVER_KINEMATIC,
        .by_engine = desc->mover == AMBLE_MOVER_DYNAMIC,
    };

    if (build.hovers && !desc->floating) {
        build.rest =
            min_f(desc->pogo_rest >= 0.0f ? desc->pogo_rest : desc->max_step, amb_longest_rest(desc, desc->height));
    }
    (desc->shape == AMBLE_SHAPE_BOX ? build_box : build_capsule)(&build, desc);
    build.lip = shape_sag(&(struct shape){.reach = build.reach}, build.climb_cos);
    build.gentle_cos = gentle_cos_of(&build);
    if (desc->kind == AMBLE_KIND_2D) {
        build.plane = desc->plane == AMBLE_PLANE_XY ? v3(0.0f, 0.0f, 1.0f) : v3(1.0f, 0.0f, 0.0f);
    }
    return build;
}

int amb_shape_touch_box(const struct shape *shape, struct neighbourhood *near, vec3 came, float margin,
                        const struct sieve *sieve, struct contact *contacts, int capacity) {
    float length = v3_length(came);
    struct box_query query = {shape_box(shape), shape_middle(shape), v3_zero(), 0.0f};
    if (length > ROUNDING) {
        query.direction = v3_scale(came, 1.0f / length);
        query.length = length;
    }
    int count = amb_touch_box_surfaces(near, &query, margin, sieve, contacts, capacity);
    for (struct contact *contact = contacts; contact < contacts + count; contact++) {
        contact->distance += shape->reach;
        contact->inside = contact->inside || contact->distance < 0.0f;
    }
    return count;
}

int amb_shape_sweep(const struct shape *shape, struct neighbourhood *near, const struct sphere_sweep *down,
                    const struct sieve *sieve, struct contact *contacts, int capacity) {
    if (shape->box == NULL) {
        return amb_neighbourhood_sweep(near, down, sieve, contacts, capacity);
    }
    struct box_query query = {shape_box(shape), v3_along(down->from, shape->spine, 0.5f), down->direction,
                              down->length};
    int count = amb_neighbourhood_sweep_box(near, &query, down->window, sieve, contacts, capacity);
    count = down->window > BOX_GRAZE ? amb_drop_buried_on_path(contacts, count) : count;
    // Whatever it meets is level with its sole, and the kernels' points are only near that.
    float sole = v3_dot(query.centre, query.direction) + box_extent(&query.box, query.direction);
    for (struct contact *contact = contacts; contact < contacts + count; contact++) {
        contact->point = v3_along(contact->point, query.direction,
                                  sole + contact->distance - v3_dot(contact->point, query.direction));
    }
    return count;
}

int amb_shape_lower(const struct shape *shape, struct neighbourhood *near, const struct lowering *lowering,
                    const struct sieve *sieve, struct contact *contacts, int capacity) {
    struct sphere_sweep sweep = {v3_along(shape->foot, lowering->up, lowering->above), shape->reach,
                                 v3_neg(lowering->up), lowering->above + lowering->below, lowering->window};
    int count = amb_shape_sweep(shape, near, &sweep, sieve, contacts, capacity);
    for (int i = 0; i < count; i++) {
        contacts[i].distance = lowering->above - contacts[i].distance;
    }
    return count;
}
