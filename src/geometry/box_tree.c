#include "geometry/box_tree.h"

#include "base/memory.h"

void amb_box_tree_empty(struct box_tree *tree) {
    tree->root = tree->free = tree->count = 0;
}

bool amb_box_tree_reserve(struct box_tree *tree, const amble_allocator *allocator) {
    struct box_node *nodes = amb_grow(allocator, tree->nodes, &tree->capacity, tree->count + 3, sizeof *nodes);
    tree->nodes = nodes != NULL ? nodes : tree->nodes;
    return nodes != NULL;
}

static uint32_t take_box_node(struct box_tree *tree) {
    uint32_t node = tree->free != 0 ? tree->free : ++tree->count;
    tree->free = tree->free != 0 ? tree->nodes[node].parent : 0;
    return node;
}

static void free_box_node(struct box_tree *tree, uint32_t node) {
    tree->nodes[node].parent = tree->free;
    tree->free = node;
}

static double bounds_girth(amble_bounds box) {
    wide3 size = w3_sub(box.max, box.min);
    return size.x + size.y + size.z;
}

// Puts `node` where `old` hangs.
static void replace_box_node(struct box_tree *tree, uint32_t old, uint32_t node) {
    uint32_t parent = tree->nodes[old].parent;
    tree->nodes[node].parent = parent;
    if (parent == 0) {
        tree->root = node;
    } else {
        tree->nodes[parent].child[tree->nodes[parent].child[1] == old] = node;
    }
}

static void adopt_pair(struct box_tree *tree, uint32_t node, uint32_t first, uint32_t second) {
    struct box_node *nodes = tree->nodes;
    nodes[node].child[0] = first;
    nodes[node].child[1] = second;
    nodes[first].parent = nodes[second].parent = node;
    nodes[node].box = bounds_join(nodes[first].box, nodes[second].box);
    nodes[node].height = 1 + (nodes[first].height > nodes[second].height ? nodes[first].height : nodes[second].height);
}

// Where one child is two taller than the other, its taller child changes places with that other.
static void refit_upward(struct box_tree *tree, uint32_t node) {
    struct box_node *nodes = tree->nodes;
    for (; node != 0; node = nodes[node].parent) {
        bool second = nodes[nodes[node].child[1]].height > nodes[nodes[node].child[0]].height;
        uint32_t tall = nodes[node].child[second];
        uint32_t other = nodes[node].child[!second];
        if (nodes[tall].height > nodes[other].height + 1) {
            second = nodes[nodes[tall].child[1]].height > nodes[nodes[tall].child[0]].height;
            uint32_t raised = nodes[tall].child[second];
            adopt_pair(tree, tall, nodes[tall].child[!second], other);
            other = raised;
        }
        adopt_pair(tree, node, tall, other);
    }
}

uint32_t amb_box_tree_insert(struct box_tree *tree, amble_bounds box, uint32_t item) {
    struct box_node *nodes = tree->nodes;
    uint32_t leaf = take_box_node(tree);
    nodes[leaf] = (struct box_node){.box = box, .child = {item}};
    if (tree->root == 0) {
        tree->root = leaf;
        return leaf;
    }
    uint32_t sibling = tree->root;
    while (nodes[sibling].height > 0) {
        double cost[2];
        for (int i = 0; i < 2; i++) {
            amble_bounds child = nodes[nodes[sibling].child[i]].box;
            cost[i] = bounds_girth(bounds_join(child, box)) - 0.9 * bounds_girth(child);
        }
        sibling = nodes[sibling].child[cost[1] < cost[0]];
    }
    uint32_t pair = take_box_node(tree);
    replace_box_node(tree, sibling, pair);
    adopt_pair(tree, pair, sibling, leaf);
    refit_upward(tree, nodes[pair].parent);
    return leaf;
}

void amb_box_tree_remove(struct box_tree *tree, uint32_t leaf) {
    uint32_t pair = tree->nodes[leaf].parent;
    free_box_node(tree, leaf);
    if (pair == 0) {
        tree->root = 0;
        return;
    }
    uint32_t sibling = tree->nodes[pair].child[tree->nodes[pair].child[0] == leaf];
    replace_box_node(tree, pair, sibling);
    free_box_node(tree, pair);
    refit_upward(tree, tree->nodes[sibling].parent);
}
