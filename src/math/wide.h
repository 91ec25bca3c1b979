// Vectors in double, for what is too large or too far for floats.
#ifndef AMB_MATH_WIDE_H
#define AMB_MATH_WIDE_H

#include "math/vec.h"

typedef amble_point wide3;

static inline wide3 w3_of(vec3 a) {
    return (wide3){(double)a.x, (double)a.y, (double)a.z};
}

// Never gives -0.
static inline vec3 w3_round(wide3 a) {
    return v3_plain(v3((float)a.x, (float)a.y, (float)a.z));
}

static inline wide3 w3_add(wide3 a, wide3 b) {
    return (wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wide3 w3_sub(wide3 a, wide3 b) {
    return (wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wide3 w3_scale(wide3 a, double s) {
    return (wide3){a.x * s, a.y * s, a.z * s};
}

static inline wide3 w3_times(wide3 a, wide3 b) {
    return (wide3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline wide3 w3_sizes(wide3 a) {
    return (wide3){fabs(a.x), fabs(a.y), fabs(a.z)};
}

static inline wide3 w3_along(wide3 a, wide3 b, double s) {
    return w3_add(a, w3_scale(b, s));
}

static inline double w3_dot(wide3 a, wide3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wide3 w3_cross(wide3 a, wide3 b) {
    return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double w3_length(wide3 a) {
    return sqrt_d(w3_dot(a, a));
}

// Zero if it is too short to have a direction.
static inline wide3 w3_unit(wide3 a) {
    double square = w3_dot(a, a);
    return w3_scale(a, square > 1e-60 ? 1.0 / sqrt_d(square) : 0.0);
}

// Some unit vector across `a`. It lies in the XY plane unless `a` is near Z, which suits a side-on game.
static inline wide3 w3_perpendicular(wide3 a) {
    if (a.z * a.z < a.x * a.x + a.y * a.y) {
        return w3_unit((wide3){a.y, -a.x, 0.0});
    }
    return a.z == 0.0 ? (wide3){0.0, 1.0, 0.0} : w3_unit((wide3){0.0, a.z, -a.y});
}

#endif
