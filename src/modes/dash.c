#include "modes/dash.h"

#include "modes/mode.h"
#include "modes/steer.h"

// Seconds. What is left of a dash is a sum of floats.
#define DASH_TIME_ROUNDING 1e-6f

void amb_stop_dash(struct character_state *state) {
    if (state_has(state, STATE_DASHING)) {
        state->motion.velocity = state->dash_left > 0.0f ? state->motion.velocity : v3_zero();
        state->dash = v3_zero();
        state->dash_left = 0.0f;
        state_mark(state, STATE_DASHING, false);
    }
}

// The dash's distance goes with the belts and easings, so that every mode and mover takes it as it takes those.
void amb_step_dashing(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    float dt = tick->dt;
    bool whole = state->dash_left > max_f(dt - DASH_TIME_ROUNDING, 0.0f);
    float seconds = whole ? dt : max_f(state->dash_left, 0.0f);
    state->dash = state->mode == AMBLE_MODE_GROUND ? across_up(motion, state->dash) : in_plane(motion, state->dash);
    motion->eased = v3_along(motion->eased, state->dash, seconds);
    if (whole) {
        state->dash_left = state->dash_left > dt + DASH_TIME_ROUNDING ? state->dash_left - dt : 0.0f;
        state->motion.velocity = state->dash;
        motion->wish = v3_zero();
    } else {
        vec3 kept = v3_limit(state->motion.velocity, v3_length(motion->wish) * amb_wished_speed(tick));
        amb_stop_dash(state);
        state->motion.velocity = kept;
    }
    tick->dt = dt - seconds;
    amb_mode_of(state->mode)->step(tick);
    tick->dt = dt;
}

void amb_add_root_motion(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    vec3 added = v3_limit(in_plane(motion, state->added_motion), AMBLE_MAX_SPEED * tick->dt);
    state->added_motion = v3_zero();
    tick->added_motion = added;
    motion->eased = v3_add(motion->eased, added);
    if (leads_up(motion, added)) {
        amb_lift_off(tick);
    }
}
