// One seed's world, put before every law that applies to it.
#ifndef AMB_TESTS_LAWS_TRIAL_H
#define AMB_TESTS_LAWS_TRIAL_H

#include "twins.h"

// The kinds of twin come first.
enum {
    LAW_REST = TWIN_KINDS,
    LAW_HEIGHT,
    LAW_READBACKS,
    LAW_SIDE,
    LAW_WAY_OUT,
    LAWS
};

const char *law_name(uint32_t law);

struct finding {
    enum likeness outcome;
    char words[320]; // On one that was tipped or breached.
};

struct trial {
    uint64_t seed;
    uint32_t mover;
    struct plan plan;
    struct twin twin; // Each world has one, so that a long run sees many worlds.
    bool has_twin;
    uint32_t ticks; // That it played for.
    struct finding findings[LAWS];
};

void trial_prepare(struct trial *trial, uint64_t seed, amble_shape shape);

// `laws` has a bit for each one to try.
void trial_hold(struct trial *trial, uint32_t laws);

#endif
