// The order of a search. Places take their turns in batches. The workers only read what earlier batches found, and
// their findings are taken in afterwards in the batch's order, so the number of workers changes nothing.
#include "base/error.h"
#include "base/memory.h"
#include "reach/atlas.h"

// Places. A turn at the later stages is long, and whoever hears of the progress may be waiting to stop it.
#define SEARCH_BATCH 128u
#define SEARCH_SLOW_BATCH 16u

// What looks like a trap gets about this many more moves, and at most so many from one place. Those beside something
// inviting get so many times their share.
#define SEARCH_PRESSURE 1536u
#define SEARCH_MOST_TRIES 64u
#define SEARCH_INVITING 6u

// In a trap of up to so many places, those that are pressed find more that are only this share of a cell apart.
#define SEARCH_SMALL_TRAP 512u
#define SEARCH_FINE 0.5f

#define SEARCH_FIRST_DETOUR 3.0   // Jump ranges, on the way to a goal.
#define SEARCH_FIRST_RADIUS 256.0 // Cells from the start, without one.

struct batch {
    amble_reach *reach;
    enum stage stage;
    uint32_t count;
    struct errand errands[SEARCH_BATCH];
};

static void run_errands(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    struct batch *batch = context;
    const amble_reach *reach = batch->reach;
    worker = worker < reach->scout_count ? worker : 0;
    for (struct errand *errand = batch->errands + begin; errand < batch->errands + end; errand++) {
        errand->worker = worker;
        errand->first_finding = reach->notes[worker].count;
        reach->scouts[worker].failure.status = AMBLE_OK;
        amb_run_errand(reach, batch->stage, errand);
        errand->last_finding = reach->notes[worker].count;
        errand->failure = reach->scouts[worker].failure;
    }
}

static uint32_t find_or_add(amble_reach *reach, enum stage stage, uint32_t from, const struct finding *finding) {
    amb_scout_set_time(reach->scouts, finding->bearing.tick);
    uint32_t known = amb_find_place(reach, reach->scouts, &finding->bearing, FLT_MAX);
    if (known == NO_PLACE) {
        return amb_add_place(reach, from, finding);
    }
    // The one moment that a cell has may be the wrong one for the only way out.
    bool refines = stage == STAGE_PRESS && (place_at(reach, known)->flags & PLACE_IS_HOME) == 0 &&
                   place_at(reach, from)->trap_size <= SEARCH_SMALL_TRAP &&
                   amb_find_place(reach, reach->scouts, &finding->bearing, SEARCH_FINE * reach->desc.cell) == NO_PLACE;
    uint32_t spare = refines ? amb_add_place(reach, from, finding) : NO_PLACE;
    if (spare != NO_PLACE) {
        amb_add_edge(reach, from, spare);
        amb_join_regions(reach, known, spare);
    }
    return known;
}

static void take_finding(amble_reach *reach, enum stage stage, uint32_t from, const struct finding *finding) {
    if (finding->kind == FINDING_EXIT) {
        amb_mark_exit(reach, from, finding);
    } else if (finding->kind == FINDING_GOAL && reach->goal_places[finding->goal] == NO_PLACE) {
        reach->goal_places[finding->goal] = amb_add_end(reach, from, finding);
        reach->unmet_goals--;
        reach->stopped |= finding->goal == reach->desc.until;
    } else if (finding->kind == FINDING_PLACE) {
        uint32_t to = finding->known != NO_PLACE ? finding->known : find_or_add(reach, stage, from, finding);
        if (to == NO_PLACE) {
            return;
        }
        amb_add_edge(reach, from, to);
        const struct place *a = place_at(reach, from);
        const struct place *b = place_at(reach, to);
        bool alike =
            (a->standing == STANDING_ON_LADDER) == (b->standing == STANDING_ON_LADDER) && a->vehicle == b->vehicle;
        if (!finding->has_flown && finding->move.own == 0 && alike) {
            amb_join_regions(reach, from, to);
        } else if (finding->known == NO_PLACE) {
            amb_note_crossing(reach, from, to, finding);
        }
    }
}

