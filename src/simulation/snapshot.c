// Saving and restoring a whole simulation.
#include "simulation/snapshot.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "math/pose.h"

amble_snapshot *amble_snapshot_create(const amble_allocator *allocator, amble_error *error) {
    amble_allocator own = allocator != NULL ? *allocator : (amble_allocator){0};
    if (amb_allocator_check(&own, error) != AMBLE_OK) {
        return NULL;
    }
    amble_snapshot *snapshot = amb_allocate(&own, 1, sizeof *snapshot);
    amble_checkpoint *world = snapshot != NULL ? amb_checkpoint_create(&own) : NULL;
    if (world == NULL) {
        amb_release(&own, snapshot);
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
        return NULL;
    }
    *snapshot = (amble_snapshot){.allocator = own, .world = world};
    return snapshot;
}

void amb_snapshot_release(const amble_snapshot *snapshot) {
    amble_checkpoint_destroy(snapshot->world);
    amb_release(&snapshot->allocator, snapshot->records);
    amb_release(&snapshot->allocator, snapshot->contacts);
}

void amble_snapshot_destroy(amble_snapshot *snapshot) {
    if (snapshot != NULL) {
        amble_allocator allocator = snapshot->allocator;
        amb_snapshot_release(snapshot);
        amb_release(&allocator, snapshot);
    }
}

bool amb_snapshot_reserve(amble_snapshot *snapshot, uint32_t records, uint32_t contacts) {
    void *first = amb_grow(&snapshot->allocator, snapshot->records, &snapshot->record_capacity, records,
                           sizeof *snapshot->records);
    snapshot->records = first != NULL ? first : snapshot->records;
    void *second = amb_grow(&snapshot->allocator, snapshot->contacts, &snapshot->contact_capacity, contacts,
                            sizeof *snapshot->contacts);
    snapshot->contacts = second != NULL ? second : snapshot->contacts;
    return first != NULL && second != NULL;
}

// Of the objects' names and parts. A scene that has only been tuned still takes its old snapshots.
static uint64_t hash_scene(const amble_scene *scene) {
    uint64_t hash = BYTES_HASH_START;
    for (const struct scene_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        const uint8_t parts[] = {object->character != NULL,
                                 (uint8_t)(object->body != NULL ? object->body->kind + 1 : 0)};
        hash = bytes_hash(bytes_hash(hash, object->name, strlen(object->name) + 1), parts, sizeof parts);
    }
    return hash;
}

static amble_status check_savable(const amble_simulation *simulation, amble_error *error) {
    if (!simulation->engine->can_be_saved) {
        return amb_fail(error, AMBLE_UNSUPPORTED, "a simulation on the engine \"%s\" cannot be saved or restored",
                        simulation->engine->name);
    }
    return simulation->busy ? amb_fail(error, AMBLE_INVALID, "a callback cannot save or restore its own simulation")
                            : AMBLE_OK;
}

static uint64_t entity_of_body(const void *simulation, uint64_t body) {
    return amble_simulation_entity_of(simulation, (amble_surface){body, 0, 0});
}

static uint64_t body_of_entity(const void *simulation, uint64_t id) {
    const struct entity *entity = living_entity(simulation, id);
    return entity != NULL && entity->body.object != NULL ? entity->body.id : 0;
}

amble_status amble_simulation_save(const amble_simulation *simulation, amble_snapshot *snapshot, amble_error *error) {
    amble_status status = check_savable(simulation, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (!amb_snapshot_reserve(snapshot, simulation->active.count, simulation->contacts.count) ||
        amble_world_save(simulation->world, snapshot->world, NULL) != AMBLE_OK) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the snapshot");
    }
    amb_checkpoint_rename(snapshot->world, &(struct renaming){0, entity_of_body, simulation});
    snapshot->scene_hash = hash_scene(simulation->scene);
    snapshot->tick = simulation->tick;
    snapshot->fingerprint = simulation->fingerprint;
    snapshot->entity_count = simulation->entities.count;
    snapshot->command_count = simulation->recorder.command_count;
    snapshot->record_count = simulation->active.count;
    snapshot->contact_count = simulation->contacts.count;
    for (uint32_t i = 0; i < snapshot->record_count; i++) {
        const struct entity *entity = simulation->active.items[i];
        snapshot->records[i] =
            (struct entity_record){entity->id, (uint32_t)(entity->object - simulation->scene->objects),
                                   entity->actor.character != NULL, entity->state};
    }
    for (uint32_t i = 0; i < snapshot->contact_count; i++) {
        snapshot->contacts[i] = simulation->contacts.items[i];
    }
    return AMBLE_OK;
}

// NULL for an entity that had no character.
static const amble_character_desc *saved_desc(const amble_snapshot *snapshot, const struct entity_record *record) {
    return record->has_character ? amb_checkpoint_describe(snapshot->world, record->id) : NULL;
}

static bool record_fits(const amble_scene *scene, const struct entity_record *record,
                        const amble_character_desc *desc) {
    const struct scene_object *object = record->object < scene->object_count ? &scene->objects[record->object] : NULL;
    if (object == NULL || (record->id <= scene->object_count && record->id != record->object + 1)) {
        return false;
    }
    if (desc == NULL) {
        return !record->state.alive || object->character == NULL;
    }
    // The game may have given it the character.
    const amble_character_desc *made = object->character != NULL ? object->character : desc;
    return record->state.alive && object->body == NULL && desc->kind == made->kind && desc->mover == made->mover &&
           made->mover != AMBLE_MOVER_DYNAMIC;
}

