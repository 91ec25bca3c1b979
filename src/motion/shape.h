// The character's shape. Motion asks the geometry about it through these calls alone, and they answer for a capsule or
// a box. A box is measured by the largest capsule within it, whose foot, spine and reach it shares.
#ifndef AMB_MOTION_SHAPE_H
#define AMB_MOTION_SHAPE_H

#include "query/seams.h"

#include <amble/character_desc.h>

// What follows from the description and the condition.
struct build {
    float radius;                          // The capsule's.
    float reach;                           // Radius and skin: how near the axis comes to anything.
    float width;                           // Half of a box's, or 0.
    float outer;                           // How far from the axis any of it is, with the skin.
    float rest;                            // The length of a hovering mover's spring.
    float stride;                          // The longest move that is tested in one piece.
    float climb_cos, climb_sin, climb_tan; // Of the steepest walkable slope, tolerance included.
    float gentle_cos; // Ground that is flatter by so much is walkable wherever else the foot touches it.
    float lip;        // The tallest edge that the foot meets as a walkable slope.
    vec3 plane;       // The normal of a 2D character's plane, or zero.
    bool hovers;      // A spring holds it up, and the shape never stands.
    bool by_engine;   // An engine moves it, and keeps it out of things.
};

// The longest that a hovering mover's spring can be at this height.
float amb_longest_rest(const amble_character_desc *desc, float height);

struct build amb_build_of(const amble_character_desc *desc, float max_climb);

// For a 2D character, `point` with the coordinate across its plane that `own` has.
static inline amble_point point_in_plane(const struct build *build, amble_point own, amble_point point) {
    point.x = build->plane.x != 0.0f ? own.x : point.x;
    point.z = build->plane.z != 0.0f ? own.z : point.z;
    return point;
}

// In the neighbourhood's frame, with its skin.
struct shape {
    vec3 foot;  // The lower end of the axis.
    vec3 spine; // From there to the upper.
    float reach;
    const struct box *box; // NULL for a capsule. Its half sizes lack the reach.
};

static inline vec3 foot_at(const struct build *build, vec3 feet, vec3 axis) {
    return v3_along(feet, axis, build->reach + build->rest);
}

static inline struct shape shape_at(const struct build *build, float height, vec3 feet, vec3 axis) {
    float length = max_f(height - 2.0f * build->radius - build->rest, 0.0f);
    return (struct shape){foot_at(build, feet, axis), v3_scale(axis, length), build->reach, NULL};
}

static inline vec3 shape_head(const struct shape *shape) {
    return v3_add(shape->foot, shape->spine);
}

static inline vec3 shape_middle(const struct shape *shape) {
    return v3_along(shape->foot, shape->spine, 0.5f);
}

static inline struct shape shape_moved(const struct shape *shape, vec3 offset) {
    return (struct shape){v3_add(shape->foot, offset), shape->spine, shape->reach, shape->box};
}

// Narrower all round, on the same sole.
static inline struct shape shape_thinned(const struct shape *shape, vec3 up, float by) {
    return (struct shape){v3_along(shape->foot, up, -by), shape->spine, shape->reach - by, shape->box};
}

// With its head for a foot.
static inline struct shape shape_reversed(const struct shape *shape) {
    return (struct shape){shape_head(shape), v3_neg(shape->spine), shape->reach, shape->box};
}

// A box's own, as a query has it.
static inline struct box shape_box(const struct shape *shape) {
    struct box box = *shape->box;
    box.half = v3_add(box.half, v3(shape->reach, shape->reach, shape->reach));
    return box;
}

// How far it reaches from its axis along a unit way across that.
static inline float shape_girth(const struct shape *shape, vec3 way) {
    if (shape->box == NULL) {
        return shape->reach;
    }
    struct box box = shape_box(shape);
    return box_extent(&box, way);
}

// The box's part of shape_touch(), once it has moved by `came` to be here.
int amb_shape_touch_box(const struct shape *shape, struct neighbourhood *near, vec3 came, float margin,
                        const struct sieve *sieve, struct contact *contacts, int capacity);

// For a sorted list of contacts from several queries.
static inline int shape_drop_buried(const struct shape *shape, struct contact *contacts, int count) {
    return shape->box != NULL ? amb_drop_buried_from_box(shape_middle(shape), contacts, count)
                              : amb_drop_buried(contacts, count);
}

// The surfaces within `margin` of it.
static inline int shape_touch(const struct shape *shape, struct neighbourhood *near, float margin,
                              const struct sieve *sieve, struct contact *contacts, int capacity) {
    if (shape->box != NULL) {
        return amb_shape_touch_box(shape, near, v3_zero(), margin, sieve, contacts, capacity);
    }
    struct segment_touch touch = {shape->foot, shape_head(shape), shape->reach + margin, false};
    return amb_touch_surfaces(near, &touch, sieve, contacts, capacity);
}

static inline float shape_depth(const struct shape *shape, const struct contact *contact) {
    return shape->reach - contact->distance;
}

// A way along up for the foot alone, from `above` its place to `below` it.
struct lowering {
    vec3 up;
    float above, below;
    float window; // Only what is met within this of the first is wanted.
};

// As the sweep of a sphere in place of its foot, which for a box takes all of that along.
int amb_shape_sweep(const struct shape *shape, struct neighbourhood *near, const struct sphere_sweep *down,
                    const struct sieve *sieve, struct contact *contacts, int capacity);

// What the lowered foot meets, the highest first. Each `distance` is the rise from its place that rests it there.
int amb_shape_lower(const struct shape *shape, struct neighbourhood *near, const struct lowering *lowering,
                    const struct sieve *sieve, struct contact *contacts, int capacity);

// How far the axis is to the side of a point that the foot rests on, given the contact normal's part across up.
static inline float shape_overhang(const struct shape *shape, vec3 outward) {
    return shape->reach * v3_length(outward);
}

// How far that point is above the sole, given the normal's part along up.
static inline float shape_sag(const struct shape *shape, float upright) {
    return shape->reach * (1.0f - upright);
}

#endif
