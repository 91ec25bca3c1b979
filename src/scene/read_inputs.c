// The [[input]] entries, and a recording's table.
#include "scene/reader.h"

#include "scene/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define KEY_AND_SPACE(constant, key, argument, least, most) key " "

struct input_reader {
    struct reader *reader;
    const amble_scene *scene;
    struct amble_inputs *inputs;
    amble_character_desc *descs; // Each object's, as the entries so far leave it. Its size is 0 until one does.
};

// A spawned copy is "object#N". `base` gets the object that it copies.
static bool read_object_name(const struct input_reader *in, const struct toml_value *value, uint32_t *object,
                             uint32_t *base) {
    const amble_scene *scene = in->scene;
    struct nearest_name nearest = {0};
    if (!amb_read_text(in->reader, value, &nearest.wanted)) {
        return false;
    }
    *object = *base = scene_find_object(scene, nearest.wanted);
    const char *mark = strrchr(nearest.wanted, '#');
    if (*base == SCENE_NONE && mark != NULL && mark - nearest.wanted <= (ptrdiff_t)SCENE_MAX_NAME_BYTES) {
        char name[SCENE_MAX_NAME_BYTES + 1] = "";
        memcpy(name, nearest.wanted, (size_t)(mark - nearest.wanted));
        char *end = NULL;
        unsigned long copy = strtoul(mark + 1, &end, 10);
        *base = *end == '\0' && copy >= 1 && copy <= SCENE_MAX_TICKS ? scene_find_object(scene, name) : SCENE_NONE;
        *object = scene->object_count + (uint32_t)copy - 1;
    }
    for (uint32_t i = 0; *base == SCENE_NONE && i < scene->object_count && (i == 0 || in->reader->finding_count < 50);
         i++) {
        amb_nearest_offer(&nearest, scene->objects[i].name);
    }
    if (*base == SCENE_NONE) {
        amb_note_unknown(in->reader, value->start, "object", &nearest);
    }
    return *base != SCENE_NONE;
}

static bool read_entry_object(const struct input_reader *in, const struct toml_value *entry, uint32_t *object,
                              uint32_t *base) {
    const struct toml_value *value = amb_toml_find(entry, "object");
    if (value != NULL) {
        return read_object_name(in, value, object, base);
    }
    if (in->scene->character_count != 1) {
        amb_note(in->reader, AMBLE_INVALID, entry->start,
                 "the input needs an object, since the scene has %u characters", (unsigned)in->scene->character_count);
        return false;
    }
    *object = *base = in->scene->first_character;
    return true;
}

static bool read_numbers(struct reader *reader, const struct toml_value *value, struct scene_command *command) {
    const struct scene_command_spelling *spelling = &amb_command_spellings[command->kind];
    double limit = command->kind == SCENE_COMMAND_LAYERS
                       ? UINT32_MAX
                       : AMBLE_MAX_COORDINATE * fmax((double)reader->units.per_metre, 1);
    if (spelling->most == 1) {
        return amb_read_double(reader, value, -limit, limit, command->numbers);
    }
    command->count = value->type == TOML_ARRAY && command_takes(spelling, value->count)
                         ? value->count
                         : (spelling->least > 0 ? spelling->least : 3);
    bool good = amb_read_doubles(reader, value, command->count, limit, command->numbers);
    amb_convert_numbers(reader->units, command);
    return good;
}

static bool read_argument(const struct input_reader *in, const struct toml_value *value, uint32_t base,
                          struct scene_command *command) {
    struct reader *reader = in->reader;
    bool flag = false;
    command->count = 1;
    switch (amb_command_spellings[command->kind].argument) {
    case SCENE_ARGUMENT_BOOL:
        command->numbers[0] = amb_read_bool(reader, value, &flag) && flag;
        return value->type == TOML_BOOL;
    case SCENE_ARGUMENT_TEXT:
        return amb_read_text(reader, value, &command->text) &&
               (command->text = amb_arena_text(reader->kept, command->text, strlen(command->text))) != NULL;
    case SCENE_ARGUMENT_OBJECT:
        return read_object_name(in, value, &command->other, &base);
    case SCENE_ARGUMENT_SETTINGS: {
        const amble_character_desc *first = in->scene->objects[base].character;
        amble_character_desc desc = in->descs[base].size != 0 || first == NULL ? in->descs[base] : *first;
        bool good = amb_read_table(reader, value) &&
                    amb_read_settings(reader, in->scene->objects[base].name, value, true, &desc, &command->settings);
        in->descs[base] = good ? desc : in->descs[base];
        return good;
    }
    case SCENE_ARGUMENT_CHARACTER:
        command->character = amb_read_character(reader, in->scene, value, &in->scene->objects[base]);
        in->descs[base] = command->character != NULL ? *command->character : amble_default_character();
        return command->character != NULL;
    default:
        return read_numbers(reader, value, command);
    }
}

