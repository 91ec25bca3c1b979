#include "box.h"

#include <stdlib.h>

static uint32_t place_of(const struct box_notes *notes, uint64_t id) {
    uint32_t low = 0;
    for (uint32_t high = notes->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (notes->items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool holds(const struct box_notes *notes, uint32_t place, uint64_t id) {
    return place < notes->count && notes->items[place].id == id;
}

struct box_note *amb_box_find(const struct box_notes *notes, uint64_t id) {
    uint32_t place = place_of(notes, id);
    return holds(notes, place, id) ? &notes->items[place] : NULL;
}

struct box_note *amb_box_insert(struct box_notes *notes, uint64_t id) {
    uint32_t place = place_of(notes, id);
    if (holds(notes, place, id)) {
        return &notes->items[place];
    }
    if (notes->count == notes->capacity) {
        struct box_note *items = realloc(notes->items, (2 * (size_t)notes->capacity + 8) * sizeof *items);
        if (items == NULL) {
            return NULL;
        }
        *notes = (struct box_notes){items, notes->count, 2 * notes->capacity + 8};
    }
    struct box_note *note = &notes->items[place];
    memmove(note + 1, note, (size_t)(notes->items + notes->count++ - note) * sizeof *note);
    note->id = id;
    return note;
}

void amb_box_erase(struct box_notes *notes, struct box_note *note) {
    if (note != NULL) {
        memmove(note, note + 1, (size_t)(notes->items + --notes->count - note) * sizeof *note);
    }
}
