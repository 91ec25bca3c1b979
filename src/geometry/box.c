#include "geometry/box.h"

// An axis with less of Y in it is within 2.6 degrees of straight down.
#define BOX_UPSIDE_DOWN (-0.999f)

amble_quat amb_box_rotation(vec3 axis) {
    return amb_quat_between(v3(0.0f, 1.0f, 0.0f), axis.y < BOX_UPSIDE_DOWN ? v3_neg(axis) : axis);
}

struct box amb_turned_box(vec3 axis, vec3 half) {
    vec3 side = v3_unit(v3_across(quat_rotate(amb_box_rotation(axis), v3(1.0f, 0.0f, 0.0f)), axis));
    return (struct box){{side, axis, v3_cross(side, axis)}, half, true};
}
