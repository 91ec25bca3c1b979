// A search's life, and reading what it found.
#include "base/error.h"
#include "base/memory.h"
#include "math/pose.h"
#include "reach/atlas.h"

#define REACH_MOST_EFFORT 100u
#define REACH_MOST_MOVES 255u
#define REACH_LEAST_CELL 0.001f
#define REACH_MOST_CELL 100.0f
#define REACH_LONGEST_PERIOD 3600.0

// In cells: the limits of a jump's range. Without gravity it has none of its own.
#define REACH_LEAST_RANGE 6.0f
#define REACH_MOST_RANGE 100.0f

void amble_reach_desc_init(amble_reach_desc *desc, uint32_t size) {
    static const amble_reach_desc defaults = {
        .effort = 1, .max_places = 6000000, .workers = 1, .dt = 1.0f / 60, .until = AMBLE_REACH_NONE};
    amb_write_sized(desc, size, &defaults, sizeof defaults);
}

static bool bounds_are_sound(const amble_bounds *box) {
    return box->min.x <= box->max.x && box->min.y <= box->max.y && box->min.z <= box->max.z;
}

static amble_status check_reach_lists(const amble_reach_desc *desc, amble_error *error) {
    if ((desc->moves == NULL && desc->move_count > 0) || (desc->goals == NULL && desc->goal_count > 0) ||
        (desc->paths == NULL && desc->path_count > 0) || desc->move_count > REACH_MOST_MOVES) {
        return amb_fail(error, AMBLE_INVALID,
                        "moves, goals and paths must be given if they are counted, with at most %u moves",
                        REACH_MOST_MOVES);
    }
    for (uint32_t i = 0; i < desc->move_count; i++) {
        const amble_reach_move *move = &desc->moves[i];
        amble_intent first = amble_default_intent();
        if (move->intents == NULL || move->count < 1 || move->count > AMBLE_MAX_TICKS_AHEAD ||
            AMB_READ_SIZED(amble_intent, &first, move->intents, NULL) != AMBLE_OK) {
            return amb_fail(error, AMBLE_INVALID, "move %u needs 1 to %d intents, from amble_default_intent()",
                            (unsigned)i, AMBLE_MAX_TICKS_AHEAD);
        }
    }
    for (uint32_t i = 0; i < desc->goal_count; i++) {
        if (!bounds_are_sound(&desc->goals[i])) {
            return amb_fail(error, AMBLE_INVALID, "goal %u has a min that is over its max, or is no number",
                            (unsigned)i);
        }
    }
    for (uint32_t i = 0; i < desc->path_count; i++) {
        const amble_reach_path *path = &desc->paths[i];
        if (!bounds_are_sound(&path->bounds) || !(path->period > 0.0 && path->period <= REACH_LONGEST_PERIOD)) {
            return amb_fail(error, AMBLE_INVALID, "path %u needs sound bounds, and a period over 0 and at most %g s",
                            (unsigned)i, REACH_LONGEST_PERIOD);
        }
    }
    return AMBLE_OK;
}

