// The commands that put a character somewhere, and the queries that they rest on.
#include "base/error.h"
#include "base/units.h"
#include "character/command.h"
#include "character/whereabouts.h"
#include "modes/mode.h"
#include "modes/place.h"
#include "motion/slide.h"

#include <amble/mover.h>

static amble_status put_down(struct command *command, amble_character *character, amble_point feet,
                             amble_error *error) {
    if (amb_check_place(feet, error) != AMBLE_OK) {
        return AMBLE_INVALID;
    }
    amb_put_down(&command->tick, (amble_point){feet.x + 0.0, feet.y + 0.0, feet.z + 0.0});
    return amb_command_commit(command, character, error);
}

amble_status amble_character_teleport(amble_character *character, amble_point feet, amble_error *error) {
    struct command command;
    amb_command_begin(&command, character);
    return put_down(&command, character, feet, error);
}

amble_status amble_character_reset(amble_character *character, amble_point feet, amble_error *error) {
    struct command command;
    amb_change_mode(amb_command_begin(&command, character), AMBLE_MODE_AIR);
    command.state = amb_fresh_state(&character->desc);
    command.tick.motion.height = character->desc.height;
    command.state.ticks = character->state.ticks;
    character->build = character_build(&character->desc, &command.state);
    amble_status status = put_down(&command, character, feet, error);
    character->build = character_build(&character->desc, &character->state);
    return status;
}

amble_status amble_character_find_ground(const amble_character *character, amble_point above, float depth,
                                         amble_foothold *foothold, amble_error *error) {
    if (!point_in_range(above) || !(depth >= 0.0f && depth <= AMBLE_MAX_CAST)) {
        return amb_fail(error, AMBLE_INVALID, "the place must be finite and in range, and depth from 0 to %s",
                        say_length(character->world->sources.units, AMBLE_MAX_CAST).text);
    }
    struct command command;
    amble_foothold found;
    amble_status status = amb_find_ground(amb_command_begin(&command, character), above, depth, &found);
    if (amb_neighbourhood_status(command.tick.motion.near, NULL) != AMBLE_OK) {
        return amb_neighbourhood_status(command.tick.motion.near, error);
    }
    if (status == AMBLE_NOT_FOUND) {
        return amb_fail(error, status, "there is no ground within %s below",
                        say_length(character->world->sources.units, depth).text);
    }
    *foothold = found;
    return status == AMBLE_STEEP ? amb_fail(error, status, "the ground there is too steep") : status;
}

amble_status amble_character_stand_at(amble_character *character, amble_point above, float depth, amble_error *error) {
    amble_foothold foothold = {0};
    amble_status status = amble_character_find_ground(character, above, depth, &foothold, error);
    return status == AMBLE_OK ? amble_character_teleport(character, foothold.at, error) : status;
}

amble_status amble_character_find_safe_spot(const amble_character *character, amble_point near, float max_water,
                                            amble_point *feet, amble_error *error) {
    if (!point_in_range(near) || !(max_water >= 0.0f)) {
        return amb_fail(error, AMBLE_INVALID, "the place must be finite and in range, and max_water not negative");
    }
    struct command command;
    amble_point found;
    if (!amb_find_safe_spot(amb_command_begin(&command, character), near, max_water, &found) ||
        amb_neighbourhood_status(command.tick.motion.near, NULL) != AMBLE_OK) {
        return amb_command_refuse(&command, AMBLE_NO_ROOM, "there is no safe spot near there", error);
    }
    *feet = found;
    return AMBLE_OK;
}

amble_status amble_character_teleport_safely(amble_character *character, amble_point near, amble_error *error) {
    amble_point feet = near;
    amble_status status = amble_character_find_safe_spot(character, near, character->desc.stand_depth, &feet, error);
    return status == AMBLE_OK ? amble_character_teleport(character, feet, error) : status;
}

amble_status amble_character_shift(amble_character *character, amble_vec3 offset, amble_error *error) {
    struct character_state state = character->state;
    bool anchored = state.mode == AMBLE_MODE_CARRIED || state_has(&state, STATE_ON_SEAT);
    bool gripping = motion_has(&state.motion, MOTION_GRIPPING);
    amble_point *points[] = {&state.motion.feet, anchored || gripping ? &state.anchor : NULL,
                             anchored ? &state.seat : NULL, state_has(&state, STATE_WATCHING) ? &state.watched : NULL};
    for (size_t i = 0; i < sizeof points / sizeof points[0]; i++) {
        if (points[i] != NULL) {
            *points[i] = point_add(*points[i], offset);
            if (amb_check_place(*points[i], error) != AMBLE_OK) {
                return AMBLE_INVALID;
            }
        }
    }
    *wake(character) = state;
    amb_note_whereabouts(character);
    return AMBLE_OK;
}

void amble_character_map_changed(amble_character *character) {
    struct command command;
    struct tick *tick = amb_command_begin(&command, character);
    amb_kept_forget(character->kept);
    if (tick->state->mode == AMBLE_MODE_GROUND) {
        amb_forget_ground(&tick->state->motion);
        amb_change_mode(tick, AMBLE_MODE_AIR);
        tick->state->motion.inherit_left = max_f(tick->desc->inherit_time, 0.0f);
    }
    state_mark(tick->state, STATE_UNSETTLED, true);
    amb_command_commit(&command, character, NULL);
}

amble_status amble_character_resume_swim(amble_character *character, float depth, float breath, amble_error *error) {
    if (!(depth >= 0.0f && depth <= AMBLE_MAX_CAST && breath >= 0.0f)) {
        return amb_fail(error, AMBLE_INVALID, "depth and breath must be finite and not negative");
    }
    struct command command;
    struct tick *tick = amb_command_begin(&command, character);
    // It may have been put down at the surface, or a little over it.
    float height = character->desc.height;
    float under = amble_world_water_at(tick->motion.world,
                                       point_add(tick->state->motion.feet, v3_scale(tick->motion.up, -height)), NULL);
    float now = amble_world_water_at(tick->motion.world, tick->state->motion.feet, NULL);
    if (!(max_f(now, under) > 0.0f && max_f(now, under) <= AMBLE_MAX_CAST)) {
        return amb_fail(error, AMBLE_NOT_FOUND, "there is no water here");
    }
    amb_put_down(tick, tick->state->motion.feet);
    amb_change_mode(tick, AMBLE_MODE_SWIM);
    amb_slide(&tick->motion, v3_scale(tick->motion.up, (now > 0.0f ? now : under - height) - depth));
    tick->state->water_depth =
        clamp_f(amble_world_water_at(tick->motion.world, tick->state->motion.feet, NULL), 0.0f, STATE_MOST);
    // One swim that gives way to another has neither ended nor begun.
    command.outcome.event_count = state_is_swimming(&character->state) ? 0 : command.outcome.event_count;
    tick->state->breath_lost = max_f(character_max_breath(&character->desc, tick->state) - breath, 0.0f);
    return amb_command_commit(&command, character, error);
}
