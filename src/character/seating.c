// The commands that seat a character, or put it aboard something.
#include "base/error.h"
#include "character/command.h"
#include "character/whereabouts.h"
#include "math/pose.h"
#include "math/trig.h"
#include "modes/mode.h"
#include "modes/sit.h"

#define SIT_STEEPEST 0.866f // The cosine of 30 degrees.
#define SIT_WETTEST 0.05f   // Metres of water.
#define SIT_MOST_YAW 1e6f   // Radians. A float holds a greater angle too coarsely.

static amble_status refuse_to_sit(const amble_character *character, bool on_seat, amble_error *error) {
    const struct character_state *state = &character->state;
    if (state->mode == AMBLE_MODE_CARRIED) {
        return amb_fail(error, AMBLE_RIDING, "it cannot sit while it is riding");
    }
    if (state_is_swimming(state) || amble_world_water_at(character->world, state->motion.feet, NULL) > SIT_WETTEST) {
        return amb_fail(error, AMBLE_WET, "it cannot sit where it is wet");
    }
    bool stands = state->mode == AMBLE_MODE_GROUND || state->mode == AMBLE_MODE_SIT;
    if (!stands && state->mode != AMBLE_MODE_SLIDE) {
        return amb_fail(error, AMBLE_AIRBORNE, "it cannot sit while it is airborne");
    }
    bool steep = motion_has(&state->motion, MOTION_WEDGED | MOTION_ON_RISER) ||
                 v3_dot(state->motion.ground_normal, state->motion.up) < SIT_STEEPEST;
    if (!stands || (steep && !on_seat && state->mode == AMBLE_MODE_GROUND)) {
        return amb_fail(error, AMBLE_STEEP, "it cannot sit where it is steep");
    }
    return AMBLE_OK;
}

amble_status amble_character_sit(amble_character *character, amble_error *error) {
    amble_status status = refuse_to_sit(character, false, error);
    if (status != AMBLE_OK) {
        return status;
    }
    struct command command;
    amb_change_mode(amb_command_begin(&command, character), AMBLE_MODE_SIT);
    return amb_command_commit(&command, character, error);
}

amble_status amble_character_sit_on(amble_character *character, amble_point seat, float yaw, amble_error *error) {
    if (!point_in_range(seat) || !(abs_f(yaw) < SIT_MOST_YAW)) {
        return amb_fail(error, AMBLE_INVALID, "the seat's place or yaw is not finite, or is out of range");
    }
    amble_status status = refuse_to_sit(character, true, error);
    if (status != AMBLE_OK) {
        return status;
    }
    struct command command;
    struct character_state *state = &command.state;
    amb_change_mode(amb_command_begin(&command, character), AMBLE_MODE_SIT);

    // A seat cannot follow a character, and would coast for good at its last velocity.
    if (mount_of(&state->motion) != 0) {
        amb_forget_ground(&state->motion);
        state->motion.carried = v3_zero();
    }
    struct sin_cos turn = amb_sin_cos((double)yaw);
    state->anchor = state_has(state, STATE_ON_SEAT) ? state->anchor : state->motion.feet;
    state->seat = amb_point_in_plane(character, seat);
    state->seat_forward =
        quat_rotate(amb_quat_between(v3(0, 1, 0), state->motion.axis), v3((float)turn.sin, 0, (float)turn.cos));

    state->progress = 0.0f;
    state_mark(state, STATE_ON_SEAT, true);
    state_mark(state, STATE_DISPLACED | STATE_DRIVEN, false);
    return amb_command_commit(&command, character, error);
}

amble_status amble_character_stand_up(amble_character *character, amble_error *error) {
    if (character->state.mode != AMBLE_MODE_SIT) {
        return AMBLE_OK;
    }
    struct command command;
    if (!amb_stand_up(amb_command_begin(&command, character))) {
        return amb_command_refuse(&command, AMBLE_NO_ROOM, "there is no safe spot to stand up on", error);
    }
    return amb_command_commit(&command, character, error);
}

void amble_character_board(amble_character *character) {
    struct command command;
    amb_change_mode(amb_command_begin(&command, character), AMBLE_MODE_CARRIED);
    command.state.anchor = command.state.motion.feet;
    amb_command_commit(&command, character, NULL);
}

amble_status amble_character_carry(amble_character *character, amble_pose pose, amble_error *error) {
    struct character_state *state = &character->state;
    if (state->mode != AMBLE_MODE_CARRIED) {
        return amb_fail(error, AMBLE_INVALID, "it is not aboard anything");
    }
    if (!pose_valid(&pose)) {
        return amb_fail(error, AMBLE_INVALID, "pose needs a finite position in range and a unit quaternion");
    }
    amble_quat turn = amb_quat_unit(pose.rotation);
    state->motion.feet = amb_point_in_plane(character, pose.position);
    state->motion.axis = v3_unit(quat_rotate(turn, v3(0.0f, 1.0f, 0.0f)));
    state->motion.forward = v3_unit(quat_rotate(turn, v3(0.0f, 0.0f, 1.0f)));
    amb_note_whereabouts(character);
    return AMBLE_OK;
}

amble_status amble_character_step_off(amble_character *character, amble_point near, amble_error *error) {
    if (character->state.mode != AMBLE_MODE_CARRIED) {
        return amb_fail(error, AMBLE_INVALID, "it is not aboard anything");
    }
    return amble_character_teleport_safely(character, amb_point_in_plane(character, near), error);
}
