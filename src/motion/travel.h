// A whole move, walking while it stands and flying while it does not.
#ifndef AMB_MOTION_TRAVEL_H
#define AMB_MOTION_TRAVEL_H

#include "motion/motion.h"

void amb_travel(struct motion *motion, vec3 move);

#endif
