#include "scene/meshes/gltf_primitive.h"

#include "base/memory.h"
#include "scene/meshes/import.h"

// A primitive's numbers, from accessors or from Draco.
struct unpacked {
    struct gltf *gltf;
    const struct gltf_primitive *primitive;
    struct draco_mesh *draco;
    uint32_t vertex_count, triangle_count, joint_sets;
    double *positions;
    double *indices; // NULL if the vertices are taken in order.
    double *joints[GLTF_MAX_JOINT_SETS], *weights[GLTF_MAX_JOINT_SETS];
};

uint32_t amb_gltf_triangle_count(const struct gltf *gltf, const struct gltf_primitive *primitive) {
    if (primitive->position.accessor == GLTF_NONE || primitive->mode < GLTF_TRIANGLES) {
        return 0;
    }
    uint32_t corners =
        gltf->accessors[primitive->indices != GLTF_NONE ? primitive->indices : primitive->position.accessor].count;
    return primitive->mode == GLTF_TRIANGLES || corners < 3 ? corners / 3 : corners - 2;
}

static double *allocate_numbers(struct gltf *gltf, uint32_t count, uint32_t width) {
    double *numbers = amb_allocate(&gltf->import->arena.allocator, count, width * sizeof *numbers);
    if (numbers == NULL) {
        amb_mesh_out_of_memory(gltf->import);
    }
    return numbers;
}

static bool read_attribute(struct unpacked *unpacked, struct gltf_attribute attribute, uint32_t width,
                           double **numbers) {
    struct gltf *gltf = unpacked->gltf;
    if (attribute.accessor == GLTF_NONE) {
        return amb_mesh_refuse(gltf->import, "a primitive has joints, but no weights for them");
    }
    if (attribute.draco == GLTF_NONE) {
        *numbers = amb_gltf_read(gltf, attribute.accessor, width, unpacked->vertex_count);
        return *numbers != NULL;
    }
    *numbers = allocate_numbers(gltf, unpacked->vertex_count, width);
    if (*numbers == NULL || !amb_draco_read(unpacked->draco, attribute.draco, width, *numbers)) {
        return amb_mesh_refuse(gltf->import, "the Draco data lack accessors[%u]", (unsigned)attribute.accessor);
    }
    for (size_t i = 0; i < (size_t)unpacked->vertex_count * width; i++) {
        (*numbers)[i] = amb_gltf_meaning(&gltf->accessors[attribute.accessor], (*numbers)[i]);
    }
    return true;
}

static bool read_draco(struct unpacked *unpacked) {
    struct gltf *gltf = unpacked->gltf;
    uint32_t view = unpacked->primitive->draco_view;
    uint64_t length = 0;
    const unsigned char *bytes = amb_gltf_view(gltf, view, &length);
    unpacked->draco =
        bytes != NULL ? amb_draco_open(bytes, length, &unpacked->vertex_count, &unpacked->triangle_count) : NULL;
    if (unpacked->draco == NULL) {
        return amb_mesh_refuse(gltf->import, "the Draco data in bufferViews[%u] are damaged", (unsigned)view);
    }
    if (amb_mesh_allows(gltf->import, unpacked->vertex_count, unpacked->triangle_count)) {
        unpacked->indices = allocate_numbers(gltf, unpacked->triangle_count, 3);
    }
    if (unpacked->indices != NULL) {
        amb_draco_read_indices(unpacked->draco, unpacked->indices);
    }
    return unpacked->indices != NULL;
}

static bool read_indices(struct unpacked *unpacked) {
    const struct gltf_primitive *primitive = unpacked->primitive;
    struct gltf *gltf = unpacked->gltf;
    if (primitive->draco_view != GLTF_NONE) {
        return read_draco(unpacked);
    }
    unpacked->vertex_count = gltf->accessors[primitive->position.accessor].count;
    unpacked->triangle_count = amb_gltf_triangle_count(gltf, primitive);
    if (primitive->indices != GLTF_NONE) {
        unpacked->indices = amb_gltf_read(gltf, primitive->indices, 1, gltf->accessors[primitive->indices].count);
    }
    return !gltf->import->refused;
}

static bool morph(struct unpacked *unpacked, struct gltf_numbers weights) {
    struct gltf_indices targets = unpacked->primitive->targets;
    for (uint32_t i = 0; i < targets.count && i < weights.count; i++) {
        if (weights.items[i] == 0 || targets.items[i] == GLTF_NONE) {
            continue;
        }
        double *offsets = amb_gltf_read(unpacked->gltf, targets.items[i], 3, unpacked->vertex_count);
        if (offsets == NULL) {
            return false;
        }
        for (size_t k = 0; k < 3 * (size_t)unpacked->vertex_count; k++) {
            unpacked->positions[k] += weights.items[i] * offsets[k];
        }
        amb_release(&unpacked->gltf->import->arena.allocator, offsets);
    }
    return true;
}

static bool is_index(double number, uint32_t count) {
    return number >= 0 && number < count && number == floor(number);
}

