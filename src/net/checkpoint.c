// Saving and restoring a whole world.
#include "net/checkpoint.h"

#include "base/error.h"
#include "base/memory.h"
#include "character/whereabouts.h"
#include "level/level.h"
#include "net/records.h"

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

bool amb_checkpoint_reserve(amble_checkpoint *checkpoint, uint32_t characters) {
    const amble_allocator *allocator = &checkpoint->allocator;
    void *likenesses = amb_grow(allocator, checkpoint->likenesses, &checkpoint->likeness_capacity, characters,
                                sizeof *checkpoint->likenesses);
    checkpoint->likenesses = likenesses != NULL ? likenesses : checkpoint->likenesses;
    void *records =
        amb_grow(allocator, checkpoint->records, &checkpoint->record_capacity, characters, sizeof *checkpoint->records);
    checkpoint->records = records != NULL ? records : checkpoint->records;
    return likenesses != NULL && records != NULL;
}

static bool reserve_bodies(amble_checkpoint *checkpoint, const amble_world *world) {
    uint32_t count = 0;
    for (uint32_t source = 0; source < CHECKPOINT_SOURCES; source++) {
        const amble_level *level = level_numbered(world, source);
        count += level != NULL ? level->kinematic_count : 0;
    }
    void *bodies = amb_grow(&checkpoint->allocator, checkpoint->bodies, &checkpoint->body_capacity, count,
                            sizeof *checkpoint->bodies);
    checkpoint->bodies = bodies != NULL ? bodies : checkpoint->bodies;
    return bodies != NULL;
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
    if (!amb_checkpoint_reserve(checkpoint, world->character_count) || !reserve_bodies(checkpoint, world)) {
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

amble_checkpoint *amb_checkpoint_create(const amble_allocator *allocator) {
    amble_checkpoint *checkpoint = amb_allocate(allocator, 1, sizeof *checkpoint);
    if (checkpoint != NULL) {
        *checkpoint = (amble_checkpoint){.allocator = *allocator};
    }
    return checkpoint;
}

amble_checkpoint *amble_checkpoint_create(const amble_world *world, amble_error *error) {
    amble_checkpoint *checkpoint = amb_checkpoint_create(&world->desc.allocator);
    if (checkpoint == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the checkpoint");
        return NULL;
    }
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

const amble_character_desc *amb_checkpoint_describe(const amble_checkpoint *checkpoint, uint64_t tag) {
    const struct character_record *record = checkpoint_record(checkpoint, tag);
    return record != NULL ? &record->desc : NULL;
}

static uint64_t renamed_body(const struct renaming *renaming, uint64_t body, uint32_t source) {
    return renaming != NULL && source == renaming->source && body != 0 ? renaming->rename(renaming->user, body) : body;
}

static void rename_in_record(struct character_record *record, const struct renaming *renaming) {
    amble_surface *surfaces[] = {&record->state.motion.ground, &record->state.motion.passing, &record->vehicle};
    for (size_t i = 0; i < sizeof surfaces / sizeof surfaces[0]; i++) {
        surfaces[i]->body = renamed_body(renaming, surfaces[i]->body, surfaces[i]->source);
    }
}

void amb_checkpoint_rename(amble_checkpoint *checkpoint, const struct renaming *renaming) {
    for (uint32_t i = 0; i < checkpoint->count; i++) {
        rename_in_record(&checkpoint->records[i], renaming);
    }
    for (struct body_record *body = checkpoint->bodies; body < checkpoint->bodies + checkpoint->body_count; body++) {
        body->id = renamed_body(renaming, body->id, body->source);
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

amble_status amb_world_restore(amble_world *world, const amble_checkpoint *checkpoint, const struct renaming *renaming,
                               amble_error *error) {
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
        if (record != NULL && renaming != NULL) {
            struct character_record renamed = *record;
            rename_in_record(&renamed, renaming);
            amb_record_put_back(world->characters[i], &renamed);
        } else if (record != NULL) {
            amb_record_put_back(world->characters[i], record);
        }
    }
    for (uint32_t i = 0; i < checkpoint->body_count; i++) {
        const struct body_record *record = &checkpoint->bodies[i];
        amble_level *level = level_numbered(world, record->source);
        if (level != NULL) {
            // It fails only for a body that is gone.
            amble_level_set_motion(level, renamed_body(renaming, record->id, record->source), &record->motion, NULL);
        }
    }
    if (checkpoint->world == (uintptr_t)world) {
        amb_world_drop_events_since(world, checkpoint->queued_events);
    }
    return AMBLE_OK;
}

amble_status amble_world_restore(amble_world *world, const amble_checkpoint *checkpoint, amble_error *error) {
    return amb_world_restore(world, checkpoint, NULL, error);
}
