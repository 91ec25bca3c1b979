// A move that something else makes it take.
#ifndef AMB_MOTION_SLIDE_H
#define AMB_MOTION_SLIDE_H

#include "motion/motion.h"

// Changes nothing but its position.
void amb_slide(struct motion *motion, vec3 move);

// How far such a move would take it from a place `from` where it is. Changes nothing.
vec3 amb_foresee_slide(struct motion *motion, vec3 from, vec3 move);

#endif
