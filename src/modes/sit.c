#include "modes/sit.h"

#include "math/wide.h"
#include "modes/mode.h"
#include "modes/place.h"

// Over which it eases in.
#define SIT_SECONDS 0.25f

bool amb_stand_up(struct tick *tick) {
    struct character_state *state = tick->state;
    amble_point feet;
    if (!state_has(state, STATE_ON_SEAT)) {
        amb_change_mode(tick, AMBLE_MODE_GROUND);
    } else if (amb_find_safe_spot(tick, state->anchor, tick->desc->stand_depth, &feet)) {
        amb_put_down(tick, feet);
    }
    return state->mode != AMBLE_MODE_SIT;
}

static void sit(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    if ((!v3_is_zero(motion->wish) || (tick->buttons & STATE_PRESSED) != 0) && amb_stand_up(tick)) {
        return;
    }
    state->progress = min_f(state->progress + tick->dt / SIT_SECONDS, 1.0f);
    if (state_has(state, STATE_ON_SEAT)) {
        float eased = state->progress * state->progress * (3.0f - 2.0f * state->progress);
        state->motion.feet = w3_along(state->seat, w3_sub(state->anchor, state->seat), (double)(1.0f - eased));
        amb_locate(motion);
        return;
    }
    tick->mover->move(motion, across_up(motion, motion->eased));
    state->motion.velocity = v3_zero();
    amb_follow_stance(tick);
}

static void start_sitting(struct tick *tick) {
    tick->state->motion.velocity = v3_zero();
}

static void end_sitting(struct tick *tick) {
    tick->state->progress = 0.0f;
    state_mark(tick->state, STATE_ON_SEAT, false);
}

const struct mode *amb_sit_mode(void) {
    static const struct mode mode = {start_sitting, sit, end_sitting};
    return &mode;
}
