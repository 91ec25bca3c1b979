// Sitting, on the ground or on a seat.
#include "character/tick.h"

#include "base/error.h"
#include "math/pose.h"
#include "math/trig.h"
#include "math/wide.h"

#define SIT_SECONDS 0.25f
#define SIT_STEEPEST 0.866f // The cosine of 30 degrees.
#define SIT_WETTEST 0.05f   // Metres of water.

static bool stand_up(struct tick *tick) {
    struct character_state *state = tick->state;
    amble_point feet;
    if (!state_has(state, STATE_ON_SEAT)) {
        state->mode = AMBLE_MODE_GROUND;
        state->progress = 0.0f;
    } else if (amb_find_safe_spot(tick, state->anchor, tick->desc->stand_depth, &feet)) {
        amb_put_down(tick, feet);
    }
    return state->mode != AMBLE_MODE_SIT;
}

void amb_sit(struct tick *tick) {
    struct character_state *state = tick->state;
    if ((!v3_is_zero(tick->wish) || (tick->buttons & STATE_PRESSED) != 0) && stand_up(tick)) {
        return;
    }
    state->progress = min_f(state->progress + tick->dt / SIT_SECONDS, 1.0f);
    if (state_has(state, STATE_ON_SEAT)) {
        float eased = state->progress * state->progress * (3.0f - 2.0f * state->progress);
        state->feet = w3_along(state->seat, w3_sub(state->anchor, state->seat), (double)(1.0f - eased));
        amb_tick_locate(tick);
        return;
    }
    state->mode = AMBLE_MODE_GROUND;
    (tick->desc->mover == AMBLE_MOVER_KINEMATIC ? amb_walk : amb_hover)(tick, tick_level(tick, tick->eased));
    state->velocity = v3_zero();
    state->mode = state->mode == AMBLE_MODE_GROUND ? AMBLE_MODE_SIT : state->mode;
    state->progress = state->mode == AMBLE_MODE_SIT ? state->progress : 0.0f;
}

static amble_status refuse_to_sit(const amble_character *character, bool on_seat, amble_error *error) {
    const struct character_state *state = &character->state;
    if (state->mode == AMBLE_MODE_CARRIED) {
        return amb_fail(error, AMBLE_RIDING, "it cannot sit while it is riding");
    }
    if (state_is_swimming(state) || amble_world_water_at(character->world, state->feet, NULL) > SIT_WETTEST) {
        return amb_fail(error, AMBLE_WET, "it cannot sit where it is wet");
    }
    bool stands = state->mode == AMBLE_MODE_GROUND || state->mode == AMBLE_MODE_SIT;
    if (!stands && state->mode != AMBLE_MODE_SLIDE) {
        return amb_fail(error, AMBLE_AIRBORNE, "it cannot sit while it is airborne");
    }
    bool steep =
        state_has(state, STATE_WEDGED | STATE_ON_RISER) || v3_dot(state->ground_normal, state->up) < SIT_STEEPEST;
    if (!stands || (steep && !on_seat && state->mode == AMBLE_MODE_GROUND)) {
        return amb_fail(error, AMBLE_STEEP, "it cannot sit where it is steep");
    }
    return AMBLE_OK;
}

amble_status amble_character_sit(amble_character *character, amble_error *error) {
    amble_status status = refuse_to_sit(character, false, error);
    if (status == AMBLE_OK) {
        character->state.mode = AMBLE_MODE_SIT;
        character->state.velocity = v3_zero();
        character->rested_at = 0;
    }
    return status;
}

amble_status amble_character_sit_on(amble_character *character, amble_point seat, float yaw, amble_error *error) {
    struct character_state *state = &character->state;
    if (!point_in_range(seat) || !(abs_f(yaw) < 1e6f)) {
        return amb_fail(error, AMBLE_INVALID, "the seat's place or yaw is not finite, or is out of range");
    }
    amble_status status = refuse_to_sit(character, true, error);
    if (status == AMBLE_OK) {
        struct sin_cos turn = amb_sin_cos((double)yaw);
        amb_state_leave_ground(state, AMBLE_MODE_SIT);
        state->anchor = state_has(state, STATE_ON_SEAT) ? state->anchor : state->feet;
        state->seat = amb_point_in_plane(character, seat);
        state->order = quat_rotate(amb_quat_between(v3(0, 1, 0), state->axis), v3((float)turn.sin, 0, (float)turn.cos));
        state->velocity = state->carried = v3_zero();
        state->progress = 0.0f;
        state_mark(state, STATE_ON_SEAT, true);
        state_mark(state, STATE_DISPLACED | STATE_DRIVEN, false);
        character->rested_at = 0;
    }
    return status;
}

amble_status amble_character_stand_up(amble_character *character, amble_error *error) {
    if (character->state.mode != AMBLE_MODE_SIT) {
        return AMBLE_OK;
    }
    struct errand errand;
    if (!stand_up(amb_errand_begin(&errand, character))) {
        return amb_errand_refuse(&errand, AMBLE_NO_ROOM, "there is no safe spot to stand up on", error);
    }
    return amb_errand_commit(&errand, error);
}
