// The way of a long cast, as a box that slides along a line, for finding out how much of it is empty.
#ifndef AMB_GEOMETRY_PATH_H
#define AMB_GEOMETRY_PATH_H

#include "math/bounds.h"

struct path {
    wide3 from;
    wide3 way;     // For each unit of length.
    wide3 inverse; // Of each part of that, or vast where it has none.
    wide3 half;
    double length;
};

// Lengths along a path. It is empty if it leaves before it enters.
struct stretch {
    double enter, leave;
};

static inline double path_inverse(double part) {
    return fabs(part) > 1e-30 ? 1.0 / part : 1e30;
}

static inline struct path path_of(wide3 from, wide3 way, wide3 half, double length) {
    return (struct path){from, way, {path_inverse(way.x), path_inverse(way.y), path_inverse(way.z)}, half, length};
}

// The part of a stretch along which a coordinate, which starts at 0, is between two values.
static inline struct stretch stretch_between(struct stretch stretch, double low, double high, double inverse) {
    return (struct stretch){max_d(stretch.enter, min_d(low * inverse, high * inverse)),
                            min_d(stretch.leave, max_d(low * inverse, high * inverse))};
}

static inline struct stretch path_through(const struct path *path, amble_bounds box) {
    wide3 low = w3_sub(w3_sub(box.min, path->from), path->half);
    wide3 high = w3_add(w3_sub(box.max, path->from), path->half);
    struct stretch stretch = stretch_between((struct stretch){0.0, path->length}, low.x, high.x, path->inverse.x);
    return stretch_between(stretch_between(stretch, low.y, high.y, path->inverse.y), low.z, high.z, path->inverse.z);
}

static inline bool stretch_has_length(struct stretch stretch) {
    return stretch.enter < stretch.leave;
}

#endif
