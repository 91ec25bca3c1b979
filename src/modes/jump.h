// When a press jumps, and how.
#ifndef AMB_MODES_JUMP_H
#define AMB_MODES_JUMP_H

#include "modes/tick.h"

void amb_jump(struct tick *tick);
void amb_take_off(struct tick *tick, vec3 level, float speed, amble_event_type event);
void amb_count_jump_ticks(struct tick *tick);

#endif
