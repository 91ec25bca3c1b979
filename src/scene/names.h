// Finding things by name.
#ifndef AMB_SCENE_NAMES_H
#define AMB_SCENE_NAMES_H

#include <stdbool.h>
#include <stdint.h>

#define SCENE_NONE UINT32_MAX

struct name {
    const char *text;
    uint32_t index;
};

struct names {
    struct name *items;
    uint32_t count;
};

// By text, then by index. Call it before amb_names_find().
void amb_names_sort(struct names *names);

// The lowest index with this name, or SCENE_NONE.
uint32_t amb_names_find(const struct names *names, const char *text);

// Whether they match in any letter case.
bool amb_same_word(const char *a, const char *b);

// Finds the known name that a misspelled one was most likely meant to be. Start with `.wanted` alone.
struct nearest_name {
    const char *wanted;
    const char *best; // NULL until a name has been offered.
    uint32_t distance;
};

void amb_nearest_offer(struct nearest_name *nearest, const char *known);

#endif
