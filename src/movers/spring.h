// What the hovering movers share: a damped spring that holds a shorter shape over the ground.
#ifndef AMB_MOVERS_SPRING_H
#define AMB_MOVERS_SPRING_H

#include "motion/motion.h"

// Lands, or leaves the ground. Returns how far the ground is above its feet.
float amb_keep_foothold(struct motion *motion);

// Sets the spring's speed, within limits in newtons. Returns the impulse that it takes.
float amb_work_spring(struct motion *motion, float height, float push, float pull);

// A level move, tilted to follow the ground.
vec3 amb_along_slope(const struct motion *motion, vec3 move);

// Takes the shape through the air, along a groove, or over the ground.
void amb_spring_travel(struct motion *motion, vec3 move);

void amb_spring_settle(struct motion *motion);

#endif
