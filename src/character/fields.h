// The rules between a description's lengths, one at a time, for a reader that reports all that are broken.
#ifndef AMB_CHARACTER_FIELDS_H
#define AMB_CHARACTER_FIELDS_H

#include <amble/character_desc.h>

#define PROPORTION_RULES 6

amble_status amb_check_proportion(const amble_character_desc *desc, int rule, amble_error *error);

#endif
