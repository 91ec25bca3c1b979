// The characters' records in a checkpoint, for this folder alone.
#ifndef AMB_NET_RECORDS_H
#define AMB_NET_RECORDS_H

#include "character/record.h"
#include "world/checkpoint.h"

bool amb_checkpoint_reserve(amble_checkpoint *checkpoint, uint32_t characters);

// NULL if there is no checkpoint, or it lacks the tag.
static inline struct character_record *checkpoint_record(const amble_checkpoint *checkpoint, uint64_t tag) {
    uint32_t place = checkpoint != NULL ? checkpoint_find(checkpoint, tag) : 0;
    return checkpoint != NULL && place < checkpoint->count ? &checkpoint->records[place] : NULL;
}

#endif
