#include "scene/write_inputs.h"

#include "scene/file_limits.h"
#include "scene/settings.h"
#include "scene/toml.h"

#include <inttypes.h>

enum {
    FINGERPRINTS_IN_A_LINE = 5,
};

#define SPELLING(constant, key, argument) {key, SCENE_ARGUMENT_##argument},
const struct scene_command_spelling amb_command_spellings[SCENE_COMMAND_KINDS] = {SCENE_COMMANDS(SPELLING)};

static void write_vector(struct text *text, amble_vec3 vector) {
    const float parts[] = {vector.x, vector.y, vector.z};
    for (int i = 0; i < 3; i++) {
        amb_text_put(text, i == 0 ? "[" : ", ");
        amb_text_float(text, parts[i]);
    }
    amb_text_put(text, "]");
}

static void write_point(struct text *text, amble_point point) {
    const double parts[] = {point.x, point.y, point.z};
    for (int i = 0; i < 3; i++) {
        amb_text_put(text, i == 0 ? "[" : ", ");
        amb_text_double(text, parts[i]);
    }
    amb_text_put(text, "]");
}

static void write_settings(struct text *text, struct scene_settings settings) {
    amb_text_put(text, "{");
    for (uint32_t i = 0; i < settings.count; i++) {
        amb_text_print(text, "%s %s = ", i == 0 ? "" : ",", settings.items[i].field->name);
        amb_setting_spell(text, settings.items[i]);
    }
    amb_text_put(text, " }");
}

static void write_launch(struct text *text, struct scene_launch launch) {
    if (!launch.replace && launch.lock == 0.0f) {
        write_vector(text, launch.velocity);
        return;
    }
    amb_text_put(text, "{ velocity = ");
    write_vector(text, launch.velocity);
    amb_text_print(text, ", replace = %s, lock = ", launch.replace ? "true" : "false");
    amb_text_float(text, launch.lock);
    amb_text_put(text, " }");
}

static void write_argument(struct text *text, const amble_scene *scene, const struct scene_command *command) {
    switch (amb_command_spellings[command->kind].argument) {
    case SCENE_ARGUMENT_BOOL:
        amb_text_put(text, command->flag ? "true" : "false");
        break;
    case SCENE_ARGUMENT_NUMBER:
        amb_text_float(text, command->number);
        break;
    case SCENE_ARGUMENT_VECTOR:
        write_vector(text, command->vector);
        break;
    case SCENE_ARGUMENT_POINT:
        write_point(text, command->point);
        break;
    case SCENE_ARGUMENT_TEXT:
        amb_text_quote(text, command->text);
        break;
    case SCENE_ARGUMENT_OBJECT:
        amb_text_quote(text, scene->objects[command->other].name);
        break;
    case SCENE_ARGUMENT_SETTINGS:
        write_settings(text, command->settings);
        break;
    case SCENE_ARGUMENT_LAYERS:
        amb_text_print(text, "[0x%" PRIX32 ", 0x%" PRIX32 "]", command->layers.membership, command->layers.mask);
        break;
    case SCENE_ARGUMENT_LAUNCH:
        write_launch(text, command->launch);
        break;
    }
}

// An entry's commands act in the order of their kinds, so any other order needs a new entry.
static bool shares_entry(const struct scene_command *before, const struct scene_command *command) {
    return before->tick == command->tick && before->object == command->object && before->kind < command->kind;
}

static void write_commands(struct text *text, const amble_scene *scene, const struct scene_command *commands,
                           uint32_t count) {
    for (uint32_t i = 0; i < count && text->length <= SCENE_MAX_FILE_BYTES; i++) {
        const struct scene_command *command = &commands[i];
        if (i == 0 || !shares_entry(command - 1, command)) {
            amb_text_print(text, "\n[[input]]\ntick = %" PRIu32 "\nobject = ", command->tick);
            amb_text_quote(text, scene->objects[command->object].name);
            amb_text_put(text, "\n");
        }
        amb_text_print(text, "%s = ", amb_command_spellings[command->kind].key);
        write_argument(text, scene, command);
        amb_text_put(text, "\n");
    }
}

static void write_recording(struct text *text, const struct scene_recording *recording) {
    amb_text_print(text, "\n[recording]\nversion = %d\nengine = ", SCENE_RECORDING_VERSION);
    amb_text_quote(text, recording->engine);
    amb_text_print(text, "\nticks = %" PRIu32 "\nfingerprints = [", recording->ticks);
    for (uint32_t row = 0; row <= recording->ticks; row++) {
        const char *gap = row % FINGERPRINTS_IN_A_LINE == 0 ? "\n    " : " ";
        amb_text_print(text, "%s\"%016" PRIx64 "\",", gap, recording->fingerprints[row]);
    }
    amb_text_put(text, "\n]\n");
}

amble_status amb_write_inputs(struct text *text, const amble_scene *scene, const struct scene_command *commands,
                              uint32_t command_count, const struct scene_recording *recording, amble_error *error) {
    if (recording != NULL && recording->ticks > SCENE_MAX_RECORDED_TICKS) {
        return amb_fail(error, AMBLE_INVALID, "a recording holds at most %u ticks", SCENE_MAX_RECORDED_TICKS);
    }
    amb_text_print(text, "format = %d\n", SCENE_FORMAT);
    write_commands(text, scene, commands, command_count);
    if (recording != NULL) {
        write_recording(text, recording);
    }
    if (text->exhausted) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the recording");
    }
    struct toml_fault fault;
    if (!amb_toml_guard(text->bytes, text->length, &fault)) {
        return amb_fail(error, AMBLE_INVALID, "the recording could not be read back: %s", fault.message);
    }
    return AMBLE_OK;
}

amble_status amb_save_inputs(const char *path, const amble_scene *scene, const struct scene_command *commands,
                             uint32_t command_count, const struct scene_recording *recording, amble_error *error) {
    struct text text = {.allocator = scene->arena.allocator};
    amble_status status = amb_write_inputs(&text, scene, commands, command_count, recording, error);
    if (status == AMBLE_OK) {
        status = amb_text_save(&text, path, error);
    }
    amb_text_release(&text);
    return status;
}
