// Saving and restoring a whole world.
#include "world/checkpoint.h"

#include "base/error.h"
#include "base/memory.h"
#include "character/record.h"
#include "character/whereabouts.h"
#include "level/level.h"

#include <amble/network.h>

struct body_record {
    uint64_t id;
    uint32_t source;
    amble_motion motion;
};

// The triggers count as one more source.
#define CHECKPOINT_SOURCES (AMBLE_MAX_SOURCES + 1)

// NULL if that source is no level.
static amble_level *level_numbered(const amble_world *world, uint32_t source) {
    if (source == AMBLE_MAX_SOURCES) {
        return world->triggers;
    }
    return source < world->sources.count ? amb_level_of_source(&world->sources.items[source]) : NULL;
}

static bool reserve_checkpoint(amble_checkpoint *checkpoint, const amble_world *world) {
    const amble_allocator *allocator = &checkpoint->allocator;
    uint32_t body_count = 0;
    for (uint32_t source = 0; source < CHECKPOINT_SOURCES; source++) {
        const amble_level *level = level_numbered(world, source);
        body_count += level != NULL ? level->kinematic_count : 0;
    }
    void *likenesses = amb_grow(allocator, checkpoint->likenesses, &checkpoint->likeness_capacity,
                                world->character_count, sizeof *checkpoint->likenesses);
    checkpoint->likenesses = likenesses != NULL ? likenesses : checkpoint->likenesses;
    void *records = amb_grow(allocator, checkpoint->records, &checkpoint->record_capacity, world->character_count,
                             sizeof *checkpoint->records);
    checkpoint->records = records != NULL ? records : checkpoint->records;
    void *bodies =
        amb_grow(allocator, checkpoint->bodies, &checkpoint->body_capacity, body_count, sizeof *checkpoint->bodies);
    checkpoint->bodies = bodies != NULL ? bodies : checkpoint->bodies;
    return likenesses != NULL && records != NULL && bodies != NULL;
}

static void save_level(amble_checkpoint *checkpoint, const amble_level *level, uint32_t source) {
    for (uint32_t i = 0; level != NULL && i < level->kinematic_count; i++) {
        struct body_record *record = &checkpoint->bodies[checkpoint->body_count++];
        record->id = level->bodies[level->kinematic[i]].id;
        record->source = source;
        amble_level_get_motion(level, record->id, &record->motion, NULL);
    }
}

amble_status amble_world_save(const amble_world *world, amble_checkpoint *checkpoint, amble_error *error) {
    if (!reserve_checkpoint(checkpoint, world)) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the checkpoint");
    }
    checkpoint->world = (uintptr_t)world;
    checkpoint->queued_events = world->queued_events;
    checkpoint->count = world->character_count;
    for (uint32_t i = 0; i < world->character_count; i++) {
        amble_quat turn;
        checkpoint->likenesses[i] = amb_likeness_of(world->characters[i], &turn);
        amb_record_take(&checkpoint->records[i], world->characters[i]);
    }
    checkpoint->body_count = 0;
    for (uint32_t source = 0; source < CHECKPOINT_SOURCES; source++) {
        save_level(checkpoint, level_numbered(world, source), source);
    }
    return AMBLE_OK;
}

amble_checkpoint *amble_checkpoint_create(const amble_world *world, amble_error *error) {
    amble_checkpoint *checkpoint = amb_allocate(&world->desc.allocator, 1, sizeof *checkpoint);
    if (checkpoint == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the checkpoint");
        return NULL;
    }
    *checkpoint = (amble_checkpoint){.allocator = world->desc.allocator};
    if (amble_world_save(world, checkpoint, error) != AMBLE_OK) {
        amble_checkpoint_destroy(checkpoint);
        return NULL;
    }
    return checkpoint;
}

void amble_checkpoint_destroy(amble_checkpoint *checkpoint) {
    if (checkpoint != NULL) {
        amble_allocator allocator = checkpoint->allocator;
        amb_release(&allocator, checkpoint->likenesses);
        amb_release(&allocator, checkpoint->records);
        amb_release(&allocator, checkpoint->bodies);
        amb_release(&allocator, checkpoint);
    }
}

// A character's record, or NULL. Ask in order of tag, with a `place` that starts at 0.
static const struct character_record *next_record(const amble_checkpoint *checkpoint, uint64_t tag, uint32_t *place) {
    while (*place < checkpoint->count && checkpoint->records[*place].desc.tag < tag) {
        ++*place;
    }
    return *place < checkpoint->count && checkpoint->records[*place].desc.tag == tag ? &checkpoint->records[*place]
                                                                                     : NULL;
}

amble_status amble_world_restore(amble_world *world, const amble_checkpoint *checkpoint, amble_error *error) {
    for (uint32_t i = 0, place = 0; i < world->character_count; i++) {
        const amble_character_desc *desc = &world->characters[i]->desc;
        const struct character_record *record = next_record(checkpoint, desc->tag, &place);
        if (record != NULL && (record->desc.kind != desc->kind || record->desc.mover != desc->mover)) {
            return amb_fail(error, AMBLE_INVALID, "character %llu has another kind or mover in the checkpoint",
                            (unsigned long long)desc->tag);
        }
    }
    for (uint32_t i = 0, place = 0; i < world->character_count; i++) {
        const struct character_record *record = next_record(checkpoint, world->characters[i]->desc.tag, &place);
        if (record != NULL) {
            amb_record_put_back(world->characters[i], record);
        }
    }
    for (uint32_t i = 0; i < checkpoint->body_count; i++) {
        const struct body_record *record = &checkpoint->bodies[i];
        amble_level *level = level_numbered(world, record->source);
        if (level != NULL) {
            // It fails only for a body that is gone.
            amble_level_set_motion(level, record->id, &record->motion, NULL);
        }
    }
    if (checkpoint->world == (uintptr_t)world) {
        amb_world_drop_events_since(world, checkpoint->queued_events);
    }
    return AMBLE_OK;
}
