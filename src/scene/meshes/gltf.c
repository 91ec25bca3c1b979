// A glTF scene's nodes: where each is, with its instances and its skin's pose.
#include "base/memory.h"
#include "scene/meshes/gltf_primitive.h"
#include "scene/meshes/import.h"

#include <stdio.h>
#include <string.h>

// How far a joint's matrix may be from its node's and be the same, but for the rounding of floats.
#define GLTF_BIND_TOLERANCE 1e-5

#define GLTF_AFFINE_TOLERANCE 1e-3

// Primitives, joints and morphed vertices, each as often as it is used. A small file can ask for any number of them.
#define GLTF_MAX_STEPS 200000000u

struct placed_node {
    const struct gltf_node *node;
    struct transform transform;
    uint32_t by_rows; // It or an ancestor, if that one's matrix is not affine; or GLTF_NONE.
};

struct gltf_walk {
    struct gltf *gltf;
    struct placed_node *placed; // One for each of the import's nodes.
    uint32_t count, capacity;
    uint32_t *places; // Each of the document's nodes' place in `placed`, or GLTF_NONE.
};

static struct transform from_columns(const double *numbers) {
    struct transform transform;
    for (int i = 0; i < 12; i++) {
        transform.row[i % 3][i / 3] = (double)(float)numbers[i / 3 * 4 + i % 3];
    }
    return transform;
}

// In floats, as the format has them. Any of the three may be NULL.
static struct transform from_parts(const double *translation, const double *rotation, const double *scale) {
    const double *q = rotation != NULL ? rotation : (const double[]){0, 0, 0, 1};
    double square = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    double length = square > 0 && fabs(square - 1) > 0.01 ? sqrt(square) : 1;
    float x = (float)(q[0] / length), y = (float)(q[1] / length), z = (float)(q[2] / length),
          w = (float)(q[3] / length);
    const float turn[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
                              {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)},
                              {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)}};
    struct transform transform;
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3; k++) {
            transform.row[i][k] = (double)(turn[i][k] * (scale != NULL ? (float)scale[k] : 1));
        }
        transform.row[i][3] = translation != NULL ? (double)(float)translation[i] : 0;
    }
    return transform;
}

static const double *given(struct gltf_numbers numbers) {
    return numbers.count > 0 ? numbers.items : NULL;
}

static struct transform local_transform(const struct gltf_node *node) {
    return node->matrix.count > 0 ? from_columns(node->matrix.items)
                                  : from_parts(given(node->translation), given(node->rotation), given(node->scale));
}

// A matrix that is written by rows has its translation where zeros belong.
static bool is_by_rows(const struct gltf_node *node) {
    const double *matrix = given(node->matrix);
    return matrix != NULL && fabs(matrix[3]) + fabs(matrix[7]) + fabs(matrix[11]) > GLTF_AFFINE_TOLERANCE;
}

static bool list_nodes(struct gltf_walk *walk, struct gltf_indices list, uint32_t parent, uint32_t depth) {
    struct mesh_import *import = walk->gltf->import;
    if (depth > SCENE_MAX_PARENTS && list.count > 0) {
        return amb_mesh_refuse(import, "its nodes are nested more than 256 deep, or one is inside itself");
    }
    for (uint32_t i = 0; i < list.count; i++) {
        const struct gltf_node *node = &walk->gltf->nodes[list.items[i]];
        char number[32];
        (void)snprintf(number, sizeof number, "nodes[%u]", (unsigned)list.items[i]);
        const char *name = node->name[0] != '\0' ? node->name : number;
        uint32_t own = walk->count;
        struct placed_node *placed = amb_mesh_add_node(import, name, strnlen(name, SCENE_MAX_NODE_NAME_BYTES), parent)
                                         ? amb_mesh_grow(import, walk->placed, &walk->capacity, own + 1, sizeof *placed)
                                         : NULL;
        if (placed == NULL) {
            return false;
        }
        walk->placed = placed;
        walk->places[list.items[i]] = own;
        const struct transform *outer = parent != SCENE_NONE ? &placed[parent].transform : &import->root;
        uint32_t inherited = parent != SCENE_NONE ? placed[parent].by_rows : GLTF_NONE;
        placed[walk->count++] = (struct placed_node){node, transform_join(outer, local_transform(node)),
                                                     is_by_rows(node) ? list.items[i] : inherited};
        if (!list_nodes(walk, node->children, own, depth + 1)) {
            return false;
        }
    }
    return true;
}

