// Recordings that start shortly before a fault. A recording cannot hold a state, so a party is put down where it
// stood a little earlier and given the same intents, and the result is kept only if the fault comes again.
#ifndef AMB_SOAK_CLIP_H
#define AMB_SOAK_CLIP_H

#include "stage.h"

enum {
    HISTORY_TICKS = 4096,
    HISTORY_MARKS = 64,
};

// A moment from which a clip may start.
struct mark {
    uint64_t tick;
    xyz feet[PARTY_MOST], velocities[PARTY_MOST];
    bool standing[PARTY_MOST];
    amble_pose *poses; // Of the scenery's parts.
};

// What was done with one bot before a tick.
struct deed {
    amble_intent intent;
    bool respawned;
    xyz feet; // Where.
};

// A party's recent past, in two rings.
struct history {
    struct deed deeds[HISTORY_TICKS][PARTY_MOST];
    struct mark marks[HISTORY_MARKS];
    uint64_t tick, mark_count;
    amble_pose poses[]; // The marks'.
};

// NULL if memory runs out. Release it with free().
struct history *history_create(const struct scenery *scenery);

// Call it before each tick, with the deeds for that. Tick 0 starts it afresh.
void history_note(struct history *history, const struct soak_stage *stage, const struct deed *deeds);

// A recording that ends in the fault that a bot has just shown on `stage`, or with FAULT_NONE in its fall off the map.
// It tries on `spare`, and if no clip shows the fault, gives the whole run. Release it with free(). NULL on failure.
char *clip_fault(const struct history *history, const struct soak_stage *stage, struct soak_stage *spare, uint32_t bot,
                 struct verdict verdict, amble_error *error);

#endif