static amble_status check_reach_desc(const amble_reach_desc *desc, amble_error *error) {
    if (desc->cell != 0.0f && !(desc->cell >= REACH_LEAST_CELL && desc->cell <= REACH_MOST_CELL)) {
        return amb_fail(error, AMBLE_INVALID, "cell must be 0, or from %g to %g m", (double)REACH_LEAST_CELL,
                        (double)REACH_MOST_CELL);
    }
    if (desc->effort < 1 || desc->effort > REACH_MOST_EFFORT || desc->max_places < 1) {
        return amb_fail(error, AMBLE_INVALID, "effort must be from 1 to %u, and max_places at least 1",
                        REACH_MOST_EFFORT);
    }
    if (!(desc->dt >= 1e-4f && desc->dt <= AMBLE_MAX_DT)) {
        return amb_fail(error, AMBLE_INVALID, "dt must be from 0.0001 to %g", (double)AMBLE_MAX_DT);
    }
    if (desc->workers < 1 || desc->workers > REACH_MOST_WORKERS) {
        return amb_fail(error, AMBLE_INVALID, "workers must be from 1 to %u", REACH_MOST_WORKERS);
    }
    if (desc->clock != NULL && desc->workers > 1 && desc->parallel_for != NULL && desc->worlds == NULL) {
        return amb_fail(error, AMBLE_INVALID, "worlds must be given, since each worker's clock tells another time");
    }
    if (!bounds_are_sound(&desc->bounds) || (desc->until != AMBLE_REACH_NONE && desc->until >= desc->goal_count)) {
        return amb_fail(error, AMBLE_INVALID, "bounds must have no min over its max, and until must be a goal");
    }
    amble_status status = amb_allocator_check(&desc->allocator, error);
    return status == AMBLE_OK ? check_reach_lists(desc, error) : status;
}

// In whole millimetres. A thin character needs no finer cells than its height asks for.
float amb_default_cell(const amble_character_desc *desc) {
    float cell = max_f(desc->radius * 5.0f / 3.0f, 0.2f * desc->height) * (desc->kind == AMBLE_KIND_2D ? 0.5f : 1.0f);
    return (float)floor_d(1000.0 * (double)cell + 0.999) / 1000.0f;
}

static void measure_character(amble_reach *reach, const amble_character *character) {
    const amble_character_desc *desc = &character->desc;
    const amble_world *world = character->world;
    reach->start = (struct moment){character->state, character->data};
    reach->start_at = character->state.motion.feet;
    reach->is_2d = desc->kind == AMBLE_KIND_2D;
    reach->has_bounds = w3_length(w3_sub(reach->desc.bounds.max, reach->desc.bounds.min)) > 0.0;
    reach->desc.cell = reach->desc.cell != 0.0f ? reach->desc.cell : amb_default_cell(desc);
    float gravity = max_f(v3_length(amble_world_gravity_at(world, reach->start_at)) * desc->gravity_scale, 0.01f);
    float seconds = 2.0f * desc->jump_speed / gravity * (float)(1 + desc->air_jumps);
    float range = seconds * max_f(max_f(desc->speed, desc->run_speed), 0.25f * desc->jump_speed) + desc->mantle_height;
    reach->range =
        clamp_f(range + desc->height, REACH_LEAST_RANGE * reach->desc.cell, REACH_MOST_RANGE * reach->desc.cell);
    // A jump may start from higher ground.
    reach->sky = min_f(0.25f * seconds * desc->jump_speed + desc->mantle_height + 0.25f * reach->range, reach->range);
    reach->leaps_everywhere = reach->is_2d || reach->desc.move_count > 0 || world->hook != NULL ||
                              world->gravity_zones.count > 0 || world->override_zones.count > 0 ||
                              world->gravity_field != NULL;
}

static bool furnish_search(amble_reach *reach, const amble_character *character) {
    const amble_reach_desc *desc = &reach->desc;
    uint32_t workers = desc->parallel_for != NULL ? desc->workers : 1;
    reach->scouts = amb_allocate(&desc->allocator, workers, sizeof *reach->scouts);
    reach->notes = amb_allocate(&desc->allocator, workers, sizeof *reach->notes);
    reach->goal_places = amb_allocate(&desc->allocator, desc->goal_count + (size_t)1, sizeof *reach->goal_places);
    bool furnished = reach->scouts != NULL && reach->notes != NULL && reach->goal_places != NULL;
    for (uint32_t i = 0; furnished && i < workers; i++) {
        reach->notes[reach->scout_count++] = (struct worker_notes){0};
        furnished = amb_scout_open(&reach->scouts[i], character, desc, i);
    }
    for (uint32_t i = 0; furnished && i < desc->goal_count; i++) {
        reach->goal_places[reach->unmet_goals++] = NO_PLACE;
        furnished = amb_box_tree_reserve(&reach->goal_tree, &desc->allocator);
        if (furnished) {
            amb_box_tree_insert(&reach->goal_tree, desc->goals[i], i);
        }
    }
    return furnished;
}

