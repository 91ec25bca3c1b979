// Deciding when to gather, and how much.
#include "geometry/cache.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/own_source.h"

// Metres between origins. Floats hold a position within a cell to half a micrometre.
#define CACHE_GRID 16.0
#define CACHE_WELL_WITHIN 7.99f

// What is kept ahead of a character: so many ticks of its travel, up to so many of its margins.
#define CACHE_TICKS_AHEAD 16.0f
#define CACHE_MARGINS_AHEAD 5.0f

// A kept box is stretched round a probe so often, with this share of a margin.
#define CACHE_MOST_STRETCHES 3
#define CACHE_PROBE_MARGIN 0.25f

// In margins, where there is little to keep.
#define CACHE_MOST_AMBITION 3.0f

#define CACHE_MOVING_BODIES 4096u

// A world with room for fewer primitives would soon run out of room for patches, so it takes none.
#define CACHE_LEAST_BORROWER 4096u

struct neighbourhood *amb_neighbourhood_create(const amble_allocator *allocator, uint32_t capacity, bool scalar) {
    uint32_t bodies = capacity < CACHE_MOVING_BODIES ? capacity : CACHE_MOVING_BODIES;
    size_t head = sizeof(struct neighbourhood) + bodies * sizeof(struct nearby_body);
    struct neighbourhood *near = amb_allocate(allocator, 1, head + 2 * amb_set_size(capacity));
    if (near != NULL) {
        *near = (struct neighbourhood){.lanes = scalar ? amb_scalar_lanes() : amb_widest_lanes()};
        near->moving = (struct nearby_bodies){(void *)(near + 1), 0, bodies};
        amb_set_place(&near->spare, (char *)near + head, capacity);
        amb_set_place(&near->passing, (char *)near + head + amb_set_size(capacity), capacity);
    }
    return near;
}

const char *amb_neighbourhood_instructions(const struct neighbourhood *near) {
    return near->lanes->name;
}

struct kept_set *amb_kept_create(const amble_allocator *allocator, uint32_t capacity) {
    struct kept_set *kept = amb_allocate(allocator, 1, sizeof *kept + amb_set_size(capacity));
    if (kept != NULL) {
        *kept = (struct kept_set){.ambition = 1.0f};
        amb_set_place(&kept->set, kept + 1, capacity);
    }
    return kept;
}

void amb_kept_forget(struct kept_set *kept) {
    if (kept != NULL) {
        kept->set.box = extent_empty();
    }
}

void amb_kept_prefetch(const struct kept_set *kept) {
    if (kept != NULL) {
        const struct primitive_set *set = &kept->set;
        amb_prefetch(set->bounds, sizeof *set->bounds);
        amb_prefetch(set->primitives, (set->count < SET_BLOCK ? set->count : SET_BLOCK) * sizeof *set->primitives);
        amb_prefetch(set->owners, sizeof *set->owners);
    }
}

static inline amble_bounds bounds_asked(amble_point origin, struct extent box) {
    struct extent asked = extent_grow(box, SET_CULL_MARGIN);
    return (amble_bounds){point_add(origin, asked.min), point_add(origin, asked.max)};
}

static void hear_of_edits(struct kept_set *kept, const amble_source *source, uint64_t since) {
    amble_bounds held = bounds_asked(kept->origin, kept->set.box);
    if (amb_was_edited(source, since, &held)) {
        amb_kept_forget(kept);
    }
}

struct visit *amb_neighbourhood_visit(struct neighbourhood *near) {
    return &near->visit;
}

