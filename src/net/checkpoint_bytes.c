// A checkpoint's characters as portable bytes.
#include "character/codec.h"
#include "net/checkpoint.h"
#include "net/records.h"

// The size of a description in the first version.
#define CHECKPOINT_FIRST_DESC offsetof(amble_character_desc, air_braking)

static void transfer_state(struct transfer *transfer, struct character_state *state) {
    size_t size = sizeof(amble_state);
    transfer->sound = transfer->sound && (transfer->in == NULL || size <= transfer->end - transfer->at);
    if (transfer->sound && transfer->in != NULL) {
        amb_state_get(state, transfer->in + transfer->at);
    } else if (transfer->sound && transfer->out != NULL) {
        amb_state_put(transfer->out + transfer->at, state);
    }
    transfer->at += transfer->sound ? size : 0;
}

static void transfer_data(struct transfer *transfer, struct own_data *data) {
    uint32_t words = (data_length(data) + 3) / 4;
    TRANSFER(words);
    transfer->sound = transfer->sound && words <= sizeof *data / 4;
    transfer_words(transfer, data, 0, 4 * (size_t)words);
}

// The description goes with its size, so that one from a release with fewer fields takes defaults for the rest.
static void transfer_character(struct transfer *transfer, struct character_record *record) {
    amble_character_desc *desc = &record->desc;
    const size_t head = offsetof(amble_character_desc, layers);
    uint32_t size = transfer->first_version ? CHECKPOINT_FIRST_DESC : sizeof *desc;
    TRANSFER(size);
    TRANSFER(desc->kind);
    TRANSFER_WIDE(desc->tag);
    transfer->sound = transfer->sound && size >= head && size <= sizeof *desc && size % 4 == 0;
    transfer_words(transfer, (char *)desc + head, 0, size - head);
    transfer_state(transfer, &record->state);
    if (!transfer->first_version) {
        transfer_data(transfer, &record->data);
    }
    if (transfer->in != NULL && transfer->sound) {
        transfer->sound = amb_record_check(record, NULL) == AMBLE_OK;
    }
}

bool amb_checkpoint_fits_first_version(const amble_checkpoint *checkpoint, uint64_t tag) {
    const struct character_record *record = checkpoint_record(checkpoint, tag);
    const amble_character_desc standard = amble_default_character();
    const size_t first = CHECKPOINT_FIRST_DESC;
    const struct character_state *state = &record->state;
    return memcmp((const char *)&record->desc + first, (const char *)&standard + first, sizeof standard - first) == 0 &&
           data_length(&record->data) == 0 && state->own_mode == 0 && state->own_buttons == 0 &&
           v3_is_zero(state->added_motion) && !state_has(state, STATE_DASHING) && state->mode != AMBLE_MODE_HANG;
}

void amb_checkpoint_write(const amble_checkpoint *checkpoint, uint64_t tag, struct transfer *transfer) {
    struct character_record record = *checkpoint_record(checkpoint, tag);
    transfer_character(transfer, &record);
}

bool amb_checkpoint_read(amble_checkpoint *checkpoint, uint64_t tag, struct transfer *transfer) {
    struct character_record record = {.desc = amble_default_character()};
    transfer_character(transfer, &record);
    transfer->sound = transfer->sound && record.desc.tag == tag;
    if (!amb_checkpoint_reserve(checkpoint, checkpoint->count + 1)) {
        return false;
    }
    checkpoint->likenesses[checkpoint->count] = (struct likeness){.physique.tag = tag};
    checkpoint->records[checkpoint->count++] = record;
    return true;
}
