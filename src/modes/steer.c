#include "modes/steer.h"

#include "modes/air.h"
#include "motion/ride.h"

// Seconds in which it is eased its radius and skin off an edge that does not hold it.
#define STEER_SLIP_SECONDS 0.25f

void amb_crouch_or_stand(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    bool wanted = (tick->buttons & STATE_CROUCH) != 0 && tick->desc->crouch_height > 0.0f &&
                  !state_is_swimming(state) && !state_has(state, STATE_OUT_OF_AIR);
    if (MOSTLY(wanted == state_has(state, STATE_CROUCHING))) {
        return;
    }
    amb_tick_crouch(tick, wanted);
    if (!wanted && !amb_is_clear(motion, v3_zero()) && tick->desc->crouch_height > 0.0f) {
        amb_tick_crouch(tick, true);
    }
}

void amb_read_intent(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    if (MOSTLY(!state_is_held(state) && !state_has(state, STATE_LIMP))) {
        tick->buttons = state->flags & (STATE_HELD | STATE_PRESSED);
        tick->own_buttons = state->own_buttons;
        motion->wish = RARELY(state->lock > 0.0f) ? v3_zero() : v3_limit(across_up(motion, state->move), 1.0f);
        float upward = state->lock > 0.0f ? 0.0f : along_up(motion, state->move);
        if (RARELY(upward != 0.0f)) {
            tick->wish_up = clamp_f(upward / max_f(v3_length(across_up(motion, state->move)), 1.0f), -1.0f, 1.0f);
        }
    } else {
        state->press_ticks = STATE_LONG_AGO;
    }
    tick->buttons |= state_has(state, STATE_SNEAKING) ? STATE_SNEAK : 0U;
    tick->buttons &= state_has(state, STATE_SPENT) ? ~(uint32_t)STATE_RUN : UINT32_MAX;
    motion->careful = tick->desc->careful && (tick->buttons & STATE_SNEAK) != 0;
    state_mark(state, STATE_PRESSED, false);
    state->own_buttons &= STATE_OWN_HELD;
    amb_crouch_or_stand(tick);
    if (RARELY(state_has(state, STATE_WAS_DISPLACED))) {
        amb_end_root_motion(tick, v3_length(motion->wish) * amb_wished_speed(tick));
    }
}

void amb_end_root_motion(struct tick *tick, float kept_speed) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    state->motion.velocity = v3_along(v3_limit(across_up(motion, state->motion.velocity), kept_speed), motion->up,
                                      along_up(motion, state->motion.velocity));
    state_mark(state, STATE_WAS_DISPLACED, false);
}

static amble_material ground_material(const struct tick *tick) {
    const struct motion *motion = &tick->motion;
    const struct character_state *state = tick->state;
    bool listed = state->mode == AMBLE_MODE_GROUND && state->motion.ground.material < motion->world->material_count;
    return listed ? motion->world->materials[state->motion.ground.material] : (amble_material){1.0f, 1.0f};
}

float amb_wished_speed(const struct tick *tick) {
    const amble_character_desc *desc = tick->desc;
    const struct character_state *state = tick->state;
    if (RARELY(tick->own_speed >= 0.0f)) {
        return tick->own_speed;
    }
    if (RARELY(state_is_swimming(state) || state->mode == AMBLE_MODE_CLIMB)) {
        return min_f((state->mode == AMBLE_MODE_CLIMB ? desc->climb_speed : desc->swim_speed) * state->pace,
                     AMBLE_MAX_SPEED);
    }
    float speed = character_speed(desc, (tick->buttons & STATE_RUN) != 0);
    speed = (tick->buttons & STATE_SNEAK) != 0 ? desc->sneak_speed : speed;
    if (RARELY(state_has(state, STATE_CROUCHING))) {
        speed = desc->crouch_speed >= 0.0f ? desc->crouch_speed : desc->sneak_speed;
    }
    if (RARELY(state->water_depth > 0.0f && !desc->floating)) {
        float wading = min_f(state->water_depth / max_f(desc->swim_depth, TOLERANCE), 1.0f);
        speed += (min_f(desc->swim_speed, 0.5f * speed) - speed) * wading;
    }
    return min_f(speed * state->pace * ground_material(tick).speed, AMBLE_MAX_SPEED);
}

vec3 amb_accelerate(struct tick *tick, vec3 target, float acceleration) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    vec3 old = across_up(motion, state->motion.velocity);
    vec3 change = v3_sub(target, old);
    // At a steady speed, what follows need not wait for a root.
    float needed = v3_is_zero(change) ? 0.0f : v3_length(change);
    if (RARELY(state->lock > 0.0f)) {
        bool brakes = state->mode == AMBLE_MODE_GROUND || tick->desc->floating;
        acceleration = brakes ? tick->desc->lock_braking * ground_material(tick).grip : 0.0f;
    }
    float most = acceleration * tick->dt;
    vec3 vertical = v3_scale(motion->up, along_up(motion, state->motion.velocity));
    if (needed <= most) {
        state->motion.velocity = v3_add(target, vertical);
        return v3_scale(v3_along(target, change, needed > 0.0f ? -0.5f * needed / most : 0.0f), tick->dt);
    }
    change = v3_scale(change, most / needed);
    state->motion.velocity = v3_add(v3_add(old, change), vertical);
    return v3_scale(v3_along(old, change, 0.5f), tick->dt);
}

