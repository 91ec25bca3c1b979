// A character whose frame would carry it into a firmer one slips: for this step it takes that one's frame, and its own
// becomes a belt under it. Then every pair has a frame in which both can stand still, so neither can be made to
// overlap.
#ifndef AMB_MOTION_SLIP_H
#define AMB_MOTION_SLIP_H

#include "world/world.h"

// Settles who slips, through any chain of characters, before any of them moves.
void amb_spread_slips(const amble_world *world, struct crowd *crowd);

// For one that is stepped alone: hears each of the others, and then takes the most pressing.
void amb_hear_slip(const amble_world *world, const struct presence *self, const struct presence *other,
                   struct slip *slip);
void amb_take_slip(struct presence *presence, const struct slip *slip);

#endif
