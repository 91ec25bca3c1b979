// The way it faces, and what an animator reads.
#ifndef AMB_CHARACTER_GAIT_H
#define AMB_CHARACTER_GAIT_H

#include "modes/tick.h"

// The greatest turn of the last tick, kept to save working out its sine again.
struct turning {
    float angle, cos, sin;
};

void amb_update_gait(struct tick *tick, struct turning *turning);

#endif
