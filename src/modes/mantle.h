// Pulling itself onto a ledge: up, then in. `ground` is the ledge, so that a moving one carries it.
#ifndef AMB_MODES_MANTLE_H
#define AMB_MODES_MANTLE_H

#include "modes/tick.h"

// Starts, if its move is toward a ledge that is in reach and has room.
void amb_reach_for_ledge(struct tick *tick);

#endif
