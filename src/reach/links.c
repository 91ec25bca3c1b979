// Links. Thousands of moves cross each gap, and a navigation mesh wants a few plain ones. Which regions are apart is
// known only at the end, so the search keeps the plainest crossing between each two blocks and then chooses among
// those.
#include "base/memory.h"
#include "reach/atlas.h"

#include <stdlib.h>

// Blocks have one link between two regions, among them and their neighbours.
static double link_block(const amble_reach *reach) {
    return (double)reach->desc.cell * (reach->is_2d ? 12.0 : 6.0);
}

static uint32_t link_kind(const amble_reach *reach, uint32_t from, const struct move *move) {
    if (move->own != 0) {
        return AMBLE_MARK_OWN;
    }
    enum standing standing = place_at(reach, from)->standing;
    if (standing != STANDING_ON_GROUND && standing != STANDING_AT_WALL) {
        return AMBLE_MARK_CLIMB;
    }
    return move->jump != MOVE_NEVER ? AMBLE_MARK_JUMP : AMBLE_MARK_DROP;
}

// Within one region, only a short cut is a link: a plain drop from a ledge, or a plain jump over a hole.
static bool is_short_cut(const amble_reach *reach, const struct finding *finding, vec3 way) {
    float ledge = max_f(2.0f * reach->scouts->character.desc.max_step, reach->desc.cell);
    float rise = v3_dot(way, finding->moment.state.motion.up);
    return finding->from_brink && finding->move.turn == MOVE_NEVER &&
           (finding->move.jump != MOVE_NEVER ? rise > -ledge && v3_length(way) > 4.0f * reach->desc.cell
                                             : rise < -ledge);
}

void amb_note_crossing(amble_reach *reach, uint32_t from, uint32_t to, const struct finding *finding) {
    uint32_t first = amb_foothold_before(reach, from);
    if (!is_foothold(place_at(reach, first)->standing) || !is_foothold(finding->bearing.standing) ||
        (!finding->has_flown && finding->move.own == 0 && first == from)) {
        return;
    }
    amble_point start = amb_place_point(reach, place_at(reach, first));
    amble_point end = amb_place_point(reach, place_at(reach, to));
    struct crossing crossing = {first, to, .kind = link_kind(reach, from, &finding->move),
                                .is_short_cut = is_short_cut(reach, finding, point_sub(end, start))};
    if (!crossing.is_short_cut && amb_region_of(reach, first) == amb_region_of(reach, to)) {
        return;
    }
    struct moment moment;
    place_moment(reach, place_at(reach, first), &moment);
    uint32_t ticks = (uint32_t)(finding->moment.state.ticks - moment.state.ticks) - finding->move.wait;
    crossing.cost =
        (float)ticks * reach->desc.dt * reach->scouts->character.desc.speed + v3_length(point_sub(end, start));
    crossing.cost *= finding->move.turn != MOVE_NEVER ? 2.0f : 1.0f;

    double size = link_block(reach);
    uint64_t key = key_with(amb_block_key(reach, start, size), amb_region_of(reach, first));
    key = key_with(key_with(key, amb_block_key(reach, end, size)), amb_region_of(reach, to));
    uint32_t index = amb_roster_get(&reach->crossed, key);
    struct crossing *kept = index != UINT32_MAX ? pile_at(&reach->crossings, index) : NULL;
    if (kept != NULL && kept->cost <= crossing.cost) {
        return;
    }
    if (kept == NULL) {
        kept = amb_pile_add(&reach->crossings, &reach->desc.allocator, 1);
        reach->exhausted |=
            kept == NULL || !amb_roster_put(&reach->crossed, &reach->desc.allocator, key, reach->crossings.count - 1);
    }
    if (kept != NULL) {
        crossing.last = amb_add_end(reach, from, finding);
        *kept = crossing;
    }
}

static int compare_crossings(const void *first, const void *second) {
    const struct crossing *a = first;
    const struct crossing *b = second;
    if (a->cost != b->cost) {
        return a->cost < b->cost ? -1 : 1;
    }
    return (a->last > b->last) - (a->last < b->last);
}

static void mark_link(amble_reach *reach, const struct crossing *crossing) {
    uint32_t regions[2] = {amb_region_of(reach, crossing->first), amb_region_of(reach, crossing->to)};
    const amble_point ends[2] = {amb_place_point(reach, place_at(reach, crossing->first)),
                                 amb_place_point(reach, place_at(reach, crossing->last))};
    double size = link_block(reach);
    uint64_t sort = key_with(key_with(regions[0], 0), regions[1]);
    if ((regions[0] == regions[1] && !crossing->is_short_cut) ||
        amb_block_is_near(reach, &reach->marked, ends[0], size, sort) ||
        amb_block_is_near(reach, &reach->marked, ends[1], size, ~sort)) {
        return;
    }
    amb_note_block(reach, &reach->marked, ends[0], size, sort);
    amb_note_block(reach, &reach->marked, ends[1], size, ~sort);
    amble_mark *mark = amb_add_mark(reach, crossing->kind);
    if (mark != NULL) {
        *mark = (amble_mark){mark->size, mark->kind, ends[0], ends[1], crossing->first, crossing->last, 0.0};
    }
}

void amb_mark_links(amble_reach *reach) {
    uint32_t count = reach->crossings.count;
    struct crossing *crossings = amb_allocate(&reach->desc.allocator, count, sizeof *crossings);
    if (crossings == NULL) {
        reach->exhausted = true;
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        crossings[i] = *(const struct crossing *)pile_at(&reach->crossings, i);
    }
    qsort(crossings, count, sizeof *crossings, compare_crossings);
    for (uint32_t i = 0; i < count; i++) {
        mark_link(reach, &crossings[i]);
    }
    amb_release(&reach->desc.allocator, crossings);
}
