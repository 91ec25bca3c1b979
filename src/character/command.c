#include "character/command.h"

#include "base/error.h"
#include "character/tick.h"
#include "character/whereabouts.h"

struct tick *amb_command_begin(struct command *command, const amble_character *character) {
    command->state = character->state;
    command->data = character->data;
    command->outcome.event_count = command->outcome.touches.count = 0;
    command->outcome.touches.has_impulses = false;
    command->tick.state = &command->state;
    command->tick.outcome = &command->outcome;
    command->tick.data = &command->data;
    amb_tick_open(&command->tick, character, character->world->near, 0.0f);
    return &command->tick;
}

amble_status amb_command_commit(struct command *command, amble_character *character, amble_error *error) {
    amble_status status = amb_neighbourhood_status(command->tick.motion.near, error);
    if (status == AMBLE_OK) {
        character->state = command->state;
        character->data = command->data;
        character->rested_at = 0;
        amb_note_whereabouts(character);
        amb_take_outcome(character->world, &command->outcome);
    }
    return status;
}

amble_status amb_command_refuse(const struct command *command, amble_status status, const char *why,
                                amble_error *error) {
    amble_status failure = amb_neighbourhood_status(command->tick.motion.near, error);
    return failure != AMBLE_OK ? failure : amb_fail(error, status, "%s", why);
}

amble_status amb_check_place(amble_point point, amble_error *error) {
    return point_in_range(point) ? AMBLE_OK
                                 : amb_fail(error, AMBLE_INVALID, "the place is not finite, or is out of range");
}
