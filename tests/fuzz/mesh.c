// Any bytes, as each kind of mesh file, are refused with a reason or are triangles within the mesh's own vertices.
#include "fuzz.h"
#include "scene/scene.h"

#include <unistd.h>

// Assimp loses a few kilobytes each time that it refuses a file.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libassimp";
}

static void try_as(const char *ending, const uint8_t *data, size_t size) {
    char path[64];
    char text[128];
    snprintf(path, sizeof path, "build-fuzz/mesh-%ld.%s", (long)getpid(), ending);
    snprintf(text, sizeof text, "format = 1\n[mesh.m]\nfile = '%s'\nskip = '*-noimp'\n", path);
    write_bytes(path, data, size);
    amble_error error = {0};
    amble_scene *scene = amble_scene_parse(text, strlen(text), "fuzz.toml", NULL, &error);
    REQUIRE(unlink(path) == 0);
    if (scene == NULL) {
        require_reason(&error);
        return;
    }
    const struct scene_mesh *mesh = &scene->meshes[0];
    REQUIRE(mesh->triangle_count > 0 && isfinite(mesh->max.x - mesh->min.x));
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        REQUIRE(mesh->indices[i] < mesh->vertex_count);
    }
    amble_scene_destroy(scene);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_as("gltf", data, size);
    try_as("obj", data, size);
    try_as("stl", data, size);
    return 0;
}
