// The law of rest: with one move held among fixed things, a character keeps making way or comes to rest.
#ifndef AMB_SOAK_REST_H
#define AMB_SOAK_REST_H

#include "frame.h"

enum {
    REST_LEGS = 32, // Of a quarter of a second each.
};

// A stretch of its path.
struct leg {
    amble_bounds bounds;
    double length, seconds;
};

// Zeroed, it has seen nothing.
struct rest_watch {
    struct leg legs[REST_LEGS]; // A ring, since the move was first held.
    uint32_t leg_count;         // Finished ones.
    bool reported;              // For this move.

    xyz take_off;
    double flight;      // Seconds since it left the ground unasked; negative if it is doing anything else.
    uint32_t blips;     // Level flights of three ticks or fewer at 60 Hz, in all.
    uint32_t run;       // Flights too short and level to have been falls that came close on each other's heels,
    double since_blip;  // the seconds since the last,
    double run_seconds; // and since the first.
};

// Each returns FAULT_NONE or its own kinds: cycles and trembles, and flickers.
struct verdict judge_rest(struct rest_watch *watch, const struct tick_seen *tick);
struct verdict judge_flicker(struct rest_watch *watch, const struct tick_seen *tick);

#endif
