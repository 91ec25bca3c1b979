// The [object.character] table and live edits, both read by the table of fields.
#include "scene/reader.h"

#include "character/fields.h"
#include "math/vec.h"
#include "scene/settings.h"

static bool read_field_number(struct reader *reader, const struct toml_value *value, const amble_field *field,
                              uint32_t *bits) {
    float number = AMBLE_NONE;
    bool none =
        (field->flags & AMBLE_FIELD_OPTIONAL) != 0 && value->type == TOML_TEXT && amb_same_word(value->text, "none");
    if (!none && !amb_read_float(reader, value, -1e30, 1e30, &number)) {
        return false;
    }
    float scale = amb_field_has_length(field) && !none ? reader->units.per_metre : 1;
    float metres = (float)((double)number / (double)scale);
    if (!none && (metres < field->min || metres > field->max)) {
        amb_note(reader, AMBLE_INVALID, value->start, "%s is %g, but must be from %g to %s%g", field->name,
                 (double)number, (double)(field->min * scale), strcmp(field->name, "max_climb") == 0 ? "under " : "",
                 (double)(field->max * scale));
        return false;
    }
    *bits = bits_f(metres);
    return true;
}

static bool read_setting(struct reader *reader, const struct toml_value *value, struct scene_setting *setting) {
    const amble_field *field = setting->field;
    bool flag = false;
    switch (field->type) {
    case AMBLE_FIELD_WORD:
        return amb_read_word(reader, value, field->words, &setting->bits[0]);
    case AMBLE_FIELD_COUNT:
        return amb_read_count(reader, value, (uint32_t)field->max, &setting->bits[0]);
    case AMBLE_FIELD_BOOL:
        setting->bits[0] = amb_read_bool(reader, value, &flag) && flag;
        return value->type == TOML_BOOL;
    case AMBLE_FIELD_PAIR:
        return amb_read_doubles(reader, value, 2, 1e30, (double[2]){0}) &&
               read_field_number(reader, &value->items[0], field, &setting->bits[0]) &&
               read_field_number(reader, &value->items[1], field, &setting->bits[1]);
    default:
        return read_field_number(reader, value, field, &setting->bits[0]);
    }
}

static void note_unknown_field(struct reader *reader, const struct toml_value *item, bool live) {
    struct nearest_name nearest = {.wanted = item->key};
    for (uint32_t i = 0; amble_character_field(i) != NULL; i++) {
        amb_nearest_offer(&nearest, amble_character_field(i)->name);
    }
    if (!live) {
        amb_nearest_offer(&nearest, "preset");
        amb_nearest_offer(&nearest, "layer");
    }
    amb_note_unknown(reader, item->key_place, "key", &nearest);
}

// The library sees only values, so a key that is merely given its default has to be refused here.
static void check_kind(struct reader *reader, const struct toml_value *item, const amble_character_desc *desc) {
    const amble_field *field = amble_character_field_named(item->key);
    if (field == NULL || desc->kind == AMBLE_KIND_2D) {
        return;
    }
    if ((field->flags & AMBLE_FIELD_2D) != 0) {
        amb_note(reader, AMBLE_INVALID, item->key_place, "%s is for a 2D character", field->name);
    } else if ((field->flags & AMBLE_FIELD_PLATFORMING) != 0 && !desc->platforming) {
        amb_note(reader, AMBLE_INVALID, item->key_place, "%s is for a 2D character; set platforming to use it in 3D",
                 field->name);
    }
}

// The message starts with the name of the field at fault.
static void blame(struct reader *reader, const char *object, const struct toml_value *table, const amble_error *error) {
    char name[64] = "";
    memcpy(name, error->message, strcspn(error->message, " :") % sizeof name);
    const struct toml_value *blamed = amb_toml_find(table, name);
    amb_note(reader, AMBLE_INVALID, blamed != NULL ? blamed->start : table->key_place, "%s, for \"%s\"", error->message,
             object);
}

