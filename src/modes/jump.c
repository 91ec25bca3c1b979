#include "modes/jump.h"

#include "modes/mode.h"
#include "motion/ground.h"

// Ticks and seconds by which a count may pass its limit, since both are sums of floats.
#define JUMP_TICK_ROUNDING 1e-3f
#define JUMP_TIME_ROUNDING 1e-6f

// The least part of a move that presses toward a wall.
#define JUMP_PRESSING 0.01f

// Metres a second. A wall that it leaves faster than this is not one to jump off.
#define JUMP_LEAVING_WALL 0.1f

static bool within_ticks(float ticks, uint32_t limit) {
    return ticks <= (float)limit + JUMP_TICK_ROUNDING;
}

static bool jumps_off_walls(const amble_character_desc *desc) {
    return desc->wall_jump[0] > 0.0f || desc->wall_jump[1] > 0.0f;
}

// It takes the wall's frame, along up and toward the wall, and goes no faster or slower for that.
static void cling_to(struct tick *tick, vec3 normal, vec3 drift) {
    struct motion *motion = &tick->motion;
    struct motion_state *own = motion->state;
    tick->pressing_wall = true;
    tick->state->last_wall = normal;
    tick->state->wall_ticks = 0.0f;
    vec3 away = v3_unit(across_up(motion, normal));
    vec3 change = v3_along(v3_scale(away, v3_dot(drift, away)), motion->up, along_up(motion, drift));
    if (!v3_is_zero(change)) {
        own->carried = v3_add(own->carried, change);
        own->velocity = v3_sub(own->velocity, change);
        own->inherit_left = max_f(tick->desc->inherit_time, 0.0f);
        motion->eased = v3_along(motion->eased, change, tick->dt);
    }
}

static void feel_for_wall(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct contact contacts[MOST_CONTACTS];
    float range = 2.0f * tick->desc->skin + TOLERANCE;
    // A wall that it is chasing has already gone on, to where this tick ends.
    float chase = v3_length(across_up(motion, motion->state->velocity)) * tick->dt;
    int count = amb_touch(motion, v3_zero(), range + chase, contacts);
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        if (is_wall(motion, contact->normal) && v3_dot(motion->wish, contact->normal) < -JUMP_PRESSING) {
            vec3 drift = amb_drift_of(motion, contact);
            if (min_f(v3_dot(drift, contact->normal), 0.0f) * tick->dt - shape_depth(&motion->shape, contact) <=
                range) {
                cling_to(tick, contact->normal, drift);
                return;
            }
        }
    }
}

static bool reaches_wall(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct contact contacts[MOST_CONTACTS];
    int count =
        tick->desc->wall_reach > 0.0f ? amb_touch(motion, v3_zero(), tick->desc->wall_reach + TOLERANCE, contacts) : 0;
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        if (is_wall(motion, contact->normal)) {
            cling_to(tick, contact->normal, amb_drift_of(motion, contact));
            return true;
        }
    }
    return false;
}

void amb_take_off(struct tick *tick, vec3 level, float speed, amble_event_type event) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    amb_tick_event(tick, event, speed, state->motion.ground);
    if (state->mode == AMBLE_MODE_GROUND) {
        amb_let_go(tick);
    } else {
        amb_forget_ground(&state->motion);
        amb_change_mode(tick, AMBLE_MODE_AIR);
    }
    state->motion.velocity = v3_along(level, motion->up, speed);
    state->motion.lean = v3_zero();
    state->air_ticks = state->wall_ticks = state->press_ticks = STATE_LONG_AGO;
    state_mark(state, STATE_CUTTABLE, true);
    tick->pressing_wall = false;
}

static void jump_from_ground(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    if (motion_has(&state->motion, MOTION_ON_ONE_WAY) && (tick->buttons & STATE_CROUCH) != 0) {
        amb_drop_through(motion);
        amb_let_go(tick);
        state->air_ticks = state->press_ticks = STATE_LONG_AGO;
    } else if (tick->desc->jump_speed > 0.0f) {
        vec3 level = across_up(motion, state->motion.velocity);
        float slope_rise =
            state->mode == AMBLE_MODE_GROUND ? v3_dot(gradient_of(motion, state->motion.ground_normal), level) : 0.0f;
        amb_take_off(tick, level, max_f(tick->desc->jump_speed, slope_rise + 0.5f * tick->desc->jump_speed),
                     AMBLE_EVENT_JUMPED);
    }
}