amble_reach *amble_reach_create(const amble_character *character, const amble_reach_desc *desc, amble_error *error) {
    amble_reach_desc own = amble_default_reach();
    if (AMB_READ_SIZED(amble_reach_desc, &own, desc, error) != AMBLE_OK || check_reach_desc(&own, error) != AMBLE_OK) {
        return NULL;
    }
    if (character->build.by_engine) {
        amb_fail(error, AMBLE_UNSUPPORTED, "the dynamic mover cannot be searched, since its engine cannot go back");
        return NULL;
    }
    amble_reach *reach = amb_allocate(&own.allocator, 1, sizeof *reach);
    if (reach != NULL) {
        *reach = (amble_reach){.desc = own,
                               .places.item_size = sizeof(struct place),
                               .words.item_size = sizeof(uint32_t),
                               .edges.item_size = sizeof(struct edge),
                               .crossings.item_size = sizeof(struct crossing),
                               .marks.item_size = sizeof(amble_mark)};
        measure_character(reach, character);
    }
    if (reach == NULL || !furnish_search(reach, character)) {
        amble_reach_destroy(reach);
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the search");
        return NULL;
    }
    amb_scout_set_time(reach->scouts, 0);
    if (amb_search(reach, error) != AMBLE_OK) {
        amble_reach_destroy(reach);
        return NULL;
    }
    return reach;
}

void amble_reach_destroy(amble_reach *reach) {
    if (reach == NULL) {
        return;
    }
    amble_allocator allocator = reach->desc.allocator;
    for (uint32_t i = 0; i < reach->scout_count; i++) {
        amb_scout_close(&reach->scouts[i]);
        amb_release(&allocator, reach->notes[i].findings);
    }
    struct pile *piles[] = {&reach->places, &reach->words, &reach->edges, &reach->marks, &reach->crossings};
    for (size_t i = 0; i < sizeof piles / sizeof piles[0]; i++) {
        amb_pile_release(piles[i], &allocator);
    }
    if (reach->release_owner != NULL) {
        reach->release_owner(reach->owner);
    }
    void *blocks[] = {
        reach->scouts,          reach->notes,    reach->columns.entries, reach->busy.entries,    reach->marked.entries,
        reach->crossed.entries, reach->vehicles, reach->goal_places,     reach->goal_tree.nodes, reach};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        amb_release(&allocator, blocks[i]);
    }
}

void amble_reach_read(const amble_reach *reach, amble_reach_view *view, uint32_t size) {
    amble_reach_view own = {.places = reach->places.count,
                            .marks = reach->marks.count,
                            .waiting = reach->places.count - reach->next[STAGE_LEAP],
                            .area = reach->area,
                            .cell = reach->desc.cell,
                            .finished = reach->finished};
    own.waiting = reach->desc.clock != NULL ? reach->places.count - reach->next[STAGE_WAIT] : own.waiting;
    for (uint32_t i = 0; i < reach->scout_count; i++) {
        own.ticks += reach->scouts[i].ticks_run;
    }
    amb_write_sized(view, size, &own, sizeof own);
}

static uint32_t public_kind(const struct place *place) {
    static const uint32_t kinds[] = {
        [STANDING_ON_GROUND] = AMBLE_PLACE_GROUND,  [STANDING_AFLOAT] = AMBLE_PLACE_WATER,
        [STANDING_UNDER_WATER] = AMBLE_PLACE_WATER, [STANDING_ON_LADDER] = AMBLE_PLACE_CLIMB,
        [STANDING_WEIGHTLESS] = AMBLE_PLACE_GROUND, [STANDING_AT_WALL] = AMBLE_PLACE_MOMENT};
    return (place->flags & PLACE_IS_END) != 0 ? AMBLE_PLACE_MOMENT : kinds[place->standing];
}

