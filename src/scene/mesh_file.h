// Mesh files: glTF, GLB, OBJ and STL.
#ifndef AMB_SCENE_MESH_FILE_H
#define AMB_SCENE_MESH_FILE_H

#include "scene/scene.h"

struct reader;

// Lists of patterns for the names of nodes. Each ends with NULL, or is NULL.
struct mesh_choice {
    const char *const *nodes;
    const char *const *skip;
    bool unplaced; // A glTF node that `nodes` chooses is taken in its own frame, as pfx has it.
};

static inline bool mesh_patterns_given(const char *const *patterns) {
    return patterns != NULL && patterns[0] != NULL;
}

// A glTF node, an OBJ object or group, or an STL solid.
struct mesh_node {
    const char *name;
    uint32_t parent; // Or SCENE_NONE.
    bool solid;
    bool group;              // Of OBJ, where each word of the name may be a group of its own.
    uint64_t triangle_count; // Its own, without its children's.
};

// Hears of each mesh file once it is read, even if the scene is refused afterwards. The nodes last for the call.
struct mesh_listener {
    void (*hear)(void *user, const struct scene_mesh *mesh, const struct mesh_node *nodes, uint32_t node_count);
    void *user;
};

// By its name. Formats that are not read count too, so that they are refused as what they are.
bool amb_is_mesh_file(const char *path);

// For a file that did not parse as a scene, and may be a mesh in a format that is not known.
void amb_warn_of_ending(struct reader *reader);

// A place of 0 says that the mesh file is the whole scene, which the options' scale and up then apply to.
bool amb_import_mesh(struct reader *reader, struct scene_place place, const char *path, struct mesh_choice choice,
                     struct scene_mesh *mesh);

// amble_scene_load(), with a listener.
amble_scene *amb_scene_load(const char *path, const amble_scene_options *options, struct mesh_listener listener,
                            amble_error *error);

#endif
