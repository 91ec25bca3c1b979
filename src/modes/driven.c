// Moving at a velocity that the game gives on each tick, within its frame.
#include "modes/mode.h"

#include "motion/ground.h"
#include "motion/ride.h"
#include "motion/travel.h"

// A smaller share of its velocity along up is rounding, and leaves it on the ground.
#define DRIVEN_LEVEL 1e-6f

static void be_driven(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct motion_state *own = motion->state;
    bool grounded = own->ground.body != 0 && is_walkable(motion, own->ground_normal);
    if (!state_has(tick->state, STATE_DRIVEN)) {
        amb_change_mode(tick, grounded ? AMBLE_MODE_GROUND : AMBLE_MODE_AIR);
        amb_afoot_mode()->step(tick);
        return;
    }
    own->lean = v3_zero();
    motion->steered = own->velocity = in_plane(motion, tick->state->drive);
    vec3 move = amb_whole_move(motion, v3_scale(own->velocity, tick->dt));
    if (grounded && along_up(motion, own->velocity) <= DRIVEN_LEVEL * v3_length(own->velocity)) {
        motion->stance = STANCE_STANDING;
        own->velocity = across_up(motion, own->velocity);
        tick->mover->move(motion, across_up(motion, move));
    } else {
        if (own->ground.body != 0) {
            amb_leave_ground(motion);
        }
        motion->stance = STANCE_STEERED;
        amb_travel(motion, move);
    }
    // It is on the ground if it ends there, as any other is.
    motion->stance = motion->stance == STANCE_STANDING ? STANCE_STANDING : STANCE_STEERED;
    amb_follow_stance(tick);
}

const struct mode *amb_driven_mode(void) {
    static const struct mode mode = {.step = be_driven};
    return &mode;
}
