// Pulling itself onto a ledge: up, then in. `ground` is the ledge, so that a moving one carries it.
#ifndef AMB_MODES_MANTLE_H
#define AMB_MODES_MANTLE_H

#include "modes/tick.h"

struct ledge {
    struct contact top;
    vec3 way; // From where it is to where it would stand.
};

// A walkable top just beside it along `inward`, which is level and unit, and within `highest` of its feet.
bool amb_find_ledge(struct motion *motion, vec3 inward, float highest, struct ledge *ledge);
bool amb_ledge_has_room(struct motion *motion, const struct ledge *ledge);

// Starts, or hangs first, if its move is toward a ledge that is in reach and has room.
void amb_reach_for_ledge(struct tick *tick);

#endif
