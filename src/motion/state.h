// The part of a character's state that motion reads and writes. It has no mode in it.
#ifndef AMB_MOTION_STATE_H
#define AMB_MOTION_STATE_H

#include "math/vec.h"

// Stored states keep these in one word with the STATE_ flags, so the two sets share no bit.
enum {
    MOTION_ON_STEP = 1 << 9,   // An edge that it is climbing holds it.
    MOTION_ON_RISER = 1 << 10, // A steep face holds it, and the support keeps the height of the last real ground.
    MOTION_WEDGED = 1 << 11,
    MOTION_GROUND_MOVES = 1 << 12,
    MOTION_CRUSHED = 1 << 14,
    MOTION_TOO_STEEP = 1 << 15,
    MOTION_ON_ONE_WAY = 1 << 23,
    MOTION_LEAVING = 1 << 25,  // A command took it off its ground, whose velocity the next tick has yet to read.
    MOTION_PUSHING = 1 << 27,  // Its last tick pushed a dynamic body.
    MOTION_GRIPPING = 1 << 30, // Its ground is a body that it has grabbed, and carries it as that does its support.

    MOTION_GROUND_FLAGS = MOTION_ON_STEP | MOTION_ON_RISER | MOTION_WEDGED | MOTION_GROUND_MOVES | MOTION_ON_ONE_WAY |
                          MOTION_LEAVING | MOTION_GRIPPING,
    MOTION_FLAGS = MOTION_GROUND_FLAGS | MOTION_CRUSHED | MOTION_TOO_STEEP | MOTION_PUSHING,
};

struct motion_state {
    amble_point feet;
    amble_surface ground;  // What carries it: what it stands on, or a ladder or ledge that it has grabbed.
    amble_surface passing; // The one-way body that it is dropping through.
    uint32_t flags;
    vec3 velocity; // Its own, within its frame.
    vec3 carried;  // Its frame's: that of what carries it, or last did.
    vec3 shoved;   // The speed at which bodies pushed it on the last tick.
    vec3 axis;     // The shape's.
    vec3 up;       // Against gravity. The axis follows as far as there is room.
    vec3 forward;
    vec3 support; // The point that it stands on, from its feet.
    vec3 ground_normal, wall_normal, ceiling_normal;
    vec3 lean;          // The normal of an edge that it is slipping off,
    float slip_left;    // and the metres until it is clear of that.
    float inherit_left; // Seconds.
    float step_offset;
    float spring;       // A hovering mover's speed along up.
    vec3 body_velocity; // What the dynamic mover asks of its engine.
    uint32_t reserve;
};

static inline bool motion_has(const struct motion_state *state, uint32_t flags) {
    return (state->flags & flags) != 0;
}

static inline void motion_mark(struct motion_state *state, uint32_t flags, bool on) {
    state->flags = on ? state->flags | flags : state->flags & ~flags;
}

static inline bool same_body(const amble_surface *a, const amble_surface *b) {
    return a->body == b->body && a->source == b->source;
}

// The tag of the character that it stands on, or 0.
static inline uint64_t mount_of(const struct motion_state *state) {
    return state->ground.source == AMBLE_SOURCE_CHARACTERS && !motion_has(state, MOTION_WEDGED) ? state->ground.body
                                                                                                : 0;
}

static inline void amb_forget_ground(struct motion_state *state) {
    state->ground = (amble_surface){0};
    state->ground_normal = state->support = v3_zero();
    motion_mark(state, MOTION_GROUND_FLAGS, false);
}

#endif
