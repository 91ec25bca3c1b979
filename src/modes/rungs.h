// Climbing within a climbable region. The mode is that of a ladder, with a `last_wall` of zero.
#ifndef AMB_MODES_RUNGS_H
#define AMB_MODES_RUNGS_H

#include "modes/tick.h"

// Takes hold of a region that it is in or on, if its move is along up.
void amb_reach_for_rungs(struct tick *tick);

void amb_climb_rungs(struct tick *tick);

#endif
