// What the dynamic mover does outside its own move: being moved, by Amble and by its engine.
#ifndef AMB_MOVERS_DYNAMIC_H
#define AMB_MOVERS_DYNAMIC_H

#include "motion/motion.h"

// In place of amb_ride().
void amb_ride_dynamic(struct motion *motion);

// The part of a move by its engine that leaves it on its side of fixed things. `velocity` loses its part into those.
vec3 amb_keep_own_side(struct motion *motion, vec3 move, vec3 *velocity);

#endif
