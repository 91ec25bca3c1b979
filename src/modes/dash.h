// Moves that are laid over a mode's own: the dash, and root motion that is added whole.
#ifndef AMB_MODES_DASH_H
#define AMB_MODES_DASH_H

#include "modes/tick.h"

// The mode's step, with as much of the tick as the dash has left of it.
void amb_step_dashing(struct tick *tick);

// Ends a dash, for the sake of another move. One that was cut short keeps its speed.
void amb_stop_dash(struct character_state *state);

// Before the mode's step.
void amb_add_root_motion(struct tick *tick);

#endif
