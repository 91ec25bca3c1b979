// A mesh's triangles in a four-way tree of boxes. Each leaf has its own short list of vertices, exact to the bit.
#ifndef AMB_GEOMETRY_TRIANGLE_TREE_H
#define AMB_GEOMETRY_TRIANGLE_TREE_H

#include "geometry/sift.h"

#include <amble/level.h>

#define TREE_LEAF_TRIANGLES 32
#define TREE_LEAF 0x80000000u
#define TREE_MAX_DEPTH 40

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

static inline struct tree_leaf tree_leaf_at(const struct triangle_tree *tree, uint32_t child) {
    const uint32_t *words = &tree->words[child & ~TREE_LEAF];
    struct leaf_header header;
    memcpy(&header, words, sizeof header);
    const uint32_t *rest = words + 1 + 3 * (size_t)header.vertex_count;
    return (struct tree_leaf){(const void *)(words + 1), tree->has_materials ? rest : NULL,
                              (const void *)(rest + (tree->has_materials ? header.triangle_count : 0)),
                              header.triangle_count};
}

static inline struct extent tree_child_box(const struct tree_node *node, int i) {
    return (struct extent){{node->min[0][i], node->min[1][i], node->min[2][i]},
                           {node->max[0][i], node->max[1][i], node->max[2][i]}};
}

amble_status amb_triangle_tree_build(struct triangle_tree *tree, const amble_mesh_desc *desc,
                                     const amble_allocator *allocator, amble_error *error);
void amb_triangle_tree_release(struct triangle_tree *tree, const amble_allocator *allocator);

// Hands over the triangles whose bounds meet a box, or lends them where they are fine.
void amb_triangle_tree_gather(const struct triangle_tree *tree, struct extent box, amble_collector *collector);

#endif
