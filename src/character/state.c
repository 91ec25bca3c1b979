// Checking a state, and its portable bytes: "AMBL", the version, the words in little-endian order, and a checksum.
#include "character/state.h"

#include "base/bytes.h"
#include "base/error.h"

#define STATE_MAGIC 0x4C424D41u
#define STATE_WIDE_BYTES offsetof(struct character_state, version)

_Static_assert(AMBLE_STATE_BYTES == 8 + sizeof(amble_state) + 8, "header, state and checksum");

void amb_state_leave_ground(struct character_state *state, amble_mode mode) {
    state->mode = mode;
    state->ground_body = 0;
    state->ground_source = state->ground_material = 0;
    state->ground_normal = state->support = v3_zero();
    state_mark(state, STATE_CLIMBING_STEP | STATE_ON_RISER | STATE_WEDGED | STATE_GROUND_MOVES | STATE_ON_ONE_WAY,
               false);
}

static bool is_unit(vec3 v) {
    return abs_f(v3_square(v) - 1.0f) < 1e-3f;
}

static bool is_unit_or_zero(vec3 v) {
    return is_unit(v) || v3_is_zero(v);
}

amble_status amb_state_check(const struct character_state *state, amble_error *error) {
    if (state->version != STATE_VERSION) {
        return amb_fail(error, state->version > STATE_VERSION ? AMBLE_UNSUPPORTED : AMBLE_INVALID,
                        "the state has version %u, and this library reads version %u", (unsigned)state->version,
                        STATE_VERSION);
    }
    bool sound = state->mode <= AMBLE_MODE_CUSTOM && point_in_range(state->feet) && point_in_range(state->anchor) &&
                 point_in_range(state->seat) && point_in_range(state->watched) && is_unit(state->axis) &&
                 is_unit(state->up) && is_unit(state->forward) && is_unit_or_zero(state->ground_normal) &&
                 is_unit_or_zero(state->last_wall) && is_unit_or_zero(state->lean) && state->own_climb < 90.0f &&
                 v3_square(state->support) < 1e6f;
    // A tick's work grows with its move.
    const vec3 speeds[] = {
        state->velocity, state->carried, state->order, state->body_velocity, {state->spring, 0.0f, 0.0f}};
    for (size_t i = 0; i < sizeof speeds / sizeof speeds[0]; i++) {
        sound = sound && v3_length(speeds[i]) <= 4.0f * AMBLE_MAX_SPEED;
    }
    for (size_t at = offsetof(struct character_state, velocity); at < sizeof *state; at += sizeof(float)) {
        float number;
        memcpy(&number, (const char *)state + at, sizeof number);
        sound = sound && abs_f(number) <= 1e9f;
    }
    return sound ? AMBLE_OK : amb_fail(error, AMBLE_INVALID, "the state is damaged: it holds a value out of range");
}

void amble_state_encode(const amble_state *state, uint8_t bytes[AMBLE_STATE_BYTES]) {
    bytes_put(bytes, STATE_MAGIC, 4);
    bytes_put(bytes + 4, STATE_VERSION, 4);
    bytes_put_words(bytes + 8, state, STATE_WIDE_BYTES, sizeof *state);
    bytes_put(bytes + AMBLE_STATE_BYTES - 8, bytes_hash(BYTES_HASH_START, bytes, AMBLE_STATE_BYTES - 8), 8);
}

amble_status amble_state_decode(amble_state *state, const uint8_t *bytes, size_t count, amble_error *error) {
    if (count >= 4 && bytes_get(bytes, 4) != STATE_MAGIC) {
        return amb_fail(error, AMBLE_INVALID, "these bytes are not a character's state");
    }
    if (count >= 8 && bytes_get(bytes + 4, 4) > STATE_VERSION) {
        return amb_fail(error, AMBLE_UNSUPPORTED, "the state is from a later version (%u) than this library reads (%u)",
                        (unsigned)bytes_get(bytes + 4, 4), STATE_VERSION);
    }
    if (count != AMBLE_STATE_BYTES) {
        return amb_fail(error, AMBLE_INVALID, "the state is %s: it has %llu bytes, not %d",
                        count < AMBLE_STATE_BYTES ? "cut off" : "too long", (unsigned long long)count,
                        AMBLE_STATE_BYTES);
    }
    if (bytes_get(bytes + count - 8, 8) != bytes_hash(BYTES_HASH_START, bytes, count - 8)) {
        return amb_fail(error, AMBLE_INVALID, "the state is damaged: its checksum does not match");
    }
    struct character_state read;
    bytes_get_words(&read, bytes + 8, STATE_WIDE_BYTES, sizeof read);
    amble_status status = amb_state_check(&read, error);
    if (status == AMBLE_OK) {
        memcpy(state, &read, sizeof read);
    }
    return status;
}