static void read_entry(const struct input_reader *in, const struct toml_value *entry, uint32_t tick) {
    amb_check_keys(in->reader, entry, SCENE_COMMANDS(KEY_AND_SPACE) "tick object", NULL);
    uint32_t object = 0;
    uint32_t base = 0;
    if (!read_entry_object(in, entry, &object, &base)) {
        return;
    }
    for (int kind = 0; kind < SCENE_COMMAND_KINDS; kind++) {
        const struct toml_value *value = amb_toml_find(entry, amb_command_spellings[kind].key);
        if (value == NULL) {
            continue;
        }
        struct scene_command command = {
            .tick = tick, .object = object, .kind = (enum scene_command_kind)kind, .place = value->key_place};
        const struct scene_object *named = &in->scene->objects[base];
        const char *wanted =
            amb_command_misfit(command.kind, named, named->character != NULL || in->descs[base].size != 0);
        if (wanted != NULL) {
            amb_note(in->reader, AMBLE_INVALID, value->key_place, "%s is for %s, and \"%s\" is not one", value->key,
                     wanted, named->name);
        } else if (read_argument(in, value, base, &command)) {
            in->inputs->commands[in->inputs->command_count++] = command;
        }
    }
}

struct timed_entry {
    uint32_t tick, index;
};

static int compare_entries(const void *first, const void *second) {
    const struct timed_entry *a = first;
    const struct timed_entry *b = second;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick)
                              : (a->index > b->index) - (a->index < b->index);
}

void amb_read_inputs(struct reader *reader, const amble_scene *scene, const struct toml_value *root,
                     struct amble_inputs *inputs) {
    const struct toml_value *list = amb_toml_find(root, "input");
    inputs->path = amb_arena_text(reader->kept, reader->path, strlen(reader->path));
    struct timed_entry *order =
        amb_read_tables(reader, list) ? amb_arena_take(&reader->scratch, list->count, sizeof *order) : NULL;
    if (order == NULL) {
        return;
    }
    size_t most = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        order[i].index = i;
        amb_read_count(reader, amb_toml_find(&list->items[i], "tick"), SCENE_MAX_TICKS, &order[i].tick);
        most += list->items[i].count;
    }
    qsort(order, list->count, sizeof *order, compare_entries);
    struct input_reader in = {reader, scene, inputs,
                              amb_arena_take(&reader->scratch, scene->object_count, sizeof *in.descs)};
    inputs->commands = amb_arena_take(reader->kept, most, sizeof *inputs->commands);
    for (uint32_t i = 0; inputs->commands != NULL && in.descs != NULL && i < list->count; i++) {
        read_entry(&in, &list->items[order[i].index], order[i].tick);
    }
}

static void read_fingerprints(struct reader *reader, const struct toml_value *table,
                              struct scene_recording *recording) {
    const struct toml_value *list = amb_toml_find(table, "fingerprints");
    if (list == NULL || list->type != TOML_ARRAY || list->count != recording->ticks + 1) {
        amb_note(
            reader, AMBLE_INVALID, table->start,
            "the recording is cut off or damaged: it needs a fingerprint for each of its ticks and one for the start");
        return;
    }
    uint64_t *fingerprints = amb_arena_take(reader->kept, list->count, sizeof *fingerprints);
    recording->fingerprints = fingerprints;
    for (uint32_t i = 0; fingerprints != NULL && i < list->count; i++) {
        const struct toml_value *item = &list->items[i];
        if (item->type != TOML_TEXT || strlen(item->text) != 16 || strspn(item->text, "0123456789abcdefABCDEF") != 16) {
            amb_note(reader, AMBLE_INVALID, item->start,
                     "the recording is damaged: a fingerprint is 16 hex digits in quotes");
            return;
        }
        fingerprints[i] = strtoull(item->text, NULL, 16);
    }
}

// The first release did not name itself.
static const char *read_release(struct reader *reader, const struct toml_value *value) {
    const char *release = "0.1.0";
    if (amb_read_text(reader, value, &release) &&
        (*release == '\0' || release[strspn(release, "0123456789.")] != '\0')) {
        amb_note(reader, AMBLE_INVALID, value->start, "release must be numbers and dots, such as \"0.2.0\"");
    }
    return amb_arena_text(reader->kept, release, strlen(release));
}

