// Ladders. `last_wall` is the ladder's normal, and `ground` the ladder, so that a moving one carries it.
#ifndef AMB_MODES_CLIMB_H
#define AMB_MODES_CLIMB_H

#include "modes/tick.h"

// Grabs the ladder that the motion has met, if its move is into that.
void amb_reach_for_ladder(struct tick *tick);

// For a climbable region, whose `normal` is zero, as for a ladder.
void amb_start_climbing(struct tick *tick, const struct contact *ladder, vec3 normal);
void amb_hold_on(struct tick *tick, const struct contact *ladder);

#endif
