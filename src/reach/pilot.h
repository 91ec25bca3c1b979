// A move, and the pilot who turns it into an intent for each tick. The pilot sees only the character, so from the same
// moment the same move gives the same intents. That is why a route need not store them.
#ifndef AMB_REACH_PILOT_H
#define AMB_REACH_PILOT_H

#include "character/character.h"

#include <amble/reach.h>

#define MOVE_NEVER UINT16_MAX

enum {
    MOVE_RUNS = 1 << 0,
    MOVE_CROUCHES = 1 << 1,
    MOVE_DIVES = 1 << 2,   // Jump is held throughout.
    MOVE_GRABS = 1 << 3,   // In flight it also steers up, which takes hold in a climbable region.
    MOVE_HOMES = 1 << 4,   // In flight it steers to come down at `later`, which is measured from where it set out.
    MOVE_LETS_GO = 1 << 5, // In flight it does not steer.
};

// It waits, goes, perhaps flies, and stops. The counts of ticks start when the wait is over.
struct move {
    vec3 way;   // The intent's move,
    vec3 later; // and what that becomes on tick `turn`.
    uint32_t wait;
    uint16_t go; // When it stops, unless it is in flight.
    uint16_t turn;
    uint16_t jump, hold; // When jump is pressed, and for how long.
    uint16_t again;      // From one press to the next, while it has air jumps.
    uint8_t own;         // The game's move that it is, from 1.
    uint8_t flags;
};

static inline struct move move_along(vec3 way, uint8_t flags) {
    return (struct move){way,
                         .go = MOVE_NEVER,
                         .turn = MOVE_NEVER,
                         .jump = MOVE_NEVER,
                         .hold = MOVE_NEVER,
                         .again = MOVE_NEVER,
                         .flags = flags};
}

// Start with the first two.
struct pilot {
    struct move move;
    const amble_reach_move *own_moves;
    vec3 up;
    amble_point origin;
    uint32_t ticks;    // That it has steered, with the wait.
    uint32_t stopping; // Ticks since it began to stop.
    bool has_flown;
};

// Seconds until one that rises at this speed has come down to a height, or else until it is highest.
float amb_seconds_to_land(const amble_character *character, float rising, float height);

amble_intent amb_pilot_steer(struct pilot *pilot, const amble_character *character, bool in_flight);

// Whether it has stopped, as far as it ever will.
bool amb_pilot_is_done(const struct pilot *pilot, const amble_character *character, bool in_flight, float dt);

#endif
