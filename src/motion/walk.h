// Strides along the ground. The move is level, and the ground gives the height, so no crest or step can launch it.
// A swimmer takes the same strides, on a floor of water.
#ifndef AMB_MOTION_WALK_H
#define AMB_MOTION_WALK_H

#include "motion/motion.h"

// Returns what is left of the move if it walks off the ground.
vec3 amb_walk(struct motion *motion, vec3 move);

#endif
