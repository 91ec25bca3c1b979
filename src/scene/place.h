// A place in a text file.
#ifndef AMB_SCENE_PLACE_H
#define AMB_SCENE_PLACE_H

#include <stdbool.h>
#include <stdint.h>

struct scene_place {
    uint32_t line, column; // From 1, in characters; 0 is nowhere.
};

static inline bool place_before(struct scene_place a, struct scene_place b) {
    return a.line != b.line ? a.line < b.line : a.column < b.column;
}

#endif
