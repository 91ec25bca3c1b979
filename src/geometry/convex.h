// Boxes, capsules and cylinders against each other, in double. Each is symmetric about its centre, so one description
// serves them all.
#ifndef AMB_GEOMETRY_CONVEX_H
#define AMB_GEOMETRY_CONVEX_H

#include "geometry/box.h"
#include "math/wide.h"

// The centre, plus any share from -1 to 1 of each arm, plus a disc across the first arm, plus a ball.
struct convex {
    wide3 centre;
    wide3 arms[3];
    double disc, ball;
};

static inline struct convex convex_rod(wide3 from, wide3 span, double radius) {
    return (struct convex){w3_along(from, span, 0.5), {w3_scale(span, 0.5)}, 0.0, radius};
}

static inline struct convex convex_box(wide3 centre, const struct box *box) {
    return (struct convex){centre,
                           {w3_scale(w3_of(box->axes[0]), (double)box->half.x),
                            w3_scale(w3_of(box->axes[2]), (double)box->half.z),
                            w3_scale(w3_of(box->axes[1]), (double)box->half.y)},
                           0.0,
                           0.0};
}

// A character, by the capsule within it. `width` is half of a box's, or 0. It is grown all round by `skin`.
struct upright {
    vec3 spine, axis;
    float radius, width, skin;
};

struct convex amb_convex_upright(wide3 foot, struct upright upright);

// A plane between two of them.
struct convex_gap {
    double distance; // Negative where they overlap. It is never more than the true one, and is that where they touch.
    wide3 normal;    // From the second toward the first.
};

struct convex_gap amb_convex_gap(const struct convex *first, const struct convex *second);

// Whether the first runs into the second within `length` along a unit way, and not by a graze. If so, `distance` is
// how far it goes. An overlap at the start is passed over.
bool amb_convex_approach(const struct convex *first, const struct convex *second, wide3 way, double length,
                         struct convex_gap *met);

// A point of `shape` that lies farthest along `normal`, which looks toward `other`. Of many, the one nearest to that.
wide3 amb_convex_meeting(const struct convex *shape, const struct convex *other, wide3 normal);

#endif
