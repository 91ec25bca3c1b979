// Boxes in the world, in double.
#ifndef AMB_MATH_BOUNDS_H
#define AMB_MATH_BOUNDS_H

#include "math/wide.h"

static inline double min_d(double a, double b) {
    return a < b ? a : b;
}

static inline double max_d(double a, double b) {
    return a > b ? a : b;
}

static inline amble_bounds bounds_about(amble_point middle, wide3 half) {
    return (amble_bounds){w3_sub(middle, half), w3_add(middle, half)};
}

static inline amble_bounds bounds_everywhere(void) {
    return (amble_bounds){{-DBL_MAX, -DBL_MAX, -DBL_MAX}, {DBL_MAX, DBL_MAX, DBL_MAX}};
}

static inline amble_bounds bounds_grow(amble_bounds box, double by) {
    return (amble_bounds){w3_sub(box.min, (wide3){by, by, by}), w3_add(box.max, (wide3){by, by, by})};
}

static inline amble_bounds bounds_join(amble_bounds a, amble_bounds b) {
    return (amble_bounds){{min_d(a.min.x, b.min.x), min_d(a.min.y, b.min.y), min_d(a.min.z, b.min.z)},
                          {max_d(a.max.x, b.max.x), max_d(a.max.y, b.max.y), max_d(a.max.z, b.max.z)}};
}

static inline bool bounds_meet(const amble_bounds *a, const amble_bounds *b) {
    return a->min.x <= b->max.x && a->min.y <= b->max.y && a->min.z <= b->max.z && a->max.x >= b->min.x &&
           a->max.y >= b->min.y && a->max.z >= b->min.z;
}

static inline bool bounds_hold(const amble_bounds *outer, const amble_bounds *inner) {
    return outer->min.x <= inner->min.x && outer->min.y <= inner->min.y && outer->min.z <= inner->min.z &&
           outer->max.x >= inner->max.x && outer->max.y >= inner->max.y && outer->max.z >= inner->max.z;
}

// The box round a box that is taken out of a pose's frame.
amble_bounds amb_bounds_to_world(const amble_pose *pose, amble_bounds local);

// The box round all that a box sweeps between two poses.
amble_bounds amb_bounds_swept(const amble_pose *from, const amble_pose *to, amble_bounds local);

#endif
