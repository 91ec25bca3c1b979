// Any text is refused with a reason, or is a scene that plays.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    amble_error error = {0};
    amble_scene *scene = amble_scene_parse((const char *)data, size, "build-fuzz/fuzz.toml", NULL, &error);
    amble_simulation *simulation = scene != NULL ? amble_simulation_create(scene, NULL, &error) : NULL;
    if (simulation != NULL) {
        play_ticks(simulation, 8);
    } else {
        require_reason(&error);
    }
    amble_simulation_destroy(simulation);
    amble_scene_destroy(scene);
    return 0;
}
