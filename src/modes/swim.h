// Wading, swimming, diving and breath.
#ifndef AMB_MODES_SWIM_H
#define AMB_MODES_SWIM_H

#include "modes/tick.h"

// In any mode: measures the depth, breathes, and starts a swim where it is deep.
void amb_sense_water(struct tick *tick);

#endif