static void take_survey(amble_reach *reach, const struct errand *errand) {
    struct place *place = place_at(reach, errand->place);
    place->outlook = errand->outlook;
    bool is_ground = place->standing == STANDING_ON_GROUND || place->standing == STANDING_WEIGHTLESS;
    if (is_ground && (place->flags & PLACE_IS_SPARE) == 0) {
        bool is_line = reach->is_2d && place->standing == STANDING_ON_GROUND;
        place->area = errand->cover * reach->desc.cell * (is_line ? 1.0f : reach->desc.cell);
        reach->area += (double)place->area;
    }
    const struct outlook *outlook = &place->outlook;
    if (outlook->inviting != 0 || outlook->is_roofed) {
        amb_note_block(reach, &reach->busy, amb_place_point(reach, place), busy_block(reach, BUSY_NEAR), BUSY_NEAR);
    }
    if (outlook->inviting != outlook->brinks || outlook->is_roofed) {
        amb_note_block(reach, &reach->busy, amb_place_point(reach, place), busy_block(reach, BUSY_ABOVE), BUSY_ABOVE);
    }
}

static amble_status run_batch(struct batch *batch, amble_error *error) {
    amble_reach *reach = batch->reach;
    const amble_reach_desc *desc = &reach->desc;
    for (uint32_t i = 0; i < reach->scout_count; i++) {
        reach->notes[i].count = 0;
    }
    if (reach->scout_count > 1 && batch->count > 1) {
        desc->parallel_for(desc->parallel_for_user, run_errands, batch, batch->count);
    } else {
        run_errands(batch, 0, batch->count, 0);
    }
    for (const struct errand *errand = batch->errands; errand < batch->errands + batch->count; errand++) {
        if (errand->failure.status != AMBLE_OK) {
            return amb_fail(error, errand->failure.status, "%s", errand->failure.message);
        }
        if (batch->stage == STAGE_WALK) {
            take_survey(reach, errand);
        }
        for (uint32_t i = errand->first_finding; i < errand->last_finding && !reach->exhausted; i++) {
            take_finding(reach, batch->stage, errand->place, &reach->notes[errand->worker].findings[i]);
        }
    }
    batch->count = 0;
    amble_reach_view view = amble_reach_get_view(reach);
    reach->stopped |= reach->places.count >= desc->max_places;
    reach->stopped |= desc->progress != NULL && !desc->progress(desc->progress_user, &view);
    return AMBLE_OK;
}

static bool search_goes_on(const amble_reach *reach, amble_status status) {
    return status == AMBLE_OK && !reach->stopped && !reach->exhausted;
}

// Else a long floor would be walked to its end before the first jump beside the start, and a search that is stopped
// would have found nothing else.
static bool is_put_off(amble_reach *reach, const struct place *place) {
    const amble_bounds *box = reach->desc.until != AMBLE_REACH_NONE ? &reach->desc.goals[reach->desc.until] : NULL;
    amble_point goal = box != NULL ? w3_scale(w3_add(box->min, box->max), 0.5) : reach->start_at;
    amble_point at = amb_place_point(reach, place);
    bool is_far = w3_length(w3_sub(at, reach->start_at)) + w3_length(w3_sub(at, goal)) >
                  w3_length(w3_sub(goal, reach->start_at)) + reach->detour;
    reach->has_put_off |= is_far;
    return is_far;
}

static void fill_batch(struct batch *batch, enum stage stage) {
    amble_reach *reach = batch->reach;
    batch->stage = stage;
    uint32_t most = stage == STAGE_WAIT ? SEARCH_SLOW_BATCH : SEARCH_BATCH;
    for (uint32_t *next = &reach->next[stage]; *next < reach->places.count && batch->count < most; ++*next) {
        struct place *place = place_at(reach, *next);
        if ((place->flags & (PLACE_IS_END | PLACE_HAD_TURN << stage)) == 0 && !is_put_off(reach, place) &&
            amb_has_errand(reach, stage, place)) {
            place->flags |= (uint8_t)(PLACE_HAD_TURN << stage);
            batch->errands[batch->count++] = (struct errand){.place = *next};
        }
    }
}

