#include "modes/sit.h"

#include "math/wide.h"
#include "modes/mode.h"
#include "modes/place.h"
#include "motion/ride.h"

// Over which it eases in.
#define SIT_SECONDS 0.25f

bool amb_stand_up(struct tick *tick) {
    struct character_state *state = tick->state;
    amble_point feet;
    if (!state_has(state, STATE_ON_SEAT)) {
        amb_change_mode(tick, AMBLE_MODE_GROUND);
    } else if (amb_find_safe_spot(tick, state->anchor, tick->desc->stand_depth, &feet)) {
        amb_put_down(tick, feet);
    }
    return state->mode != AMBLE_MODE_SIT;
}

// A seat moves with the ground that it was taken from.
static void ride_seat(struct tick *tick) {
    struct character_state *state = tick->state;
    const struct carry *carry = &tick->motion.carry;
    amble_point *points[] = {&state->anchor, &state->seat};
    for (size_t i = 0; i < sizeof points / sizeof points[0]; i++) {
        amble_point to = amb_carry_point(carry, *points[i]);
        *points[i] = point_in_range(to) ? point_in_plane(tick->motion.build, *points[i], to) : *points[i];
    }
    state->seat_forward = amb_carry_direction(carry, state->seat_forward);
    state->motion.forward = v3_unit(v3_across(amb_carry_direction(carry, state->motion.forward), state->motion.axis));
    state->motion.carried = v3_sub(carry->velocity, carry->belt);
}

static void sit(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    if (state_has(state, STATE_ON_SEAT)) {
        ride_seat(tick);
    }
    if ((!v3_is_zero(motion->wish) || (tick->buttons & STATE_PRESSED) != 0) && amb_stand_up(tick)) {
        return;
    }
    state->progress = min_f(state->progress + tick->dt / SIT_SECONDS, 1.0f);
    if (state_has(state, STATE_ON_SEAT)) {
        float eased = smoothstep_f(state->progress);
        state->motion.feet = w3_along(state->seat, w3_sub(state->anchor, state->seat), (double)(1.0f - eased));
        amb_locate(motion);
        return;
    }
    amb_move(tick, across_up(motion, amb_whole_move(motion, v3_zero())));
    state->motion.velocity = v3_zero();
    amb_follow_stance(tick);
}

static void start_sitting(struct tick *tick) {
    tick->state->motion.velocity = v3_zero();
}

static void end_sitting(struct tick *tick) {
    tick->state->progress = 0.0f;
    state_mark(tick->state, STATE_ON_SEAT, false);
}

const struct mode *amb_sit_mode(void) {
    static const struct mode mode = {start_sitting, sit, end_sitting};
    return &mode;
}