void amb_neighbourhood_open(struct neighbourhood *near) {
    const struct visit *visit = &near->visit;
    struct kept_set *kept = visit->kept;
    near->centred = near->gathered = near->unread.fresh = false;
    near->fixed_lasts = near->all_lasts = true;
    near->failure.status = AMBLE_OK;
    for (uint32_t i = 0; i < visit->sources->count; i++) {
        const amble_source *source = &visit->sources->items[i];
        const struct own_source *own = own_source_of(source);
        near->revisions[i] = source->revision != NULL ? source->revision(source->user) : 0;
        near->fixed_lasts = near->fixed_lasts && near->revisions[i] != 0;
        near->all_lasts = near->all_lasts && own != NULL && !own->has_moving;
        if (RARELY(kept != NULL && kept->revisions[i] != near->revisions[i])) {
            hear_of_edits(kept, source, kept->revisions[i]);
            kept->revisions[i] = near->revisions[i];
        }
    }
    if (RARELY(kept != NULL && (kept->source_changes != visit->sources->changes ||
                                memcmp(&kept->layers, &visit->layers, sizeof kept->layers) != 0))) {
        kept->source_changes = visit->sources->changes;
        kept->layers = visit->layers;
        amb_kept_forget(kept);
    }
}

static double nearest_grid_line(double coordinate) {
    return (double)floor_d(coordinate / CACHE_GRID + 0.5) * CACHE_GRID;
}

