// Rotations and poses. Points are turned in double, so that one far from the pivot loses nothing.
#ifndef AMB_MATH_POSE_H
#define AMB_MATH_POSE_H

#include "math/vec.h"

static inline amble_quat quat_identity(void) {
    return (amble_quat){0.0f, 0.0f, 0.0f, 1.0f};
}

static inline amble_quat quat_inverse(amble_quat q) {
    return (amble_quat){-q.x, -q.y, -q.z, q.w};
}

// `b`, then `a`.
static inline amble_quat quat_mul(amble_quat a, amble_quat b) {
    return (amble_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline vec3 quat_rotate(amble_quat q, vec3 v) {
    vec3 axis = v3(q.x, q.y, q.z);
    vec3 twice = v3_scale(v3_cross(axis, v), 2.0f);
    return v3_add(v3_along(v, twice, q.w), v3_cross(axis, twice));
}

// Finite and within a hundredth of unit length.
static inline bool quat_valid(amble_quat q) {
    return abs_f(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1.0f) < 0.02f;
}

static inline bool pose_valid(const amble_pose *pose) {
    return point_in_range(pose->position) && quat_valid(pose->rotation);
}

// By its bits.
static inline bool same_rotation(const amble_pose *a, const amble_pose *b) {
    return memcmp(&a->rotation, &b->rotation, sizeof a->rotation) == 0;
}

static inline bool pose_equal(const amble_pose *a, const amble_pose *b) {
    return a->position.x == b->position.x && a->position.y == b->position.y && a->position.z == b->position.z &&
           a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y && a->rotation.z == b->rotation.z &&
           a->rotation.w == b->rotation.w;
}

amble_quat amb_quat_unit(amble_quat q);

// The turn about `spin` by its length times `seconds`.
amble_quat amb_quat_from_spin(vec3 spin, double seconds);

// The shortest turn from one unit vector to another.
amble_quat amb_quat_between(vec3 from, vec3 to);

// The rows of a rotation. It is orthonormal to double precision whatever the quaternion's rounding.
struct rotation {
    double row[3][3];
};

struct rotation amb_rotation(amble_quat q);

amble_point amb_pose_to_world(const amble_pose *pose, amble_point local);
amble_point amb_pose_to_local(const amble_pose *pose, amble_point world);

#endif