// Lays a table over a description, and checks the result. `settings` may be NULL.
bool amb_read_settings(struct reader *reader, const char *object, const struct toml_value *table, bool live,
                       amble_character_desc *desc, struct scene_settings *settings) {
    uint32_t faults = reader->fault_count;
    struct scene_setting *items =
        amb_arena_take(settings != NULL ? reader->kept : &reader->scratch, table->count, sizeof *items);
    uint32_t count = 0;
    bool lengths_known = true;
    for (const struct toml_value *item = table->items; items != NULL && item < table->items + table->count; item++) {
        items[count] = (struct scene_setting){amble_character_field_named(item->key), {0, 0}};
        bool special = strcmp(item->key, "preset") == 0 || strcmp(item->key, "layer") == 0;
        if (live &&
            (special || (items[count].field != NULL && (items[count].field->flags & AMBLE_FIELD_FOR_LIFE) != 0))) {
            amb_note(reader, AMBLE_INVALID, item->key_place, "%s cannot change while the character lives", item->key);
        } else if (items[count].field == NULL && !special) {
            note_unknown_field(reader, item, live);
        } else if (!special && read_setting(reader, item, &items[count])) {
            amb_setting_apply(items[count++], desc);
        } else if (!special && strcmp(items[count].field->unit, "m") == 0) {
            lengths_known = false;
        }
    }
    if (settings != NULL) {
        *settings = (struct scene_settings){items, count};
    }
    for (uint32_t i = 0; !live && i < table->count; i++) {
        check_kind(reader, &table->items[i], desc);
    }
    amble_error error;
    amble_character_desc as_given = *desc;
    amb_scale_lengths(&as_given, (double)reader->units.per_metre);
    for (int rule = 0; rule < PROPORTION_RULES && lengths_known; rule++) {
        if (amb_check_proportion(desc, rule, &error) != AMBLE_OK) {
            amb_check_proportion(&as_given, rule, &error); // For the file's own numbers.
            blame(reader, object, table, &error);
        }
    }
    if (reader->fault_count == faults && amble_character_desc_check(desc, &error) != AMBLE_OK) {
        blame(reader, object, table, &error);
    }
    return reader->fault_count == faults;
}

static bool read_preset(struct reader *reader, const struct toml_value *table, amble_character_desc *desc) {
    const char *const names[] = {amble_preset_name(0), amble_preset_name(1), amble_preset_name(2), amble_preset_name(3),
                                 NULL};
    const struct toml_value *kind = amb_toml_find(table, "kind");
    uint32_t preset = 0;
    desc->kind = kind != NULL && kind->type == TOML_TEXT && amb_same_word(kind->text, "2d");
    if (amb_read_word(reader, amb_toml_find(table, "preset"), names, &preset)) {
        amble_character_preset(desc, names[preset], NULL);
    }
    return amb_toml_find(table, "preset") != NULL;
}

// By name, or as the membership and mask bits that a game gave.
static void read_character_layer(struct reader *reader, const amble_scene *scene, const struct toml_value *value,
                                 amble_layers *layers) {
    if (value != NULL && value->type == TOML_ARRAY && value->count == 2 && value->items[0].type == TOML_INTEGER) {
        amb_read_count(reader, &value->items[0], UINT32_MAX, &layers->membership);
        amb_read_count(reader, &value->items[1], UINT32_MAX, &layers->mask);
    } else {
        amb_read_layer(reader, scene, value, layers);
    }
}

const amble_character_desc *amb_read_character(struct reader *reader, const amble_scene *scene,
                                               const struct toml_value *keys, const struct scene_object *object) {
    amble_character_desc *desc = amb_read_table(reader, keys) ? amb_arena_take(reader->kept, 1, sizeof *desc) : NULL;
    if (desc == NULL) {
        return NULL;
    }
    *desc = amble_default_character();
    const struct scene_mesh *mesh = object->mesh;
    if (mesh != NULL && mesh->triangle_count > 0) {
        vec3 size = v3_sub(mesh->max, mesh->min);
        desc->radius = 0.5f * max_f(size.x * abs_f(object->scale.x), size.z * abs_f(object->scale.z));
        desc->height = size.y * abs_f(object->scale.y);
    }
    bool sized = read_preset(reader, keys, desc) || object->names_mesh;
    if (!sized && (amb_toml_find(keys, "radius") == NULL || amb_toml_find(keys, "height") == NULL)) {
        amb_note(reader, AMBLE_INVALID, keys->key_place,
                 "the character \"%s\" has no size: give it a radius and a height, a preset or a mesh", object->name);
    }
    if (object->body != NULL) {
        amb_note(reader, AMBLE_INVALID, object->body->place, "a character cannot also have a body");
    }
    read_character_layer(reader, scene, amb_toml_find(keys, "layer"), &desc->layers);
    amb_read_settings(reader, object->name, keys, false, desc, NULL);
    return desc;
}
