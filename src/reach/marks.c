// The list of marks, and exits.
#include "base/memory.h"
#include "reach/atlas.h"

// In cells: blocks that have one exit among them and their neighbours.
#define MARKS_EXIT_BLOCK 5.0

amble_mark *amb_add_mark(amble_reach *reach, uint32_t kind) {
    amble_mark *mark = amb_pile_add(&reach->marks, &reach->desc.allocator, 1);
    if (mark == NULL) {
        reach->exhausted = true;
        return NULL;
    }
    *mark = (amble_mark){.size = sizeof *mark, .kind = kind};
    return mark;
}

uint32_t amb_foothold_before(const amble_reach *reach, uint32_t index) {
    while (index != 0 && !is_foothold(place_at(reach, index)->standing)) {
        index = place_at(reach, index)->parent;
    }
    return index;
}

// Where it left the ground, if that was by this move and the ground stays put.
static amble_point take_off_point(const amble_reach *reach, uint32_t from, const struct finding *finding) {
    const struct place *place = place_at(reach, from);
    bool left_here = place->vehicle == 0 && place->standing != STANDING_AT_WALL;
    return left_here ? finding->last_stood : amb_place_point(reach, place);
}

// Walks come before jumps, so a jump off an edge that can be walked off is no new exit.
void amb_mark_exit(amble_reach *reach, uint32_t from, const struct finding *finding) {
    const double sizes[2] = {MARKS_EXIT_BLOCK * (double)reach->desc.cell, (double)reach->range};
    bool jumps = finding->move.jump != MOVE_NEVER || finding->move.own != 0;
    amble_point at = take_off_point(reach, from, finding);
    if (amb_block_is_near(reach, &reach->marked, at, sizes[0], 0) ||
        (jumps && amb_block_is_near(reach, &reach->marked, at, sizes[1], 1))) {
        return;
    }
    for (int i = 0; i < (jumps ? 1 : 2); i++) {
        amb_note_block(reach, &reach->marked, at, sizes[i], (uint64_t)i);
    }
    amble_mark *mark = amb_add_mark(reach, AMBLE_MARK_EXIT);
    if (mark != NULL) {
        mark->from = at;
        mark->to = finding->bearing.feet;
        mark->first = amb_foothold_before(reach, from);
        mark->last = amb_add_end(reach, from, finding);
    }
}
