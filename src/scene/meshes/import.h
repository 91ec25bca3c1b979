// Reading one mesh file. A format's reader lists the nodes, lets the patterns choose, and adds the solid ones'
// triangles.
#ifndef AMB_SCENE_MESHES_IMPORT_H
#define AMB_SCENE_MESHES_IMPORT_H

#include "math/wide.h"
#include "scene/meshes/transform.h"
#include "scene/reader.h"

struct mesh_import {
    struct reader *reader;
    struct scene_place place; // 0 if the mesh file is the whole scene.
    const char *path;
    const struct mesh_choice *choice;
    struct transform root; // To metres, with Y up.
    struct text file;
    struct arena arena; // Lasts as long as the import.
    bool refused;
    bool has_points;     // Some coordinate in its text has a decimal point.
    uint32_t comma_line; // The first with a coordinate such as 1,500; or 0.

    struct mesh_node *nodes;
    amble_vec3 *vertices;
    uint32_t *indices;
    uint32_t node_count, node_capacity;
    uint32_t vertex_count, vertex_capacity;
    uint32_t triangle_count, triangle_capacity;
};

// Whatever returns false or NULL here has said why. Only the first refusal of a file is noted.
bool amb_mesh_refuse(struct mesh_import *import, const char *format, ...) AMB_PRINTF(2, 3);
bool amb_mesh_out_of_memory(struct mesh_import *import);
bool amb_mesh_refuse_as_empty(struct mesh_import *import);
void amb_mesh_warn(struct mesh_import *import, const char *format, ...) AMB_PRINTF(2, 3);

// Reads a whole file: the mesh file, or the one that it knows as `name`.
bool amb_mesh_load(struct mesh_import *import, const char *path, const char *name, struct text *file);

// Zeroed, from the import's arena; and amb_grow().
void *amb_mesh_take(struct mesh_import *import, size_t count, size_t item_size);
void *amb_mesh_grow(struct mesh_import *import, void *items, uint32_t *capacity, uint32_t needed, size_t item_size);

// A parent, or SCENE_NONE, comes before its children.
bool amb_mesh_add_node(struct mesh_import *import, const char *name, size_t length, uint32_t parent);

// Marks the solid nodes. With `by_word`, a pattern that matches no whole name is tried on each word of the names.
bool amb_mesh_choose(struct mesh_import *import, bool by_word);

// Whether so many more are within the limits, so that a reader can refuse before it does the work.
bool amb_mesh_allows(struct mesh_import *import, uint64_t vertices, uint64_t triangles);

// The same for the triangles that the solid nodes are said to have, of which there must be some.
bool amb_mesh_allows_nodes(struct mesh_import *import);

// The numbers that `text` starts with, in OBJ or STL. Returns where they end.
const char *amb_mesh_read_vertex(struct mesh_import *import, uint32_t line, const char *text, uint32_t count,
                                 float *numbers);

bool amb_mesh_add_vertex(struct mesh_import *import, const struct transform *transform, wide3 point);
bool amb_mesh_add_triangle(struct mesh_import *import, uint32_t a, uint32_t b, uint32_t c, bool mirrored);

bool amb_read_gltf(struct mesh_import *import);
bool amb_read_obj(struct mesh_import *import);
bool amb_read_stl(struct mesh_import *import);
bool amb_read_gltf_1(struct mesh_import *import);

#endif
