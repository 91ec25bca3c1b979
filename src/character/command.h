// A command or a query: work outside a tick, on a copy of the state.
#ifndef AMB_CHARACTER_COMMAND_H
#define AMB_CHARACTER_COMMAND_H

#include "character/character.h"

struct command {
    struct tick tick;
    struct character_state state;
    struct outcome outcome;
    struct own_data data;
};

struct tick *amb_command_begin(struct command *command, const amble_character *character);

// Keeps the copy, unless the geometry could not be read.
amble_status amb_command_commit(struct command *command, amble_character *character, amble_error *error);

// Drops the copy. A failure to read the geometry comes before the reason that is given.
amble_status amb_command_refuse(const struct command *command, amble_status status, const char *why,
                                amble_error *error);

amble_status amb_check_place(amble_point point, amble_error *error);

#endif
