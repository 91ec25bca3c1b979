// The law of honest readbacks: what a character reports is what happened.
#ifndef AMB_SOAK_READBACKS_H
#define AMB_SOAK_READBACKS_H

#include "frame.h"

// Zeroed, it has seen nothing.
struct readback_watch {
    uint32_t wrong_ticks; // Of velocity, one after another.
    xyz footfall_place;   // Where it took a footfall,
    uint32_t footfalls;   // how many it has taken without leaving there,
    double treading;      // and over how many seconds.
    double quiet;         // Seconds for which it is not reported again.
};

struct verdict judge_readbacks(struct readback_watch *watch, const struct tick_seen *tick);

#endif
