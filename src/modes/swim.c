#include "modes/swim.h"

#include "modes/mode.h"
#include "modes/steer.h"
#include "motion/ride.h"

#define SWIM_REFILL 12.0f         // Seconds of air gained in each second.
#define SWIM_CURRENT_PERIOD 12.0f // Seconds between reports of a current.
#define SWIM_STRONG_DRAG 0.55f    // A stroke that loses a greater share has met a current.
#define SWIM_MOUTH 0.9f           // A share of its height.
#define SWIM_GRIP 0.2f            // A share of its acceleration.

// Strokes a second when it treads water, and for each metre a second on top of that.
#define SWIM_IDLE_STROKES 0.3f
#define SWIM_STROKES_FOR_SPEED 0.3f

// A speed along up that passes a swimmer's own by this factor is a plunge or a launch. Water takes that away, at so
// many metres a second squared, and at so much of the speed each second.
#define SWIM_OWN_SPEED 1.01f
#define SWIM_DRAG 15.0f
#define SWIM_DRAG_FOR_SPEED 4.0f

// A body that is too short for its `swim_depth` still breathes where it wades or floats.
static bool is_under_water(const struct tick *tick) {
    const struct character_state *state = tick->state;
    float mouth = SWIM_MOUTH * character_height(tick->desc, state);
    return state->water_depth >
           (state_has(state, STATE_CROUCHING) ? mouth : max_f(mouth, tick->desc->swim_depth + TOLERANCE));
}

static void breathe(struct tick *tick) {
    struct character_state *state = tick->state;
    float breath = character_max_breath(tick->desc, state);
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
    struct motion *motion = &tick->motion;
    vec3 current = v3_zero();
    amble_point feet = tick->state->motion.feet;
    float depth =
        is_dry_at(motion->world, feet, motion->clearings) ? 0.0f : amble_world_water_at(motion->world, feet, &current);
    if (!(depth <= STATE_MOST) || !speed_in_range(current)) {
        amb_neighbourhood_fail(motion->near, AMBLE_INVALID,
                               "the water's depth or current is not finite, or is too great");
        return v3_zero();
    }
    tick->state->water_depth = depth;
    return in_plane(motion, current);
}

void amb_sense_water(struct tick *tick) {
    struct character_state *state = tick->state;
    vec3 current = measure_water(tick);
    bool afoot = state_is_afoot(state) || (state->mode == AMBLE_MODE_SIT && !state_has(state, STATE_ON_SEAT));
    if (afoot && !tick->desc->floating && !state_has(state, STATE_DRIVEN) &&
        state->water_depth > tick->desc->swim_depth) {
        amb_change_mode(tick, AMBLE_MODE_SWIM);
    }
    state->motion.carried = state_is_swimming(state) ? current : state->motion.carried;
    breathe(tick);
}

static vec3 stroke(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    vec3 target = v3_scale(motion->wish, amb_wished_speed(tick));
    float hindered = v3_dot(target, v3_unit(state->stroke_drag));
    target = v3_along(target, across_up(motion, state->stroke_drag), -max_f(hindered, 0.0f));
    float phase =
        state->swim_phase + min_f((SWIM_IDLE_STROKES + SWIM_STROKES_FOR_SPEED * v3_length(target)) * tick->dt, 1.0f);
    state->swim_phase = phase >= 1.0f ? phase - 1.0f : phase;
    return amb_accelerate(tick, target, SWIM_GRIP * tick->desc->acceleration);
}

// Returns its speed along up.
static float float_or_dive(struct tick *tick, bool diving) {
    const amble_character_desc *desc = tick->desc;
    float level = 0.5f * (desc->swim_depth + desc->stand_depth);
    float below = tick->state->water_depth - (diving ? max_f(desc->dive_depth, level) : level);

    float dive = min_f(desc->dive_speed * (diving ? tick->state->pace : 1.0f), AMBLE_MAX_SPEED);
    float wanted = abs_f(below) < SLOP ? 0.0f : clamp_f(below / tick->dt, -dive, desc->rise_speed);
    float speed = along_up(&tick->motion, tick->state->motion.velocity);
    if (speed >= -SWIM_OWN_SPEED * max_f(dive, desc->dive_speed) && speed <= SWIM_OWN_SPEED * desc->rise_speed) {
        return wanted;
    }
    float drag = (SWIM_DRAG + SWIM_DRAG_FOR_SPEED * abs_f(speed)) * tick->dt;
    return speed + clamp_f(wanted - speed, -drag, drag);
}

static void report_current(struct tick *tick) {
    struct character_state *state = tick->state;
    float lost = v3_dot(v3_unit(tick->motion.wish), state->stroke_drag);
    float stroke_speed = v3_length(tick->motion.wish) * tick->desc->swim_speed * state->pace;
    float speed = max_f(v3_length(state->motion.carried),
                        lost > SWIM_STRONG_DRAG ? min_f(lost * stroke_speed, AMBLE_MAX_SPEED) : 0.0f);
    state->current_wait = speed > 0.0f ? state->current_wait - tick->dt : 0.0f;
    if (state->current_wait < 0.0f) {
        amb_tick_event(tick, AMBLE_EVENT_CURRENT, speed, (amble_surface){0});
        state->current_wait += SWIM_CURRENT_PERIOD;
    }
}

static void swim(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    const amble_character_desc *desc = tick->desc;
    bool diving = (tick->buttons & STATE_JUMP) != 0 && !state_has(state, STATE_OUT_OF_AIR);
    vec3 move = amb_whole_move(motion, stroke(tick));
    float speed = tick->dt > 0.0f ? float_or_dive(tick, diving) : along_up(motion, state->motion.velocity);
    float rise = along_up(motion, move) + speed * tick->dt;
    motion->steered = state->motion.velocity = v3_along(across_up(motion, state->motion.velocity), motion->up, speed);
    report_current(tick);
    tick->mover->move(motion, v3_along(across_up(motion, move), motion->up, rise));

    measure_water(tick);
    if (state->motion.ground.body != 0 && state->water_depth < desc->stand_depth) {
        amb_change_mode(tick, AMBLE_MODE_GROUND);
        state->motion.velocity = across_up(motion, state->motion.velocity);
    } else if (state->water_depth < 0.5f * desc->stand_depth || state->water_depth == 0.0f) {
        amb_change_mode(tick, AMBLE_MODE_AIR);
    } else {
        amb_change_mode(tick, diving || is_under_water(tick) ? AMBLE_MODE_DIVE : AMBLE_MODE_SWIM);
    }
}

static void start_swim(struct tick *tick) {
    struct character_state *state = tick->state;
    amb_forget_ground(&state->motion);
    amb_tick_event(tick, AMBLE_EVENT_STARTED_SWIMMING, state->water_depth, (amble_surface){0});
    state->current_wait = state->motion.spring = 0.0f;
    state->motion.lean = v3_zero();
    state->air_jumps_spent = 0;
    state->air_ticks = state->press_ticks = STATE_LONG_AGO;
}

static void end_swim(struct tick *tick) {
    amb_tick_event(tick, AMBLE_EVENT_LEFT_WATER, tick->state->water_depth, tick->state->motion.ground);
    tick->state->motion.carried = v3_zero();
}

const struct mode *amb_swim_mode(void) {
    static const struct mode mode = {start_swim, swim, end_swim};
    return &mode;
}