// Nothing is jumped to that can be walked to, and nothing is waited for that can be jumped to.
static amble_status explore(struct batch *batch, amble_error *error) {
    amble_reach *reach = batch->reach;
    amble_status status = AMBLE_OK;
    for (enum stage stage = STAGE_WALK; stage < STAGE_PRESS && search_goes_on(reach, status);) {
        fill_batch(batch, stage);
        stage = batch->count > 0 ? STAGE_WALK : stage + 1;
        status = batch->count > 0 ? run_batch(batch, error) : status;
        if (stage == STAGE_PRESS && reach->has_put_off) {
            reach->has_put_off = false;
            reach->detour *= 2.0;
            memset(reach->next, 0, sizeof reach->next);
            stage = STAGE_WALK;
        }
    }
    return status;
}

// In a large trap a share is less than one move, so it is rounded by lot.
static uint32_t tries_for(const amble_reach *reach, uint32_t index) {
    const struct place *place = place_at(reach, index);
    uint64_t moves =
        (uint64_t)reach->desc.effort * SEARCH_PRESSURE * (place->outlook.inviting != 0 ? SEARCH_INVITING : 1);
    uint64_t tries = (moves + key_with(index, 0) % place->trap_size) / place->trap_size;
    uint32_t most = reach->desc.effort * SEARCH_MOST_TRIES;
    return tries < most ? (uint32_t)tries : most;
}

// Presses each place that has no way home, once. Sets `*any` if there was one.
static amble_status press_traps(struct batch *batch, bool *any, amble_error *error) {
    amble_reach *reach = batch->reach;
    amble_status status = AMBLE_OK;
    batch->stage = STAGE_PRESS;
    *any = false;
    for (uint32_t i = 0, count = reach->places.count; i < count && search_goes_on(reach, status); i++) {
        struct place *place = place_at(reach, i);
        uint32_t tries = place->trap_size > 0 && (place->flags & PLACE_WAS_PRESSED) == 0 ? tries_for(reach, i) : 0;
        place->flags |= place->trap_size > 0 ? PLACE_WAS_PRESSED : 0;
        if (tries > 0) {
            batch->errands[batch->count++] = (struct errand){.place = i, .tries = tries};
            *any = true;
        }
        if (batch->count == SEARCH_SLOW_BATCH || (batch->count > 0 && i + 1 == count)) {
            status = run_batch(batch, error);
        }
    }
    return status;
}

amble_status amb_search(amble_reach *reach, amble_error *error) {
    struct batch *batch = amb_allocate(&reach->desc.allocator, 1, sizeof *batch);
    struct finding start = {.bearing = amb_scout_bearing(reach->scouts), .moment = reach->start};
    reach->exhausted |= batch == NULL || amb_add_place(reach, NO_PLACE, &start) == NO_PLACE;
    reach->detour = reach->desc.until != AMBLE_REACH_NONE ? SEARCH_FIRST_DETOUR * (double)reach->range
                                                          : 2.0 * SEARCH_FIRST_RADIUS * (double)reach->desc.cell;
    amble_status status = AMBLE_OK;
    for (bool any = true; any && batch != NULL && search_goes_on(reach, status);) {
        batch->reach = reach;
        batch->count = 0;
        status = explore(batch, error);
        if (search_goes_on(reach, status)) {
            amb_find_traps(reach, false);
            status = press_traps(batch, &any, error);
        }
    }
    amb_release(&reach->desc.allocator, batch);
    reach->finished = search_goes_on(reach, status);
    if (status == AMBLE_OK && !reach->exhausted) {
        amb_mark_links(reach);
    }
    if (reach->finished) {
        amb_find_traps(reach, true);
    }
    return reach->exhausted ? amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the search") : status;
}
