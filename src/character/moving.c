// The commands that move or turn a character.
#include "base/error.h"
#include "character/command.h"
#include "modes/dash.h"
#include "modes/mode.h"
#include "modes/own.h"
#include "modes/steer.h"

// The squared sine under which a way to face lies along up.
#define MOVING_ALONG_UP 1e-8f

static amble_status check_speed(vec3 v, const char *name, amble_error *error) {
    return speed_in_range(v) ? AMBLE_OK : amb_fail(error, AMBLE_INVALID, "%s is not finite, or is too great", name);
}

static amble_status check_free(const struct character_state *state, amble_error *error) {
    if (state->mode == AMBLE_MODE_CARRIED) {
        return amb_fail(error, AMBLE_RIDING, "it is riding; step off first");
    }
    return state_has(state, STATE_ON_SEAT) ? amb_fail(error, AMBLE_SITTING, "it is on a seat; stand up first")
                                           : AMBLE_OK;
}

static amble_status check_throw(const amble_character *character, vec3 velocity, amble_error *error) {
    amble_status status = check_speed(velocity, "velocity", error);
    return status == AMBLE_OK ? check_free(&character->state, error) : status;
}

amble_status amble_character_launch(amble_character *character, amble_vec3 velocity, uint32_t how, float lock,
                                    amble_error *error) {
    if (how > AMBLE_LAUNCH_SET || !(lock >= 0.0f && lock <= DASH_LONGEST)) {
        return amb_fail(error, AMBLE_INVALID, "how must be AMBLE_LAUNCH_ADD or _SET, and lock finite and not negative");
    }
    amble_status status = check_throw(character, velocity, error);
    if (status != AMBLE_OK) {
        return status;
    }
    struct command command;
    struct tick *tick = amb_command_begin(&command, character);
    struct character_state *state = tick->state;
    amb_set_loose(tick);
    velocity = in_plane(&tick->motion, velocity);
    // A level shove leaves a jump as it was, to be cut short or not.
    bool level = !leads_up(&tick->motion, velocity) && !leads_up(&tick->motion, v3_neg(velocity));
    state_mark(state, STATE_CUTTABLE, state_has(state, STATE_CUTTABLE) && level && how == AMBLE_LAUNCH_ADD);
    amb_set_velocity(tick, v3_add(velocity, how == AMBLE_LAUNCH_ADD ? state->motion.velocity : v3_zero()));
    state->lock = max_f(state->lock, lock);
    return amb_command_commit(&command, character, error);
}

amble_status amble_character_dash(amble_character *character, amble_vec3 velocity, float seconds, amble_error *error) {
    if (!(seconds > 0.0f && seconds <= DASH_LONGEST)) {
        return amb_fail(error, AMBLE_INVALID, "seconds must be over 0, and at most %g", (double)DASH_LONGEST);
    }
    amble_status status = check_throw(character, velocity, error);
    if (status != AMBLE_OK) {
        return status;
    }
    struct command command;
    amb_start_dash(amb_command_begin(&command, character), velocity, seconds);
    return amb_command_commit(&command, character, error);
}

void amble_character_cancel(amble_character *character) {
    struct character_state *state = wake(character);
    state->lock = state->dash_left = 0.0f;
}

void amble_character_halt(amble_character *character) {
    struct character_state *state = wake(character);
    amb_stop_dash(state);
    state->motion.velocity = state->move = v3_zero();
}

static amble_status set_next_move(amble_character *character, vec3 move, uint32_t kind, amble_error *error) {
    const struct character_state *now = &character->state;
    amble_status status = check_speed(move, kind == STATE_DRIVEN ? "velocity" : "distance", error);
    status = status == AMBLE_OK ? check_free(now, error) : status;
    bool steered = now->mode != AMBLE_MODE_MANTLE && now->mode != AMBLE_MODE_HANG && now->dash_left <= 0.0f;
    if (status == AMBLE_OK && (kind == STATE_DRIVEN || steered)) {
        struct character_state *state = wake(character);
        amb_stop_dash(state);
        state_mark(state, STATE_DISPLACED | STATE_DRIVEN, false);
        state_mark(state, kind, true);
        state->root_motion = v3_plain(move);
    }
    return status;
}

amble_status amble_character_add_motion(amble_character *character, amble_vec3 distance, amble_error *error) {
    vec3 sum = v3_add(character->state.added_motion, distance);
    amble_status status = check_speed(sum, "distance", error);
    status = status == AMBLE_OK ? check_free(&character->state, error) : status;
    if (status == AMBLE_OK) {
        wake(character)->added_motion = v3_plain(sum);
    }
    return status;
}

amble_status amble_character_displace(amble_character *character, amble_vec3 distance, amble_error *error) {
    return set_next_move(character, distance, STATE_DISPLACED, error);
}

amble_status amble_character_drive(amble_character *character, amble_vec3 velocity, amble_error *error) {
    return set_next_move(character, velocity, STATE_DRIVEN, error);
}

amble_status amble_character_face(amble_character *character, amble_vec3 way, amble_error *error) {
    vec3 level = v3_across(v3_unit(way), character->state.motion.axis);
    if (!(v3_square(level) > MOVING_ALONG_UP)) {
        return amb_fail(error, AMBLE_INVALID, "the way to face must be finite, and neither zero nor along up");
    }
    wake(character)->motion.forward = v3_plain(v3_unit(level));
    return AMBLE_OK;
}

amble_status amble_character_watch(amble_character *character, const amble_point *point, amble_error *error) {
    if (point != NULL && amb_check_place(*point, error) != AMBLE_OK) {
        return AMBLE_INVALID;
    }
    struct character_state *state = wake(character);
    state->watched = point != NULL ? *point : (amble_point){0};
    state_mark(state, STATE_WATCHING, point != NULL);
    return AMBLE_OK;
}
