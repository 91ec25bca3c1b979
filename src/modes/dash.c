#include "modes/dash.h"

#include "modes/mode.h"
#include "modes/own.h"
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

void amb_set_loose(struct tick *tick) {
    struct character_state *state = tick->state;
    amb_stop_dash(state);
    if (state_has(state, STATE_WAS_DISPLACED)) {
        amb_end_root_motion(tick, 0.0f);
    }
    if (state_own_mode(state) != 0) {
        amb_leave_custom_mode(tick);
    } else if (state->mode == AMBLE_MODE_SIT) {
        amb_change_mode(tick, AMBLE_MODE_GROUND);
    } else if (state_has_grabbed(state)) {
        amb_let_go_soon(tick);
    }
}

void amb_set_velocity(struct tick *tick, vec3 velocity) {
    struct character_state *state = tick->state;
    bool upward = leads_up(&tick->motion, velocity);
    if (state->mode == AMBLE_MODE_GROUND && upward) {
        amb_let_go_soon(tick);
    }
    state->motion.velocity =
        v3_limit(state->mode == AMBLE_MODE_GROUND ? across_up(&tick->motion, velocity) : velocity, AMBLE_MAX_SPEED);
    state->air_ticks = upward ? STATE_LONG_AGO : state->air_ticks;
}

void amb_start_dash(struct tick *tick, vec3 velocity, float seconds) {
    struct character_state *state = tick->state;
    amb_set_loose(tick);
    if (state->mode == AMBLE_MODE_CUSTOM) {
        amb_leave_custom_mode(tick);
    }
    amb_set_velocity(tick, in_plane(&tick->motion, velocity));
    state->dash = seconds > 0.0f ? v3_plain(state->motion.velocity) : v3_zero();
    state->dash_left = seconds;
    state_mark(state, STATE_CUTTABLE | STATE_DISPLACED | STATE_DRIVEN, false);
    state_mark(state, STATE_DASHING, seconds > 0.0f);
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
