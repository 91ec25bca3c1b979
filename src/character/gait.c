// The way it faces, and what an animator reads.
#include "character/tick.h"

#include "math/trig.h"

// Shares lost each second.
#define GAIT_STEP_SMOOTHING 14.0f
#define GAIT_LANDING_FADE 8.0f

static vec3 way_to_face(const struct tick *tick) {
    const struct character_state *state = tick->state;
    bool controlled = !state_is_held(state) && !state_has(state, STATE_LIMP);
    if (state->mode == AMBLE_MODE_CLIMB) {
        return v3_neg(state->last_wall);
    }
    if (state->mode == AMBLE_MODE_SIT || state->mode == AMBLE_MODE_MANTLE) {
        return state_has(state, STATE_ON_SEAT) || state->mode == AMBLE_MODE_MANTLE ? state->order : v3_zero();
    }
    if (controlled && !v3_is_zero(state->face)) {
        return state->face;
    }
    if (state_has(state, STATE_WATCHING)) {
        return point_sub(state->watched, state->feet);
    }
    return state_has(state, STATE_DISPLACED | STATE_DRIVEN) ? state->velocity : tick->wish;
}

static void turn_to_face(struct tick *tick) {
    struct character_state *state = tick->state;
    amble_character *character = tick->character;
    vec3 wanted = way_to_face(tick);
    vec3 way = v3_across(tick_in_plane(tick, wanted), state->axis);
    // Of a way along the axis only rounding is left, which points anywhere.
    if (v3_square(way) < max_f(1e-12f, 1e-6f * v3_square(wanted))) {
        return;
    }
    way = v3_plain(v3_unit(way));
    float angle = min_f(tick->desc->turn_speed * AMB_DEGREE * tick->dt, AMB_PI);
    if (angle != character->turn_angle) {
        struct sin_cos turn = amb_sin_cos((double)angle);
        character->turn_angle = angle;
        character->turn_cos = (float)turn.cos;
        character->turn_sin = (float)turn.sin;
    }
    vec3 left = v3_cross(state->axis, state->forward);
    float side = v3_dot(way, left);
    float ahead = v3_dot(way, state->forward);
    if (angle < 1.0f ? ahead > 0.0f && abs_f(side) <= character->turn_sin : ahead >= character->turn_cos - 1e-6f) {
        state->forward = way;
    } else {
        vec3 turned = v3_along(v3_scale(state->forward, character->turn_cos), left,
                               side < 0.0f ? -character->turn_sin : character->turn_sin);
        state->forward = v3_unit(v3_across(turned, state->axis));
    }
}

// Steps lengthen with speed, and with the legs.
static void advance_stride(struct tick *tick) {
    struct character_state *state = tick->state;
    float speed = v3_length(state->velocity);
    if (state->mode != AMBLE_MODE_GROUND || speed == 0.0f) {
        return;
    }
    float height = tick->desc->height;
    float step = 0.28f * height + min_f(0.13f * speed, 0.8f * height);
    float phase = state->stride_phase + min_f(0.5f * speed * tick->dt / step, 0.5f);
    if ((phase >= 0.5f) != (state->stride_phase >= 0.5f) || phase >= 1.0f) {
        amb_tick_event(tick, AMBLE_EVENT_FOOTFALL, speed, state_ground(state));
    }
    state->stride_phase = phase >= 1.0f ? phase - 1.0f : phase;
}

static float faded(float value, float rate, float dt) {
    return abs_f(value) < TICK_TOLERANCE ? 0.0f : value / (1.0f + rate * dt * (1.0f + 0.5f * rate * dt));
}

void amb_update_gait(struct tick *tick) {
    struct character_state *state = tick->state;
    float tallest = max_f(tick->desc->max_step, tick->desc->snap) + tick->build->reach;
    turn_to_face(tick);
    advance_stride(tick);
    state->vertical_speed =
        tick->risen == 0.0f ? 0.0f : clamp_f(tick->risen / tick->dt, -AMBLE_MAX_SPEED, AMBLE_MAX_SPEED);
    state->step_offset = faded(clamp_f(state->step_offset, -tallest, tallest), GAIT_STEP_SMOOTHING, tick->dt);
    if (tick->outcome->event_count == 0) {
        state->landing = faded(state->landing, GAIT_LANDING_FADE, tick->dt);
    }
    state_mark(state, STATE_TOO_STEEP, state_has(state, STATE_TOO_STEEP) && tick->met_steep);
}
