// Four ways of being stuck. Each test asks whether a sound character would have left by now, with a wide margin.
#ifndef AMB_SOAK_STUCK_H
#define AMB_SOAK_STUCK_H

#include "frame.h"

// How long it has stayed near one place in its frame.
struct stay {
    xyz place;
    double seconds;
};

// Zeroed, it has seen nothing.
struct stuck_watch {
    bool reported; // It has not left the place since.
    double floating_seconds;
    struct stay still;   // Whatever it was asked.
    struct stay hanging; // Without footing.
    struct stay pushing; // On the ground, with one move held.
    uint32_t presses;    // Of jump, on the ground, while still.
};

struct verdict judge_stuck(struct stuck_watch *watch, const struct tick_seen *tick);

#endif
