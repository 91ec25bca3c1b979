// From the intent to the tick's move. It moves by its mean velocity, so that paths do not depend on the rate.
#ifndef AMB_MODES_STEER_H
#define AMB_MODES_STEER_H

#include "modes/tick.h"

void amb_read_intent(struct tick *tick);
void amb_crouch_or_stand(struct tick *tick);
void amb_end_root_motion(struct tick *tick, float kept_speed);
float amb_wished_speed(const struct tick *tick); // Of a full move, in its present mode.

// These two return the tick's move.
vec3 amb_accelerate(struct tick *tick, vec3 target, float acceleration);
vec3 amb_steer(struct tick *tick);

#endif