static bool same_origin(amble_point a, amble_point b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void take_origin(struct neighbourhood *near, struct primitive_set *lasting) {
    near->centred = true;
    near->lasting = lasting;
    near->spare.box = extent_empty();
    near->passing.box = near->all_lasts ? extent_everywhere() : extent_empty();
    near->passing.count = near->passing.patch_count = near->passing.traits = near->moving.count = 0;
}

static vec3 find_origin(struct neighbourhood *near, amble_point at) {
    amble_point origin = {nearest_grid_line(at.x), nearest_grid_line(at.y), nearest_grid_line(at.z)};
    if (!near->centred || !same_origin(origin, near->origin)) {
        struct kept_set *kept = near->visit.kept;
        vec3 shift = point_sub(near->origin, origin);
        near->expected = near->centred
                             ? (struct extent){v3_add(near->expected.min, shift), v3_add(near->expected.max, shift)}
                             : extent_empty();
        near->gathered = near->gathered || near->centred;
        near->origin = origin;
        take_origin(near, kept != NULL && same_origin(kept->origin, origin) ? &kept->set : &near->spare);
    }
    return point_sub(at, origin);
}

vec3 amb_neighbourhood_centre(struct neighbourhood *near, amble_point at) {
    // Most often it is well within the cell that it was in.
    struct kept_set *kept = near->centred ? NULL : near->visit.kept;
    vec3 offset = point_sub(at, kept != NULL ? kept->origin : near->origin);
    if (RARELY(!(max_f(max_f(abs_f(offset.x), abs_f(offset.y)), abs_f(offset.z)) < CACHE_WELL_WITHIN))) {
        return find_origin(near, at);
    }
    if (!near->centred) {
        near->expected = extent_empty();
        near->origin = kept != NULL ? kept->origin : near->origin;
        take_origin(near, kept != NULL ? &kept->set : &near->spare);
    }
    return offset;
}

void amb_neighbourhood_expect(struct neighbourhood *near, vec3 min, vec3 max) {
    near->expected = (struct extent){min, max};
}

// In place, since a rider gathers on every tick, and a copy of what was just written stalls.
static inline void ask_about(amble_gather *gather, const struct neighbourhood *near, amble_bounds bounds) {
    *gather = (amble_gather){
        .size = sizeof(amble_gather),
        .bounds = bounds,
        .layers = near->visit.layers,
        .tag = near->visit.tag,
        .dt = near->visit.dt,
    };
}

static bool gather_into(struct neighbourhood *near, struct primitive_set *set, struct extent box) {
    bool lasting = set != &near->passing;
    const struct visit *visit = &near->visit;
    amble_collector collector;
    // Whatever moves is asked for along the frame's whole way, though only the shapes at its end are kept.
    collector.kept_bounds = bounds_asked(near->origin, box);
    ask_about(&collector.gather, near, collector.kept_bounds);
    if (!lasting && !v3_is_zero(visit->carry)) {
        struct extent began = {v3_sub(box.min, visit->carry), v3_sub(box.max, visit->carry)};
        collector.gather.bounds = bounds_asked(near->origin, extent_join(box, began));
    }
    collector.carry = visit->carry;
    collector.lanes = near->lanes;
    collector.may_borrow = set->capacity >= CACHE_LEAST_BORROWER;
    collector.may_borrow_hulls = !near->copies_hulls;
    collector.origin = near->origin;
    collector.set = set;
    collector.moving = &near->moving;
    collector.failure = &near->failure;
    collector.unread = &near->unread;
    collector.reported = &visit->sources->unread;
    collector.per_metre = visit->sources->units.per_metre;
    amb_set_open(set, box);
    near->moving.count = lasting ? near->moving.count : 0;
    for (uint32_t i = 0; i < visit->sources->count; i++) {
        bool keeps = near->revisions[i] != 0;
        collector.source = i;
        collector.gather.kinds = (keeps == lasting ? AMBLE_GATHER_FIXED : 0U) | (lasting ? 0U : AMBLE_GATHER_MOVING);
        if (collector.gather.kinds != 0) {
            amb_collector_run(&collector, &visit->sources->items[i]);
        }
    }
    set->box = near->failure.status == AMBLE_OK ? box : extent_empty();
    return near->failure.status == AMBLE_OK;
}

// Asks for more than is needed, and for just that if the more does not fit or is faulty. So a failure depends on the
// query alone.
static void gather_generously(struct neighbourhood *near, struct primitive_set *set, struct extent wanted,
                              const struct extent *needed) {
    if (!gather_into(near, set, wanted)) {
        near->failure.status = AMBLE_OK;
        gather_into(near, set, *needed);
    }
}

static struct extent box_to_keep(const struct neighbourhood *near, struct kept_set *kept, struct extent wanted) {
    const struct visit *visit = &near->visit;
    // A probe has strayed, but the character has not. The next tick's may go another way, and then this way again.
    bool stretches = kept->stretches < CACHE_MOST_STRETCHES && same_origin(kept->origin, near->origin) &&
                     extent_holds(&kept->set.box, &near->expected);
    kept->stretches = stretches ? kept->stretches + 1 : 0;
    if (stretches) {
        return extent_join(kept->set.box, extent_grow(wanted, CACHE_PROBE_MARGIN * visit->margin));
    }
    vec3 drift = v3_scale(v3_add(visit->travel, visit->carry), CACHE_TICKS_AHEAD);
    drift = v3_scale(v3_limit(drift, CACHE_MARGINS_AHEAD * visit->margin), kept->ambition);
    wanted = extent_grow(wanted, visit->margin * kept->ambition);
    return (struct extent){v3_add(wanted.min, v3_min(drift, v3_zero())), v3_add(wanted.max, v3_max(drift, v3_zero()))};
}

// A few primitives more cost less than another gather, up to the block that one cull takes.
static float next_ambition(const struct kept_set *kept, uint32_t count, bool fits) {
    if (!fits) {
        return max_f(0.5f * kept->ambition, 1.0f / 64.0f);
    }
    if (3 * count >= 2 * kept->set.capacity || (kept->ambition > 1.0f && count > SET_BLOCK)) {
        return min_f(kept->ambition, max_f(0.7f * kept->ambition, 1.0f));
    }
    return min_f(1.25f * kept->ambition, 3 * count < 2 * SET_BLOCK ? CACHE_MOST_AMBITION : max_f(kept->ambition, 1.0f));
}

static void gather_lasting(struct neighbourhood *near, struct extent wanted, const struct extent *needed) {
    struct kept_set *kept = near->visit.kept;
    near->lasting = &near->spare;
    near->gathered = true;
    if (kept == NULL) {
        gather_generously(near, &near->spare, wanted, needed);
        return;
    }

    gather_generously(near, &near->spare, box_to_keep(near, kept, wanted), needed);
    bool fits = amb_set_copy(&kept->set, &near->spare);
    kept->origin = fits ? near->origin : kept->origin;
    kept->ambition = next_ambition(kept, near->spare.count, fits);
}

void amb_cache_gather(struct neighbourhood *near, const struct extent *box, bool passing_too) {
    bool expected = extent_meets(box, &near->expected);
    struct extent wanted = expected ? extent_join(*box, near->expected) : *box;
    if (near->failure.status == AMBLE_OK && !extent_holds(&near->lasting->box, box)) {
        gather_lasting(near, wanted, box);
    }
    if (passing_too && near->failure.status == AMBLE_OK && !extent_holds(&near->passing.box, box)) {
        gather_generously(near, &near->passing, wanted, box);
    }
}

bool amb_cache_gather_whole(struct neighbourhood *near, const struct extent *box, bool passing_too) {
    near->lasting->box = extent_empty();
    near->passing.box = near->all_lasts ? near->passing.box : extent_empty();
    near->copies_hulls = true;
    amb_cache_gather(near, box, passing_too);
    near->copies_hulls = false;
    return near->failure.status == AMBLE_OK;
}

uint32_t amb_neighbourhood_traits(struct neighbourhood *near) {
    if (!cache_covers(near, &near->expected)) {
        return 0;
    }
    uint32_t traits = near->lasting->traits | near->passing.traits;
    for (uint32_t i = 0; i < near->moving.count; i++) {
        traits |= near->moving.items[i].traits;
    }
    return traits;
}

uint32_t amb_neighbourhood_traits_along(struct neighbourhood *near, vec3 a, vec3 b, float reach) {
    struct extent box = extent_grow(extent_between(a, b), reach + SET_CULL_MARGIN);
    return cache_covers(near, &box) ? near->lasting->traits | near->passing.traits : 0;
}

bool amb_neighbourhood_note_stillness(struct neighbourhood *near, struct stillness *stillness) {
    ask_about(&stillness->gather, near, bounds_asked(near->origin, near->expected));
    stillness->asked = near->gathered ? bounds_everywhere()
                                      : bounds_asked(near->origin, extent_join(near->lasting->box, near->expected));
    memcpy(stillness->revisions, near->revisions, sizeof stillness->revisions);
    return cache_covers(near, &near->expected) && near->passing.count == 0 && near->moving.count == 0;
}

bool amb_is_still(const struct source_list *sources, struct stillness *stillness) {
    amble_error stir;
    stir.status = AMBLE_OK;
    amble_collector collector;
    collector.gather = stillness->gather;
    collector.set = NULL;
    collector.may_borrow = false;
    collector.failure = &stir;
    for (uint32_t i = 0; i < sources->count && stir.status == AMBLE_OK; i++) {
        const amble_source *source = &sources->items[i];
        uint64_t revision = source->revision != NULL ? source->revision(source->user) : 0;
        if (revision != stillness->revisions[i] && amb_was_edited(source, stillness->revisions[i], &stillness->asked)) {
            return false;
        }
        stillness->revisions[i] = revision;
        collector.source = i;
        collector.gather.kinds = AMBLE_GATHER_MOVING | (stillness->revisions[i] == 0 ? AMBLE_GATHER_FIXED : 0U);
        amb_collector_run(&collector, source);
    }
    return stir.status == AMBLE_OK;
}

static bool surface_before(const amble_surface *a, const amble_surface *b) {
    return a->source != b->source ? a->source < b->source : a->body < b->body;
}

bool amb_neighbourhood_next_body(struct neighbourhood *near, struct nearby_body *body) {
    const struct nearby_body *next = NULL;
    uint32_t count = cache_covers(near, &near->expected) ? near->moving.count : 0;
    for (const struct nearby_body *item = near->moving.items; item < near->moving.items + count; item++) {
        if (surface_before(&body->surface, &item->surface) &&
            (next == NULL || surface_before(&item->surface, &next->surface))) {
            next = item;
        }
    }
    if (next != NULL) {
        *body = *next;
    }
    return next != NULL;
}

void amb_neighbourhood_fail(struct neighbourhood *near, amble_status status, const char *message) {
    if (near->failure.status == AMBLE_OK) {
        amb_fail(&near->failure, status, "%s", message);
    }
}

amble_status amb_neighbourhood_status(const struct neighbourhood *near, amble_error *error) {
    if (RARELY(near->failure.status != AMBLE_OK && error != NULL)) {
        *error = near->failure;
    }
    return near->failure.status;
}

struct unread *amb_neighbourhood_unread(struct neighbourhood *near) {
    return &near->unread;
}