static vec3 steer_on_ground(struct tick *tick) {
    struct motion *motion = &tick->motion;
    const amble_character_desc *desc = tick->desc;
    bool idle = v3_is_zero(motion->wish);

    vec3 target = v3_scale(motion->wish, amb_wished_speed(tick));
    if (desc->even_speed && !idle) {
        float slope = v3_dot(gradient_of(motion, tick->state->motion.ground_normal), v3_unit(target));
        target = v3_scale(target, 1.0f / sqrt_f(1.0f + slope * slope));
    }

    return amb_accelerate(tick, target, tick->mover->drive_on_ground(motion, target, ground_material(tick).grip));
}

// Returns the rise. The parts before and after the apex, and at the fastest fall, are each exact.
static float fall(struct tick *tick) {
    struct motion *motion = &tick->motion;
    const amble_character_desc *desc = tick->desc;
    float fastest =
        tick->pressing_wall && desc->wall_slide >= 0.0f ? min_f(desc->wall_slide, desc->max_fall) : desc->max_fall;
    float start = along_up(motion, tick->state->motion.velocity);
    float speed = max_f(start, -fastest);
    float left = tick->dt;
    float rise = 0.0f;
    for (int falling = speed <= 0.0f; falling < 2; falling++) {
        float gravity = falling ? motion->gravity * desc->fall_gravity : motion->gravity;
        float goal = falling ? -fastest : 0.0f;
        bool reaches = speed - gravity * left < goal;
        float time = reaches ? (speed - goal) / gravity : left;
        float end = reaches ? goal : speed - gravity * left;
        rise += 0.5f * (speed + end) * time;
        speed = end;
        left = max_f(left - time, 0.0f);
    }
    tick->state->motion.velocity = v3_along(across_up(motion, tick->state->motion.velocity), motion->up, speed);
    // Gravity goes on to take away what it kept of a rising lift, so that it ends at `max_fall` in the world.
    float lifted = fastest == desc->max_fall ? max_f(along_up(motion, motion->state->carried), 0.0f) : 0.0f;
    motion->state->carried =
        v3_along(motion->state->carried, motion->up, -min_f(lifted, motion->gravity * desc->fall_gravity * left));
    return rise + speed * left;
}

static vec3 control_in_air(struct tick *tick, vec3 target, bool surfs) {
    const amble_character_desc *desc = tick->desc;
    if (RARELY(tick->kicked_off || tick->state->lock > 0.0f || (tick->state->mode == AMBLE_MODE_SLIDE && !surfs))) {
        return amb_accelerate(tick, target, 0.0f);
    }
    float acceleration = tick->mover->drive_in_air(&tick->motion);
    if (desc->air_speed >= 0.0f) {
        return amb_strafe(tick, acceleration);
    }
    return (desc->air_braking >= 0.0f ? amb_brake_in_air : amb_accelerate)(tick, target, acceleration);
}

static vec3 steer_in_air(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    vec3 target = v3_scale(motion->wish, amb_wished_speed(tick));
    vec3 slip = v3_zero();
    if (RARELY(!v3_is_zero(state->motion.lean))) {
        // Balance on the very edge would decay too slowly, and steering into it would hold it there.
        vec3 outward = v3_unit(across_up(motion, state->motion.lean));
        outward = v3_is_zero(outward) ? v3_unit(across_up(motion, state->motion.forward)) : outward;
        target = v3_along(target, outward, max_f(v3_dot(v3_sub(state->motion.velocity, target), outward), 0.0f));
        float missing =
            (tick->desc->radius + tick->desc->skin) / STEER_SLIP_SECONDS - v3_dot(state->motion.velocity, outward);
        slip = v3_scale(outward, clamp_f(missing * tick->dt, 0.0f, state->motion.slip_left));
        state->motion.slip_left -= (max_f(missing, 0.0f) + v3_dot(state->motion.velocity, outward)) * tick->dt;
        if (state->motion.slip_left <= 0.0f || along_up(motion, state->motion.velocity) > 0.0f) {
            state->motion.lean = v3_zero();
            state->motion.slip_left = 0.0f;
        }
    }
    float rising = along_up(motion, state->motion.velocity);
    bool surfs = tick->desc->air_speed >= 0.0f && state->mode == AMBLE_MODE_SLIDE && amb_can_surf(tick);
    vec3 level = v3_add(control_in_air(tick, target, surfs), slip);
    vec3 move = v3_along(level, motion->up, fall(tick));
    return surfs && v3_dot(motion->wish, state->motion.ground_normal) < 0.0f ? amb_surf(tick, move, rising) : move;
}

static vec3 steer_in_mode(struct tick *tick) {
    struct motion *motion = &tick->motion;
    if (RARELY(tick->desc->floating)) {
        return amb_accelerate(tick, v3_scale(motion->wish, amb_wished_speed(tick)), mover_acceleration(motion));
    }
    return tick->state->mode == AMBLE_MODE_GROUND ? steer_on_ground(tick) : steer_in_air(tick);
}

vec3 amb_steer(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    bool grounded = state->mode == AMBLE_MODE_GROUND;
    vec3 move = MOSTLY(tick->dt > 0.0f) ? steer_in_mode(tick) : v3_zero();
    if (RARELY(state_has(state, STATE_DISPLACED) && state->mode != AMBLE_MODE_SLIDE)) {
        vec3 level = v3_limit(across_up(motion, state->root_motion), AMBLE_MAX_SPEED * tick->dt);
        move = v3_along(level, motion->up, along_up(motion, move));
        state->motion.velocity =
            v3_along(v3_scale(level, 1.0f / tick->dt), motion->up, along_up(motion, state->motion.velocity));
        state_mark(state, STATE_WAS_DISPLACED, true);
    }
    motion->steered = state->motion.velocity;
    move = amb_whole_move(motion, move);
    return grounded ? across_up(motion, move) : move;
}
