// Gathering from a triangle tree. Building one is in triangle_tree_build.c.
#include "geometry/triangle_tree.h"

#include "geometry/collector.h"
#include "math/bounds.h"

// Square metres of bounds for each triangle, under which it is cheaper to walk the tree than to keep what is in it.
#define TREE_FINE_GRAIN 0.02f

static void gather_leaf(const struct tree_leaf *leaf, const struct sifter *sifter, amble_collector *collector) {
    vec3 corners[3 * TREE_LEAF_TRIANGLES];
    size_t count = 0;
    for (uint32_t bits = collector->lanes->sift(leaf, sifter, UINT32_MAX); bits != 0; bits &= bits - 1) {
        size_t triangle = (size_t)lowest_bit(bits);
        for (size_t k = 0; k < 3; k++) {
            corners[3 * count + k] = leaf->vertices[leaf->indices[3 * triangle + k]];
        }
        if (leaf->materials != NULL) {
            amble_collect_material(collector, leaf->materials[triangle]);
            amble_collect_triangles(collector, corners, 1);
        } else {
            count++;
        }
    }
    if (count > 0) {
        amble_collect_triangles(collector, corners, (uint32_t)count);
    }
}

// Writes those that meet the box, and returns how many they are.
static inline int list_children(const struct tree_node *node, const struct extent *box, uint32_t children[4]) {
    int meets[4];
    for (int i = 0; i < 4; i++) {
        meets[i] = (node->min[0][i] <= box->max.x) & (node->min[1][i] <= box->max.y) & (node->min[2][i] <= box->max.z) &
                   (node->max[0][i] >= box->min.x) & (node->max[1][i] >= box->min.y) & (node->max[2][i] >= box->min.z);
    }
    int count = 0;
    for (int i = 0; i < 4; i++) {
        children[count] = node->child[i];
        count += meets[i];
    }
    return count;
}

void amb_triangle_tree_gather(const struct triangle_tree *tree, struct extent box, amble_collector *collector) {
    struct sifter sifter = {.scale = {1.0f, 1.0f, 1.0f}, .core = box};
    wide3 scale = w3_sizes(collector->scale);
    float stretch = (float)max_d(scale.x, max_d(scale.y, scale.z));
    float fine = collector->borrows ? TREE_FINE_GRAIN / (stretch * stretch) : -1.0f;
    uint32_t stack[3 * TREE_MAX_DEPTH + 4];
    int depth = 0;
    stack[depth++] = 0;
    while (depth > 0) {
        uint32_t next = stack[--depth];
        if ((next & TREE_LEAF) != 0) {
            struct tree_leaf leaf = tree_leaf_at(tree, next);
            gather_leaf(&leaf, &sifter, collector);
            continue;
        }
        int count = list_children(&tree->nodes[next], &box, &stack[depth]);
        if (!(tree->nodes[next].grain < fine)) {
            depth += count;
            continue;
        }
        // All that is under a fine node is lent, from as far down as the box allows.
        while (count == 1 && (stack[depth] & TREE_LEAF) == 0) {
            next = stack[depth];
            count = list_children(&tree->nodes[next], &box, &stack[depth]);
        }
        if (count > 0) {
            amb_collector_borrow(collector, tree, next);
        }
    }
}
