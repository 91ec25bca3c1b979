// Seeded random numbers (SplitMix64) that are the same everywhere.
#ifndef AMB_SOAK_DICE_H
#define AMB_SOAK_DICE_H

#include <stdbool.h>
#include <stdint.h>

struct dice {
    uint64_t state;
};

static inline uint64_t dice_bits(struct dice *dice) {
    uint64_t bits = dice->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

// One of many unrelated sequences from a seed.
static inline struct dice dice_seeded(uint64_t seed, uint64_t sequence) {
    struct dice dice = {seed};
    dice.state = dice_bits(&dice) ^ sequence;
    dice.state = dice_bits(&dice);
    return dice;
}

static inline double dice_between(struct dice *dice, double low, double high) {
    return low + (high - low) * ((double)(dice_bits(dice) >> 11) * 0x1p-53);
}

static inline bool dice_chance(struct dice *dice, double chance) {
    return dice_between(dice, 0, 1) < chance;
}

#endif
