// How far a path goes through a level before it may touch something. Trees are walked from the near end, so the cost
// follows what lies along the way and not its length.
#include "level/level.h"
#include "math/pose.h"

// Up to the triangle's bounds, and to its plane.
static void clip_by_triangle(struct path *path, wide3 a, wide3 b, wide3 c) {
    amble_bounds box = bounds_join(bounds_join((amble_bounds){a, a}, (amble_bounds){b, b}), (amble_bounds){c, c});
    struct stretch stretch = path_through(path, box);
    if (!stretch_has_length(stretch)) {
        return;
    }
    wide3 normal = w3_unit(w3_cross(w3_sub(b, a), w3_sub(c, a)));
    double thickness = w3_dot(w3_sizes(normal), path->half);
    if (thickness > 0.0) {
        double plane = w3_dot(normal, w3_sub(a, path->from));
        stretch =
            stretch_between(stretch, plane - thickness, plane + thickness, path_inverse(w3_dot(normal, path->way)));
    }
    path->length = stretch_has_length(stretch) ? stretch.enter : path->length;
}

static void clip_by_child(struct path *path, const struct triangle_tree *tree, uint32_t child) {
    if ((child & TREE_LEAF) != 0) {
        struct tree_leaf leaf = tree_leaf_at(tree, child);
        for (const uint8_t *index = leaf.indices; index < leaf.indices + 3 * (size_t)leaf.count; index += 3) {
            clip_by_triangle(path, w3_of(leaf.vertices[index[0]]), w3_of(leaf.vertices[index[1]]),
                             w3_of(leaf.vertices[index[2]]));
        }
        return;
    }
    const struct tree_node *node = &tree->nodes[child];
    double enters[4];
    for (int i = 0; i < 4; i++) {
        struct extent box = tree_child_box(node, i);
        struct stretch stretch = path_through(path, (amble_bounds){w3_of(box.min), w3_of(box.max)});
        enters[i] = box.min.x <= box.max.x && stretch_has_length(stretch) ? stretch.enter : DBL_MAX;
    }
    for (;;) {
        int first = enters[1] < enters[0];
        int second = 2 + (enters[3] < enters[2]);
        first = enters[second] < enters[first] ? second : first;
        if (enters[first] >= path->length) {
            return;
        }
        enters[first] = DBL_MAX;
        clip_by_child(path, tree, node->child[first]);
    }
}

static void clip_by_body(struct path *path, const struct level_body *body) {
    const amble_body_desc *desc = &body->desc;
    amble_pose turn = {.rotation = desc->pose.rotation};
    struct path local = path_of(amb_pose_to_local(&desc->pose, path->from), amb_pose_to_local(&turn, path->way),
                                path->half, path->length);
    struct stretch stretch = path_through(&local, body->local);
    if (!stretch_has_length(stretch)) {
        return;
    }
    if (desc->mesh == NULL || desc->mesh->hull.triangle_count > 0) {
        path->length = stretch.enter;
        return;
    }
    wide3 shrink = {1.0 / (double)desc->scale.x, 1.0 / (double)desc->scale.y, 1.0 / (double)desc->scale.z};
    local = path_of(w3_times(w3_sub(local.from, w3_of(desc->offset)), shrink), w3_times(local.way, shrink),
                    w3_times(local.half, w3_sizes(shrink)), local.length);
    clip_by_child(&local, &desc->mesh->tree, 0);
    path->length = local.length;
}

static void clip_by_node(struct path *path, const amble_level *level, amble_layers layers, const struct box_node *nodes,
                         uint32_t number) {
    const struct box_node *node = &nodes[number];
    if (!stretch_has_length(path_through(path, node->box))) {
        return;
    }
    if (node->height == 0) {
        const struct level_body *body = &level->bodies[node->child[0]];
        if (amble_layers_meet(layers, body->desc.layers)) {
            clip_by_body(path, body);
        }
        return;
    }
    const amble_bounds *first = &nodes[node->child[0]].box;
    const amble_bounds *second = &nodes[node->child[1]].box;
    bool nearer = w3_dot(w3_sub(w3_add(second->min, second->max), w3_add(first->min, first->max)), path->way) < 0.0;
    clip_by_node(path, level, layers, nodes, node->child[nearer]);
    clip_by_node(path, level, layers, nodes, node->child[!nearer]);
}

// The path's box is a cube round a sphere, so it holds that sphere however a body is turned.
void amb_level_clip(const struct own_source *own, amble_layers layers, struct path *path) {
    const amble_level *level = own->port.user;
    for (const struct box_tree *tree = level->trees; tree < level->trees + 2; tree++) {
        if (tree->root != 0) {
            clip_by_node(path, level, layers, tree->nodes, tree->root);
        }
    }
}
