// A box as a query: its frame, and what its kernels' findings mean.
//
// A box has no round edges to turn it aside, so the shortest way out of a triangle can be a wrong one: over the top of
// a wall that it has just run into. An overlap is therefore described by the side that the box came in through.
#ifndef AMB_GEOMETRY_BOX_H
#define AMB_GEOMETRY_BOX_H

#include "math/pose.h"

// Metres. A sweep passes what it would overlap by less than the first, so that it slides along a wall of many pieces.
// A touch must be deeper than the second before it counts as having come in somewhere.
#define BOX_GRAZE 1.5e-4f
#define BOX_ENTERED 2e-4f

// Metres by which an axis must beat those that were tried before it: more than rounding.
#define BOX_TIE 3e-5f

struct box {
    vec3 axes[3];
    vec3 half;
    bool turned; // The axes are not the world's.
};

// The shortest turn that stands a box along an axis. Upside down it is the same box, which spares the half turn.
amble_quat amb_box_rotation(vec3 axis);

struct box amb_box_along(vec3 axis, vec3 half);

// How far it reaches from its centre along a unit way.
static inline float box_extent(const struct box *box, vec3 way) {
    return abs_f(v3_dot(box->axes[0], way)) * box->half.x + abs_f(v3_dot(box->axes[1], way)) * box->half.y +
           abs_f(v3_dot(box->axes[2], way)) * box->half.z;
}

// From the box to a plane, given by its normal and the way to a point of it from the box's centre.
static inline float box_gap(const struct box *box, vec3 normal, vec3 point) {
    return -v3_dot(normal, point) - box_extent(box, normal);
}

// How far it reaches along the world's axes.
static inline vec3 box_bounds(const struct box *box) {
    return box->turned ? v3(box_extent(box, v3(1.0f, 0.0f, 0.0f)), box_extent(box, v3(0.0f, 1.0f, 0.0f)),
                            box_extent(box, v3(0.0f, 0.0f, 1.0f)))
                       : box->half;
}

#endif