// A parent is listed before its children.
static void drop_placements(struct gltf_walk *walk) {
    const struct mesh_import *import = walk->gltf->import;
    for (uint32_t i = 0; i < walk->count; i++) {
        uint32_t parent = import->nodes[i].parent;
        struct placed_node *placed = &walk->placed[i];
        if (import->nodes[i].solid) {
            bool inner = parent != SCENE_NONE && import->nodes[parent].solid;
            placed->transform =
                inner ? transform_join(&walk->placed[parent].transform, local_transform(placed->node)) : import->root;
        }
    }
}

static uint32_t copy_count(const struct gltf *gltf, const struct gltf_node *node) {
    uint32_t count = GLTF_NONE;
    for (int i = 0; i < 3; i++) {
        uint32_t own = node->instances[i] != GLTF_NONE ? gltf->accessors[node->instances[i]].count : count;
        count = count == GLTF_NONE || own > count ? own : count;
    }
    return count != GLTF_NONE ? count : 1;
}

static struct gltf_numbers morph_weights(const struct gltf *gltf, const struct gltf_node *node) {
    return node->weights.count > 0 ? node->weights : gltf->meshes[node->mesh].weights;
}

static uint64_t steps_of(const struct gltf *gltf, const struct gltf_node *node, const struct gltf_primitive *primitive,
                         uint64_t points) {
    uint64_t steps = 1 + (node->skin != GLTF_NONE ? gltf->skins[node->skin].joints.count : 0);
    struct gltf_numbers weights = morph_weights(gltf, node);
    for (uint32_t i = 0; i < weights.count && i < primitive->targets.count; i++) {
        steps += 1 + (weights.items[i] != 0 ? points : 0);
    }
    return steps;
}

// From the document alone, so that a file past the limits is refused before any of its data are read.
static bool count_triangles(const struct gltf_walk *walk) {
    const struct gltf *gltf = walk->gltf;
    struct mesh_import *import = gltf->import;
    uint64_t vertices = 0, triangles = 0, steps = 0;
    for (uint32_t i = 0; i < walk->count; i++) {
        const struct gltf_node *node = walk->placed[i].node;
        uint64_t copies = copy_count(gltf, node);
        bool solid = import->nodes[i].solid;
        for (uint32_t k = 0; node->mesh != GLTF_NONE && k < gltf->meshes[node->mesh].primitive_count; k++) {
            const struct gltf_primitive *primitive = &gltf->meshes[node->mesh].primitives[k];
            uint64_t own = amb_gltf_triangle_count(gltf, primitive);
            uint64_t points = solid && own > 0 ? gltf->accessors[primitive->position.accessor].count : 0;
            import->nodes[i].triangle_count += copies * own;
            triangles += solid ? copies * own : 0;
            vertices += copies * points;
            steps += steps_of(gltf, node, primitive, points);
            if (!amb_mesh_allows(import, vertices, triangles)) {
                return false;
            }
            if (steps > GLTF_MAX_STEPS) {
                return amb_mesh_refuse(import,
                                       "it uses primitives, joints and morphed vertices over 200,000,000 times");
            }
        }
    }
    return true;
}

// Each instance lies within the node's own frame.
static bool place_copies(struct gltf *gltf, const struct placed_node *placed, uint32_t count,
                         struct transform *copies) {
    static const uint32_t widths[] = {3, 4, 3};
    double *parts[3] = {0};
    bool instanced = false;
    for (int i = 0; i < 3; i++) {
        if (placed->node->instances[i] != GLTF_NONE && !gltf->import->refused) {
            parts[i] = amb_gltf_read(gltf, placed->node->instances[i], widths[i], count);
            instanced = true;
        }
    }
    for (size_t i = 0; i < count && !gltf->import->refused; i++) {
        const double *own[3];
        for (int k = 0; k < 3; k++) {
            own[k] = parts[k] != NULL ? parts[k] + i * widths[k] : NULL;
        }
        copies[i] =
            instanced ? transform_join(&placed->transform, from_parts(own[0], own[1], own[2])) : placed->transform;
    }
    for (int i = 0; i < 3; i++) {
        amb_release(&gltf->import->arena.allocator, parts[i]);
    }
    return !gltf->import->refused;
}

static bool nearly_same(const struct transform *a, const struct transform *b) {
    bool same = true;
    for (int i = 0; i < 12; i++) {
        double size = i % 4 == 3 ? 1 : w3_length(transform_row(b, i / 4));
        same = same && fabs(a->row[i / 4][i % 4] - b->row[i / 4][i % 4]) <= GLTF_BIND_TOLERANCE * size;
    }
    return same;
}

