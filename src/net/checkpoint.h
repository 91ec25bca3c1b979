// What a checkpoint needs to outlive its world, as a simulation's snapshot does: other names for its bodies, and bytes.
#ifndef AMB_NET_CHECKPOINT_H
#define AMB_NET_CHECKPOINT_H

#include "base/transfer.h"

#include <amble/network.h>

// An empty one, or NULL if there is no memory.
amble_checkpoint *amb_checkpoint_create(const amble_allocator *allocator);

// NULL if it has no such character.
const amble_character_desc *amb_checkpoint_describe(const amble_checkpoint *checkpoint, uint64_t tag);

// Other ids for the bodies of one source.
struct renaming {
    uint32_t source;
    uint64_t (*rename)(const void *user, uint64_t body);
    const void *user;
};

void amb_checkpoint_rename(amble_checkpoint *checkpoint, const struct renaming *renaming);

// As amble_world_restore(), with its bodies renamed on the way. `renaming` may be NULL.
amble_status amb_world_restore(amble_world *world, const amble_checkpoint *checkpoint, const struct renaming *renaming,
                               amble_error *error);

// One character's description, state and data. It must have the tag.
bool amb_checkpoint_fits_first_version(const amble_checkpoint *checkpoint, uint64_t tag);
void amb_checkpoint_write(const amble_checkpoint *checkpoint, uint64_t tag, struct transfer *transfer);

// Adds a character whose tag is greater than any that it has. Bytes that are faulty, or of another tag, leave the
// transfer unsound. False if there is no memory.
bool amb_checkpoint_read(amble_checkpoint *checkpoint, uint64_t tag, struct transfer *transfer);

#endif