static void read_fault(struct reader *reader, const struct toml_value *table, struct scene_recording *recording) {
    if (!amb_read_table(reader, table)) {
        return;
    }
    const char *what = "a fault";
    const char *character = "";
    uint32_t ticks = 0;
    amb_check_keys(reader, table, "what character ticks", NULL);
    amb_read_text(reader, amb_toml_find(table, "what"), &what);
    amb_read_text(reader, amb_toml_find(table, "character"), &character);
    amb_read_count(reader, amb_toml_find(table, "ticks"), SCENE_MAX_TICKS, &ticks);
    recording->fault = (struct scene_fault){amb_arena_text(reader->kept, what, strlen(what)),
                                            amb_arena_text(reader->kept, character, strlen(character)),
                                            ticks < recording->ticks ? ticks : recording->ticks};
}

// False if it is from a later version, whose other keys there is no sense in judging.
static bool read_recording(struct reader *reader, const struct toml_value *table, struct amble_inputs *inputs) {
    struct scene_recording *recording =
        amb_read_table(reader, table) ? amb_arena_take(reader->kept, 1, sizeof *recording) : NULL;
    if (recording == NULL) {
        return true;
    }
    const struct toml_value *version = amb_toml_find(table, "version");
    if (amb_read_count(reader, version, UINT32_MAX, &recording->version) &&
        recording->version > SCENE_RECORDING_VERSION) {
        amb_note(reader, AMBLE_UNSUPPORTED, version->start,
                 "the recording is from a later version (%u) than this program reads (%d)",
                 (unsigned)recording->version, SCENE_RECORDING_VERSION);
        return false;
    }
    amb_check_keys(reader, table, "version release engine ticks fingerprints fault", NULL);
    const char *engine = NULL;
    if (recording->version == 0 || !amb_read_text(reader, amb_toml_find(table, "engine"), &engine) ||
        !amb_read_count(reader, amb_toml_find(table, "ticks"), SCENE_MAX_RECORDED_TICKS, &recording->ticks)) {
        amb_note(reader, AMBLE_INVALID, table->start,
                 "the recording is cut off or damaged: it needs a version, an engine and ticks");
        return true;
    }
    recording->engine = amb_arena_text(reader->kept, engine, strlen(engine));
    recording->release = read_release(reader, amb_toml_find(table, "release"));
    read_fingerprints(reader, table, recording);
    read_fault(reader, amb_toml_find(table, "fault"), recording);
    inputs->recording = recording;
    return true;
}

static amble_inputs *read_inputs_file(struct reader *reader, const amble_scene *scene, const char *text, size_t length,
                                      amble_error *error) {
    struct amble_inputs made = {.arena.allocator = reader->options.allocator};
    reader->kept = &made.arena;
    amble_inputs *inputs = amb_arena_take(&made.arena, 1, sizeof *inputs);
    const struct toml_value *root = reader->fault_count == 0 ? amb_reader_parse(reader, text, length) : NULL;
    if (root != NULL && read_recording(reader, amb_toml_find(root, "recording"), &made)) {
        amb_check_format(reader, root);
        amb_check_keys(reader, root, "format in_metres input recording", NULL);
        bool in_metres = false;
        amb_read_bool(reader, amb_toml_find(root, "in_metres"), &in_metres);
        reader->units = in_metres ? PLAIN_UNITS : scene->units;
        amb_read_inputs(reader, scene, root, &made);
    }
    bool good = amb_reader_close(reader, error);
    reader->kept = NULL;
    if (!good || inputs == NULL) {
        amb_arena_release(made.arena);
        return NULL;
    }
    *inputs = made;
    return inputs;
}

amble_inputs *amble_inputs_parse(const amble_scene *scene, const char *text, size_t length, const char *path,
                                 const amble_scene_options *options, amble_error *error) {
    struct reader reader;
    return amb_reader_open(&reader, path, options, error) ? read_inputs_file(&reader, scene, text, length, error)
                                                          : NULL;
}

amble_inputs *amble_inputs_load(const amble_scene *scene, const char *path, const amble_scene_options *options,
                                amble_error *error) {
    struct reader reader;
    if (!amb_reader_open(&reader, path, options, error)) {
        return NULL;
    }
    struct text text = amb_reader_load(&reader);
    amble_inputs *inputs = read_inputs_file(&reader, scene, text.bytes, text.length, error);
    amb_text_release(&text);
    return inputs;
}

void amble_inputs_destroy(amble_inputs *inputs) {
    if (inputs != NULL) {
        amb_arena_release(inputs->arena);
    }
}
