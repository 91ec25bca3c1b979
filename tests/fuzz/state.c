// Any bytes are refused with a reason, or are a state or a snapshot that plays on.
#include "fuzz.h"

#include "base/bytes.h"

static void try_bytes(amble_simulation *simulation, const uint8_t *bytes, size_t size) {
    amble_error error = {0};
    amble_state state;
    amble_character *player = amble_entity_get_view(simulation, amble_simulation_find(simulation, "player")).character;
    amble_snapshot *snapshot = amble_snapshot_create(NULL, NULL);
    if ((amble_state_decode(&state, bytes, size, &error) == AMBLE_OK &&
         amble_character_restore(player, &state, &error) == AMBLE_OK) ||
        (amble_snapshot_decode(snapshot, bytes, size, &error) == AMBLE_OK &&
         amble_simulation_restore(simulation, snapshot, &error) == AMBLE_OK)) {
        play_ticks(simulation, 5);
    } else {
        require_reason(&error);
    }
    amble_snapshot_destroy(snapshot);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = malloc(size + 1);
    REQUIRE(bytes != NULL);
    memcpy(bytes, data, size);
    // A true checksum lets the fuzzer at all that lies behind it.
    if (size >= 16) {
        bytes_put(bytes + size - 8, bytes_hash(BYTES_HASH_START, bytes, size - 8), 8);
    }
    amble_simulation *simulation = amble_simulation_create(released_scene(), NULL, NULL);
    try_bytes(simulation, bytes, size);
    amble_simulation_destroy(simulation);
    free(bytes);
    return 0;
}
