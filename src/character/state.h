// All that a character remembers. It has no pointers and no padding, and zero means that a feature is unused.
// Fields keep their places for good, because the portable bytes follow them: take new ones from the reserve.
#ifndef AMB_CHARACTER_STATE_H
#define AMB_CHARACTER_STATE_H

#include "math/vec.h"

#include <amble/commands.h>

#define STATE_VERSION 1u

// A count of ticks since something that did not happen, or too long ago to matter.
#define STATE_LONG_AGO 2000.0f

enum {
    // The intent.
    STATE_JUMP = 1 << 0,
    STATE_RUN = 1 << 1,
    STATE_SNEAK = 1 << 2,
    STATE_CROUCH = 1 << 3,
    STATE_PRESSED = 1 << 4, // Jump has turned true since the last tick.

    // The condition.
    STATE_SNEAKING = 1 << 5,
    STATE_SPENT = 1 << 6,
    STATE_LIMP = 1 << 7,
    STATE_NO_EYES = 1 << 8,

    // How it stands.
    STATE_CLIMBING_STEP = 1 << 9,
    STATE_ON_RISER = 1 << 10, // A steep face holds it, and the support keeps the height of the last real ground.
    STATE_WEDGED = 1 << 11,
    STATE_GROUND_MOVES = 1 << 12,

    STATE_CUTTABLE = 1 << 13, // Rising from a jump that has not been let go.
    STATE_CRUSHED = 1 << 14,
    STATE_TOO_STEEP = 1 << 15,
    STATE_CROUCHING = 1 << 16,
    STATE_OUT_OF_AIR = 1 << 17,
    STATE_ON_SEAT = 1 << 18,
    STATE_WATCHING = 1 << 19,
    STATE_DISPLACED = 1 << 20, // `order` is the next tick's distance,
    STATE_DRIVEN = 1 << 21,    // or its velocity.
    STATE_UNSETTLED = 1 << 22, // It must look for overlaps and ground before it moves.
    STATE_ON_ONE_WAY = 1 << 23,
    STATE_WAS_DISPLACED = 1 << 24, // Its velocity across up only tells of the last tick's root motion.
};

struct character_state {
    // Eight bytes each.
    amble_point feet;
    amble_point anchor; // Where it stood before it took a seat, or where it was carried a tick ago.
    amble_point seat;
    amble_point watched;
    uint64_t ticks;
    uint64_t ground_body;
    uint64_t passing_body; // The one-way body that it is dropping through.

    // Whole numbers.
    uint32_t version, mode, flags;
    uint32_t ground_source, ground_material, passing_source;
    uint32_t air_jumps_spent;
    uint32_t holds[AMBLE_MAX_HOLDS];

    // Floats.
    vec3 velocity, carried;
    vec3 axis; // The capsule's.
    vec3 up;   // Against gravity. The axis follows as far as there is room.
    vec3 forward;
    vec3 support; // The point that it stands on, from its feet.
    vec3 ground_normal, wall_normal, ceiling_normal;
    vec3 last_wall; // For a wall jump. On a ladder, the ladder's normal.
    vec3 lean;      // The normal of an edge that it is slipping off.
    vec3 move, face;
    vec3 order;         // Also the whole way of a mantle, and a seat's forward.
    vec3 body_velocity; // What the dynamic mover asks of its engine.
    vec3 stroke_drag;
    float pace, own_breath, own_climb;
    float air_ticks, wall_ticks, press_ticks; // Since it stood, touched a wall, and had jump pressed.
    float lock;                               // Seconds without steering.
    float inherit_left;                       // Seconds.
    float slip_left;                          // Metres, until it is clear of that edge.
    float spring;                             // A pogo's speed along up.
    float progress;                           // Of sitting or mantling, 0 to 1.
    float step_offset, stride_phase, landing, vertical_speed;
    float water_depth, breath_lost, seconds_under, current_wait, swim_phase;

    float reserve[14];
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

static inline bool state_is_swimming(const struct character_state *state) {
    return state->mode == AMBLE_MODE_SWIM || state->mode == AMBLE_MODE_DIVE;
}

static inline amble_surface state_ground(const struct character_state *state) {
    return (amble_surface){state->ground_body, state->ground_source, state->ground_material};
}

static inline bool same_body(const amble_surface *a, const amble_surface *b) {
    return a->body == b->body && a->source == b->source;
}

// Forgets the ground, and takes a mode that has none.
void amb_state_leave_ground(struct character_state *state, amble_mode mode);

// Refuses a state that no tick could have left.
amble_status amb_state_check(const struct character_state *state, amble_error *error);

#endif
