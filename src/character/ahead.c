// Whether the way ahead can be walked.
#include "base/units.h"
#include "character/command.h"
#include "modes/place.h"
#include "motion/walk.h"

#include <amble/commands.h>

#define AHEAD_FARTHEST 100.0f // Metres.

amble_status amble_character_rise_blocks(const amble_character *character, amble_vec3 ahead, amble_bool *blocks,
                                         amble_error *error) {
    struct command command;
    struct tick *tick = amb_command_begin(&command, character);
    struct motion *motion = &tick->motion;
    if (!(v3_length(ahead) <= AHEAD_FARTHEST)) {
        return amb_fail(error, AMBLE_INVALID, "the way ahead must be finite, and at most %s",
                        say_length(character->world->sources.units, AHEAD_FARTHEST).text);
    }
    if (motion->stance != STANCE_STANDING && motion->stance != STANCE_AFLOAT) {
        return amb_command_refuse(&command, AMBLE_AIRBORNE, "it is neither standing nor swimming", error);
    }
    // Every mover is judged by the exact one's rules.
    amble_character_desc walker = character->desc;
    walker.mover = AMBLE_MOVER_KINEMATIC;
    struct build build = character_build(&walker, tick->state);
    if (character->build.hovers && motion->stance == STANCE_STANDING) {
        tick->mover = mover_of(&walker);
        motion->build = &build;
        amb_put_down(tick, motion->state->feet);
        motion->stance = STANCE_STANDING;
    }
    amble_point from = motion->state->feet;
    vec3 move = across_up(motion, ahead);
    vec3 unwalked = amb_walk(motion, move);
    vec3 missed = across_up(motion, v3_sub(v3_sub(move, unwalked), point_sub(motion->state->feet, from)));
    amble_status status = amb_neighbourhood_status(motion->near, error);
    if (status == AMBLE_OK) {
        *blocks = v3_length(missed) > max_f(character->desc.skin, TOLERANCE);
    }
    return status;
}
