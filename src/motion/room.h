// Looking for room, where the short way out of a solid is shut or is not short.
#ifndef AMB_MOTION_ROOM_H
#define AMB_MOTION_ROOM_H

#include "motion/motion.h"

// Whether a move out of a solid crosses no surface. To one that has just been placed, a join between two solids is
// none, unless it lies below.
bool amb_is_in_sight(struct motion *motion, vec3 offset);

// Takes it to the nearest clear place within `farthest`. `blind` lets it pass through other things, though not through
// a floor that it stands on.
bool amb_search_for_room(struct motion *motion, float farthest, bool blind);

#endif
