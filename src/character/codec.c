// Checking a state, and its portable bytes: "AMBL", the version, the fields, and a checksum.
#include "character/codec.h"

#include "base/bytes.h"
#include "base/error.h"

#define CODEC_MAGIC 0x4C424D41u

// The error in a unit vector's squared length, the squared length of a support in metres, and a speed as a multiple of
// the limit. All are far past what a tick leaves.
#define CODEC_UNIT_ERROR 1e-3f
#define CODEC_FARTHEST_SUPPORT 1e6f
#define CODEC_FASTEST 4.0f

_Static_assert(AMBLE_STATE_BYTES == 8 + sizeof(amble_state) + 8, "header, state and checksum");

enum stored_kind {
    STORED_WIDE, // Words of eight bytes.
    STORED_WHOLE,
    STORED_FLOAT,
};

struct stored_field {
    uint16_t offset, size, kind;
};

#define STORED(kind, member)                                                                                           \
    { offsetof(struct character_state, member), sizeof((struct character_state *)0)->member, STORED_##kind }

// Fields keep their places for good. A new one goes at the end, where earlier releases wrote zeros.
static const struct stored_field stored_fields[] = {
    STORED(WIDE, motion.feet),
    STORED(WIDE, anchor),
    STORED(WIDE, seat),
    STORED(WIDE, watched),
    STORED(WIDE, ticks),
    STORED(WIDE, motion.ground.body),
    STORED(WIDE, motion.passing.body),
    STORED(WHOLE, version),
    STORED(WHOLE, mode),
    STORED(WHOLE, flags),
    STORED(WHOLE, motion.ground.source),
    STORED(WHOLE, motion.ground.material),
    STORED(WHOLE, motion.passing.source),
    STORED(WHOLE, air_jumps_spent),
    STORED(WHOLE, holds),
    STORED(FLOAT, motion.velocity),
    STORED(FLOAT, motion.carried),
    STORED(FLOAT, motion.axis),
    STORED(FLOAT, motion.up),
    STORED(FLOAT, motion.forward),
    STORED(FLOAT, motion.support),
    STORED(FLOAT, motion.ground_normal),
    STORED(FLOAT, motion.wall_normal),
    STORED(FLOAT, motion.ceiling_normal),
    STORED(FLOAT, last_wall),
    STORED(FLOAT, motion.lean),
    STORED(FLOAT, move),
    STORED(FLOAT, face),
    STORED(FLOAT, root_motion),
    STORED(FLOAT, motion.body_velocity),
    STORED(FLOAT, stroke_drag),
    STORED(FLOAT, pace),
    STORED(FLOAT, own_breath),
    STORED(FLOAT, own_climb),
    STORED(FLOAT, air_ticks),
    STORED(FLOAT, wall_ticks),
    STORED(FLOAT, press_ticks),
    STORED(FLOAT, lock),
    STORED(FLOAT, motion.inherit_left),
    STORED(FLOAT, motion.slip_left),
    STORED(FLOAT, motion.spring),
    STORED(FLOAT, progress),
    STORED(FLOAT, motion.step_offset),
    STORED(FLOAT, gait_phase),
    STORED(FLOAT, landing),
    STORED(FLOAT, vertical_speed),
    STORED(FLOAT, water_depth),
    STORED(FLOAT, breath_lost),
    STORED(FLOAT, seconds_under),
    STORED(FLOAT, current_wait),
    STORED(FLOAT, swim_phase),
    STORED(FLOAT, motion.shoved),
    STORED(FLOAT, dash_left),
    STORED(FLOAT, added_motion),
    STORED(WHOLE, own_mode),
    STORED(WHOLE, own_buttons),
};

static const struct stored_field *const stored_end = stored_fields + sizeof stored_fields / sizeof stored_fields[0];

void amb_state_put(uint8_t bytes[sizeof(amble_state)], const struct character_state *state) {
    struct character_state own = *state;
    own.flags |= own.motion.flags;
    memset(bytes, 0, sizeof(amble_state));
    for (const struct stored_field *field = stored_fields; field < stored_end; bytes += field++->size) {
        bytes_put_words(bytes, (char *)&own + field->offset, field->kind == STORED_WIDE ? field->size : 0, field->size);
    }
}

void amb_state_get(struct character_state *state, const uint8_t bytes[sizeof(amble_state)]) {
    *state = (struct character_state){0};
    for (const struct stored_field *field = stored_fields; field < stored_end; bytes += field++->size) {
        bytes_get_words((char *)state + field->offset, bytes, field->kind == STORED_WIDE ? field->size : 0,
                        field->size);
    }
    state->motion.flags = state->flags & MOTION_FLAGS;
    state_mark(state, MOTION_FLAGS, false);
}

static bool floats_in_range(const struct character_state *state) {
    bool sound = true;
    for (const struct stored_field *field = stored_fields; field < stored_end; field++) {
        for (size_t at = 0; field->kind == STORED_FLOAT && at < field->size; at += sizeof(float)) {
            float number;
            memcpy(&number, (const char *)state + field->offset + at, sizeof number);
            sound = sound && abs_f(number) <= STATE_MOST;
        }
    }
    return sound;
}

static bool is_unit(vec3 v) {
    return abs_f(v3_square(v) - 1.0f) < CODEC_UNIT_ERROR;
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
    bool sound = state->mode <= AMBLE_MODE_HANG && state->own_mode <= AMBLE_MAX_OWN_MODES &&
                 point_in_range(state->motion.feet) && point_in_range(state->anchor) && point_in_range(state->seat) &&
                 point_in_range(state->watched) && is_unit(state->motion.axis) && is_unit(state->motion.up) &&
                 is_unit(state->motion.forward) && is_unit_or_zero(state->motion.ground_normal) &&
                 is_unit_or_zero(state->last_wall) && is_unit_or_zero(state->motion.lean) && state->own_climb < 90.0f &&
                 v3_square(state->motion.support) < CODEC_FARTHEST_SUPPORT && floats_in_range(state);
    // A tick's work grows with its move.
    const vec3 speeds[] = {state->motion.velocity,
                           state->motion.carried,
                           state->motion.shoved,
                           state->root_motion,
                           state->added_motion,
                           state->motion.body_velocity,
                           {state->motion.spring, 0.0f, 0.0f}};
    for (size_t i = 0; i < sizeof speeds / sizeof speeds[0]; i++) {
        sound = sound && v3_length(speeds[i]) <= CODEC_FASTEST * AMBLE_MAX_SPEED;
    }

    return sound ? AMBLE_OK : amb_fail(error, AMBLE_INVALID, "the state is damaged: it holds a value out of range");
}

void amble_state_encode(const amble_state *state, uint8_t bytes[AMBLE_STATE_BYTES]) {
    bytes_put(bytes, CODEC_MAGIC, 4);
    bytes_put(bytes + 4, STATE_VERSION, 4);
    struct character_state own;
    memcpy(&own, state, sizeof own);
    amb_state_put(bytes + 8, &own);
    bytes_put(bytes + AMBLE_STATE_BYTES - 8, bytes_hash(BYTES_HASH_START, bytes, AMBLE_STATE_BYTES - 8), 8);
}

amble_status amble_state_decode(amble_state *state, const uint8_t *bytes, size_t count, amble_error *error) {
    if (count >= 4 && bytes_get(bytes, 4) != CODEC_MAGIC) {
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
    amb_state_get(&read, bytes + 8);
    amble_status status = amb_state_check(&read, error);
    if (status == AMBLE_OK) {
        memcpy(state, &read, sizeof read);
    }
    return status;
}
