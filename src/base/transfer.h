// Portable bytes, in little-endian order. One list of a thing's fields serves to measure, to write and to read it.
#ifndef AMB_BASE_TRANSFER_H
#define AMB_BASE_TRANSFER_H

#include "base/bytes.h"

#include <stdbool.h>

struct transfer {
    uint8_t *out;      // Or NULL.
    const uint8_t *in; // Or NULL.
    size_t at, end;
    bool sound;
    bool first_version; // As release 0.1 has it: with no drives, no data of the game's, and a shorter description.
};

// The first `wide` bytes are words of 8, and the rest words of 4.
static inline void transfer_words(struct transfer *transfer, void *fields, size_t wide, size_t size) {
    transfer->sound = transfer->sound && (transfer->in == NULL || size <= transfer->end - transfer->at);
    if (!transfer->sound) {
        return;
    }
    if (transfer->in != NULL) {
        bytes_get_words(fields, transfer->in + transfer->at, wide, size);
    } else if (transfer->out != NULL) {
        bytes_put_words(transfer->out + transfer->at, fields, wide, size);
    }
    transfer->at += size;
}

#define TRANSFER_WIDE(field) transfer_words(transfer, &(field), sizeof(field), sizeof(field))
#define TRANSFER(field) transfer_words(transfer, &(field), 0, sizeof(field))

#endif
