// Its own strides through the air.
#ifndef AMB_MOTION_FLY_H
#define AMB_MOTION_FLY_H

#include "motion/motion.h"

// Returns what is left of the move across up if it lands.
vec3 amb_fly(struct motion *motion, vec3 move);

#endif
