// What file readers and other units need of the table of fields.
#ifndef AMB_CHARACTER_FIELDS_H
#define AMB_CHARACTER_FIELDS_H

#include <amble/character_desc.h>

#define PROPORTION_RULES 6

// The rules between a description's lengths, one at a time, for a reader that reports all that are broken.
amble_status amb_check_proportion(const amble_character_desc *desc, int rule, amble_error *error);

// Whether it is a length, a speed or an acceleration.
bool amb_field_has_length(const amble_field *field);
void amb_scale_lengths(amble_character_desc *desc, double factor);

// Converts a whole description from a game's units, and checks it. A refusal speaks in those units.
amble_status amb_desc_to_metres(amble_character_desc *desc, float per_metre, amble_error *error);

#endif
