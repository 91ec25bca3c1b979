#include "character/gait.h"

#include "math/trig.h"

// Shares lost each second.
#define GAIT_STEP_SMOOTHING 14.0f
#define GAIT_LANDING_FADE 8.0f

// From one footfall to the next it covers a share of its height, and so many seconds of travel on top of that, up to
// another share of its height. That is about what people do.
#define GAIT_LEAST_LENGTH 0.28f
#define GAIT_SECONDS 0.13f
#define GAIT_MOST_GROWTH 0.8f

// Of a way along the axis only rounding is left, which points anywhere. These are its squared length, and its squared
// share of the whole.
#define GAIT_NO_WAY 1e-12f
#define GAIT_ALONG_AXIS 1e-6f

// The rounding of a cosine.
#define GAIT_SAME_ANGLE 1e-6f

static vec3 way_to_face(const struct tick *tick) {
    const struct character_state *state = tick->state;
    bool controlled = !state_is_held(state) && !state_has(state, STATE_LIMP);
    if (RARELY(state->mode == AMBLE_MODE_CLIMB && !v3_is_zero(state->last_wall))) {
        return v3_neg(state->last_wall);
    }
    if (RARELY(state->mode == AMBLE_MODE_MANTLE || state->mode == AMBLE_MODE_HANG)) {
        return state->mantle_way;
    }
    if (RARELY(state->mode == AMBLE_MODE_SIT)) {
        return state_has(state, STATE_ON_SEAT) ? state->seat_forward : v3_zero();
    }
    if (controlled && !v3_is_zero(state->face)) {
        return state->face;
    }
    if (RARELY(state_has(state, STATE_WATCHING))) {
        return point_sub(state->watched, state->motion.feet);
    }
    return state_has(state, STATE_DISPLACED | STATE_DRIVEN | STATE_DASHING) ? state->motion.velocity
                                                                            : tick->motion.wish;
}

static void turn_to_face(struct tick *tick, struct turning *turning) {
    struct character_state *state = tick->state;

    vec3 wanted = way_to_face(tick);
    // Most often it faces that way already.
    if (v3_dot(wanted, state->motion.forward) >= 0.0f &&
        v3_square(v3_cross(wanted, state->motion.forward)) <= GAIT_NO_WAY * v3_square(wanted)) {
        return;
    }
    vec3 way = v3_across(in_plane(&tick->motion, wanted), state->motion.axis);
    if (v3_square(way) < max_f(GAIT_NO_WAY, GAIT_ALONG_AXIS * v3_square(wanted))) {
        return;
    }
    way = v3_plain(v3_unit(way));
    float angle = min_f(tick->desc->turn_speed * AMB_DEGREE * tick->dt, AMB_PI);
    if (RARELY(angle != turning->angle)) {
        struct sin_cos turn = amb_sin_cos((double)angle);
        turning->angle = angle;
        turning->cos = (float)turn.cos;
        turning->sin = (float)turn.sin;
    }
    vec3 left = v3_cross(state->motion.axis, state->motion.forward);
    float side = v3_dot(way, left);
    float ahead = v3_dot(way, state->motion.forward);
    if (angle < 1.0f ? ahead > 0.0f && abs_f(side) <= turning->sin : ahead >= turning->cos - GAIT_SAME_ANGLE) {
        state->motion.forward = way;
    } else {
        vec3 turned =
            v3_along(v3_scale(state->motion.forward, turning->cos), left, side < 0.0f ? -turning->sin : turning->sin);
        state->motion.forward = v3_unit(v3_across(turned, state->motion.axis));
    }
}

static void advance_gait(struct tick *tick) {
    struct character_state *state = tick->state;
    float speed = v3_length(state->motion.velocity);
    if (state->mode != AMBLE_MODE_GROUND || speed == 0.0f) {
        return;
    }
    float height = tick->desc->height;
    float length = GAIT_LEAST_LENGTH * height + min_f(GAIT_SECONDS * speed, GAIT_MOST_GROWTH * height);
    float phase = state->gait_phase + min_f(0.5f * speed * tick->dt / length, 0.5f);
    if (RARELY((phase >= 0.5f) != (state->gait_phase >= 0.5f) || phase >= 1.0f)) {
        amb_tick_event(tick, AMBLE_EVENT_FOOTFALL, speed, state->motion.ground);
    }
    state->gait_phase = phase >= 1.0f ? phase - 1.0f : phase;
}

static float faded(float value, float rate, float dt) {
    return MOSTLY(abs_f(value) < TOLERANCE) ? 0.0f : value / (1.0f + rate * dt * (1.0f + 0.5f * rate * dt));
}

void amb_update_gait(struct tick *tick, struct turning *turning) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    float tallest = max_f(tick->desc->max_step, tick->desc->snap) + motion->build->reach;
    turn_to_face(tick, turning);
    advance_gait(tick);
    state->vertical_speed = motion->report.risen == 0.0f
                                ? 0.0f
                                : clamp_f(motion->report.risen / tick->dt, -AMBLE_MAX_SPEED, AMBLE_MAX_SPEED);
    state->motion.step_offset =
        faded(clamp_f(state->motion.step_offset, -tallest, tallest), GAIT_STEP_SMOOTHING, tick->dt);
    if (tick->outcome->event_count == 0) {
        state->landing = faded(state->landing, GAIT_LANDING_FADE, tick->dt);
    }
    motion_mark(&state->motion, MOTION_TOO_STEEP,
                motion_has(&state->motion, MOTION_TOO_STEEP) && motion->report.met_steep);
}
