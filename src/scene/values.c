// Typed values, and the check for unknown keys.
#include "scene/reader.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool list_has(const char *list, const char *name) {
    size_t length = strlen(name);
    for (const char *at = list; at != NULL && *at != '\0'; at += strspn(at, " ")) {
        size_t word = strcspn(at, " ");
        if (word == length && memcmp(at, name, length) == 0) {
            return true;
        }
        at += word;
    }
    return false;
}

void amb_note_unknown(struct reader *reader, struct scene_place place, const char *what,
                      const struct nearest_name *nearest) {
    if (nearest->best != NULL) {
        amb_note(reader, AMBLE_INVALID, place, "unknown %s \"%.200s\"; the nearest is \"%.200s\"", what,
                 nearest->wanted, nearest->best);
    } else {
        amb_note(reader, AMBLE_INVALID, place, "unknown %s \"%.200s\"; there are none", what, nearest->wanted);
    }
}

void amb_check_keys(struct reader *reader, const struct toml_value *table, const char *known, const char *skipped) {
    for (const struct toml_value *item = table->items; item < table->items + table->count; item++) {
        if (list_has(known, item->key) || list_has(skipped, item->key)) {
            continue;
        }
        if (list_has("include prefab tiles", item->key)) {
            if (item->type != TOML_ARRAY || item->count > 0) {
                amb_note(reader, AMBLE_UNSUPPORTED, item->key_place,
                         "%s is not read, and would add geometry that would then be missing", item->key);
            }
            continue;
        }
        if (strcmp(item->key, "set") == 0 && amb_toml_find(table, "prefab") != NULL) {
            amb_note(reader, AMBLE_UNSUPPORTED, item->key_place, "set changes a prefab, which is not read");
            continue;
        }
        char names[512];
        (void)snprintf(names, sizeof names, "%s", known);
        struct nearest_name nearest = {.wanted = item->key};
        for (char *name = names; *name != '\0';) {
            char *end = name + strcspn(name, " ");
            char *next = end + (*end != '\0');
            *end = '\0';
            amb_nearest_offer(&nearest, name);
            name = next;
        }
        amb_note_unknown(reader, item->key_place, "key", &nearest);
    }
}

static bool expect_type(struct reader *reader, const struct toml_value *value, enum toml_type type, const char *what) {
    if (value != NULL && value->type != type) {
        amb_note(reader, AMBLE_INVALID, value->start, "%.200s must be %s", value->key, what);
    }
    return value != NULL && value->type == type;
}

bool amb_read_table(struct reader *reader, const struct toml_value *value) {
    return expect_type(reader, value, TOML_TABLE, "a table");
}

bool amb_read_tables(struct reader *reader, const struct toml_value *value) {
    bool good = expect_type(reader, value, TOML_ARRAY, "a list of tables, each under a header in double brackets");
    for (uint32_t i = 0; good && i < value->count; i++) {
        good = expect_type(reader, &value->items[i], TOML_TABLE, "a list of tables");
    }
    return good;
}

bool amb_read_bool(struct reader *reader, const struct toml_value *value, bool *flag) {
    bool good = expect_type(reader, value, TOML_BOOL, "true or false");
    *flag = good ? value->flag : *flag;
    return good;
}

bool amb_read_text(struct reader *reader, const struct toml_value *value, const char **text) {
    bool good = expect_type(reader, value, TOML_TEXT, "text in quotes");
    *text = good ? value->text : *text;
    return good;
}

bool amb_read_word(struct reader *reader, const struct toml_value *value, const char *const *words, uint32_t *index) {
    if (value == NULL) {
        return false;
    }
    char choices[200] = "";
    for (uint32_t i = 0; words[i] != NULL; i++) {
        if (value->type == TOML_TEXT && amb_same_word(words[i], value->text)) {
            *index = i;
            return true;
        }
        size_t used = strlen(choices);
        const char *joint = words[i + 1] == NULL ? " or " : ", ";
        (void)snprintf(choices + used, sizeof choices - used, "%s\"%s\"", i == 0 ? "" : joint, words[i]);
    }
    amb_note(reader, AMBLE_INVALID, value->start, "%.200s must be %s", value->key, choices);
    return false;
}

bool amb_read_double(struct reader *reader, const struct toml_value *value, double min, double max, double *number) {
    if (value == NULL || (value->type != TOML_INTEGER && !expect_type(reader, value, TOML_FLOAT, "a number"))) {
        return false;
    }
    double read = value->type == TOML_INTEGER ? (double)value->integer : value->number;
    if (!isfinite(read)) {
        amb_note(reader, AMBLE_INVALID, value->start, "%.200s is not a finite number", value->key);
        return false;
    }
    if (read < min || read > max) {
        amb_note(reader, AMBLE_INVALID, value->start, "%.200s is %g, but must be from %g to %g", value->key, read, min,
                 max);
        return false;
    }
    *number = read;
    return true;
}

bool amb_read_float(struct reader *reader, const struct toml_value *value, double min, double max, float *number) {
    double read = 0;
    bool good = amb_read_double(reader, value, min, max, &read);
    *number = good ? (float)read : *number;
    return good;
}

bool amb_read_count(struct reader *reader, const struct toml_value *value, uint32_t most, uint32_t *count) {
    double read = 0;
    if (!amb_read_double(reader, value, 0, most, &read)) {
        return false;
    }
    if (read != floor(read)) {
        amb_note(reader, AMBLE_INVALID, value->start, "%.200s must be a whole number", value->key);
        return false;
    }
    *count = (uint32_t)read;
    return true;
}

bool amb_read_doubles(struct reader *reader, const struct toml_value *value, uint32_t count, double limit,
                      double *numbers) {
    if (value == NULL) {
        return false;
    }
    if (value->type != TOML_ARRAY || value->count != count) {
        amb_note(reader, AMBLE_INVALID, value->start, "%.200s must be a list of %u numbers", value->key,
                 (unsigned)count);
        return false;
    }
    double read[SCENE_MAX_NUMBERS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!amb_read_double(reader, &value->items[i], -limit, limit, &read[i])) {
            return false;
        }
    }
    memcpy(numbers, read, count * sizeof *numbers);
    return true;
}

bool amb_read_point(struct reader *reader, const struct toml_value *value, double limit, amble_point *point) {
    double read[3] = {0};
    bool good = amb_read_doubles(reader, value, 3, limit, read);
    *point = good ? (amble_point){read[0], read[1], read[2]} : *point;
    return good;
}

bool amb_read_vector(struct reader *reader, const struct toml_value *value, double limit, amble_vec3 *vector) {
    amble_point read = {0};
    bool good = amb_read_point(reader, value, limit, &read);
    *vector = good ? (amble_vec3){(float)read.x, (float)read.y, (float)read.z} : *vector;
    return good;
}

const struct toml_value *amb_toml_find(const struct toml_value *table, const char *key) {
    for (uint32_t i = 0; table != NULL && table->type == TOML_TABLE && i < table->count; i++) {
        if (strcmp(table->items[i].key, key) == 0) {
            return &table->items[i];
        }
    }
    return NULL;
}
