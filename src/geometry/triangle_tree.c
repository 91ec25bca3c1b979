// Walking a triangle tree. Building one is in triangle_tree_build.c.
#include "geometry/triangle_tree.h"

// A bit for each side of the box that the vertex is beyond.
static uint8_t sides_passed(vec3 v, const struct extent *box) {
    return (uint8_t)((v.x < box->min.x) | (v.y < box->min.y) << 1 | (v.z < box->min.z) << 2 | (v.x > box->max.x) << 3 |
                     (v.y > box->max.y) << 4 | (v.z > box->max.z) << 5);
}

static void gather_leaf(const struct triangle_tree *tree, const uint32_t *leaf, const struct extent *box,
                        amble_collector *collector) {
    struct leaf_header header;
    memcpy(&header, leaf, sizeof header);
    const vec3 *vertices = (const void *)(leaf + 1);
    const uint32_t *materials = leaf + 1 + 3 * (size_t)header.vertex_count;
    const uint8_t *index = (const void *)(materials + (tree->has_materials ? header.triangle_count : 0));

    uint8_t passed[3 * TREE_LEAF_TRIANGLES] = {0};
    for (uint32_t i = 0; i < header.vertex_count; i++) {
        passed[i] = sides_passed(vertices[i], box);
    }
    vec3 corners[3 * TREE_LEAF_TRIANGLES];
    size_t count = 0;
    for (uint32_t i = 0; i < header.triangle_count; i++, index += 3) {
        if ((passed[index[0]] & passed[index[1]] & passed[index[2]]) != 0) {
            continue;
        }
        for (size_t k = 0; k < 3; k++) {
            corners[3 * count + k] = vertices[index[k]];
        }
        if (tree->has_materials) {
            amble_collect_material(collector, materials[i]);
            amble_collect_triangles(collector, corners, 1);
        } else {
            count++;
        }
    }
    if (count > 0) {
        amble_collect_triangles(collector, corners, (uint32_t)count);
    }
}

void amb_triangle_tree_gather(const struct triangle_tree *tree, const struct extent *box, amble_collector *collector) {
    uint32_t stack[3 * TREE_MAX_DEPTH + 4];
    int depth = 0;
    stack[depth++] = 0;
    while (depth > 0) {
        uint32_t next = stack[--depth];
        if ((next & TREE_LEAF) != 0) {
            gather_leaf(tree, &tree->words[next & ~TREE_LEAF], box, collector);
            continue;
        }
        const struct tree_node *node = &tree->nodes[next];
        int meets[4];
        for (int i = 0; i < 4; i++) {
            meets[i] = (node->min[0][i] <= box->max.x) & (node->min[1][i] <= box->max.y) &
                       (node->min[2][i] <= box->max.z) & (node->max[0][i] >= box->min.x) &
                       (node->max[1][i] >= box->min.y) & (node->max[2][i] >= box->min.z);
        }
        for (int i = 0; i < 4; i++) {
            stack[depth] = node->child[i];
            depth += meets[i];
        }
    }
}
