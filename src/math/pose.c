#include "math/pose.h"

#include "math/trig.h"

amble_quat amb_quat_unit(amble_quat q) {
    float length = sqrt_f(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return length > 0.0f ? (amble_quat){q.x / length, q.y / length, q.z / length, q.w / length} : quat_identity();
}

amble_quat amb_quat_from_spin(vec3 spin, double seconds) {
    struct sin_cos half = amb_sin_cos(0.5 * (double)v3_length(spin) * seconds);
    vec3 axis = v3_scale(v3_unit(spin), (float)half.sin);
    return (amble_quat){axis.x, axis.y, axis.z, (float)half.cos};
}

amble_quat amb_quat_between(vec3 from, vec3 to) {
    vec3 middle = v3_add(from, to);
    if (v3_square(middle) < 1e-10f) {
        // Any axis across them will do. Z keeps a side-on game in its plane.
        vec3 axis = v3_unit(v3_across(abs_f(from.z) < 0.9f ? v3(0.0f, 0.0f, 1.0f) : v3(1.0f, 0.0f, 0.0f), from));
        return (amble_quat){axis.x, axis.y, axis.z, 0.0f};
    }
    vec3 axis = v3_cross(from, middle);
    return amb_quat_unit((amble_quat){axis.x, axis.y, axis.z, 0.5f * v3_square(middle)});
}

struct rotation amb_rotation(amble_quat q) {
    double x = (double)q.x;
    double y = (double)q.y;
    double z = (double)q.z;
    double w = (double)q.w;
    double s = 2.0 / (x * x + y * y + z * z + w * w);
    return (struct rotation){{
        {1.0 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
        {s * (x * y + z * w), 1.0 - s * (x * x + z * z), s * (y * z - x * w)},
        {s * (x * z - y * w), s * (y * z + x * w), 1.0 - s * (x * x + y * y)},
    }};
}

static amble_point rotate_point(amble_quat q, amble_point p) {
    struct rotation r = amb_rotation(q);
    return (amble_point){r.row[0][0] * p.x + r.row[0][1] * p.y + r.row[0][2] * p.z,
                         r.row[1][0] * p.x + r.row[1][1] * p.y + r.row[1][2] * p.z,
                         r.row[2][0] * p.x + r.row[2][1] * p.y + r.row[2][2] * p.z};
}

amble_point amb_pose_to_world(const amble_pose *pose, amble_point local) {
    amble_point turned = rotate_point(pose->rotation, local);
    return (amble_point){pose->position.x + turned.x, pose->position.y + turned.y, pose->position.z + turned.z};
}

amble_point amb_pose_to_local(const amble_pose *pose, amble_point world) {
    amble_point offset = {world.x - pose->position.x, world.y - pose->position.y, world.z - pose->position.z};
    return rotate_point(quat_inverse(pose->rotation), offset);
}
