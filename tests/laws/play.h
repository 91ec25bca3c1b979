// Plays a plan by way of its scene's text, so that `amble run` repeats it to the bit.
#ifndef AMB_TESTS_LAWS_PLAY_H
#define AMB_TESTS_LAWS_PLAY_H

#include "plan.h"
#include "soak/sighting.h"

enum {
    PLAY_MOST_TICKS = 6 * 240,
};

// The first fault of one kind.
struct offence {
    uint32_t tick, walker; // Tick 0 is none.
    const char *detail;
};

// Where each walker was on each tick, in the plan's own frame.
struct play {
    uint32_t ticks, walker_count;
    xyz feet[PLAY_MOST_TICKS + 1][PLAN_MOST_WALKERS];
    uint32_t grounded_ticks;  // Before any walker first left the ground.
    uint32_t uncrushed_ticks; // Before any walker was first crushed.
    uint32_t last_stood;      // The last tick on which all were on it.
    struct offence offences[FAULT_KINDS];
    amble_error failure;
};

// With 0 ticks it plays to the plan's end, or until nothing more can happen.
void play_plan(struct play *play, const struct plan *plan, const struct setting *setting, uint32_t ticks, bool judged);

#endif