// The weights are scaled to add up to 1, which quantised ones do not quite.
static bool blend_joints(const struct unpacked *unpacked, const struct gltf_placing *placing, uint32_t vertex,
                         struct transform *blend) {
    struct transform sum = {0};
    double total = 0;
    for (uint32_t i = 0; i < 4 * unpacked->joint_sets; i++) {
        double joint = unpacked->joints[i / 4][4 * (size_t)vertex + i % 4];
        double weight = unpacked->weights[i / 4][4 * (size_t)vertex + i % 4];
        if (weight != 0 && !is_index(joint, placing->joint_count)) {
            return amb_mesh_refuse(unpacked->gltf->import, "a vertex follows a joint that its skin does not have");
        }
        for (int k = 0; weight != 0 && k < 12; k++) {
            sum.row[k / 4][k % 4] += weight * placing->joints[(size_t)joint].row[k / 4][k % 4];
        }
        total += weight;
    }
    for (int k = 0; total != 0 && k < 12; k++) {
        blend->row[k / 4][k % 4] = sum.row[k / 4][k % 4] / total;
    }
    return true;
}

// Which of the primitive's corners a triangle has.
static uint32_t corner_of(uint32_t mode, uint32_t triangle, uint32_t corner) {
    if (mode == GLTF_STRIP) {
        return triangle + (triangle % 2 == 1 && corner < 2 ? 1 - corner : corner);
    }
    if (mode == GLTF_FAN) {
        return corner == 0 ? 0 : triangle + corner;
    }
    return 3 * triangle + corner;
}

static bool add_copy(const struct unpacked *unpacked, const struct gltf_placing *placing,
                     const struct transform *place) {
    struct mesh_import *import = unpacked->gltf->import;
    uint32_t first = import->vertex_count;
    bool mirrored = transform_mirrors(unpacked->joint_sets > 0 ? &placing->joints[0] : place);
    bool good = true;
    for (uint32_t i = 0; good && i < unpacked->vertex_count; i++) {
        const double *position = unpacked->positions + 3 * (size_t)i;
        struct transform transform = *place;
        good = (unpacked->joint_sets == 0 || blend_joints(unpacked, placing, i, &transform)) &&
               amb_mesh_add_vertex(import, &transform, (wide3){position[0], position[1], position[2]});
    }
    uint32_t mode = unpacked->draco != NULL ? GLTF_TRIANGLES : unpacked->primitive->mode;
    for (uint32_t i = 0; good && i < unpacked->triangle_count; i++) {
        uint32_t corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t corner = corner_of(mode, i, k);
            double index = unpacked->indices != NULL ? unpacked->indices[corner] : corner;
            if (!is_index(index, unpacked->vertex_count)) {
                return amb_mesh_refuse(import, "a face uses vertex %g of accessors[%u], which has %u", index,
                                       (unsigned)unpacked->primitive->position.accessor,
                                       (unsigned)unpacked->vertex_count);
            }
            corners[k] = first + (uint32_t)index;
        }
        good = amb_mesh_add_triangle(import, corners[0], corners[1], corners[2], mirrored);
    }
    return good;
}

// Either leaves a hole in a level that otherwise loads.
static void warn_of_gaps(struct gltf *gltf, const struct gltf_primitive *primitive) {
    const struct gltf_accessor *positions = &gltf->accessors[primitive->position.accessor];
    uint32_t corners = primitive->indices != GLTF_NONE ? primitive->indices : primitive->position.accessor;
    if (gltf->doubted || primitive->position.draco != GLTF_NONE) {
        return;
    }
    if (positions->view == GLTF_NONE && positions->sparse.count == 0) {
        gltf->doubted = true;
        amb_mesh_warn(gltf->import, "accessors[%u] has no data, so its vertices are all at one point",
                      (unsigned)primitive->position.accessor);
    } else if (primitive->mode == GLTF_TRIANGLES && gltf->accessors[corners].count % 3 != 0) {
        gltf->doubted = true;
        amb_mesh_warn(gltf->import,
                      "accessors[%u] has %u corners, which are not whole triangles; the rest are left out",
                      (unsigned)corners, (unsigned)gltf->accessors[corners].count);
    }
}

bool amb_gltf_add_primitive(struct gltf *gltf, const struct gltf_primitive *primitive,
                            const struct gltf_placing *placing) {
    if (primitive->mode > GLTF_FAN) {
        return amb_mesh_refuse(gltf->import, "a primitive has mode %u, which glTF has not", (unsigned)primitive->mode);
    }
    warn_of_gaps(gltf, primitive);
    struct unpacked unpacked = {
        .gltf = gltf, .primitive = primitive, .joint_sets = placing->joint_count > 0 ? primitive->joint_sets : 0};
    bool good = read_indices(&unpacked) && read_attribute(&unpacked, primitive->position, 3, &unpacked.positions) &&
                morph(&unpacked, placing->weights);
    for (uint32_t i = 0; good && i < unpacked.joint_sets; i++) {
        good = read_attribute(&unpacked, primitive->joints[i], 4, &unpacked.joints[i]) &&
               read_attribute(&unpacked, primitive->weights[i], 4, &unpacked.weights[i]);
    }
    for (uint32_t i = 0; good && i < placing->copy_count; i++) {
        good = add_copy(&unpacked, placing, &placing->copies[i]);
    }
    const amble_allocator *allocator = &gltf->import->arena.allocator;
    for (uint32_t i = 0; i < unpacked.joint_sets; i++) {
        amb_release(allocator, unpacked.joints[i]);
        amb_release(allocator, unpacked.weights[i]);
    }
    amb_release(allocator, unpacked.positions);
    amb_release(allocator, unpacked.indices);
    amb_draco_close(unpacked.draco);
    return good;
}
