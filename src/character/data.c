// The game's data, and its bytes: a state's, and then if there is any, the data and a checksum of the whole.
// With data the state's own checksum is inverted, so that bytes which are cut where it ends do not pass for a state.
#include "base/bytes.h"
#include "base/error.h"
#include "character/character.h"
#include "character/codec.h"

#define DATA_CHECKSUM 8

void *amble_character_data(amble_character *character) {
    return character->data.bytes;
}

static void invert_state_checksum(uint8_t bytes[AMBLE_STATE_BYTES]) {
    uint8_t *checksum = bytes + AMBLE_STATE_BYTES - DATA_CHECKSUM;
    bytes_put(checksum, ~bytes_get(checksum, DATA_CHECKSUM), DATA_CHECKSUM);
}

// True if they start with a state that data should follow.
static bool decode_state_before_data(amble_state *state, const uint8_t *bytes, size_t count) {
    uint8_t plain[AMBLE_STATE_BYTES];
    if (count < sizeof plain) {
        return false;
    }
    memcpy(plain, bytes, sizeof plain);
    invert_state_checksum(plain);
    return amble_state_decode(state, plain, sizeof plain, NULL) == AMBLE_OK;
}

size_t amble_character_encode(const amble_character *character, uint8_t bytes[AMBLE_CHARACTER_BYTES]) {
    amble_state state;
    amble_character_save(character, &state);
    amble_state_encode(&state, bytes);
    size_t used = data_length(&character->data);
    if (used == 0) {
        return AMBLE_STATE_BYTES;
    }
    invert_state_checksum(bytes);
    size_t end = AMBLE_STATE_BYTES + used;
    memcpy(bytes + AMBLE_STATE_BYTES, character->data.bytes, used);
    bytes_put(bytes + end, bytes_hash(BYTES_HASH_START, bytes, end), DATA_CHECKSUM);
    return end + DATA_CHECKSUM;
}

amble_status amble_character_decode(amble_character *character, const uint8_t *bytes, size_t count,
                                    amble_error *error) {
    amble_state state;
    bool has_data = decode_state_before_data(&state, bytes, count);
    amble_status status =
        has_data ? AMBLE_OK
                 : amble_state_decode(&state, bytes, count < AMBLE_STATE_BYTES ? count : AMBLE_STATE_BYTES, error);
    if (status != AMBLE_OK) {
        return status;
    }
    struct own_data data = {0};
    if (has_data || count > AMBLE_STATE_BYTES) {
        size_t end = count - DATA_CHECKSUM;
        if (!has_data || end <= AMBLE_STATE_BYTES || count > AMBLE_CHARACTER_BYTES ||
            bytes_get(bytes + end, DATA_CHECKSUM) != bytes_hash(BYTES_HASH_START, bytes, end)) {
            return amb_fail(error, AMBLE_INVALID, "the character's data is cut off, too long or damaged");
        }
        memcpy(data.bytes, bytes + AMBLE_STATE_BYTES, end - AMBLE_STATE_BYTES);
    }
    status = amble_character_restore(character, &state, error);
    character->data = status == AMBLE_OK ? data : character->data;
    return status;
}
