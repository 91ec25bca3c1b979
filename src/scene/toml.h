// A TOML document as plain C data, parsed by toml++.
#ifndef AMB_SCENE_TOML_H
#define AMB_SCENE_TOML_H

#include "scene/arena.h"
#include "scene/place.h"

enum toml_type {
    TOML_TABLE,
    TOML_ARRAY,
    TOML_TEXT,
    TOML_INTEGER,
    TOML_FLOAT,
    TOML_BOOL,
    TOML_DATE,
};

struct toml_value {
    const char *key;              // For an item of an array, the array's.
    struct scene_place key_place; // Where the key was first written.
    // The end is exclusive. A [table] spans only its header, and one made by dotted keys only its first key.
    struct scene_place start, end;
    enum toml_type type;
    uint32_t count; // Of a table's or an array's items.
    union {
        const struct toml_value *items; // In the file's order.
        const char *text;
        int64_t integer;
        double number;
        bool flag;
    };
};

struct toml_fault {
    amble_status status;
    struct scene_place place;
    char message[200];
};

// Refuses text that is past the limits, on which toml++ would overrun its stack or take very long.
bool amb_toml_guard(const char *text, size_t length, struct toml_fault *fault);

// The root table, in `arena`; or NULL and the first fault. It calls the guard itself.
const struct toml_value *amb_toml_parse(struct arena *arena, const char *text, size_t length, struct toml_fault *fault);

// NULL if `table` is NULL, is not a table or lacks the key.
const struct toml_value *amb_toml_find(const struct toml_value *table, const char *key);

#endif
