// Fine meshes and large hulls are not gathered triangle by triangle. A level lends them, as patches, and each query
// walks the mesh's own tree and places only what it may touch. The contacts are the same, to the bit.
#ifndef AMB_GEOMETRY_PATCH_H
#define AMB_GEOMETRY_PATCH_H

#include "geometry/lanes.h"
#include "geometry/triangle_tree.h"

struct patch_walk;

// Hears of some of a leaf's triangles, by their numbers. It may shrink the walk's shape.
typedef void patch_visitor(struct patch_walk *walk, const struct tree_leaf *leaf, const uint8_t *triangles, int count);

struct patch_walk {
    const struct patch *patch;
    const struct lanes *lanes;
    patch_visitor *visit;
    void *user;
    struct sifter sifter;
    vec3 way, half; // Of a sweep, and of a box, in the mesh's axes.
    float length, margin;
    uint32_t shrinks;
    bool done;
};

// The rest is set as it starts, and clearing that would be a good part of a short walk.
static inline struct patch_walk patch_walk_of(const struct patch *patch, const struct lanes *lanes,
                                              patch_visitor *visit, void *user) {
    struct patch_walk walk;
    walk.patch = patch;
    walk.lanes = lanes;
    walk.visit = visit;
    walk.user = user;
    return walk;
}

// Visits what the query may touch, and of a sweep what is near its start first.
void amb_patch_walk(struct patch_walk *walk, const struct lane_query *query, bool sweeping);

// Likewise for a segment, without what lies more than `depth` below its start.
void amb_patch_walk_above(struct patch_walk *walk, const struct lane_query *query, vec3 up, float depth);

// Says that nothing is wanted that a sweep meets after this distance, or that is farther from a segment.
void amb_patch_shrink(struct patch_walk *walk, float distance, bool sweeping);

// As the collector would store it. A vast one takes two places. False if the collector would leave it out.
bool amb_patch_place(const struct patch_walk *walk, const struct tree_leaf *leaf, uint32_t triangle,
                     struct primitive placed[2]);

// False only if the query's segment is well clear of a hull's inside.
bool amb_patch_may_hold(const struct patch *patch, const struct lanes *lanes, const struct lane_query *segment);

#endif
