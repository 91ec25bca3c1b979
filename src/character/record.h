// All of a character that a rollback puts back. A checkpoint keeps these.
#ifndef AMB_CHARACTER_RECORD_H
#define AMB_CHARACTER_RECORD_H

#include "character/character.h"

struct character_record {
    amble_character_desc desc;
    struct character_state state;
    struct own_data data;
    amble_surface vehicle;
    struct trigger_set triggers;
    bool is_remote;
    bool was_stepped; // Alone, in the round that was under way.
};

void amb_record_take(struct character_record *record, const amble_character *character);

// The character must have the record's kind and mover. Its size is not tested, since it fitted there then.
void amb_record_put_back(amble_character *character, const struct character_record *record);

// Refuses one that came from outside, and that no character could have left.
amble_status amb_record_check(const struct character_record *record, amble_error *error);

#endif
