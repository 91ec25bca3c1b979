#include "motion/drift.h"

#include "motion/fly.h"

void amb_drift(struct motion *motion, vec3 move) {
    vec3 up = motion->up;
    vec3 carried = motion->state->carried;
    enum stance stance = motion->stance;
    motion->up = v3_zero();
    motion->stance = STANCE_STEERED;
    amb_fly(motion, move);
    motion->up = up;
    motion->stance = stance;
    // It never lands, so it would keep for good the frame of anything that it bumped.
    motion->state->carried = carried;
}
