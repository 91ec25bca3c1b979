// Judging an edge or a steep face by probing round it, since where the foot meets it says little.
#ifndef AMB_MOTION_STEP_H
#define AMB_MOTION_STEP_H

#include "motion/motion.h"

// `highest` is the height that the top may have, and `axis` a point of the axis as it would be.
bool amb_can_step_onto(struct motion *motion, const struct contact *contact, vec3 axis, float highest);

// Whether there is walkable ground just behind an edge.
bool amb_has_top(struct motion *motion, const struct contact *edge);

// Whether an edge that the foot meets steeply has less than `step_width` of ledge behind it.
bool amb_is_sliver(struct motion *motion, const struct contact *edge);

// Whether walkable ground lies on the near side of a contact, no lower than `lowest`: under a drop, or across a crack.
// To one that is `still`, any gap that it cannot fall through is a crack. In motion it flies over the widest of those.
bool amb_has_ground_beside(struct motion *motion, const struct contact *contact, float lowest, bool still);

#endif
