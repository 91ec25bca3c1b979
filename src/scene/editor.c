// Pending edits, and the steps that write them to a file and take them back.
#include "base/memory.h"
#include "character/fields.h"
#include "scene/file_limits.h"
#include "scene/names.h"
#include "scene/settings.h"
#include "scene/splice.h"
#include "scene/toml.h"

#include <amble/editor.h>

#include <string.h>

// The object, the key and the value, each with its terminator.
struct pending_edit {
    struct text words;
};

struct amble_editor {
    amble_allocator allocator;
    struct text path;
    struct text bytes; // As it last saw them on disk.
    struct pending_edit *edits;
    uint32_t edit_count, edit_capacity;
    struct text *steps; // The bytes from before each.
    uint32_t step_count, step_capacity;
};

static const char *next_word(const char *word) {
    return word + strlen(word) + 1;
}

static amble_status name_file(const amble_editor *editor, const amble_error *cause, amble_error *error) {
    bool named = strncmp(cause->message, editor->path.bytes, editor->path.length) == 0;
    return amb_fail(error, cause->status, "%s%s%s", named ? "" : editor->path.bytes, named ? "" : ": ", cause->message);
}

static amble_status read_disk(const amble_editor *editor, struct text *bytes, amble_error *error) {
    amble_error cause;
    *bytes = (struct text){.allocator = editor->allocator};
    if (amb_text_read(bytes, editor->path.bytes, SCENE_MAX_FILE_BYTES, &cause) != AMBLE_OK) {
        amb_text_release(bytes);
        return name_file(editor, &cause, error);
    }
    return AMBLE_OK;
}

static bool same_bytes(const struct text *a, const struct text *b) {
    return a->length == b->length && (a->length == 0 || memcmp(a->bytes, b->bytes, a->length) == 0);
}

static void forget_steps(amble_editor *editor) {
    while (editor->step_count > 0) {
        amb_text_release(&editor->steps[--editor->step_count]);
    }
}

amble_status amble_editor_reload(amble_editor *editor, amble_error *error) {
    struct text now;
    amble_status status = read_disk(editor, &now, error);
    if (status == AMBLE_OK) {
        if (!same_bytes(&now, &editor->bytes)) {
            forget_steps(editor);
        }
        amb_text_release(&editor->bytes);
        editor->bytes = now;
    }
    return status;
}

amble_editor *amble_editor_open(const char *path, const amble_allocator *allocator, amble_error *error) {
    amble_allocator own = allocator != NULL ? *allocator : (amble_allocator){0};
    if (amb_allocator_check(&own, error) != AMBLE_OK) {
        return NULL;
    }
    amble_editor *editor = amb_allocate(&own, 1, sizeof *editor);
    if (editor != NULL) {
        *editor = (amble_editor){.allocator = own, .path.allocator = own, .bytes.allocator = own};
        amb_text_put(&editor->path, path);
    }
    amble_status status = editor == NULL || editor->path.exhausted ? amb_fail(error, AMBLE_NO_MEMORY, "out of memory")
                                                                   : amble_editor_reload(editor, error);
    if (status != AMBLE_OK) {
        amble_editor_close(editor);
        return NULL;
    }
    return editor;
}

void amble_editor_close(amble_editor *editor) {
    if (editor != NULL) {
        amble_allocator allocator = editor->allocator;
        amble_editor_discard(editor);
        forget_steps(editor);
        amb_text_release(&editor->path);
        amb_text_release(&editor->bytes);
        amb_release(&allocator, editor->edits);
        amb_release(&allocator, editor->steps);
        amb_release(&allocator, editor);
    }
}

static uint32_t find_edit(const amble_editor *editor, const char *object, const char *key) {
    uint32_t i = 0;
    while (i < editor->edit_count && (strcmp(editor->edits[i].words.bytes, object) != 0 ||
                                      strcmp(next_word(editor->edits[i].words.bytes), key) != 0)) {
        i++;
    }
    return i;
}

