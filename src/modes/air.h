// Air control beyond `air_acceleration`. Each changes the velocity across up, and returns the tick's move there.
#ifndef AMB_MODES_AIR_H
#define AMB_MODES_AIR_H

#include "modes/tick.h"

// With `air_braking`.
vec3 amb_brake_in_air(struct tick *tick, vec3 target, float acceleration);

// With `air_speed`.
vec3 amb_strafe(struct tick *tick, float acceleration);

// Whether it goes along the steep face that it slides on fast enough to surf. One that did so from rest could cling to
// any cliff.
bool amb_can_surf(const struct tick *tick);

// Lays the velocity, and the whole move, along the steep face that it is strafing into. `rise` is the speed along up
// that it began the tick with.
vec3 amb_surf(struct tick *tick, vec3 move, float rise);

#endif
