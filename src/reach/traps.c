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

static void find_ways_home(amble_reach *reach, uint32_t *queue) {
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
}

// A wall over the void is a way out of the map, and no trap.
static bool is_trapped(const struct place *place) {
    return (place->flags & (PLACE_IS_END | PLACE_IS_HOME)) == 0 && place->standing != STANDING_AT_WALL &&
           place->standing != STANDING_IN_FLIGHT;
}

static uint32_t first_of_trap(uint32_t *firsts, uint32_t place) {
    while (firsts[place] != place) {
        place = firsts[place] = firsts[firsts[place]];
    }
    return place;
}

// Places without a way home that lead to each other, either way, are one trap. Gives each the first of its trap.
static void join_traps(const amble_reach *reach, uint32_t *firsts) {
    for (uint32_t i = 0; i < reach->places.count; i++) {
        firsts[i] = i;
    }
    for (uint32_t i = 0; i < reach->places.count; i++) {
        const struct place *place = place_at(reach, i);
        for (uint32_t next = place->last_edge; next != UINT32_MAX && (place->flags & PLACE_IS_HOME) == 0;) {
            const struct edge *edge = pile_at(&reach->edges, next);
            if ((place_at(reach, edge->from)->flags & PLACE_IS_HOME) == 0 && edge->from != 0) {
                uint32_t a = first_of_trap(firsts, i);
                uint32_t b = first_of_trap(firsts, edge->from);
                firsts[a > b ? a : b] = a > b ? b : a;
            }
            next = edge->previous;
        }
    }
    for (uint32_t i = 0; i < reach->places.count; i++) {
        firsts[i] = firsts[firsts[i]];
    }
}

static void size_traps(const amble_reach *reach, const uint32_t *firsts) {
    for (uint32_t i = 0; i < reach->places.count; i++) {
        struct place *place = place_at(reach, i);
        place->trap_size = 0;
        place_at(reach, firsts[i])->trap_size += (place->flags & (PLACE_IS_END | PLACE_IS_HOME)) == 0 && i != 0;
    }
    for (uint32_t i = 0; i < reach->places.count; i++) {
        place_at(reach, i)->trap_size = place_at(reach, firsts[i])->trap_size;
    }
}

static void mark_traps(amble_reach *reach, const uint32_t *firsts) {
    for (uint32_t i = 0; i < reach->places.count && !reach->exhausted; i++) {
        struct place *place = place_at(reach, i);
        struct place *first = place_at(reach, firsts[i]);
        place->trap = AMBLE_REACH_NONE;
        amble_mark *mark =
            is_trapped(place) && first->trap == AMBLE_REACH_NONE ? amb_add_mark(reach, AMBLE_MARK_TRAP) : NULL;
        if (mark != NULL) {
            first->trap = reach->marks.count - 1;
            mark->first = amb_foothold_before(reach, place->parent);
            mark->last = i;
            mark->from = amb_place_point(reach, place_at(reach, mark->first));
            mark->to = amb_place_point(reach, place);
        }
        if (is_trapped(place) && !reach->exhausted) {
            place->trap = first->trap;
            ((amble_mark *)pile_at(&reach->marks, place->trap))->area += (double)place->area;
        }
    }
}

void amb_find_traps(amble_reach *reach, bool marking) {
    uint32_t *numbers = amb_allocate(&reach->desc.allocator, reach->places.count, sizeof *numbers);
    if (numbers == NULL) {
        reach->exhausted = true;
        return;
    }
    find_ways_home(reach, numbers);
    join_traps(reach, numbers);
    if (marking) {
        mark_traps(reach, numbers);
    } else {
        size_traps(reach, numbers);
    }
    amb_release(&reach->desc.allocator, numbers);
}
