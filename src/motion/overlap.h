// Getting out of what it overlaps. None of this touches its velocity.
#ifndef AMB_MOTION_OVERLAP_H
#define AMB_MOTION_OVERLAP_H

#include "motion/motion.h"

bool amb_leave_overlaps(struct motion *motion); // True if there were any.
bool amb_leave_moving_bodies(struct motion *motion);
void amb_be_crushed(struct motion *motion, float depth, amble_surface by);
void amb_ease_out_of_soft(struct motion *motion);

#endif
