// The impulses that it gives dynamic bodies, and takes from them.
#ifndef AMB_MOTION_BODIES_H
#define AMB_MOTION_BODIES_H

#include "motion/motion.h"

void amb_push_bodies(struct motion *motion);
void amb_weigh_on_ground(struct motion *motion, float impulse);

#endif
