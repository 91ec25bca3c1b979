// Where a shape's own coordinates lie about the origin. Each vertex is placed in double and rounded once, whether that
// happens as it is gathered or when a query first needs it.
#ifndef AMB_GEOMETRY_PLACEMENT_H
#define AMB_GEOMETRY_PLACEMENT_H

#include "math/wide.h"

// Where a frame's own axes and origin lie.
struct shape_frame {
    wide3 axis[3];
    wide3 position;
    bool turned;
};

static inline wide3 frame_turn(const struct shape_frame *frame, wide3 v) {
    if (!frame->turned) {
        return v;
    }
    return w3_along(w3_along(w3_scale(frame->axis[0], v.x), frame->axis[1], v.y), frame->axis[2], v.z);
}

static inline wide3 frame_turn_back(const struct shape_frame *frame, wide3 v) {
    return frame->turned ? (wide3){w3_dot(frame->axis[0], v), w3_dot(frame->axis[1], v), w3_dot(frame->axis[2], v)} : v;
}

static inline wide3 frame_place(const struct shape_frame *frame, wide3 v) {
    return w3_add(frame_turn(frame, v), frame->position);
}

static inline wide3 frame_place_scaled(const struct shape_frame *frame, wide3 scale, vec3 v) {
    return frame_place(frame, w3_times(w3_of(v), scale));
}

// Twice the area, along the normal.
static inline wide3 triangle_area(wide3 a, wide3 b, wide3 c) {
    return w3_cross(w3_sub(b, a), w3_sub(c, a));
}

#endif
