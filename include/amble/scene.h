// Scenes, inputs and recordings, read from TOML; docs/scenes.md has the format. Link amble::scene, which is not part of
// the core. Nothing here changes once it is read, so any number of threads may share it.
#ifndef AMBLE_SCENE_H
#define AMBLE_SCENE_H

#include <amble/character_desc.h>

typedef struct amble_scene amble_scene;

// Something wrong or doubtful in a file. The library may append members.
typedef struct amble_finding {
    const char *file;
    const char *message;
    uint32_t line, column; // From 1, in characters. 0 if it concerns the whole file.
    amble_bool warning;    // A warning does not stop the file from loading.
} amble_finding;

// Hears every finding of a file, in the order of its lines. The finding lasts for the call.
typedef void amble_report(void *user, const amble_finding *finding);

typedef struct amble_scene_options {
    uint32_t size;
    float scale; // 1. For a bare mesh file: metres in one of its units.
    uint32_t up; // AMBLE_UP_Y. For a bare mesh file: its upward axis.
    uint32_t padding;
    amble_report *report; // May be NULL.
    void *report_user;
    amble_allocator allocator; // The libraries that parse files use their own while they read.
    // For a bare mesh file: patterns, with * and ?, for the nodes to take and to leave out. Each list ends with NULL.
    const char *const *nodes; // NULL takes them all.
    const char *const *skip;  // May be NULL.
    uint32_t max_primitives;  // 0. Any other takes the place of the scene's, and of its simulation's world's.
    uint32_t padding2;
} amble_scene_options;

static inline amble_scene_options amble_default_scene_options(void) {
    amble_scene_options options = {sizeof options, 1, AMBLE_UP_Y, 0, NULL, NULL, {NULL, NULL, NULL}, NULL, NULL, 0, 0};
    return options;
}

// The same, for other languages.
AMBLE_API void amble_scene_options_init(amble_scene_options *options, uint32_t size);

// Reads a scene. A glTF, GLB, OBJ or STL file becomes a scene with the fixed object "level" and a default character,
// "player", standing on it. So does a Tiled or LDtk map, with objects as docs/tiles.md says. NULL takes the default
// options. `error` gets the first fault, as file:line:column: message.
AMBLE_API amble_scene *amble_scene_load(const char *path, const amble_scene_options *options, amble_error *error);

// Reads a scene from memory. `path` names it in findings, and mesh files are looked for beside it.
AMBLE_API amble_scene *amble_scene_parse(const char *text, size_t length, const char *path,
                                         const amble_scene_options *options, amble_error *error);

AMBLE_API void amble_scene_destroy(amble_scene *scene);

// Objects are numbered from 0 in the file's order. NULL past the last.
AMBLE_API const char *amble_scene_object_name(const amble_scene *scene, uint32_t index);

// Reads an object's [object.character], or returns AMBLE_NOT_FOUND. `desc->size` must be set. `feet` may be NULL.
AMBLE_API amble_status amble_scene_character(const amble_scene *scene, const char *object, amble_character_desc *desc,
                                             amble_point *feet, amble_error *error);

// Those of its files and traces. What the library's calls take and give is in metres.
AMBLE_API amble_units amble_scene_units(const amble_scene *scene);

// Whether it is seen from the side: its first character is 2D.
AMBLE_API bool amble_scene_is_2d(const amble_scene *scene);

// A map's tiles, in the XY plane and in metres. Rows go toward -Y. The library may append members.
typedef struct amble_grid {
    const char *name;    // Its level's, or its layer's.
    amble_point origin;  // The top left corner.
    float width, height; // Of one tile.
    uint32_t columns, rows;
} amble_grid;

// One for each layer of a map that has tiles which can be met, less those that repeat a grid. NULL past the last.
AMBLE_API const amble_grid *amble_scene_grid(const amble_scene *scene, uint32_t index);

// The [[input]] entries of a file of their own, or a recording. They hold only for the scene that they were read for.
typedef struct amble_inputs amble_inputs;

AMBLE_API amble_inputs *amble_inputs_load(const amble_scene *scene, const char *path,
                                          const amble_scene_options *options, amble_error *error);
AMBLE_API amble_inputs *amble_inputs_parse(const amble_scene *scene, const char *text, size_t length, const char *path,
                                           const amble_scene_options *options, amble_error *error);
AMBLE_API void amble_inputs_destroy(amble_inputs *inputs);

#endif
