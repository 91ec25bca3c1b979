// From the intent to the tick's move. It moves by its mean velocity, so that paths do not depend on the rate.
#include "character/tick.h"

// Seconds in which it is eased a whole reach off an edge that does not hold it.
#define STEER_SLIP_SECONDS 0.25f

static void crouch_or_stand(struct tick *tick) {
    struct character_state *state = tick->state;
    bool wanted = (tick->buttons & STATE_CROUCH) != 0 && tick->desc->crouch_height > 0.0f &&
                  !state_is_swimming(state) && !state_has(state, STATE_OUT_OF_AIR);
    if (wanted == state_has(state, STATE_CROUCHING)) {
        return;
    }
    state_mark(state, STATE_CROUCHING, wanted);
    amb_tick_locate(tick);
    if (!wanted && !amb_tick_is_clear(tick, v3_zero()) && tick->desc->crouch_height > 0.0f) {
        state_mark(state, STATE_CROUCHING, true);
        amb_tick_locate(tick);
    }
}

void amb_read_intent(struct tick *tick) {
    struct character_state *state = tick->state;
    if (!state_is_held(state) && !state_has(state, STATE_LIMP)) {
        tick->buttons = state->flags & (STATE_JUMP | STATE_RUN | STATE_SNEAK | STATE_CROUCH | STATE_PRESSED);
        tick->wish = state->lock > 0.0f ? v3_zero() : v3_limit(tick_level(tick, state->move), 1.0f);
    } else {
        state->press_ticks = STATE_LONG_AGO;
    }
    tick->buttons |= state_has(state, STATE_SNEAKING) ? STATE_SNEAK : 0U;
    tick->buttons &= state_has(state, STATE_SPENT) ? ~(uint32_t)STATE_RUN : UINT32_MAX;
    state_mark(state, STATE_PRESSED, false);
    crouch_or_stand(tick);
    if (state_has(state, STATE_WAS_DISPLACED)) {
        amb_end_root_motion(tick, v3_length(tick->wish) * amb_wished_speed(tick));
    }
}

void amb_end_root_motion(struct tick *tick, float kept_speed) {
    struct character_state *state = tick->state;
    state->velocity = v3_along(v3_limit(tick_level(tick, state->velocity), kept_speed), tick->up,
                               tick_height_of(tick, state->velocity));
    state_mark(state, STATE_WAS_DISPLACED, false);
}

static amble_material ground_material(const struct tick *tick) {
    const struct character_state *state = tick->state;
    bool listed = state->mode == AMBLE_MODE_GROUND && state->ground_material < tick->world->material_count;
    return listed ? tick->world->materials[state->ground_material] : (amble_material){1.0f, 1.0f};
}

float amb_wished_speed(const struct tick *tick) {
    const amble_character_desc *desc = tick->desc;
    const struct character_state *state = tick->state;
    float speed = character_speed(desc, (tick->buttons & STATE_RUN) != 0);
    speed = (tick->buttons & STATE_SNEAK) != 0 ? desc->sneak_speed : speed;
    if (state_has(state, STATE_CROUCHING)) {
        speed = desc->crouch_speed >= 0.0f ? desc->crouch_speed : desc->sneak_speed;
    }
    if (state->water_depth > 0.0f) {
        float wading = min_f(state->water_depth / max_f(desc->swim_depth, TICK_TOLERANCE), 1.0f);
        speed += (min_f(desc->swim_speed, 0.5f * speed) - speed) * wading;
    }
    return min_f(speed * state->pace * ground_material(tick).speed, AMBLE_MAX_SPEED);
}

vec3 amb_accelerate(struct tick *tick, vec3 target, float acceleration) {
    struct character_state *state = tick->state;
    vec3 old = tick_level(tick, state->velocity);
    vec3 change = v3_sub(target, old);
    float needed = v3_length(change);
    float most = state->lock > 0.0f ? 0.0f : acceleration * tick->dt;
    vec3 vertical = v3_scale(tick->up, tick_height_of(tick, state->velocity));
    if (needed <= most) {
        state->velocity = v3_add(target, vertical);
        return v3_scale(v3_along(target, change, most > 0.0f ? -0.5f * needed / most : 0.0f), tick->dt);
    }
    change = v3_scale(change, most / needed);
    state->velocity = v3_add(v3_add(old, change), vertical);
    return v3_scale(v3_along(old, change, 0.5f), tick->dt);
}

// A pogo's friction takes the speed that its move does not ask for.
static void rub_ground(struct tick *tick, vec3 target, float grip) {
    struct character_state *state = tick->state;
    vec3 way = v3_unit(target);
    vec3 asked = v3_scale(way, clamp_f(v3_dot(state->velocity, way), 0.0f, v3_length(target)));
    vec3 rest = v3_sub(state->velocity, asked);
    float speed = v3_length(rest);
    float lost = max_f(speed, tick->desc->stop_speed) * tick->desc->friction * grip * tick->dt;
    state->velocity = v3_along(asked, rest, lost < speed ? 1.0f - lost / speed : 0.0f);
}

static float drive_limit(const amble_character_desc *desc, float force, float acceleration) {
    return desc->mover == AMBLE_MOVER_DYNAMIC && force >= 0.0f ? force / desc->mass : acceleration;
}

