// The custom mode: one of the game's own, or a velocity that the game gives on each tick, within its frame.
#include "modes/mode.h"

#include "modes/own.h"
#include "motion/drift.h"
#include "motion/ground.h"
#include "motion/ride.h"
#include "motion/travel.h"

static void be_driven(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct motion_state *own = motion->state;
    own->lean = v3_zero();
    motion->steered = own->velocity = in_plane(motion, tick->state->drive);
    vec3 move = amb_whole_move(motion, v3_scale(own->velocity, tick->dt));
    if (has_footing(motion) && !leads_up(motion, own->velocity)) {
        motion->stance = STANCE_STANDING;
        own->velocity = across_up(motion, own->velocity);
        amb_move(tick, across_up(motion, move));
    } else {
        if (own->ground.body != 0) {
            amb_leave_ground(motion);
        }
        motion->stance = STANCE_STEERED;
        (tick->desc->floating ? amb_drift : amb_travel)(motion, move);
    }
    // It is on the ground if it ends there, as any other is.
    motion->stance = motion->stance == STANCE_STANDING ? STANCE_STANDING : STANCE_STEERED;
    amb_follow_stance(tick);
}

static void step_custom(struct tick *tick) {
    if (state_has(tick->state, STATE_DRIVEN)) {
        amb_exit_own_mode(tick);
        be_driven(tick);
    } else if (tick->state->own_mode != 0) {
        amb_step_own_mode(tick);
    } else {
        amb_leave_custom_mode(tick);
        amb_afoot_mode()->step(tick);
    }
}

const struct mode *amb_custom_mode(void) {
    static const struct mode mode = {.step = step_custom, .exit = amb_exit_own_mode};
    return &mode;
}
