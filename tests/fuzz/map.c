// Any bytes, as a map in XML and in JSON, are refused with a reason or can be played.
#include "fuzz.h"
#include "scene/scene.h"

#include <unistd.h>

#define MOST_OBJECTS_PLAYED 200

static void try_as(const char *ending, const uint8_t *data, size_t size) {
    char path[64];
    snprintf(path, sizeof path, "build-fuzz/map-%ld.%s", (long)getpid(), ending);
    write_bytes(path, data, size);
    amble_error error = {0};
    amble_scene *scene = amble_scene_load(path, NULL, &error);
    REQUIRE(unlink(path) == 0);
    if (scene == NULL) {
        require_reason(&error);
        return;
    }
    REQUIRE(amble_scene_is_2d(scene));
    for (uint32_t i = 0; i < scene->object_count; i++) {
        REQUIRE(scene_find_object(scene, scene->objects[i].name) == i);
    }
    amble_simulation *simulation =
        scene->object_count <= MOST_OBJECTS_PLAYED ? amble_simulation_create(scene, NULL, NULL) : NULL;
    if (simulation != NULL) {
        play_ticks(simulation, 3);
    }
    amble_simulation_destroy(simulation);
    amble_scene_destroy(scene);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_as("tmx", data, size);
    try_as("json", data, size);
    return 0;
}
