#include "math/bounds.h"

#include "math/pose.h"

static bool is_turned(amble_quat q) {
    return q.x != 0.0f || q.y != 0.0f || q.z != 0.0f;
}

static amble_bounds turn_bounds(amble_quat q, amble_bounds box) {
    if (!is_turned(q)) {
        return box;
    }
    struct rotation turn = amb_rotation(q);
    wide3 middle = w3_scale(w3_add(box.min, box.max), 0.5);
    wide3 half = w3_sub(box.max, middle);
    double centre[3];
    double reach[3];
    for (int i = 0; i < 3; i++) {
        const double *row = turn.row[i];
        centre[i] = row[0] * middle.x + row[1] * middle.y + row[2] * middle.z;
        reach[i] = fabs(row[0]) * half.x + fabs(row[1]) * half.y + fabs(row[2]) * half.z;
    }
    return bounds_about((wide3){centre[0], centre[1], centre[2]}, (wide3){reach[0], reach[1], reach[2]});
}

amble_bounds amb_bounds_to_world(const amble_pose *pose, amble_bounds local) {
    amble_bounds turned = turn_bounds(pose->rotation, local);
    return (amble_bounds){w3_add(turned.min, pose->position), w3_add(turned.max, pose->position)};
}

amble_bounds amb_bounds_swept(const amble_pose *from, const amble_pose *to, amble_bounds local) {
    amble_bounds ends = bounds_join(amb_bounds_to_world(from, local), amb_bounds_to_world(to, local));
    if (same_rotation(from, to)) {
        return ends;
    }
    // An arc bulges past its chord by its radius times one less the cosine of half its angle.
    double cosine = fabs((double)quat_mul(to->rotation, quat_inverse(from->rotation)).w);
    double radius = max_d(w3_length(local.min), w3_length(local.max)) + w3_length(w3_sub(local.max, local.min));
    return bounds_grow(ends, radius * max_d(1.0 - cosine, 0.0));
}
