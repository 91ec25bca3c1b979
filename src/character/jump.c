// When a press jumps, and how.
#include "character/tick.h"

static bool within_ticks(float ticks, uint32_t limit) {
    return ticks <= (float)limit + 1e-3f;
}

static bool jumps_off_walls(const amble_character_desc *desc) {
    return desc->wall_jump[0] > 0.0f || desc->wall_jump[1] > 0.0f;
}

static void feel_for_wall(struct tick *tick) {
    struct contact contacts[TICK_CONTACTS];
    int count = amb_tick_touch(tick, v3_zero(), 2.0f * tick->desc->skin + TICK_TOLERANCE, contacts);
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        if (tick_is_wall(tick, contact->normal) && v3_dot(tick->wish, contact->normal) < -0.01f) {
            tick->pressing_wall = true;
            tick->state->last_wall = contact->normal;
            tick->state->wall_ticks = 0.0f;
            return;
        }
    }
}

static void take_off(struct tick *tick, vec3 level, float speed, amble_event_type event) {
    struct character_state *state = tick->state;
    amb_tick_event(tick, event, speed, state_ground(state));
    if (state->mode == AMBLE_MODE_GROUND) {
        amb_leave_ground(tick);
        tick->left_ground = true;
    } else {
        amb_state_leave_ground(state, AMBLE_MODE_AIR);
        state->carried = v3_along(state->carried, tick->up, -min_f(tick_height_of(tick, state->carried), 0.0f));
    }
    state->velocity = v3_along(level, tick->up, speed);
    state->lean = v3_zero();
    state->air_ticks = state->wall_ticks = state->press_ticks = STATE_LONG_AGO;
    state_mark(state, STATE_CUTTABLE, true);
    tick->pressing_wall = false;
}

static void jump_from_ground(struct tick *tick) {
    struct character_state *state = tick->state;
    if (state_has(state, STATE_ON_ONE_WAY) && (tick->buttons & STATE_CROUCH) != 0) {
        state->passing_body = state->ground_body;
        state->passing_source = state->ground_source;
        amb_tick_narrow(tick, tick->ignored, tick->only);
        amb_leave_ground(tick);
        tick->left_ground = true;
        state->air_ticks = state->press_ticks = STATE_LONG_AGO;
    } else if (tick->desc->jump_speed > 0.0f) {
        vec3 level = tick_level(tick, state->velocity);
        float slope_rise =
            state->mode == AMBLE_MODE_GROUND ? v3_dot(tick_gradient(tick, state->ground_normal), level) : 0.0f;
        take_off(tick, level, max_f(tick->desc->jump_speed, slope_rise + 0.5f * tick->desc->jump_speed),
                 AMBLE_EVENT_JUMPED);
    }
}

void amb_jump_off_ladder(struct tick *tick) {
    vec3 away = v3_scale(tick->state->last_wall, 0.5f * tick->desc->speed);
    take_off(tick, away, tick->desc->jump_speed, AMBLE_EVENT_JUMPED);
    tick->state->lock = 0.25f; // Or a move that is still held would take hold again.
}

static void answer_press(struct tick *tick) {
    struct character_state *state = tick->state;
    const amble_character_desc *desc = tick->desc;
    if (state->mode == AMBLE_MODE_GROUND || within_ticks(state->air_ticks, desc->coyote)) {
        jump_from_ground(tick);
    } else if (jumps_off_walls(desc) && within_ticks(state->wall_ticks, desc->coyote)) {
        vec3 away = v3_unit(tick_level(tick, state->last_wall));
        vec3 along = v3_across(tick_level(tick, state->velocity), away);
        take_off(tick, v3_along(along, away, desc->wall_jump[0]), desc->wall_jump[1], AMBLE_EVENT_WALL_JUMPED);
        state->lock = max_f(state->lock, desc->wall_jump_lock);
    } else if ((tick->buttons & STATE_PRESSED) != 0 && state->mode == AMBLE_MODE_AIR && desc->jump_speed > 0.0f &&
               state->air_jumps_spent < desc->air_jumps) {
        state->air_jumps_spent++;
        take_off(tick, tick_level(tick, state->velocity), desc->jump_speed, AMBLE_EVENT_JUMPED);
    }
}

void amb_jump(struct tick *tick) {
    struct character_state *state = tick->state;
    const amble_character_desc *desc = tick->desc;
    if (state->mode != AMBLE_MODE_GROUND && !v3_is_zero(tick->wish) &&
        (desc->wall_slide >= 0.0f || jumps_off_walls(desc))) {
        feel_for_wall(tick);
    }
    state->press_ticks = (tick->buttons & STATE_PRESSED) != 0 ? 0.0f : state->press_ticks;
    state->press_ticks = state_has(state, STATE_SPENT) ? STATE_LONG_AGO : state->press_ticks;
    if (within_ticks(state->press_ticks, desc->jump_buffer)) {
        answer_press(tick);
    }
    if (state_has(state, STATE_CUTTABLE)) {
        float rise = tick_height_of(tick, state->velocity);
        bool let_go = (tick->buttons & STATE_JUMP) == 0;
        state->velocity = v3_along(state->velocity, tick->up, let_go ? -max_f(rise, 0.0f) * desc->variable_jump : 0.0f);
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
    bool grounded = state->mode == AMBLE_MODE_GROUND;
    state->air_ticks = grounded ? 0.0f : older(state->air_ticks, by, desc->coyote);
    state->press_ticks = older(state->press_ticks, by, desc->jump_buffer);
    state->wall_ticks = grounded ? STATE_LONG_AGO : older(state->wall_ticks, by, desc->coyote);
    if (state->mode == AMBLE_MODE_AIR && !v3_is_zero(state->wall_normal) &&
        v3_dot(state->velocity, state->wall_normal) < 0.1f) {
        state->last_wall = state->wall_normal;
        state->wall_ticks = 0.0f;
    }
    if (tick->pressing_wall && !grounded && v3_is_zero(state->wall_normal)) {
        state->wall_normal = state->last_wall;
    }
    state->lock = state->lock > tick->dt + 1e-6f ? state->lock - tick->dt : 0.0f;
}
