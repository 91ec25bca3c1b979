// What becomes of its velocity when it meets surfaces in the air.
#ifndef AMB_MOTION_CLIP_H
#define AMB_MOTION_CLIP_H

#include "motion/motion.h"

// A stride's contacts, and the three blockers that held it.
#define MOST_MET (MOST_CONTACTS + 3)

// Its own velocity loses what goes into them. Whatever still closes on it then changes its frame, so that a wall takes
// away a train's speed only if the wall is not on that train.
void amb_clip_airborne(struct motion *motion, const struct contact *met, int count);

#endif
