// How characters see each other.
#ifndef AMB_CHARACTER_PRESENCE_H
#define AMB_CHARACTER_PRESENCE_H

#include "base/memory.h"
#include "character/character.h"

// Call it before any character of the step has moved.
void amb_crowd_survey(amble_world *world, float dt);

// How one character is being stepped.
struct stepping {
    struct neighbourhood *near;
    float dt;
    uint32_t index; // In the world's list, or CROWD_NOBODY if it is stepped alone.
    bool may_wait;
    float burst;    // See `struct meeting`.
    uint32_t ahead; // When it looks ahead, the number of this tick from 1.
};

struct company {
    bool any;           // Another is near enough to matter.
    uint32_t waits_for; // The index of one that should move first, or CROWD_NOBODY.
    float travel;       // How far the others take it to move at most.
};

// Gives the motion its barriers. Without one, it only looks.
struct company amb_meet_others(const amble_character *character, struct motion *motion,
                               const struct stepping *stepping);

static inline bool others_may_meet(const amble_world *world) {
    return world->desc.characters_meet && world->character_count > 1;
}

static inline struct company meet_others(const amble_character *character, struct motion *motion,
                                         const struct stepping *stepping) {
    return others_may_meet(character->world) ? amb_meet_others(character, motion, stepping)
                                             : (struct company){false, CROWD_NOBODY, FLT_MAX};
}

// Whether a character with these feet would overlap another.
bool amb_place_is_taken(const amble_character *character, amble_point feet);

// A crowd this large outgrows the caches, so each loop over it fetches ahead.
#define LARGE_CROWD 512

static inline void world_prefetch(const amble_world *world, uint32_t index) {
    if (world->character_count >= LARGE_CROWD && index < world->character_count) {
        amb_prefetch(world->characters[index], offsetof(amble_character, outcome.touches.items[1]));
    }
}

#endif
