// Moving at a velocity that the game gives on each tick.
#include "modes/mode.h"

#include "motion/fly.h"
#include "motion/ground.h"
#include "motion/travel.h"

static void be_driven(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct motion_state *own = motion->state;
    if (!state_has(tick->state, STATE_DRIVEN)) {
        amb_change_mode(tick, AMBLE_MODE_AIR);
        amb_afoot_mode()->step(tick);
        return;
    }
    amb_forget_ground(own);
    own->carried = own->lean = v3_zero();
    motion->steered = own->velocity = in_plane(motion, tick->state->drive);
    amb_travel(motion, v3_along(motion->eased, own->velocity, tick->dt));
    amb_follow_stance(tick);
}

const struct mode *amb_driven_mode(void) {
    static const struct mode mode = {.step = be_driven};
    return &mode;
}
