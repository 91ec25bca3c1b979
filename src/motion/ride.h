// Being carried by the ground, and pushed by bodies that move.
#ifndef AMB_MOTION_RIDE_H
#define AMB_MOTION_RIDE_H

#include "motion/motion.h"

vec3 amb_ground_carry(const amble_world *world, const amble_character_desc *desc, const struct build *build,
                      const struct motion_state *state, float dt);
void amb_ride_ground(struct motion *motion);
void amb_yield_to_bodies(struct motion *motion);
void amb_ride_loose_ground(struct motion *motion);

#endif
