// Random worlds, each from its seed alone.
#ifndef AMB_TESTS_LAWS_WORLDS_H
#define AMB_TESTS_LAWS_WORLDS_H

#include "plan.h"

enum {
    WORLD_KINDS = 10,
};

static inline uint32_t world_kind(uint64_t seed) {
    return (uint32_t)(seed % WORLD_KINDS);
}

const char *world_kind_name(uint32_t kind);

// With `one_move`, each walker holds a single move throughout, and never jumps.
void make_world(struct plan *plan, uint64_t seed, uint32_t mover, amble_shape shape, bool one_move);

#endif
