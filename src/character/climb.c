// Ladders. `last_wall` holds the ladder's normal, and `ground` the ladder, so that a moving one carries it.
#include "character/tick.h"

// How squarely a move must go into a ladder to take hold of it.
#define CLIMB_SQUARELY 0.5f

static bool find_ladder(struct tick *tick, struct contact *ladder) {
    struct sieve ladders = tick->solid;
    ladders.with = TRAIT_LADDER;
    return amb_neighbourhood_touch(tick->near, tick->foot, v3_add(tick->foot, tick->spine),
                                   1.25f * tick->build->reach + tick->build->rest, &ladders, ladder, 1) > 0;
}

static void hold_ladder(struct tick *tick, const struct contact *ladder) {
    struct character_state *state = tick->state;
    amb_state_leave_ground(state, AMBLE_MODE_CLIMB);
    state->ground_body = ladder->surface.body;
    state->ground_source = ladder->surface.source;
    state->ground_material = ladder->surface.material;
    state_mark(state, STATE_GROUND_MOVES, (ladder->traits & TRAIT_FIXED) == 0);
}

// It takes hold when it moves into a ladder, or walks off the top of one.
bool amb_wants_ladder(const struct tick *tick) {
    float into = -v3_dot(v3_unit(tick->wish), v3_unit(tick_level(tick, tick->ladder_normal)));
    return tick->desc->climb_speed > 0.0f && (tick->over_ladder ? -into : into) > CLIMB_SQUARELY;
}

void amb_reach_for_ladder(struct tick *tick) {
    struct character_state *state = tick->state;
    struct contact ladder;
    if (amb_wants_ladder(tick) && find_ladder(tick, &ladder)) {
        amb_end_swim(tick, AMBLE_MODE_CLIMB);
        hold_ladder(tick, &ladder);
        state->last_wall = v3_unit(tick_level(tick, tick->ladder_normal));
        state->velocity = state->lean = v3_zero();
        state->air_jumps_spent = 0;
        state->air_ticks = STATE_LONG_AGO;
    }
}

void amb_climb(struct tick *tick) {
    struct character_state *state = tick->state;
    struct contact ladder;
    if (!find_ladder(tick, &ladder) || state_has(state, STATE_LIMP)) {
        amb_leave_ground(tick);
        return;
    }
    float upright = tick_height_of(tick, ladder.normal);
    if (!ladder.on_edge && !tick_is_walkable(tick, ladder.normal) && v3_dot(ladder.normal, state->last_wall) > 0.7f) {
        state->last_wall = v3_unit(tick_level(tick, ladder.normal));
    }
    vec3 normal = state->last_wall;
    float speed = min_f(tick->desc->climb_speed * state->pace, AMBLE_MAX_SPEED);
    float climb = -v3_dot(tick->wish, normal) * speed;
    if (climb > 0.0f && upright > 0.95f) {
        state->velocity = v3_scale(tick->wish, speed);
        amb_leave_ground(tick);
        amb_fly(tick, v3_along(v3_scale(normal, -0.33f * tick->build->reach), tick->up, -0.05f * tick->build->reach));
        return;
    }

    // It keeps to the rungs, which takes it in over the top on the way up, and out round the edge on the way down.
    float gap = ladder.distance - tick->build->reach;
    float inward = climb < 0.0f && upright > TICK_FACES_UP
                       ? climb * upright
                       : min_f(gap / tick->dt + max_f(climb, 0.0f) * upright, speed);
    vec3 velocity = v3_along(v3_scale(v3_across(tick->wish, normal), 0.5f * speed), tick->up, climb);
    tick->steered = state->velocity = velocity;
    amb_state_leave_ground(state, AMBLE_MODE_CLIMB);
    amb_fly(tick, v3_add(v3_scale(v3_along(velocity, normal, -inward), tick->dt), tick->eased));
    bool floor_below =
        tick->desc->mover != AMBLE_MOVER_KINEMATIC && climb < 0.0f && tick->risen > 0.1f * climb * tick->dt;
    if (floor_below) {
        amb_leave_ground(tick);
    } else if (state->mode == AMBLE_MODE_CLIMB) {
        hold_ladder(tick, &ladder);
    }
}
