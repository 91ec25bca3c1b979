// Taking and leaving the ground.
#ifndef AMB_MOTION_GROUND_H
#define AMB_MOTION_GROUND_H

#include "motion/footing.h"

// Call these two before the move that takes the foot there, while the contact is in the neighbourhood's frame.
void amb_take_footing(struct motion *motion, const struct footing *footing);
void amb_land(struct motion *motion, const struct footing *footing);

// It falls, with its share of the ground's velocity.
void amb_leave_ground(struct motion *motion);

// Out of the one-way ground that it stands on, unless something solid holds it too.
void amb_drop_through(struct motion *motion);

#endif
