// Sitting, on the ground or on a seat.
#ifndef AMB_MODES_SIT_H
#define AMB_MODES_SIT_H

#include "modes/tick.h"

// False if there is no safe spot.
bool amb_stand_up(struct tick *tick);

#endif
