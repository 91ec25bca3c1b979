// A state's portable form.
#ifndef AMB_CHARACTER_CODEC_H
#define AMB_CHARACTER_CODEC_H

#include "modes/state.h"

// Field by field, in little-endian order.
void amb_state_put(uint8_t bytes[sizeof(amble_state)], const struct character_state *state);
void amb_state_get(struct character_state *state, const uint8_t bytes[sizeof(amble_state)]);

// Refuses a state that no tick could have left.
amble_status amb_state_check(const struct character_state *state, amble_error *error);

#endif
