// The impulses that it gives dynamic bodies, and takes from them.
#ifndef AMB_MOTION_BODIES_H
#define AMB_MOTION_BODIES_H

#include "motion/motion.h"

// Shares momentum with each that would run into it on this tick, so that the two just meet.
void amb_take_blows(struct motion *motion);

// A light body that has sunk into it is left for the engine to push out. The character hardly gives way.
void amb_shrug_off_light_bodies(struct motion *motion);

// Gives those that stopped its move the impulse that its mass would.
void amb_push_bodies(struct motion *motion);

void amb_weigh_on_ground(struct motion *motion, float impulse);

#endif
