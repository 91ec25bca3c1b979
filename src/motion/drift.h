// Moving with no up, so that every surface is a wall and all ways are alike.
#ifndef AMB_MOTION_DRIFT_H
#define AMB_MOTION_DRIFT_H

#include "motion/motion.h"

void amb_drift(struct motion *motion, vec3 move);

#endif
