// Wading, swimming, diving and breath.
#include "character/tick.h"

#define SWIM_DIVE_SPEED 1.2f
#define SWIM_RISE_SPEED 1.6f
#define SWIM_REFILL 12.0f         // Seconds of air gained in each second.
#define SWIM_CURRENT_PERIOD 12.0f // Seconds between reports of a current.
#define SWIM_MOUTH 0.9f           // A share of its height.
#define SWIM_GRIP 0.2f            // A share of its acceleration.

// A body that is too short for its `swim_depth` still breathes where it wades or floats.
static bool is_under_water(const struct tick *tick) {
    const struct character_state *state = tick->state;
    float mouth = SWIM_MOUTH * character_height(tick->desc, state);
    return state->water_depth >
           (state_has(state, STATE_CROUCHING) ? mouth : max_f(mouth, tick->desc->swim_depth + TICK_TOLERANCE));
}

static void breathe(struct tick *tick) {
    struct character_state *state = tick->state;
    float breath = character_max_breath(tick->character);
    if (!is_under_water(tick)) {
        state->seconds_under = 0.0f;
        state->breath_lost = clamp_f(state->breath_lost - SWIM_REFILL * tick->dt, 0.0f, breath);
        state_mark(state, STATE_OUT_OF_AIR,
                   state_has(state, STATE_OUT_OF_AIR) && state_has(state, STATE_JUMP | STATE_CROUCH));
        return;
    }
    state->seconds_under += tick->dt;
    state->breath_lost = min_f(state->breath_lost + tick->dt, breath);
    if (state->breath_lost >= breath && !state_has(state, STATE_OUT_OF_AIR)) {
        state_mark(state, STATE_OUT_OF_AIR, true);
        amb_tick_event(tick, AMBLE_EVENT_OUT_OF_AIR, state->seconds_under, (amble_surface){0});
    }
}

static vec3 measure_water(struct tick *tick) {
    vec3 current = v3_zero();
    float depth = amble_world_water_at(tick->world, tick->state->feet, &current);
    if (!(depth <= 1e9f) || !speed_in_range(current)) {
        amb_neighbourhood_fail(tick->near, AMBLE_INVALID,
                               "the water's depth or current is not finite, or is too great");
        return v3_zero();
    }
    tick->state->water_depth = depth;
    return tick_in_plane(tick, current);
}

void amb_sense_water(struct tick *tick) {
    struct character_state *state = tick->state;
    vec3 current = measure_water(tick);
    bool afoot = state->mode == AMBLE_MODE_GROUND || state->mode == AMBLE_MODE_AIR || state->mode == AMBLE_MODE_SLIDE ||
                 (state->mode == AMBLE_MODE_SIT && !state_has(state, STATE_ON_SEAT));
    if (afoot && state->water_depth > tick->desc->swim_depth) {
        amb_state_leave_ground(state, AMBLE_MODE_SWIM);
        amb_tick_event(tick, AMBLE_EVENT_STARTED_SWIMMING, state->water_depth, (amble_surface){0});
        state->current_wait = state->progress = state->spring = 0.0f;
        state->lean = v3_zero();
        state->air_jumps_spent = 0;
        state->air_ticks = state->press_ticks = STATE_LONG_AGO;
    }
    state->carried = state_is_swimming(state) ? current : state->carried;
    breathe(tick);
}

void amb_end_swim(struct tick *tick, amble_mode mode) {
    if (state_is_swimming(tick->state)) {
        amb_tick_event(tick, AMBLE_EVENT_LEFT_WATER, tick->state->water_depth, state_ground(tick->state));
        tick->state->carried = v3_zero();
    }
    tick->state->mode = mode;
}

static vec3 stroke(struct tick *tick) {
    struct character_state *state = tick->state;
    vec3 target = v3_scale(tick->wish, min_f(tick->desc->swim_speed * state->pace, AMBLE_MAX_SPEED));
    float hindered = v3_dot(target, v3_unit(state->stroke_drag));
    target = v3_along(target, tick_level(tick, state->stroke_drag), -max_f(hindered, 0.0f));
    float phase = state->swim_phase + min_f((0.3f + 0.3f * v3_length(target)) * tick->dt, 1.0f);
    state->swim_phase = phase >= 1.0f ? phase - 1.0f : phase;
    return amb_accelerate(tick, target, SWIM_GRIP * tick->desc->acceleration);
}

// Returns its speed along up. Water soon takes away a plunge or a launch.
static float float_or_dive(struct tick *tick, bool diving) {
    const amble_character_desc *desc = tick->desc;
    float level = 0.5f * (desc->swim_depth + desc->stand_depth);
    float below = tick->state->water_depth - (diving ? max_f(desc->dive_depth, level) : level);
    float wanted = abs_f(below) < TICK_SLOP ? 0.0f : clamp_f(below / tick->dt, -SWIM_DIVE_SPEED, SWIM_RISE_SPEED);
    float speed = tick_height_of(tick, tick->state->velocity);
    if (speed >= -1.01f * SWIM_DIVE_SPEED && speed <= 1.01f * SWIM_RISE_SPEED) {
        return wanted;
    }
    float drag = (15.0f + 4.0f * abs_f(speed)) * tick->dt;
    return speed + clamp_f(wanted - speed, -drag, drag);
}

static void report_current(struct tick *tick) {
    struct character_state *state = tick->state;
    float speed = v3_length(state->carried);
    state->current_wait = speed > 0.0f ? state->current_wait - tick->dt : 0.0f;
    if (state->current_wait < 0.0f) {
        amb_tick_event(tick, AMBLE_EVENT_CURRENT, speed, (amble_surface){0});
        state->current_wait += SWIM_CURRENT_PERIOD;
    }
}

void amb_swim(struct tick *tick) {
    struct character_state *state = tick->state;
    const amble_character_desc *desc = tick->desc;
    bool diving = (tick->buttons & STATE_JUMP) != 0 && !state_has(state, STATE_OUT_OF_AIR);
    vec3 move = v3_add(v3_along(stroke(tick), state->carried, tick->dt), tick->eased);
    float speed = float_or_dive(tick, diving);
    float rise = tick_height_of(tick, move) + speed * tick->dt;
    tick->steered = state->velocity = v3_along(tick_level(tick, state->velocity), tick->up, speed);
    report_current(tick);
    if (desc->mover == AMBLE_MOVER_KINEMATIC) {
        amb_walk(tick, tick_level(tick, move));
        if (rise > 0.0f || (rise < 0.0f && state->ground_body == 0)) {
            amb_state_leave_ground(state, state->mode);
            amb_fly(tick, v3_scale(tick->up, rise));
        }
    } else {
        amb_hover(tick, v3_along(tick_level(tick, move), tick->up, rise));
    }

    measure_water(tick);
    if (state->ground_body != 0 && state->water_depth < desc->stand_depth) {
        amb_end_swim(tick, AMBLE_MODE_GROUND);
        state->velocity = tick_level(tick, state->velocity);
    } else if (state->water_depth < 0.5f * desc->stand_depth || state->water_depth == 0.0f) {
        amb_end_swim(tick, AMBLE_MODE_AIR);
    } else {
        state->mode = diving || is_under_water(tick) ? AMBLE_MODE_DIVE : AMBLE_MODE_SWIM;
    }
}
