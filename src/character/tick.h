// A character's tick.
#ifndef AMB_CHARACTER_TICK_H
#define AMB_CHARACTER_TICK_H

#include "character/presence.h"

// Seconds. A shorter tick counts as one of no length.
#define LEAST_DT 1e-9f

// Sets all but the `state`, `outcome` and `data` that it is to work on, which must be there.
void amb_tick_open(struct tick *tick, const amble_character *character, struct neighbourhood *near, float dt);

// Fills in `moved` and `waits_for`. One that waits, or fails, is as it was.
amble_status amb_run_tick(amble_character *character, const struct stepping *stepping, struct turn *turn,
                          amble_error *error);

#endif
