// A character's condition, and the reasons that hold it.
#include "character/character.h"

#include "base/bytes.h"
#include "base/error.h"

void amble_character_read_condition(const amble_character *character, amble_condition *condition, uint32_t size) {
    const struct character_state *state = &character->state;
    amble_condition own = {
        .pace = state->pace,
        .breath = state->own_breath,
        .max_climb = state->own_climb,
        .stroke_drag = state->stroke_drag,
        .sneaking = state_has(state, STATE_SNEAKING),
        .spent = state_has(state, STATE_SPENT),
        .limp = state_has(state, STATE_LIMP),
        .no_eyes = state_has(state, STATE_NO_EYES),
    };
    amb_write_sized(condition, size, &own, sizeof own);
}

static const char *condition_fault(const amble_condition *condition) {
    if (!(condition->pace >= 0.0f && condition->pace <= 1e3f)) {
        return "pace must be from 0 to 1000";
    }
    if (condition->breath != AMBLE_NONE && !(condition->breath >= 0.0f && condition->breath <= 1e9f)) {
        return "breath must be AMBLE_NONE, or finite and not negative";
    }
    if (condition->max_climb != AMBLE_NONE && !(condition->max_climb >= 0.0f && condition->max_climb < 90.0f)) {
        return "max_climb must be AMBLE_NONE, or from 0 to under 90";
    }
    return v3_square(condition->stroke_drag) <= 1.0001f ? NULL : "stroke_drag must be finite and no longer than 1";
}

amble_status amble_character_set_condition(amble_character *character, const amble_condition *condition,
                                           amble_error *error) {
    amble_condition own = amble_character_condition(character);
    amble_status status = AMB_READ_SIZED(amble_condition, &own, condition, error);
    if (status != AMBLE_OK || condition_fault(&own) != NULL) {
        return status != AMBLE_OK ? status : amb_fail(error, AMBLE_INVALID, "%s", condition_fault(&own));
    }
    struct character_state *state = wake(character);
    bool new_climb = own.max_climb != state->own_climb;
    state->pace = own.pace;
    state->own_breath = own.breath;
    state->own_climb = own.max_climb;
    state->stroke_drag = v3_plain(own.stroke_drag);
    state_mark(state, STATE_SNEAKING, own.sneaking);
    state_mark(state, STATE_SPENT, own.spent);
    state_mark(state, STATE_LIMP, own.limp);
    state_mark(state, STATE_NO_EYES, own.no_eyes);
    character->build = new_climb ? character_build(&character->desc, state) : character->build;
    return AMBLE_OK;
}

// Where a reason is among the holds, or the first free place. Holds are packed at the front, and none is 0.
static int find_hold(const struct character_state *state, const char *reason, uint32_t *hash) {
    uint64_t wide = bytes_hash(BYTES_HASH_START, reason, reason != NULL ? strlen(reason) : 0);
    *hash = (uint32_t)(wide ^ wide >> 32);
    *hash += *hash == 0;
    int place = 0;
    while (place < AMBLE_MAX_HOLDS && state->holds[place] != 0 && state->holds[place] != *hash) {
        place++;
    }
    return place;
}

amble_status amble_character_hold(amble_character *character, const char *reason, amble_error *error) {
    uint32_t hash;
    int place = find_hold(&character->state, reason, &hash);
    if (place == AMBLE_MAX_HOLDS) {
        return amb_fail(error, AMBLE_OVERFLOW, "at most %d reasons can hold a character", AMBLE_MAX_HOLDS);
    }
    wake(character)->holds[place] = hash;
    return AMBLE_OK;
}

void amble_character_release(amble_character *character, const char *reason) {
    struct character_state *state = wake(character);
    uint32_t hash;
    for (int place = find_hold(state, reason, &hash); place < AMBLE_MAX_HOLDS; place++) {
        state->holds[place] = place + 1 < AMBLE_MAX_HOLDS ? state->holds[place + 1] : 0;
    }
}
