// What becomes of its velocity when it meets surfaces.
#ifndef AMB_MOTION_CLIP_H
#define AMB_MOTION_CLIP_H

#include "motion/blockers.h"

// A stride's contacts, and the three blockers that held it.
#define MOST_MET (MOST_CONTACTS + 3)

// Its own velocity loses what goes into them. Whatever still closes on it then changes its frame, so that a wall takes
// away a train's speed only if the wall is not on that train.
void amb_clip_airborne(struct motion *motion, const struct contact *met, int count);

// On the ground, by the blockers that held its stride. It may follow a surface that draws away. One that comes on moves
// it, and that never becomes speed.
void amb_clip_level(struct motion *motion, const struct blockers *blockers);

// On the ground, when it could not move at all. It keeps only a speed that it has yet to gather enough of.
void amb_stop_dead(struct motion *motion);

#endif
