// Being moved: carried with the frame, and pushed by whatever moves within it.
#ifndef AMB_MOTION_RIDE_H
#define AMB_MOTION_RIDE_H

#include "motion/motion.h"

// Takes it to where the tick would end if it did nothing. The geometry is then fixed for the rest of the tick.
void amb_ride(struct motion *motion);

// Its own move with the belts and easings, without the part that a push has already taken it, and with what
// barriers demand.
vec3 amb_whole_move(struct motion *motion, vec3 move);

#endif
