#include "modes/climb.h"

#include "modes/jump.h"
#include "modes/mode.h"
#include "motion/ride.h"
#include "motion/travel.h"
#include "motion/walk.h"

// Seconds without steering after a jump off, or a move that is still held would grab it again.
#define CLIMB_JUMP_LOCK 0.25f

static bool find_ladder(struct tick *tick, struct contact *ladder) {
    struct motion *motion = &tick->motion;
    struct sieve ladders = motion->solid;
    ladders.with = TRAIT_LADDER;
    return amb_neighbourhood_touch(motion->near, motion->shape.foot, v3_add(motion->shape.foot, motion->shape.spine),
                                   1.25f * motion->build->reach + motion->build->rest, &ladders, ladder, 1) > 0;
}

static void grab_ladder(struct tick *tick, const struct contact *ladder) {
    struct character_state *state = tick->state;
    amb_forget_ground(&state->motion);
    state->motion.ground = ladder->surface;
    motion_mark(&state->motion, MOTION_GROUND_MOVES, (ladder->traits & TRAIT_FIXED) == 0);
}

void amb_reach_for_ladder(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    struct contact ladder;
    if (amb_wants_ladder(&tick->motion) && find_ladder(tick, &ladder)) {
        amb_change_mode(tick, AMBLE_MODE_CLIMB);
        grab_ladder(tick, &ladder);
        state->last_wall = v3_unit(across_up(motion, motion->report.ladder_normal));
        state->motion.velocity = state->motion.lean = v3_zero();
        state->air_jumps_spent = 0;
        state->air_ticks = STATE_LONG_AGO;
    }
}

static void jump_off_ladder(struct tick *tick) {
    vec3 away = v3_scale(tick->state->last_wall, 0.5f * tick->desc->speed);
    amb_take_off(tick, away, tick->desc->jump_speed, AMBLE_EVENT_JUMPED);
    tick->state->lock = CLIMB_JUMP_LOCK;
    tick->buttons &= ~(uint32_t)STATE_PRESSED;
    amb_afoot_mode()->step(tick);
}

static void climb_ladder(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    if ((tick->buttons & STATE_PRESSED) != 0 && !state_has(state, STATE_SPENT) && tick->desc->jump_speed > 0.0f) {
        jump_off_ladder(tick);
        return;
    }

    state->last_wall = v3_unit(across_up(motion, amb_carry_direction(&motion->carry, state->last_wall)));
    struct contact ladder;
    if (!find_ladder(tick, &ladder) || state_has(state, STATE_LIMP)) {
        amb_let_go(tick);
        return;
    }
    float upright = along_up(motion, ladder.normal);
    if (!ladder.on_edge && !is_walkable(motion, ladder.normal) && v3_dot(ladder.normal, state->last_wall) > 0.7f) {
        state->last_wall = v3_unit(across_up(motion, ladder.normal));
    }
    vec3 normal = state->last_wall;
    float speed = min_f(tick->desc->climb_speed * state->pace, AMBLE_MAX_SPEED);
    float climb = -v3_dot(motion->wish, normal) * speed;
    if (climb > 0.0f && upright > 0.95f) {
        state->motion.velocity = v3_scale(motion->wish, speed);
        amb_let_go(tick);
        amb_travel(motion, v3_along(v3_scale(normal, -0.33f * motion->build->reach), motion->up,
                                    -0.05f * motion->build->reach));
        amb_follow_stance(tick);
        return;
    }

    // It keeps to the rungs, which takes it in over the top on the way up, and out round the edge on the way down.
    float gap = ladder.distance - motion->build->reach;
    float inward = climb < 0.0f && upright > FACES_UP ? climb * upright
                                                      : min_f(gap / tick->dt + max_f(climb, 0.0f) * upright, speed);
    vec3 velocity = v3_along(v3_scale(v3_across(motion->wish, normal), 0.5f * speed), motion->up, climb);
    motion->steered = state->motion.velocity = velocity;
    amb_forget_ground(&state->motion);
    amb_travel(motion, amb_whole_move(motion, v3_scale(v3_along(velocity, normal, -inward), tick->dt)));
    amb_follow_stance(tick);
    bool floor_below = motion->build->hovers && climb < 0.0f && motion->report.risen > 0.1f * climb * tick->dt;
    if (floor_below) {
        amb_let_go(tick);
    } else if (state->mode == AMBLE_MODE_CLIMB) {
        grab_ladder(tick, &ladder);
    }
}

const struct mode *amb_climb_mode(void) {
    static const struct mode mode = {.step = climb_ladder};
    return &mode;
}
