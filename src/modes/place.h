// Putting a character down, and finding where it can be.
#ifndef AMB_MODES_PLACE_H
#define AMB_MODES_PLACE_H

#include "modes/tick.h"

// Leaves what it overlaps, and takes the ground if that is right under it.
void amb_settle(struct tick *tick);

void amb_put_down(struct tick *tick, amble_point feet);

// AMBLE_OK, AMBLE_STEEP or AMBLE_NOT_FOUND. It leaves the character where it last looked.
amble_status amb_find_ground(struct tick *tick, amble_point above, float depth, amble_foothold *foothold);

bool amb_find_safe_spot(struct tick *tick, amble_point near, float max_water, amble_point *feet);

#endif
