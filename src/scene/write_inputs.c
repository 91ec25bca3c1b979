#include "scene/write_inputs.h"

#include "base/version.h"
#include "scene/file_limits.h"
#include "scene/scene.h"
#include "scene/settings.h"
#include "scene/toml.h"

#include <inttypes.h>

enum {
    FINGERPRINTS_IN_A_LINE = 5,
};

static void write_numbers(struct text *text, const struct scene_command *command) {
    const struct scene_command_spelling *spelling = &amb_command_spellings[command->kind];
    amb_text_put(text, spelling->most > 1 ? "[" : "");
    for (uint32_t i = 0; i < command->count; i++) {
        amb_text_put(text, i > 0 ? ", " : "");
        if (spelling->argument == SCENE_ARGUMENT_FLOATS) {
            amb_text_float(text, (float)command->numbers[i]);
        } else {
            amb_text_double(text, command->numbers[i]);
        }
    }
    amb_text_put(text, spelling->most > 1 ? "]" : "");
}

static void write_settings(struct text *text, struct scene_settings settings) {
    amb_text_put(text, "{");
    for (uint32_t i = 0; i < settings.count; i++) {
        amb_text_print(text, "%s %s = ", i == 0 ? "" : ",", settings.items[i].field->name);
        amb_setting_spell(text, settings.items[i]);
    }
    amb_text_put(text, " }");
}

// Its size, and whatever else is not the default.
static void write_character(struct text *text, const amble_character_desc *desc) {
    const amble_character_desc standard = amble_default_character();
    amb_text_print(text, "{ layer = [%" PRIu32 ", %" PRIu32 "]", desc->layers.membership, desc->layers.mask);
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        bool is_size = field->offset == offsetof(amble_character_desc, radius) ||
                       field->offset == offsetof(amble_character_desc, height);
        if (is_size || !settings_equal(amb_setting_of(desc, field), amb_setting_of(&standard, field))) {
            amb_text_print(text, ", %s = ", field->name);
            amb_setting_spell(text, amb_setting_of(desc, field));
        }
    }
    amb_text_put(text, " }");
}

static void write_argument(struct text *text, struct object_namer namer, const struct scene_command *command) {
    switch (amb_command_spellings[command->kind].argument) {
    case SCENE_ARGUMENT_BOOL:
        amb_text_put(text, command->numbers[0] != 0 ? "true" : "false");
        break;
    case SCENE_ARGUMENT_TEXT:
        amb_text_quote(text, command->text);
        break;
    case SCENE_ARGUMENT_OBJECT:
        amb_text_quote(text, namer.name(namer.user, command->other));
        break;
    case SCENE_ARGUMENT_SETTINGS:
        write_settings(text, command->settings);
        break;
    case SCENE_ARGUMENT_CHARACTER:
        write_character(text, command->character);
        break;
    default:
        write_numbers(text, command);
    }
}

// An entry's commands act in the order of their kinds, so any other order needs a new entry.
static bool shares_entry(const struct scene_command *before, const struct scene_command *command) {
    return before->tick == command->tick && before->object == command->object && before->kind < command->kind;
}

static void write_commands(struct text *text, struct object_namer namer, const struct scene_command *commands,
                           uint32_t count) {
    for (uint32_t i = 0; i < count && text->length <= SCENE_MAX_FILE_BYTES; i++) {
        const struct scene_command *command = &commands[i];
        if (i == 0 || !shares_entry(command - 1, command)) {
            amb_text_print(text, "\n[[input]]\ntick = %" PRIu32 "\nobject = ", command->tick);
            amb_text_quote(text, namer.name(namer.user, command->object));
            amb_text_put(text, "\n");
        }
        amb_text_print(text, "%s = ", amb_command_spellings[command->kind].key);
        write_argument(text, namer, command);
        amb_text_put(text, "\n");
    }
}

static void write_recording(struct text *text, const struct scene_recording *recording) {
    amb_text_print(text, "\n[recording]\nversion = %d\nrelease = \"%s\"\nengine = ", SCENE_RECORDING_VERSION,
                   AMB_RELEASE);
    amb_text_quote(text, recording->engine);
    amb_text_print(text, "\nticks = %" PRIu32 "\nfingerprints = [", recording->ticks);
    for (uint32_t row = 0; row <= recording->ticks; row++) {
        const char *gap = row % FINGERPRINTS_IN_A_LINE == 0 ? "\n    " : " ";
        amb_text_print(text, "%s\"%016" PRIx64 "\",", gap, recording->fingerprints[row]);
    }
    amb_text_put(text, "\n]\n");
}

amble_status amb_write_recording(struct text *text, struct object_namer namer, const struct scene_command *commands,
                                 uint32_t command_count, const struct scene_recording *recording, amble_error *error) {
    if (recording->ticks > SCENE_MAX_RECORDED_TICKS) {
        return amb_fail(error, AMBLE_INVALID, "a recording holds at most %u ticks", SCENE_MAX_RECORDED_TICKS);
    }
    amb_text_print(text, "format = %d\n%s", SCENE_FORMAT, recording->in_metres ? "in_metres = true\n" : "");
    write_commands(text, namer, commands, command_count);
    write_recording(text, recording);
    if (text->exhausted) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the recording");
    }
    struct toml_fault fault;
    if (!amb_toml_guard(text->bytes, text->length, &fault)) {
        return amb_fail(error, AMBLE_INVALID, "the recording could not be read back: %s", fault.message);
    }
    return AMBLE_OK;
}
