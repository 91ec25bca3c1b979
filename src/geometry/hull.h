// The convex hull of a cloud of points.
#ifndef AMB_GEOMETRY_HULL_H
#define AMB_GEOMETRY_HULL_H

#include <amble/base.h>

// Ready for amble_collect_hull(). The vertices are some of the given points, and the triangles face outward.
struct convex_hull {
    amble_vec3 *vertices;
    uint32_t *indices;
    uint32_t vertex_count;
    uint32_t triangle_count;
    bool flat; // The points lie in one plane. The triangles cover their polygon once, and enclose nothing.
};

// No point lies outside the result by more than about 1e-5 of the cloud's size. Refuses points that are not finite or
// all lie on one line, and hulls of more than AMBLE_MAX_HULL_CORNERS. Takes time as points times corners.
amble_status amb_convex_hull_build(struct convex_hull *hull, const amble_vec3 *points, uint32_t count,
                                   const amble_allocator *allocator, amble_error *error);

void amb_convex_hull_release(struct convex_hull *hull, const amble_allocator *allocator);

#endif
