// What shapes the geometry in a glTF 2.0 document, as plain C data. Every index is in range, or is GLTF_NONE.
#ifndef AMB_SCENE_MESHES_GLTF_H
#define AMB_SCENE_MESHES_GLTF_H

#include "scene/arena.h"
#include "scene/text.h"

#define GLTF_NONE UINT32_MAX
#define GLTF_MAX_JOINT_SETS 4

struct mesh_import;

enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
};

enum gltf_mode {
    GLTF_TRIANGLES = 4,
    GLTF_STRIP = 5,
    GLTF_FAN = 6,
};

struct gltf_indices {
    const uint32_t *items;
    uint32_t count;
};

struct gltf_numbers {
    const double *items;
    uint32_t count;
};

struct gltf_buffer {
    const char *uri; // Or NULL.
    uint64_t length;
    const unsigned char *bytes; // Once it is needed.
    struct text file;
};

struct gltf_view {
    uint32_t buffer, stride;
    uint64_t offset, length;
    const char *mode, *filter;  // Of meshopt, which the numbers above are then about; or NULL.
    uint32_t count, item_bytes; // Likewise.
    const unsigned char *decoded;
};

struct gltf_accessor {
    uint32_t view, count, component, width;
    uint64_t offset;
    bool normalised;
    struct {
        uint32_t count, index_view, index_component, value_view;
        uint64_t index_offset, value_offset;
    } sparse;
};

struct gltf_attribute {
    uint32_t accessor;
    uint32_t draco; // Its id in the primitive's compressed data.
};

struct gltf_primitive {
    uint32_t mode, indices, draco_view, joint_sets;
    struct gltf_attribute position, joints[GLTF_MAX_JOINT_SETS], weights[GLTF_MAX_JOINT_SETS];
    struct gltf_indices targets; // The accessor of each morph target's offsets.
};

struct gltf_mesh {
    const struct gltf_primitive *primitives;
    uint32_t primitive_count;
    struct gltf_numbers weights;
};

struct gltf_skin {
    struct gltf_indices joints;
    uint32_t inverse_binds;
};

struct gltf_node {
    const char *name;
    uint32_t mesh, skin;
    struct gltf_indices children;
    struct gltf_numbers matrix, translation, rotation, scale, weights; // The first four are whole or empty.
    uint32_t instances[3];                                             // Translations, rotations and scales.
};

struct gltf {
    struct mesh_import *import;
    bool version_1; // Then nothing else is filled in.
    struct gltf_buffer *buffers;
    struct gltf_view *views;
    const struct gltf_accessor *accessors;
    const struct gltf_mesh *meshes;
    const struct gltf_skin *skins;
    const struct gltf_node *nodes;
    uint32_t buffer_count, node_count, scene_count;
    uint32_t scene;
    struct gltf_indices roots;

    const unsigned char *chunk; // A GLB file's own buffer.
    uint64_t chunk_length;
    uint64_t held_bytes; // Of buffers and decoded views.
    bool doubted;        // A primitive has been warned of.
};

struct gltf_fault {
    bool out_of_memory;
    char message[280];
};

// gltf_container.c. Opening parses the import's file; close it either way.
bool amb_gltf_open(struct gltf *gltf);
void amb_gltf_close(struct gltf *gltf);
const unsigned char *amb_gltf_buffer(struct gltf *gltf, uint32_t index);
unsigned char *amb_gltf_hold(struct gltf *gltf, uint64_t bytes);

// gltf_parse.cpp. The JSON is valid UTF-8, and within the limits on nesting and values.
bool amb_gltf_parse(struct gltf *gltf, struct arena *arena, const char *json, size_t length, struct gltf_fault *fault);

// gltf_data.c
const unsigned char *amb_gltf_view(struct gltf *gltf, uint32_t index, uint64_t *length);

// An accessor's first `count` items of `width` numbers each, to be released; or NULL after a refusal.
double *amb_gltf_read(struct gltf *gltf, uint32_t index, uint32_t width, uint32_t count);

// draco.cpp. Opening gives NULL if the data are damaged. Reading fills `width` numbers for each point, as stored.
struct draco_mesh *amb_draco_open(const unsigned char *bytes, size_t length, uint32_t *points, uint32_t *triangles);
bool amb_draco_read(const struct draco_mesh *mesh, uint32_t id, uint32_t width, double *numbers);
void amb_draco_read_indices(const struct draco_mesh *mesh, double *indices);
void amb_draco_close(struct draco_mesh *mesh);

// What a stored number means, given its accessor.
double amb_gltf_meaning(const struct gltf_accessor *accessor, double stored);

#endif
