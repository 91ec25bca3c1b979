// Moves that are laid over a mode's own: the dash, and root motion that is added whole.
#ifndef AMB_MODES_DASH_H
#define AMB_MODES_DASH_H

#include "modes/tick.h"

// Seconds. A float counts a longer lock or dash down too coarsely.
#define DASH_LONGEST 1e6f

// For a launch or a dash: ends whatever would keep a new velocity from it, and gives it one.
void amb_set_loose(struct tick *tick);
void amb_set_velocity(struct tick *tick, vec3 velocity);

// With no seconds it only takes the velocity.
void amb_start_dash(struct tick *tick, vec3 velocity, float seconds);

// The mode's step, with as much of the tick as the dash has left of it.
void amb_step_dashing(struct tick *tick);

// Ends a dash, for the sake of another move. One that was cut short keeps its speed.
void amb_stop_dash(struct character_state *state);

// Before the mode's step.
void amb_add_root_motion(struct tick *tick);

#endif