static amble_status check_key(const char *key, amble_error *error) {
    struct nearest_name nearest = {.wanted = key};
    amb_nearest_offer(&nearest, "preset");
    amb_nearest_offer(&nearest, "layer");
    for (uint32_t i = 0; amble_character_field(i) != NULL; i++) {
        amb_nearest_offer(&nearest, amble_character_field(i)->name);
    }
    bool known = amble_character_field_named(key) != NULL || strcmp(key, "preset") == 0 || strcmp(key, "layer") == 0;
    return known ? AMBLE_OK
                 : amb_fail(error, AMBLE_INVALID, "unknown key \"%s\"; the nearest is \"%s\"", key, nearest.best);
}

// In an inline table nothing can follow a value or hide behind it, so text that parses there is one value.
static amble_status check_value(const amble_editor *editor, const char *key, const char *value, amble_error *error) {
    struct text trial = {.allocator = editor->allocator};
    struct arena arena = {.allocator = editor->allocator};
    struct toml_fault fault = {.status = AMBLE_NO_MEMORY};
    amb_text_print(&trial, "t = { v = %s }", value);
    const struct toml_value *root = trial.exhausted ? NULL : amb_toml_parse(&arena, trial.bytes, trial.length, &fault);
    bool single = root != NULL && root->count == 1 && root->items[0].count == 1 && strpbrk(value, "\r\n{}") == NULL;
    amb_arena_release(arena);
    amb_text_release(&trial);
    if (root == NULL && fault.status == AMBLE_NO_MEMORY) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    return single ? AMBLE_OK : amb_fail(error, AMBLE_INVALID, "%s: %s is not one TOML value", key, value);
}

