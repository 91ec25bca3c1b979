// Any text is refused with a reason, or is inputs that play; and a recording of that replays to the bit.
#include "fuzz.h"

static void replay(amble_simulation *played) {
    size_t length = 0;
    const char *text = amble_simulation_recording(played, &length, NULL);
    amble_inputs *recording = amble_inputs_parse(released_scene(), text, length, "again.toml", NULL, NULL);
    REQUIRE(recording != NULL);
    amble_simulation *simulation = amble_simulation_create(released_scene(), NULL, NULL);
    amble_simulation_set_inputs(simulation, recording);
    play_ticks(simulation, (int)amble_simulation_get_view(played).tick);
    REQUIRE(amble_simulation_get_view(simulation).fingerprint == amble_simulation_get_view(played).fingerprint);
    amble_simulation_destroy(simulation);
    amble_inputs_destroy(recording);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    amble_error error = {0};
    amble_inputs *inputs = amble_inputs_parse(released_scene(), (const char *)data, size, "fuzz.toml", NULL, &error);
    if (inputs == NULL) {
        require_reason(&error);
        return 0;
    }
    amble_simulation_desc desc = amble_default_simulation();
    desc.record = true;
    amble_simulation *simulation = amble_simulation_create(released_scene(), &desc, NULL);
    amble_simulation_set_inputs(simulation, inputs);
    play_ticks(simulation, 40);
    replay(simulation);
    amble_simulation_destroy(simulation);
    amble_inputs_destroy(inputs);
    return 0;
}
