// Getting out of what it overlaps. None of this touches its velocity.
#ifndef AMB_MOTION_OVERLAP_H
#define AMB_MOTION_OVERLAP_H

#include "motion/motion.h"

// True if there were any.
bool amb_leave_overlaps(struct motion *motion);

// It cannot clear all of these contacts, the first of which is the deepest. Its skin gives, or else the body that is
// crushing it passes through. That has just come `step` nearer, and has `to_come` left. False if all are fixed.
bool amb_yield_to_squeeze(struct motion *motion, const struct contact *contacts, int count, float step, float to_come);

// A body is no longer solid for the rest of the tick. False if there is none, or there are too many such.
bool amb_let_pass(struct motion *motion, const struct contact *crusher);

// Unless it has been crushed, makes solid again those that it was only put into.
void amb_pardon_crushers(struct motion *motion);

void amb_ease_out_of_soft(struct motion *motion);

// One short move that would take it out of all that it overlaps.
bool amb_find_way_clear(struct motion *motion, float farthest, vec3 *way);

#endif
