// The law of its own side: nothing puts a character through a surface, or into one.
#ifndef AMB_SOAK_SIDE_H
#define AMB_SOAK_SIDE_H

#include "frame.h"

// Zeroed, it has seen nothing.
struct side_watch {
    bool sunk;
    double crush_seconds; // Left for it to come out of what crushed it.
};

struct verdict judge_side(struct side_watch *watch, const struct tick_seen *tick);

#endif