// A skin that only puts the mesh where its node does is left out, along with its rounding.
static bool pose_joints(const struct gltf_walk *walk, const struct placed_node *placed, struct transform *joints,
                        uint32_t *count) {
    struct gltf *gltf = walk->gltf;
    const struct gltf_skin *skin = &gltf->skins[placed->node->skin];
    double *binds = skin->inverse_binds != GLTF_NONE ? amb_gltf_read(gltf, skin->inverse_binds, 16, *count) : NULL;
    bool moved = false;
    for (size_t i = 0; i < *count && !gltf->import->refused; i++) {
        uint32_t place = walk->places[skin->joints.items[i]];
        if (place == GLTF_NONE) {
            amb_mesh_refuse(gltf->import, "skins[%u] has a joint that is not in the scene",
                            (unsigned)placed->node->skin);
            break;
        }
        joints[i] = transform_join(&walk->placed[place].transform,
                                   binds != NULL ? from_columns(binds + 16 * i) : transform_identity());
        moved = moved || !nearly_same(&joints[i], &placed->transform);
    }
    amb_release(&gltf->import->arena.allocator, binds);
    *count = moved ? *count : 0;
    return !gltf->import->refused;
}

static bool add_node(const struct gltf_walk *walk, const struct placed_node *placed) {
    struct gltf *gltf = walk->gltf;
    const struct gltf_node *node = placed->node;
    if (placed->by_rows != GLTF_NONE) {
        return amb_mesh_refuse(gltf->import, "nodes[%u].matrix is not affine; glTF lists a matrix column by column",
                               (unsigned)placed->by_rows);
    }
    struct gltf_placing placing = {.weights = morph_weights(gltf, node),
                                   .copy_count = copy_count(gltf, node),
                                   .joint_count = node->skin != GLTF_NONE ? gltf->skins[node->skin].joints.count : 0};
    struct transform *transforms = amb_allocate(&gltf->import->arena.allocator,
                                                (size_t)placing.copy_count + placing.joint_count, sizeof *transforms);
    if (transforms == NULL) {
        return amb_mesh_out_of_memory(gltf->import);
    }
    placing.copies = transforms;
    placing.joints = transforms + placing.copy_count;
    bool good =
        place_copies(gltf, placed, placing.copy_count, transforms) &&
        (placing.joint_count == 0 || pose_joints(walk, placed, transforms + placing.copy_count, &placing.joint_count));
    if (good && placing.joint_count > 0 && placing.copy_count > 1) {
        good = amb_mesh_refuse(gltf->import,
                               "node \"%.100s\" has instances of a posed skin, which glTF does not define", node->name);
    }
    const struct gltf_mesh *mesh = &gltf->meshes[node->mesh];
    for (uint32_t i = 0; good && i < mesh->primitive_count; i++) {
        good = amb_gltf_triangle_count(gltf, &mesh->primitives[i]) == 0 ||
               amb_gltf_add_primitive(gltf, &mesh->primitives[i], &placing);
    }
    amb_release(&gltf->import->arena.allocator, transforms);
    return good;
}

static bool add_scene(struct gltf_walk *walk) {
    struct gltf *gltf = walk->gltf;
    struct mesh_import *import = gltf->import;
    if (gltf->scene_count > 1) {
        amb_mesh_warn(import, "it has %u scenes, and only the default, scenes[%u], is read",
                      (unsigned)gltf->scene_count, (unsigned)gltf->scene);
    }
    walk->places = amb_mesh_take(import, gltf->node_count, sizeof *walk->places);
    if (walk->places == NULL) {
        return false;
    }
    memset(walk->places, 0xFF, gltf->node_count * sizeof *walk->places);
    bool good = list_nodes(walk, gltf->roots, SCENE_NONE, 0) && amb_mesh_choose(import, false) && count_triangles(walk);
    if (good && import->choice->unplaced) {
        drop_placements(walk);
    }
    for (uint32_t i = 0; good && i < walk->count; i++) {
        struct mesh_node *node = &import->nodes[i];
        if (node->solid && node->triangle_count > 0) {
            uint32_t before = import->triangle_count;
            good = add_node(walk, &walk->placed[i]);
            node->triangle_count = import->triangle_count - before; // Draco's data have the last word.
        }
    }
    return good;
}

bool amb_read_gltf(struct mesh_import *import) {
    struct gltf gltf = {.import = import};
    struct gltf_walk walk = {.gltf = &gltf};
    bool good = amb_gltf_open(&gltf) && (gltf.version_1 ? amb_read_gltf_1(import) : add_scene(&walk));
    amb_release(&import->arena.allocator, walk.placed);
    amb_gltf_close(&gltf);
    return good;
}
