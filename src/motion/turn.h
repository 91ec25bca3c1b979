// Finding up, and turning the shape to stand.
#ifndef AMB_MOTION_TURN_H
#define AMB_MOTION_TURN_H

#include "motion/motion.h"

// True if up has changed.
bool amb_feel_gravity(struct motion *motion);
void amb_turn_to_gravity(struct motion *motion);

#endif
