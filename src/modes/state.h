// All that a character remembers. It has no pointers and no padding, and zero means that a feature is unused.
// A new field comes out of the reserve, and goes at the end of the list in character/codec.c.
#ifndef AMB_MODES_STATE_H
#define AMB_MODES_STATE_H

#include "motion/state.h"

#include <amble/commands.h>
#include <amble/moves.h>

#define STATE_VERSION 1u

// No number in a state is greater, so that no product of two overflows.
#define STATE_MOST 1e9f

// A count of ticks since something that did not happen, or too long ago to matter.
#define STATE_LONG_AGO 2000.0f

enum {
    // The intent.
    STATE_JUMP = 1 << 0,
    STATE_RUN = 1 << 1,
    STATE_SNEAK = 1 << 2,
    STATE_CROUCH = 1 << 3,
    STATE_HELD = STATE_JUMP | STATE_RUN | STATE_SNEAK | STATE_CROUCH,
    STATE_PRESSED = 1 << 4, // Jump has turned true since the last tick.

    // The condition.
    STATE_SNEAKING = 1 << 5,
    STATE_SPENT = 1 << 6,
    STATE_LIMP = 1 << 7,
    STATE_NO_EYES = 1 << 8,

    STATE_CUTTABLE = 1 << 13, // Rising from a jump that has not been let go.
    STATE_CROUCHING = 1 << 16,
    STATE_OUT_OF_AIR = 1 << 17,
    STATE_ON_SEAT = 1 << 18,
    STATE_WATCHING = 1 << 19,
    STATE_DISPLACED = 1 << 20,     // The next tick has `root_motion`,
    STATE_DRIVEN = 1 << 21,        // or `drive`.
    STATE_UNSETTLED = 1 << 22,     // It must look for overlaps and ground before it moves.
    STATE_WAS_DISPLACED = 1 << 24, // Its velocity across up only tells of the last tick's root motion.
    STATE_DROPPED = 1 << 28,       // It has let go of a ledge, and grabs none while its move stays held.
    STATE_DASHING = 1 << 29,       // Until the tick after `dash_left` has run out, which takes the speed away.
};

// In `own_buttons`: those that are held, and over them those that have gone down since the last tick.
#define STATE_OWN_HELD 0xFFFFu
#define STATE_OWN_PRESSED_SHIFT 16

// The game's. It lives beside the state.
struct own_data {
    _Alignas(double) uint8_t bytes[AMBLE_DATA_BYTES];
};

// Without the zeros at its end.
static inline uint32_t data_length(const struct own_data *data) {
    uint32_t length = AMBLE_DATA_BYTES;
    while (length > 0 && data->bytes[length - 1] == 0) {
        length--;
    }
    return length;
}

struct character_state {
    struct motion_state motion;
    amble_point anchor; // Where it stood before it took a seat, where it was carried a tick ago, or its grip.
    amble_point seat;
    amble_point watched;
    uint64_t ticks;

    uint32_t version, mode, flags;
    uint32_t air_jumps_spent;
    uint32_t holds[AMBLE_MAX_HOLDS];

    vec3 move, face;
    vec3 last_wall; // For a wall jump. On a ladder, the ladder's normal; in a climbable region, zero.
    union {
        vec3 root_motion; // A distance.
        vec3 drive;       // A velocity.
        vec3 dash;        // Likewise.
        vec3 mantle_way;  // From its start to its end.
        vec3 seat_forward;
    };
    vec3 stroke_drag;
    float pace, own_breath, own_climb;
    float air_ticks, wall_ticks, press_ticks; // Since it stood, touched a wall, and had jump pressed.
    float lock;                               // Seconds without steering.
    float progress;                           // Of sitting or mantling, 0 to 1.
    float gait_phase, landing, vertical_speed;
    float water_depth, breath_lost, seconds_under, current_wait, swim_phase;

    float dash_left;   // Seconds.
    vec3 added_motion; // A distance, for the next tick.
    uint32_t own_mode, own_buttons;

    uint32_t reserve[3];
};

_Static_assert(sizeof(struct character_state) == sizeof(amble_state), "the state fills its public block");

static inline bool state_has(const struct character_state *state, uint32_t flags) {
    return (state->flags & flags) != 0;
}

static inline void state_mark(struct character_state *state, uint32_t flags, bool on) {
    state->flags = on ? state->flags | flags : state->flags & ~flags;
}

static inline bool state_is_held(const struct character_state *state) {
    return state->holds[0] != 0;
}

static inline bool state_is_afoot(const struct character_state *state) {
    return state->mode == AMBLE_MODE_GROUND || state->mode == AMBLE_MODE_AIR || state->mode == AMBLE_MODE_SLIDE;
}

// On a ladder or a ledge.
static inline bool state_has_grabbed(const struct character_state *state) {
    return state->mode == AMBLE_MODE_CLIMB || state->mode == AMBLE_MODE_MANTLE || state->mode == AMBLE_MODE_HANG;
}

static inline uint32_t state_own_mode(const struct character_state *state) {
    return state->mode == AMBLE_MODE_CUSTOM ? state->own_mode : 0;
}

static inline bool state_is_swimming(const struct character_state *state) {
    return state->mode == AMBLE_MODE_SWIM || state->mode == AMBLE_MODE_DIVE;
}

static inline float character_speed(const amble_character_desc *desc, bool running) {
    return running && desc->run_speed >= 0.0f ? desc->run_speed : desc->speed;
}

static inline float character_height(const amble_character_desc *desc, const struct character_state *state) {
    return RARELY(state_has(state, STATE_CROUCHING)) && desc->crouch_height > 0.0f ? desc->crouch_height : desc->height;
}

static inline float character_max_breath(const amble_character_desc *desc, const struct character_state *state) {
    return state->own_breath >= 0.0f ? state->own_breath : desc->breath;
}

// A seated or crushed dynamic mover is inside things that its engine would throw it out of, so its tick moves it.
static inline bool state_ignores_engine(const struct character_state *state) {
    return state_has(state, STATE_ON_SEAT) || motion_has(&state->motion, MOTION_CRUSHED);
}

#endif
