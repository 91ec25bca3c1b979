#include "character/record.h"

#include "character/codec.h"
#include "character/whereabouts.h"

void amb_record_take(struct character_record *record, const amble_character *character) {
    record->desc = character->desc;
    record->state = character->state;
    record->data = character->data;
    record->vehicle = character->vehicle;
    record->triggers = character->triggers;
    record->is_remote = character->is_remote;
    record->was_stepped = character->round == character->world->round;
}

void amb_record_put_back(amble_character *character, const struct character_record *record) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what must be the same.
    if (memcmp(&character->desc, &record->desc, sizeof record->desc) != 0 ||
        character->state.own_climb != record->state.own_climb) {
        character->desc = record->desc;
        character->build = character_build(&record->desc, &record->state);
    }
    *wake(character) = record->state;
    character->data = record->data;
    character->vehicle = record->vehicle;
    character->triggers = record->triggers;
    character->is_remote = record->is_remote;
    character->round = record->was_stepped ? character->world->round : 0;
    character->outcome.touches.count = 0;
    amb_note_whereabouts(character);
}

amble_status amb_record_check(const struct character_record *record, amble_error *error) {
    amble_status status = amble_character_desc_check(&record->desc, error);
    return status == AMBLE_OK ? amb_state_check(&record->state, error) : status;
}