static vec3 steer_on_ground(struct tick *tick) {
    const amble_character_desc *desc = tick->desc;
    bool idle = v3_is_zero(tick->wish);
    float grip = ground_material(tick).grip;
    float acceleration = idle && desc->braking >= 0.0f ? desc->braking : desc->acceleration;
    vec3 target = v3_scale(tick->wish, amb_wished_speed(tick));
    if (desc->even_speed && !idle) {
        float slope = v3_dot(tick_gradient(tick, tick->state->ground_normal), v3_unit(target));
        target = v3_scale(target, 1.0f / sqrt_f(1.0f + slope * slope));
    }
    if (desc->mover == AMBLE_MOVER_POGO) {
        rub_ground(tick, target, grip);
        acceleration = idle && desc->braking < 0.0f ? 0.0f : acceleration;
    }
    return amb_accelerate(tick, target, grip * drive_limit(desc, desc->max_ground_force, acceleration));
}

// Returns the rise. The parts before and after the apex, and at the fastest fall, are each exact.
static float fall(struct tick *tick) {
    const amble_character_desc *desc = tick->desc;
    float fastest =
        tick->pressing_wall && desc->wall_slide >= 0.0f ? min_f(desc->wall_slide, desc->max_fall) : desc->max_fall;
    float start = tick_height_of(tick, tick->state->velocity);
    float speed = max_f(start, -fastest);
    float left = tick->dt;
    float rise = 0.0f;
    for (int falling = speed <= 0.0f; falling < 2; falling++) {
        float gravity = falling ? tick->gravity * desc->fall_gravity : tick->gravity;
        float goal = falling ? -fastest : 0.0f;
        bool reaches = speed - gravity * left < goal;
        float time = reaches ? (speed - goal) / gravity : left;
        float end = reaches ? goal : speed - gravity * left;
        rise += 0.5f * (speed + end) * time;
        speed = end;
        left = max_f(left - time, 0.0f);
    }
    tick->state->velocity = v3_along(tick_level(tick, tick->state->velocity), tick->up, speed);
    return rise + speed * left;
}

// What it kept of the ground's velocity, as a move.
static vec3 coast(struct tick *tick) {
    struct character_state *state = tick->state;
    vec3 before = state->carried;
    float seconds = tick->dt;
    if (tick->desc->inherit_time >= 0.0f) {
        seconds = min_f(seconds, state->inherit_left);
        state->carried = v3_scale(before, seconds < state->inherit_left ? 1.0f - seconds / state->inherit_left : 0.0f);
        state->inherit_left -= seconds;
    }
    bool was_carried = tick->left_ground && tick->desc->mover != AMBLE_MOVER_DYNAMIC;
    return was_carried ? v3_zero() : v3_scale(v3_add(before, state->carried), 0.5f * seconds);
}

static vec3 steer_in_air(struct tick *tick) {
    struct character_state *state = tick->state;
    const amble_character_desc *desc = tick->desc;
    vec3 target = v3_scale(tick->wish, amb_wished_speed(tick));
    vec3 slip = v3_zero();
    if (!v3_is_zero(state->lean)) {
        // Balance on the very edge would decay too slowly, and steering into it would hold it there.
        vec3 outward = v3_unit(tick_level(tick, state->lean));
        outward = v3_is_zero(outward) ? v3_unit(tick_level(tick, state->forward)) : outward;
        target = v3_along(target, outward, max_f(v3_dot(v3_sub(state->velocity, target), outward), 0.0f));
        float missing = tick->build->reach / STEER_SLIP_SECONDS - v3_dot(state->velocity, outward);
        slip = v3_scale(outward, clamp_f(missing * tick->dt, 0.0f, state->slip_left));
        state->slip_left -= (max_f(missing, 0.0f) + v3_dot(state->velocity, outward)) * tick->dt;
        if (state->slip_left <= 0.0f || tick_height_of(tick, state->velocity) > 0.0f) {
            state->lean = v3_zero();
            state->slip_left = 0.0f;
        }
    }
    float acceleration =
        state->mode == AMBLE_MODE_SLIDE ? 0.0f : drive_limit(desc, desc->max_air_force, desc->air_acceleration);
    vec3 level = v3_add(amb_accelerate(tick, target, acceleration), slip);
    float rise = fall(tick);
    return v3_along(level, tick->up, rise);
}

vec3 amb_steer(struct tick *tick) {
    struct character_state *state = tick->state;
    bool grounded = state->mode == AMBLE_MODE_GROUND;
    vec3 move = grounded ? steer_on_ground(tick) : steer_in_air(tick);
    if (state_has(state, STATE_DISPLACED) && state->mode != AMBLE_MODE_SLIDE) {
        vec3 level = v3_limit(tick_level(tick, state->order), AMBLE_MAX_SPEED * tick->dt);
        move = v3_along(level, tick->up, tick_height_of(tick, move));
        state->velocity = v3_along(v3_scale(level, 1.0f / tick->dt), tick->up, tick_height_of(tick, state->velocity));
        state_mark(state, STATE_WAS_DISPLACED, true);
    }
    move = v3_add(grounded ? move : v3_add(move, coast(tick)), tick->eased);
    tick->steered = state->velocity;

    // A wall that caught up with it has already taken it part of the way that it was going.
    if (!v3_is_zero(tick->pushed)) {
        vec3 way = v3_unit(tick->pushed);
        move = v3_along(move, way, -clamp_f(v3_dot(move, way), 0.0f, v3_length(tick->pushed)));
    }
    return grounded ? tick_level(tick, move) : move;
}
