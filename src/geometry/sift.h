// A query's shape in a mesh's own axes, for passing over the triangles that it cannot touch before any is placed.
#ifndef AMB_GEOMETRY_SIFT_H
#define AMB_GEOMETRY_SIFT_H

#include "geometry/set.h"

// A mesh's vertex v counts as (v - from) * scale. The shape is all within `radius` of `core`; and, if it is `round`,
// of the segment from zero to `along` too.
struct sifter {
    vec3 from, scale;
    struct extent core;
    vec3 along;
    float inverse_square; // Of `along`, or 0.
    float radius;
    bool round;
    vec3 heading;  // A sweep's unit direction, or zero.
    float deepest; // Of a round shape, nothing counts that is farther along that. It may be FLT_MAX.
};

struct tree_node {
    float min[3][4], max[3][4]; // An unused child's box is empty.
    uint32_t child[4];          // A node's number, or TREE_LEAF and where a leaf starts in the tree's `words`.
    float grain; // The area of its leaves' bounds, for each triangle. FLT_MAX if those are too few to be worth lending.
};

// Up to 32 triangles, as three bytes each that number their vertices. A float can be read past the last vertex.
struct tree_leaf {
    const vec3 *vertices;
    const uint32_t *materials; // Or NULL.
    const uint8_t *indices;
    uint32_t count;
};

// Of the triangles whose bits are set, those that the shape may touch.
typedef uint32_t lane_sift(const struct tree_leaf *leaf, const struct sifter *sifter, uint32_t among);

// A bit for each child that it may touch. The first four keys say in what order that is likely.
typedef uint32_t lane_rank(const struct tree_node *node, const struct sifter *sifter, float keys[8]);

#endif
