// A balanced tree of boxes that come, go and move.
#ifndef AMB_GEOMETRY_BOX_TREE_H
#define AMB_GEOMETRY_BOX_TREE_H

#include "math/bounds.h"

struct box_node {
    amble_bounds box;
    uint32_t parent; // Also the next free node.
    uint32_t child[2];
    uint32_t height; // 0 for a leaf, whose first child is its item.
};

// Zeroed, it is empty. Node 0 is nothing.
struct box_tree {
    struct box_node *nodes;
    uint32_t root, free, count, capacity;
};

// It keeps its memory.
void amb_box_tree_empty(struct box_tree *tree);

// Makes sure that the next insertion has room.
bool amb_box_tree_reserve(struct box_tree *tree, const amble_allocator *allocator);

// Returns the leaf. A removal leaves room for one insertion.
uint32_t amb_box_tree_insert(struct box_tree *tree, amble_bounds box, uint32_t item);
void amb_box_tree_remove(struct box_tree *tree, uint32_t leaf);

struct box_walk {
    const struct box_tree *tree;
    const amble_bounds *box;
    uint32_t stack[96]; // Twice the height of any balanced tree that fits in memory.
    int depth;
};

static inline void box_walk_start(struct box_walk *walk, const struct box_tree *tree, const amble_bounds *box) {
    walk->tree = tree;
    walk->box = box;
    walk->stack[0] = tree->root;
    walk->depth = tree->root != 0;
}

// Gives each item whose box meets the walk's, and then false.
static inline bool box_walk_next(struct box_walk *walk, uint32_t *item) {
    while (walk->depth > 0) {
        const struct box_node *node = &walk->tree->nodes[walk->stack[--walk->depth]];
        if (!bounds_meet(&node->box, walk->box)) {
            continue;
        }
        if (node->height == 0) {
            *item = node->child[0];
            return true;
        }
        walk->stack[walk->depth++] = node->child[0];
        walk->stack[walk->depth++] = node->child[1];
    }
    return false;
}

#endif
