// One party of bots, which may be one bot, from its start to the soak's last tick.
#ifndef AMB_SOAK_PARTY_H
#define AMB_SOAK_PARTY_H

#include "clip.h"
#include "soak.h"

// What one thread needs, from one party to the next.
struct venue {
    struct soak_stage stage, spare;
    struct history *history;
};

// Fills the results of `count` bots from `first`.
amble_status party_roam(const struct soak *soak, struct venue *venue, uint32_t first, uint32_t count,
                        amble_error *error);

#endif