static uint32_t ticks_to(const amble_reach *reach, const struct moment *moment) {
    return (uint32_t)(moment->state.ticks - reach->start.state.ticks);
}

void amble_reach_read_place(const amble_reach *reach, uint32_t index, amble_place *place, uint32_t size) {
    amble_place own = {0};
    if (index < reach->places.count) {
        const struct place *found = place_at(reach, index);
        struct moment moment;
        place_moment(reach, found, &moment);
        own = (amble_place){.kind = public_kind(found),
                            .at = amb_place_point(reach, found),
                            .up = moment.state.motion.up,
                            .ticks = ticks_to(reach, &moment),
                            .trap = reach->finished ? found->trap : AMBLE_REACH_NONE};
        own.vehicle = found->vehicle != 0 ? reach->vehicles[found->vehicle - 1].body : own.vehicle;
    }
    amb_write_sized(place, size, &own, sizeof own);
}

uint32_t amble_reach_goal(const amble_reach *reach, uint32_t goal) {
    return goal < reach->desc.goal_count ? reach->goal_places[goal] : AMBLE_REACH_NONE;
}

void amble_reach_read_mark(const amble_reach *reach, uint32_t index, amble_mark *mark, uint32_t size) {
    const amble_mark none = {0};
    amb_write_sized(mark, size, index < reach->marks.count ? pile_at(&reach->marks, index) : &none, sizeof none);
}

// From its parent's moment, where the scout is.
static amble_status follow_move(amble_reach *reach, const struct place *place, amble_reach_follower *follower,
                                void *user, amble_error *error) {
    struct scout *scout = reach->scouts;
    struct moment end;
    place_moment(reach, place, &end);
    struct pilot pilot = {.move = place->move, .own_moves = reach->desc.moves};
    while (scout_tick(scout) < ticks_to(reach, &end)) {
        amble_intent intent =
            amb_pilot_steer(&pilot, &scout->character, amb_scout_standing(scout) == STANDING_IN_FLIGHT);
        if (!amb_scout_step(scout, &intent)) {
            return amb_fail(error, scout->failure.status, "%s", scout->failure.message);
        }
        follower(user, &intent, scout->character.state.motion.feet);
    }
    return memcmp(&scout->character.state, &end.state, sizeof end.state) == 0
               ? AMBLE_OK
               : amb_fail(error, AMBLE_INVALID,
                          "the route goes another way now, so the world has changed since the search");
}

amble_status amble_reach_route(amble_reach *reach, uint32_t first, uint32_t last, amble_reach_follower *follower,
                               void *user, amble_error *error) {
    uint32_t count = 0;
    uint32_t index = last < reach->places.count ? last : NO_PLACE;
    for (; index != first && index != NO_PLACE; index = place_at(reach, index)->parent) {
        count++;
    }
    if (index == NO_PLACE) {
        return amb_fail(error, AMBLE_NOT_FOUND, "there is no place %u, or place %u is not on the way there",
                        (unsigned)last, (unsigned)first);
    }
    uint32_t *way = amb_allocate(&reach->desc.allocator, count, sizeof *way);
    if (way == NULL) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the route");
    }
    for (uint32_t i = count; i-- > 0; last = place_at(reach, last)->parent) {
        way[i] = last;
    }
    struct moment start;
    place_moment(reach, place_at(reach, first), &start);
    scout_load(reach->scouts, &start);
    reach->scouts->failure.status = AMBLE_OK;
    uint64_t ticks_run = reach->scouts->ticks_run;
    amble_status status = AMBLE_OK;
    for (uint32_t i = 0; i < count && status == AMBLE_OK; i++) {
        status = follow_move(reach, place_at(reach, way[i]), follower, user, error);
    }
    reach->scouts->ticks_run = ticks_run;
    amb_release(&reach->desc.allocator, way);
    return status;
}
