// Sensing ladders.
#ifndef AMB_MOTION_LADDER_H
#define AMB_MOTION_LADDER_H

#include "motion/motion.h"

// The nearest that it could keep hold of.
bool amb_find_ladder(struct motion *motion, struct contact *ladder);

// For one that has just lost its ground: whether it has walked out over the top of a ladder. If so, that is reported.
bool amb_steps_onto_ladder(struct motion *motion);

// Whether its wish takes it into the ladder that it has met, or out over the top of that.
bool amb_wants_ladder(const struct motion *motion);

#endif
