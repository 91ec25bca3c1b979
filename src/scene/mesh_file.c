// From a mesh file's name to its format's reader, and from what that read to the scene's mesh.
#include "scene/meshes/import.h"

#include "base/memory.h"

#include <string.h>

// From here on floats are over a centimetre apart. A mesh that is small beside that distance is in a map's coordinates.
#define MESH_FAR 131072.0f
#define MESH_FAR_SIZES 100.0f

static const struct format {
    const char *ending;
    bool (*read)(struct mesh_import *import);
} formats[] = {{".gltf", amb_read_gltf}, {".glb", amb_read_gltf}, {".obj", amb_read_obj}, {".stl", amb_read_stl}};

static const char *const unread_endings[] = {
    ".fbx", ".dae", ".ply", ".map",  ".3ds", ".3mf", ".abc",  ".blend", ".bsp",  ".drc", ".lwo", ".ma",  ".max",
    ".mb",  ".off", ".skp", ".step", ".stp", ".usd", ".usda", ".usdc",  ".usdz", ".vmf", ".vox", ".wrl", ".x3d"};

static const char *ending_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && strchr(dot, '/') == NULL ? dot : "";
}

static const struct format *format_of(const char *path) {
    for (size_t i = 0; i < sizeof formats / sizeof formats[0]; i++) {
        if (amb_same_word(ending_of(path), formats[i].ending)) {
            return &formats[i];
        }
    }
    return NULL;
}

bool amb_is_mesh_file(const char *path) {
    for (size_t i = 0; i < sizeof unread_endings / sizeof unread_endings[0]; i++) {
        if (amb_same_word(ending_of(path), unread_endings[i])) {
            return true;
        }
    }
    return format_of(path) != NULL;
}

void amb_warn_of_ending(struct reader *reader) {
    if (!amb_same_word(ending_of(reader->path), ".toml")) {
        amb_note(reader, AMBLE_OK, (struct scene_place){0},
                 "it was read as a scene, because a mesh file's name ends in .gltf, .glb, .obj or .stl, and a "
                 "map's in .tmx, .tmj, .json or .ldtk");
    }
}

static struct transform root_of(const amble_scene_options *options) {
    double s = (double)options->scale;
    return options->up == AMBLE_UP_Z ? (struct transform){{{s, 0, 0, 0}, {0, 0, s, 0}, {0, -s, 0, 0}}}
                                     : (struct transform){{{s, 0, 0, 0}, {0, s, 0, 0}, {0, 0, s, 0}}};
}

static bool read_file(struct mesh_import *import) {
    const struct format *format = format_of(import->path);
    if (format == NULL) {
        const char *ending = ending_of(import->path);
        return amb_mesh_refuse(import,
                               "%.40s is not a format that is read; export it as glTF (.gltf or .glb), OBJ or STL",
                               ending[0] != '\0' ? ending : "a name with no ending");
    }
    return amb_mesh_load(import, import->path, NULL, &import->file) && format->read(import) &&
           (import->triangle_count > 0 || amb_mesh_refuse_as_empty(import));
}

static bool keep_mesh(struct mesh_import *import, struct scene_mesh *mesh) {
    struct arena *kept = import->reader->kept;
    const amble_vec3 *vertices = amb_arena_copy(kept, import->vertices, import->vertex_count, sizeof *vertices);
    const uint32_t *indices = amb_arena_copy(kept, import->indices, import->triangle_count, 3 * sizeof *indices);
    if (vertices == NULL || indices == NULL) {
        return amb_mesh_out_of_memory(import);
    }
    amble_vec3 first = vertices[indices[0]];
    *mesh = (struct scene_mesh){mesh->name, false, vertices, indices, import->vertex_count, import->triangle_count,
                                first,      first};
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        mesh->min = v3_min(mesh->min, vertices[indices[i]]);
        mesh->max = v3_max(mesh->max, vertices[indices[i]]);
    }
    import->reader->triangle_count += mesh->triangle_count;
    return true;
}

static void warn_of_numbers(struct mesh_import *import, const struct scene_mesh *mesh) {
    if (import->comma_line != 0 && import->has_points) {
        amb_mesh_warn(import, "line %u: a comma is read as a decimal mark, though other numbers have a point",
                      (unsigned)import->comma_line);
    }
    vec3 reach = v3_max(mesh->max, v3_scale(mesh->min, -1));
    float distance = fmaxf(reach.x, fmaxf(reach.y, reach.z));
    if (distance >= MESH_FAR && distance > MESH_FAR_SIZES * v3_length(v3_sub(mesh->max, mesh->min))) {
        amb_mesh_warn(import,
                      "it lies %.0f from its origin, where coordinates are rounded to steps of %g; export it nearer",
                      (double)distance, (double)(nextafterf(distance, INFINITY) - distance));
    }
}

bool amb_import_mesh(struct reader *reader, struct scene_place place, const char *path, struct mesh_choice choice,
                     struct scene_mesh *mesh) {
    const amble_allocator *allocator = &reader->options.allocator;
    struct mesh_import import = {.reader = reader,
                                 .place = place,
                                 .path = path,
                                 .choice = &choice,
                                 .root = place.line == 0 ? root_of(&reader->options) : transform_identity(),
                                 .file.allocator = *allocator,
                                 .arena.allocator = *allocator};
    bool good = read_file(&import);
    amb_text_release(&import.file);
    good = good && keep_mesh(&import, mesh);
    if (good) {
        warn_of_numbers(&import, mesh);
    }
    if (good && reader->listener.hear != NULL) {
        reader->listener.hear(reader->listener.user, mesh, import.nodes, import.node_count);
    }
    amb_release(allocator, import.nodes);
    amb_release(allocator, import.vertices);
    amb_release(allocator, import.indices);
    amb_arena_release(import.arena);
    return good;
}