static amble_status check_snapshot(const amble_scene *scene, const amble_snapshot *snapshot, amble_error *error) {
    bool fits = snapshot->scene_hash == hash_scene(scene);
    uint32_t copies = 0;
    for (uint32_t i = 0; i < snapshot->record_count && fits; i++) {
        fits = record_fits(scene, &snapshot->records[i], saved_desc(snapshot, &snapshot->records[i]));
        copies += snapshot->records[i].id > scene->object_count;
    }
    fits = fits && snapshot->entity_count == scene->object_count + copies;
    return fits ? AMBLE_OK : amb_fail(error, AMBLE_INVALID, "the snapshot is empty, or is of another scene");
}

// In all that is fixed for life.
static bool has_character_like(const struct entity *entity, const amble_character_desc *desc) {
    amble_character_desc own = {.size = sizeof own};
    if (desc == NULL || entity->actor.character == NULL) {
        return false;
    }
    amble_character_describe(entity->actor.character, &own);
    return own.kind == desc->kind && own.mover == desc->mover;
}

// Brings an entity to life or takes it away, and puts its body in place. `desc` is its character's, or NULL.
static amble_status restore_entity(amble_simulation *simulation, struct entity *entity,
                                   const struct entity_state *state, const amble_character_desc *desc,
                                   amble_error *error) {
    amble_status status = amb_entity_activate(simulation, entity, error);
    if (entity->object->character == NULL && !has_character_like(entity, desc)) {
        amb_entity_remove_character(simulation, entity);
    }
    if (status == AMBLE_OK && state->alive && !entity->state.alive) {
        status = amb_entity_build(simulation, entity, state->pose, error);
    } else if (status == AMBLE_OK && !state->alive) {
        amb_entity_unbuild(simulation, entity);
    } else if (status == AMBLE_OK && !pose_equal(&entity->state.pose, &state->pose)) {
        status = amb_entity_teleport(simulation, entity, state->pose, error);
    }
    if (status == AMBLE_OK && desc != NULL && entity->actor.character == NULL) {
        status = amb_entity_add_character(simulation, entity, desc, error);
    }
    entity->state = status == AMBLE_OK ? *state : entity->state;
    return status;
}

static amble_status restore_entities(amble_simulation *simulation, const amble_snapshot *snapshot, amble_error *error) {
    const amble_scene *scene = simulation->scene;
    const struct entity_record *records = snapshot->records;
    amble_status status = AMBLE_OK;
    for (uint32_t i = 0, k = 0; i < simulation->active.count && status == AMBLE_OK; i++) {
        struct entity *entity = simulation->active.items[i];
        while (k < snapshot->record_count && records[k].id < entity->id) {
            k++;
        }
        if (entity->id <= scene->object_count && (k == snapshot->record_count || records[k].id != entity->id)) {
            amble_pose pose = entity->object->pose;
            status = restore_entity(simulation, entity, &(struct entity_state){pose, pose, pose, .alive = true}, NULL,
                                    error);
        }
    }
    while (simulation->entities.count > snapshot->entity_count) {
        amb_entity_destroy_last(simulation);
    }
    for (const struct entity_record *record = records; record < records + snapshot->record_count && status == AMBLE_OK;
         record++) {
        const struct scene_object *object = &scene->objects[record->object];
        while (simulation->entities.count >= record->id && entity_by_id(simulation, record->id)->object != object) {
            amb_entity_destroy_last(simulation);
        }
        struct entity *entity = record->id <= simulation->entities.count ? entity_by_id(simulation, record->id)
                                                                         : amb_entity_create(simulation, object, error);
        const amble_character_desc *desc = saved_desc(snapshot, record);
        status = entity != NULL ? restore_entity(simulation, entity, &record->state, desc, error) : AMBLE_NO_MEMORY;
    }
    return status;
}

amble_status amble_simulation_restore(amble_simulation *simulation, const amble_snapshot *snapshot,
                                      amble_error *error) {
    amble_status status = check_savable(simulation, error);
    status = status == AMBLE_OK ? check_snapshot(simulation->scene, snapshot, error) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    struct engine_contacts *contacts = &simulation->contacts;
    amble_contact *items =
        amb_grow(&simulation->allocator, contacts->items, &contacts->capacity, snapshot->contact_count, sizeof *items);
    if (items == NULL) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    contacts->items = items;
    status = restore_entities(simulation, snapshot, error);
    struct renaming to_bodies = {0, body_of_entity, simulation};
    status = status == AMBLE_OK ? amb_world_restore(simulation->world, snapshot->world, &to_bodies, error) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    for (contacts->count = 0; contacts->count < snapshot->contact_count; contacts->count++) {
        items[contacts->count] = snapshot->contacts[contacts->count];
    }
    simulation->tick = snapshot->tick;
    simulation->fingerprint = snapshot->fingerprint;
    amb_recorder_go_to(simulation, snapshot->command_count);
    return amb_simulation_refresh(simulation, error);
}
