// What leads back to the start, and what does not.
#include "base/memory.h"
#include "reach/atlas.h"

// A start in the air counts as where it comes down.
static uint32_t home_place(const amble_reach *reach) {
    for (uint32_t i = 0; i < reach->places.count; i++) {
        const struct place *place = place_at(reach, i);
        if ((place->flags & PLACE_IS_END) == 0 && place->standing != STANDING_IN_FLIGHT &&
            place->standing != STANDING_AT_WALL) {
            return i;
        }
    }
    return 0;
}

void amb_find_ways_home(amble_reach *reach) {
    uint32_t *queue = amb_allocate(&reach->desc.allocator, reach->places.count, sizeof *queue);
    if (queue == NULL) {
        reach->exhausted = true;
        return;
    }
    for (uint32_t i = 0; i < reach->places.count; i++) {
        place_at(reach, i)->flags &= (uint8_t)~PLACE_IS_HOME;
    }
    uint32_t count = 0;
    queue[count++] = home_place(reach);
    place_at(reach, queue[0])->flags |= PLACE_IS_HOME;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t next = place_at(reach, queue[i])->last_edge; next != UINT32_MAX;) {
            const struct edge *edge = pile_at(&reach->edges, next);
            struct place *from = place_at(reach, edge->from);
            if ((from->flags & PLACE_IS_HOME) == 0) {
                from->flags |= PLACE_IS_HOME;
                queue[count++] = edge->from;
            }
            next = edge->previous;
        }
    }
    amb_release(&reach->desc.allocator, queue);
}

// A wall over the void is a way out of the map, and no trap.
static bool is_trapped(const struct place *place) {
    return (place->flags & (PLACE_IS_END | PLACE_IS_HOME)) == 0 && place->standing != STANDING_AT_WALL &&
           place->standing != STANDING_IN_FLIGHT;
}

// Trapped places that lead to each other, either way, are one trap.
static void join_traps(amble_reach *reach) {
    for (uint32_t i = 0; i < reach->places.count; i++) {
        place_at(reach, i)->region = i;
        place_at(reach, i)->region_size = 1;
    }
    for (uint32_t i = 0; i < reach->places.count; i++) {
        for (uint32_t next = place_at(reach, i)->last_edge; next != UINT32_MAX && is_trapped(place_at(reach, i));) {
            const struct edge *edge = pile_at(&reach->edges, next);
            if (is_trapped(place_at(reach, edge->from))) {
                amb_join_regions(reach, i, edge->from);
            }
            next = edge->previous;
        }
    }
}

void amb_mark_traps(amble_reach *reach) {
    join_traps(reach);
    for (uint32_t i = 0; i < reach->places.count; i++) {
        place_at(reach, i)->trap = AMBLE_REACH_NONE;
    }
    for (uint32_t i = 0; i < reach->places.count && !reach->exhausted; i++) {
        struct place *place = place_at(reach, i);
        if (!is_trapped(place)) {
            continue;
        }
        struct place *root = place_at(reach, amb_region_of(reach, i));
        amble_mark *mark = root->trap == AMBLE_REACH_NONE ? amb_add_mark(reach, AMBLE_MARK_TRAP) : NULL;
        if (mark != NULL) {
            root->trap = reach->marks.count - 1;
            mark->first = amb_foothold_before(reach, place->parent);
            mark->last = i;
            mark->from = amb_place_point(reach, place_at(reach, mark->first));
            mark->to = amb_place_point(reach, place);
        }
        if (!reach->exhausted) {
            place->trap = root->trap;
            ((amble_mark *)pile_at(&reach->marks, place->trap))->area += (double)place->area;
        }
    }
}
