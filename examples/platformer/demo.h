// A run from the start to the flag, for --demo. It uses every move, and walks into the first spikes on purpose.
#ifndef PLATFORMER_DEMO_H
#define PLATFORMER_DEMO_H

#include "game.h"

struct demo {
    int leg, ticks;
    int dashes, boosts, clings, wall_jumps, ladder_ticks;
};

struct controls demo_controls(struct demo *demo, const struct game *game);
void demo_hear(struct demo *demo, const amble_event *event);

// Prints how it went, and returns whether that is as it should be.
bool demo_passed(const struct demo *demo, const struct game *game);

#endif
