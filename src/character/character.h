// The data of a character.
#ifndef AMB_CHARACTER_CHARACTER_H
#define AMB_CHARACTER_CHARACTER_H

#include "character/gait.h"

#include <amble/triggers.h>

struct trigger_set {
    uint32_t count;
    uint64_t ids[AMBLE_MAX_TRIGGERS_AT_ONCE]; // In order.
};

struct amble_character {
    amble_world *world;
    struct kept_set *kept;
    struct hull *hull;
    uint64_t rested_at;    // The world's epoch when a tick last changed nothing, or 0.
    uint64_t round;        // The world's, when it was last stepped alone.
    amble_surface vehicle; // See vehicle_of(). It has no part in a tick.
    bool is_remote;
    vec3 moved; // In the world, on its last tick.
    struct turning turning;
    struct hunches hunches;
    struct build build;
    amble_character_desc desc;
    struct character_state state;
    struct outcome outcome;
    struct stillness stillness; // Of its surroundings, when it last rested.
    struct clearings clearings;
    struct own_data data;
    struct resident resident;
    struct trigger_set triggers;
    uint32_t dropped_triggers;
};

struct character_state amb_fresh_state(const amble_character_desc *desc);

// Queues the events and gives out the impulses.
void amb_take_outcome(amble_world *world, const struct outcome *outcome);

// For a 2D character, the nearest point of its plane.
amble_point amb_point_in_plane(const amble_character *character, amble_point point);

// The state, for a change that needs no geometry.
static inline struct character_state *wake(amble_character *character) {
    character->rested_at = 0;
    return &character->state;
}

static inline struct build character_build(const amble_character_desc *desc, const struct character_state *state) {
    return amb_build_of(desc, state->own_climb >= 0.0f ? state->own_climb : desc->max_climb);
}

#endif