static void answer_press(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    const amble_character_desc *desc = tick->desc;
    if (state->mode == AMBLE_MODE_GROUND || within_ticks(state->air_ticks, desc->coyote)) {
        jump_from_ground(tick);
    } else if (jumps_off_walls(desc) && (within_ticks(state->wall_ticks, desc->coyote) || reaches_wall(tick))) {
        vec3 away = v3_unit(across_up(motion, state->last_wall));
        vec3 along = v3_across(across_up(motion, state->motion.velocity), away);
        amb_take_off(tick, v3_along(along, away, desc->wall_jump[0]), desc->wall_jump[1], AMBLE_EVENT_WALL_JUMPED);
        state->lock = max_f(state->lock, desc->wall_jump_lock);
        tick->kicked_off = true;
    } else if ((tick->buttons & STATE_PRESSED) != 0 && state->mode == AMBLE_MODE_AIR && desc->jump_speed > 0.0f &&
               state->air_jumps_spent < desc->air_jumps) {
        state->air_jumps_spent++;
        amb_take_off(tick, across_up(motion, state->motion.velocity), desc->jump_speed, AMBLE_EVENT_JUMPED);
    }
}

void amb_jump(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    const amble_character_desc *desc = tick->desc;
    if (RARELY(state->mode != AMBLE_MODE_GROUND && !v3_is_zero(motion->wish) &&
               (desc->wall_slide >= 0.0f || jumps_off_walls(desc)))) {
        feel_for_wall(tick);
    }
    state->press_ticks = (tick->buttons & STATE_PRESSED) != 0 ? 0.0f : state->press_ticks;
    state->press_ticks = state_has(state, STATE_SPENT) ? STATE_LONG_AGO : state->press_ticks;
    // A press during a dash waits in the buffer.
    if (RARELY(tick->dt > 0.0f && within_ticks(state->press_ticks, desc->jump_buffer))) {
        answer_press(tick);
    }
    if (RARELY(state_has(state, STATE_CUTTABLE))) {
        float rise = along_up(motion, state->motion.velocity);
        bool let_go = (tick->buttons & STATE_JUMP) == 0;
        state->motion.velocity =
            v3_along(state->motion.velocity, motion->up, let_go ? -max_f(rise, 0.0f) * desc->variable_jump : 0.0f);
        state_mark(state, STATE_CUTTABLE, rise > 0.0f && !let_go);
    }
}

// A count that is past its limit stops, so that a character at rest has a state at rest.
static float older(float ticks, float by, uint32_t limit) {
    return within_ticks(ticks + by, limit) ? ticks + by : STATE_LONG_AGO;
}

void amb_count_jump_ticks(struct tick *tick) {
    struct character_state *state = tick->state;
    const amble_character_desc *desc = tick->desc;
    float by = desc->tick_length > 0.0f ? tick->dt / desc->tick_length : 1.0f;
    bool grounded = state->mode == AMBLE_MODE_GROUND || (state_own_mode(state) != 0 && has_footing(&tick->motion));
    state->air_ticks = grounded ? 0.0f : older(state->air_ticks, by, desc->coyote);
    state->press_ticks = older(state->press_ticks, by, desc->jump_buffer);
    state->wall_ticks = grounded ? STATE_LONG_AGO : older(state->wall_ticks, by, desc->coyote);
    if (RARELY(state->mode == AMBLE_MODE_AIR && !v3_is_zero(state->motion.wall_normal) &&
               v3_dot(state->motion.velocity, state->motion.wall_normal) < JUMP_LEAVING_WALL)) {
        state->last_wall = state->motion.wall_normal;
        state->wall_ticks = 0.0f;
    }
    if (RARELY(tick->pressing_wall && !grounded && v3_is_zero(state->motion.wall_normal))) {
        state->motion.wall_normal = state->last_wall;
    }
    state->lock = state->lock > tick->dt + JUMP_TIME_ROUNDING ? state->lock - tick->dt : 0.0f;
}
