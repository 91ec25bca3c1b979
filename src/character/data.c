// The game's data, and its bytes: a state's, and then if there is any, the data and a checksum of the whole.
#include "base/bytes.h"
#include "base/error.h"
#include "character/character.h"
#include "character/codec.h"

#define DATA_CHECKSUM 8

void *amble_character_data(amble_character *character) {
    return character->data.bytes;
}

size_t amble_character_encode(const amble_character *character, uint8_t bytes[AMBLE_CHARACTER_BYTES]) {
    amble_state state;
    amble_character_save(character, &state);
    amble_state_encode(&state, bytes);
    size_t used = data_length(&character->data);
    if (used == 0) {
        return AMBLE_STATE_BYTES;
    }
    size_t end = AMBLE_STATE_BYTES + used;
    memcpy(bytes + AMBLE_STATE_BYTES, character->data.bytes, used);
    bytes_put(bytes + end, bytes_hash(BYTES_HASH_START, bytes, end), DATA_CHECKSUM);
    return end + DATA_CHECKSUM;
}

amble_status amble_character_decode(amble_character *character, const uint8_t *bytes, size_t count,
                                    amble_error *error) {
    amble_state state;
    amble_status status =
        amble_state_decode(&state, bytes, count < AMBLE_STATE_BYTES ? count : AMBLE_STATE_BYTES, error);
    if (status != AMBLE_OK) {
        return status;
    }
    struct own_data data = {0};
    if (count > AMBLE_STATE_BYTES) {
        size_t end = count - DATA_CHECKSUM;
        if (end <= AMBLE_STATE_BYTES || count > AMBLE_CHARACTER_BYTES ||
            bytes_get(bytes + end, DATA_CHECKSUM) != bytes_hash(BYTES_HASH_START, bytes, end)) {
            return amb_fail(error, AMBLE_INVALID, "the character's data is cut off, too long or damaged");
        }
        memcpy(data.bytes, bytes + AMBLE_STATE_BYTES, end - AMBLE_STATE_BYTES);
    }
    status = amble_character_restore(character, &state, error);
    character->data = status == AMBLE_OK ? data : character->data;
    return status;
}
