// A simulation at one moment: a checkpoint of its world, and what the simulation adds to that.
#ifndef AMB_SIMULATION_SNAPSHOT_H
#define AMB_SIMULATION_SNAPSHOT_H

#include "net/checkpoint.h"
#include "simulation/simulation.h"

struct entity_record {
    amble_entity id;
    uint32_t object;
    bool has_character;
    struct entity_state state;
};

// Entities that have no record are as the scene has them.
struct amble_snapshot {
    amble_allocator allocator;
    amble_checkpoint *world; // Its bodies are named by their entities, since a level never gives an id twice.
    uint64_t scene_hash, tick, fingerprint;
    uint32_t entity_count, command_count;
    struct entity_record *records; // In order of id.
    uint32_t record_count, record_capacity;
    amble_contact *contacts;
    uint32_t contact_count, contact_capacity;
};

bool amb_snapshot_reserve(amble_snapshot *snapshot, uint32_t records, uint32_t contacts);
void amb_snapshot_release(const amble_snapshot *snapshot); // All that it points to.

#endif
