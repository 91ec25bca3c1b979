// Its own strides through the air.
#ifndef AMB_MOTION_FLY_H
#define AMB_MOTION_FLY_H

#include "motion/motion.h"

// Returns what is left of the move across up if it lands.
vec3 amb_fly(struct motion *motion, vec3 move);

// For one that has been put down in the air: a steep face that it touches makes it slide, and a wedge stand.
void amb_feel_support(struct motion *motion);

#endif
