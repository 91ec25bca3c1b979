// Any bytes, as a map in XML and in JSON, are refused with a reason or can be played.
#include "fuzz.h"
#include "scene/scene.h"

#include <ctype.h>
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

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

// Most changes to bytes get no farther than the parser, so every other change is to one whole number.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static const char *const numbers[] = {"0", "1", "2", "3", "90", "-1", "0.5", "1e-9", "1e9", "99999", "3758096386"};
    const size_t count = sizeof numbers / sizeof numbers[0];
    const char *number = numbers[seed / 2 % count];
    size_t start = size > 0 ? seed / 2 / count % size : 0;
    while (start < size && !isdigit(data[start])) {
        start++;
    }
    size_t end = start;
    while (end < size && isdigit(data[end])) {
        end++;
    }
    size_t length = strlen(number);
    if (seed % 2 == 0 || start == size || size + length > room) {
        return LLVMFuzzerMutate(data, size, room);
    }
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++) {
        data[start + i] = (uint8_t)number[i];
    }
    return size - (end - start) + length;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_as("tmx", data, size);
    try_as("json", data, size);
    return 0;
}
