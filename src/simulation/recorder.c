// Keeping the commands and fingerprints of a run, and playing them again.
#include "base/memory.h"
#include "scene/file_limits.h"
#include "scene/write_inputs.h"
#include "simulation/simulation.h"

#include <string.h>

static const char no_memory[] = "memory ran out";

static bool is_recording(const amble_simulation *simulation) {
    return simulation->desc.record && simulation->recorder.fault == NULL;
}

void amb_record_command(amble_simulation *simulation, const struct scene_command *command) {
    struct recorder *recorder = &simulation->recorder;
    if (!is_recording(simulation)) {
        return;
    }
    struct scene_command kept = *command;
    kept.tick = (uint32_t)simulation->tick;
    enum scene_argument argument = amb_command_spellings[kept.kind].argument;
    if (argument == SCENE_ARGUMENT_TEXT) {
        kept.text = amb_arena_text(&recorder->arena, kept.text, strlen(kept.text));
    } else if (argument == SCENE_ARGUMENT_SETTINGS) {
        kept.settings.items =
            amb_arena_copy(&recorder->arena, kept.settings.items, kept.settings.count, sizeof *kept.settings.items);
    } else if (argument == SCENE_ARGUMENT_CHARACTER) {
        kept.character = amb_arena_copy(&recorder->arena, kept.character, 1, sizeof *kept.character);
    }
    struct scene_command *commands = amb_grow(&simulation->allocator, recorder->commands, &recorder->command_capacity,
                                              recorder->command_count + 1, sizeof kept);
    recorder->commands = commands != NULL ? commands : recorder->commands;
    if (commands == NULL || recorder->arena.exhausted) {
        recorder->fault = no_memory;
        return;
    }
    commands[recorder->command_count++] = kept;
    recorder->known_commands = recorder->command_count;
    recorder->known_rows = kept.tick + 1;
}

void amb_record_row(amble_simulation *simulation) {
    struct recorder *recorder = &simulation->recorder;
    if (!is_recording(simulation)) {
        return;
    }
    uint32_t row = (uint32_t)simulation->tick;
    uint64_t *rows = row <= SCENE_MAX_RECORDED_TICKS ? amb_grow(&simulation->allocator, recorder->fingerprints,
                                                                &recorder->row_capacity, row + 1, sizeof *rows)
                                                     : NULL;
    if (rows == NULL) {
        recorder->fault = row <= SCENE_MAX_RECORDED_TICKS ? no_memory : "a recording holds at most 2,000,000 ticks";
        return;
    }
    rows[row] = simulation->fingerprint;
    recorder->fingerprints = rows;
    recorder->known_commands = recorder->command_count;
    recorder->known_rows = row + 1;
}

void amb_recorder_go_to(amble_simulation *simulation, uint32_t command_count) {
    struct recorder *recorder = &simulation->recorder;
    bool known = simulation->tick < recorder->known_rows && command_count <= recorder->known_commands &&
                 recorder->fingerprints[simulation->tick] == simulation->fingerprint;
    if (known || recorder->fault == NULL) {
        recorder->fault = known ? NULL : "it was restored to a moment that is not part of its own run";
    }
    recorder->command_count = known ? command_count : recorder->command_count;
}

void amb_recorder_release(amble_simulation *simulation) {
    struct recorder *recorder = &simulation->recorder;
    amb_arena_release(recorder->arena);
    amb_release(&simulation->allocator, recorder->commands);
    amb_release(&simulation->allocator, recorder->fingerprints);
    amb_text_release(&recorder->text);
}

static const char *name_of(const void *user, uint32_t object) {
    const struct entity *entity = entity_by_id(user, object + (amble_entity)1);
    return entity != NULL ? entity->name : "";
}

const char *amble_simulation_recording(amble_simulation *simulation, size_t *length, amble_error *error) {
    struct recorder *recorder = &simulation->recorder;
    if (!is_recording(simulation)) {
        amb_fail(error, recorder->fault == no_memory ? AMBLE_NO_MEMORY : AMBLE_INVALID, "there is no recording: %s",
                 simulation->desc.record ? recorder->fault : "record was not set");
        return NULL;
    }
    amb_text_release(&recorder->text);
    struct scene_recording recording = {.engine = simulation->engine->name,
                                        .ticks = (uint32_t)simulation->tick,
                                        .fingerprints = recorder->fingerprints};
    recording.in_metres = simulation->scene->units.per_metre != 1 || simulation->scene->units.up != AMBLE_UP_Y;
    if (amb_write_recording(&recorder->text, (struct object_namer){name_of, simulation}, recorder->commands,
                            recorder->command_count, &recording, error) != AMBLE_OK) {
        return NULL;
    }
    *length = recorder->text.length;
    return recorder->text.bytes;
}

amble_status amble_simulation_replay(amble_simulation *simulation, const amble_inputs *recording,
                                     uint64_t *first_difference, amble_error *error) {
    const struct scene_recording *table = recording->recording;
    if (table == NULL) {
        return amb_fail(error, AMBLE_INVALID, "%s: it has no [recording] table, so it is cut off or is not a recording",
                        recording->path);
    }
    if (simulation->tick > table->ticks) {
        return amb_fail(error, AMBLE_INVALID, "%s: it ends before the simulation's present tick", recording->path);
    }
    const amble_inputs *inputs = simulation->inputs;
    simulation->inputs = recording;
    amble_status status = AMBLE_OK;
    while (status == AMBLE_OK && simulation->tick < table->ticks &&
           simulation->fingerprint == table->fingerprints[simulation->tick]) {
        status = amble_simulation_step(simulation, error);
    }
    *first_difference =
        simulation->fingerprint == table->fingerprints[simulation->tick] ? AMBLE_NO_TICK : simulation->tick;
    simulation->inputs = inputs;
    return status;
}
