#include "geometry/box.h"

// An axis with less of Y in it is within 2.6 degrees of straight down.
#define BOX_UPSIDE_DOWN (-0.999f)

amble_quat amb_box_rotation(vec3 axis) {
    return amb_quat_between(v3(0.0f, 1.0f, 0.0f), axis.y < BOX_UPSIDE_DOWN ? v3_neg(axis) : axis);
}

struct box amb_box_along(vec3 axis, vec3 half) {
    struct box box = {{{1.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f}, {0.0f, 0.0f, 1.0f}}, half, false};
    if (axis.x != 0.0f || axis.z != 0.0f) {
        box.axes[0] = v3_unit(v3_across(quat_rotate(amb_box_rotation(axis), box.axes[0]), axis));
        box.axes[1] = axis;
        box.axes[2] = v3_cross(box.axes[0], axis);
        box.turned = true;
    }
    return box;
}
