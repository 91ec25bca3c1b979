// Vectors, and positions in the world.
#ifndef AMB_MATH_VEC_H
#define AMB_MATH_VEC_H

#include "math/scalar.h"

#include <amble/base.h>

typedef amble_vec3 vec3;

static inline vec3 v3(float x, float y, float z) {
    return (vec3){x, y, z};
}

static inline vec3 v3_zero(void) {
    return v3(0.0f, 0.0f, 0.0f);
}

static inline vec3 v3_add(vec3 a, vec3 b) {
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3 v3_sub(vec3 a, vec3 b) {
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3 v3_neg(vec3 a) {
    return v3(-a.x, -a.y, -a.z);
}

static inline vec3 v3_scale(vec3 a, float s) {
    return v3(a.x * s, a.y * s, a.z * s);
}

// a + b * s, rounded twice.
static inline vec3 v3_along(vec3 a, vec3 b, float s) {
    return v3_add(a, v3_scale(b, s));
}

static inline vec3 v3_min(vec3 a, vec3 b) {
    return v3(min_f(a.x, b.x), min_f(a.y, b.y), min_f(a.z, b.z));
}

static inline vec3 v3_max(vec3 a, vec3 b) {
    return v3(max_f(a.x, b.x), max_f(a.y, b.y), max_f(a.z, b.z));
}

static inline float v3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 v3_cross(vec3 a, vec3 b) {
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float v3_square(vec3 a) {
    return v3_dot(a, a);
}

static inline float v3_length(vec3 a) {
    return sqrt_f(v3_square(a));
}

// Zero if it is too short to have a direction.
static inline vec3 v3_unit(vec3 a) {
    float square = v3_square(a);
    if (RARELY(square < 1e-30f)) {
        return v3_zero();
    }
    float length = sqrt_f(square);
    return v3(a.x / length, a.y / length, a.z / length);
}

// `a` without its part along a unit `axis`.
static inline vec3 v3_across(vec3 a, vec3 axis) {
    return v3_along(a, axis, -v3_dot(a, axis));
}

static inline vec3 v3_limit(vec3 a, float length) {
    float square = v3_square(a);
    return RARELY(square > length * length) ? v3_scale(a, length / sqrt_f(square)) : a;
}

// By its bits without the signs: one branch, where comparing floats takes six.
static inline bool v3_is_zero(vec3 a) {
    return (bits_f(a.x) | bits_f(a.y) | bits_f(a.z)) << 1 == 0;
}

// For finite vectors.
static inline bool v3_equal(vec3 a, vec3 b) {
    return v3_is_zero(v3_sub(a, b));
}

static inline bool v3_finite(vec3 a) {
    return finite_f(a.x) && finite_f(a.y) && finite_f(a.z);
}

// Turns -0 into +0, for what is stored or compared by its bits.
static inline vec3 v3_plain(vec3 a) {
    return v3_add(a, v3_zero());
}

static inline amble_point point_add(amble_point p, vec3 v) {
    return (amble_point){p.x + (double)v.x, p.y + (double)v.y, p.z + (double)v.z};
}

// Subtracts in double and rounds once.
static inline vec3 point_sub(amble_point a, amble_point b) {
    return v3((float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z));
}

// These two are false for NaN too.
static inline bool speed_in_range(vec3 velocity) {
    return v3_square(velocity) <= AMBLE_MAX_SPEED * AMBLE_MAX_SPEED;
}

static inline bool point_in_range(amble_point p) {
    return fabs(p.x) <= AMBLE_MAX_COORDINATE && fabs(p.y) <= AMBLE_MAX_COORDINATE && fabs(p.z) <= AMBLE_MAX_COORDINATE;
}

#endif
