// A mesh's triangles in a four-way tree of boxes. Each leaf has its own short list of vertices, exact to the bit.
#ifndef AMB_LEVEL_TRIANGLE_TREE_H
#define AMB_LEVEL_TRIANGLE_TREE_H

#include "geometry/set.h"

#include <amble/level.h>

#define TREE_LEAF_TRIANGLES 32
#define TREE_LEAF 0x80000000u
#define TREE_MAX_DEPTH 40

struct tree_node {
    float min[3][4], max[3][4]; // An unused child's box is empty.
    uint32_t child[4];          // A node's number, or TREE_LEAF and where a leaf starts in `words`.
};

// A leaf is a run of words: this header; its vertices; its triangles' materials, if the mesh has any; and three bytes
// for each triangle, which number its vertices.
struct leaf_header {
    uint16_t vertex_count, triangle_count;
};

struct triangle_tree {
    struct tree_node *nodes; // The first is the root.
    uint32_t *words;
    uint32_t node_count, word_count;
    bool has_materials;
    struct extent box;
};

amble_status amb_triangle_tree_build(struct triangle_tree *tree, const amble_mesh_desc *desc,
                                     const amble_allocator *allocator, amble_error *error);
void amb_triangle_tree_release(struct triangle_tree *tree, const amble_allocator *allocator);

// Hands over the triangles whose bounds meet a box.
void amb_triangle_tree_gather(const struct triangle_tree *tree, const struct extent *box, amble_collector *collector);

#endif