amble_status amble_editor_set(amble_editor *editor, const char *object, const char *key, const char *value,
                              amble_error *error) {
    amble_status status = check_key(key, error);
    status = status == AMBLE_OK ? check_value(editor, key, value, error) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    struct text words = {.allocator = editor->allocator};
    amb_text_add(&words, object, strlen(object) + 1);
    amb_text_add(&words, key, strlen(key) + 1);
    amb_text_put(&words, value);
    struct pending_edit *edits =
        amb_grow(&editor->allocator, editor->edits, &editor->edit_capacity, editor->edit_count + 1, sizeof *edits);
    editor->edits = edits != NULL ? edits : editor->edits;
    if (edits == NULL || words.exhausted) {
        amb_text_release(&words);
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    uint32_t place = find_edit(editor, object, key);
    if (place < editor->edit_count) {
        amb_text_release(&edits[place].words);
    }
    edits[place].words = words;
    editor->edit_count += place == editor->edit_count;
    return AMBLE_OK;
}

// A file that does not parse is refused when the edits are kept.
static double units_in_a_metre(const amble_editor *editor) {
    struct arena arena = {.allocator = editor->allocator};
    struct toml_fault fault;
    const struct toml_value *root = amb_toml_parse(&arena, editor->bytes.bytes, editor->bytes.length, &fault);
    const struct toml_value *value = amb_toml_find(amb_toml_find(root, "physics"), "per_metre");
    double per_metre = value != NULL && value->type == TOML_FLOAT ? value->number : 1;
    per_metre = value != NULL && value->type == TOML_INTEGER ? (double)value->integer : per_metre;
    if (value == NULL && amb_toml_find(root, "map") != NULL) {
        // The map's tiles decide.
        amble_scene_options options = amble_default_scene_options();
        options.allocator = editor->allocator;
        amble_scene *scene =
            amble_scene_parse(editor->bytes.bytes, editor->bytes.length, editor->path.bytes, &options, NULL);
        per_metre = scene != NULL ? (double)amble_scene_units(scene).per_metre : per_metre;
        amble_scene_destroy(scene);
    }
    amb_arena_release(arena);
    return per_metre;
}

amble_status amble_editor_set_field(amble_editor *editor, const char *object, const amble_field *field,
                                    const amble_character_desc *desc, amble_error *error) {
    struct text value = {.allocator = editor->allocator};
    amble_character_desc in_file = amble_default_character();
    amb_setting_apply(amb_setting_of(desc, field), &in_file);
    amb_scale_lengths(&in_file, amb_field_has_length(field) ? units_in_a_metre(editor) : 1);
    amb_setting_spell(&value, amb_setting_of(&in_file, field));
    amble_status status = value.exhausted ? amb_fail(error, AMBLE_NO_MEMORY, "out of memory")
                                          : amble_editor_set(editor, object, field->name, value.bytes, error);
    amb_text_release(&value);
    return status;
}

uint32_t amble_editor_pending(const amble_editor *editor) {
    return editor->edit_count;
}

bool amble_editor_is_pending(const amble_editor *editor, const char *object, const char *key) {
    return find_edit(editor, object, key) < editor->edit_count;
}

void amble_editor_discard(amble_editor *editor) {
    while (editor->edit_count > 0) {
        amb_text_release(&editor->edits[--editor->edit_count].words);
    }
}

static amble_status replace_file(const amble_editor *editor, const struct text *bytes, amble_error *error) {
    struct text now;
    amble_status status = read_disk(editor, &now, error);
    bool changed = status == AMBLE_OK && !same_bytes(&now, &editor->bytes);
    amb_text_release(&now);
    if (changed) {
        return amb_fail(error, AMBLE_IO, "%s: it has changed on disk since it was read, so it is left alone",
                        editor->path.bytes);
    }
    return status == AMBLE_OK ? amb_text_save(bytes, editor->path.bytes, error) : status;
}

static amble_status apply_edits(const amble_editor *editor, struct text *bytes, amble_error *error) {
    amb_text_add(bytes, editor->bytes.bytes, editor->bytes.length);
    amble_error cause = {AMBLE_NO_MEMORY, "out of memory"};
    bool good = !bytes->exhausted;
    for (uint32_t i = 0; good && i < editor->edit_count; i++) {
        const char *object = editor->edits[i].words.bytes;
        good = amb_splice_key(bytes, object, next_word(object), next_word(next_word(object)), &cause) == AMBLE_OK;
    }
    amble_scene_options options = amble_default_scene_options();
    options.allocator = editor->allocator;
    amble_scene *scene =
        good ? amble_scene_parse(bytes->bytes, bytes->length, editor->path.bytes, &options, &cause) : NULL;
    amble_scene_destroy(scene);
    return scene != NULL ? AMBLE_OK : name_file(editor, &cause, error);
}

amble_status amble_editor_keep(amble_editor *editor, amble_error *error) {
    if (editor->edit_count == 0) {
        return AMBLE_OK;
    }
    struct text *steps =
        amb_grow(&editor->allocator, editor->steps, &editor->step_capacity, editor->step_count + 1, sizeof *steps);
    if (steps == NULL) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    editor->steps = steps;
    struct text edited = {.allocator = editor->allocator};
    amble_status status = apply_edits(editor, &edited, error);
    status = status == AMBLE_OK ? replace_file(editor, &edited, error) : status;
    if (status != AMBLE_OK) {
        amb_text_release(&edited);
        return status;
    }
    steps[editor->step_count++] = editor->bytes;
    editor->bytes = edited;
    amble_editor_discard(editor);
    return AMBLE_OK;
}

amble_status amble_editor_undo(amble_editor *editor, amble_error *error) {
    if (editor->step_count == 0) {
        return amb_fail(error, AMBLE_NOT_FOUND, "there is nothing to undo");
    }
    amble_status status = replace_file(editor, &editor->steps[editor->step_count - 1], error);
    if (status == AMBLE_OK) {
        amb_text_release(&editor->bytes);
        editor->bytes = editor->steps[--editor->step_count];
    }
    return status;
}

uint32_t amble_editor_steps(const amble_editor *editor) {
    return editor->step_count;
}
