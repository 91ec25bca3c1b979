// The neighbourhood's queries: see that the geometry is to hand, and cull it by bounds.
#include "geometry/search.h"

#include "geometry/block.h"
#include "geometry/cache.h"

// Drops what the sieve leaves out, and tests all but plain triangles. Returns how many of those are left in the list.
// `resume` is the first primitive that may still need a test.
static int leave_triangles(struct search *search, const struct primitive **list, int count,
                           const struct primitive **resume) {
    uint32_t owner = UINT32_MAX;
    bool passes = false;
    int left = 0;
    for (int i = 0; i < count; i++) {
        const struct primitive *primitive = list[i];
        if (primitive < *resume) {
            continue;
        }
        if (primitive->owner != owner) {
            owner = primitive->owner;
            passes = sieve_passes(search->sieve, &search->owners[owner]);
        }
        if (passes && primitive->kind == PRIMITIVE_TRIANGLE) {
            list[left++] = primitive;
        } else if (passes) {
            *resume = primitive + 1 + amb_search_other(search, primitive);
        }
    }
    return left;
}

static inline void search_primitives(struct search *search, const struct primitive_set *set, const struct extent *box) {
    const struct primitive *list[LANE_RUN + LANE_BATCH];
    const struct primitive *resume = set->primitives;
    search->owners = set->owners;
    for (uint32_t first = 0; first < set->count; first += LANE_RUN) {
        int count = search->lanes->cull(set, first, box, takes_blocks(&search->query), list);
        if (count > 0 && (set->is_mixed || !sieve_passes_all(search->sieve, set->traits))) {
            count = leave_triangles(search, list, count, &resume);
        }
        if (count > 0) {
            pad_batch(list, count);
            amb_search_triangles(search, list, count);
        }
    }
}

static inline void search_set(struct search *search, const struct primitive_set *set, const struct extent *box) {
    if (RARELY((set->traits & search->sieve->with) != search->sieve->with)) {
        return;
    }
    search_primitives(search, set, box);
    if (RARELY(set->patch_count > 0)) {
        amb_search_patches(search, set, box);
    }
}

static bool needs_whole_hull(const struct search *search, const struct primitive_set *set) {
    return RARELY(set->patch_count > 0) && !search->sweeping && amb_may_be_in_lent_hull(search, set);
}

static int run_search(struct neighbourhood *near, struct search *search, struct extent path, const struct sieve *sieve,
                      struct contact *contacts, int capacity) {
    search->sieve = sieve;
    search->contacts = contacts;
    search->capacity = capacity;
    struct extent box = extent_grow(path, max_f(search->query.radius, 0.0f) + SET_CULL_MARGIN);
    // Where all that is fixed lasts, a question about fixed things alone has no use for the passing set.
    bool lasting_only = near->all_lasts || ((sieve->with & TRAIT_FIXED) != 0 && near->fixed_lasts);
    if (!(lasting_only ? cache_covers_lasting(near, &box) : cache_covers(near, &box))) {
        return 0;
    }
    search->lanes = near->lanes;
    bool inside =
        needs_whole_hull(search, near->lasting) || (!lasting_only && needs_whole_hull(search, &near->passing));
    if (RARELY(inside && !amb_cache_gather_whole(near, &box, !lasting_only))) {
        return 0;
    }
    search->plane = &near->visit.plane;
    search->query.window = sieve->filter != NULL ? FLT_MAX : capacity == 1 ? 0.0f : search->window;
    search->query.farthest = FLT_MAX;
    search->count = 0;
    search_set(search, near->lasting, &box);
    if (!lasting_only) {
        search_set(search, &near->passing, &box);
    }
    while (search->count > 1 && contacts[search->count - 1].distance > contacts[0].distance + search->window) {
        search->count--;
    }
    return search->count;
}

int amb_neighbourhood_touch(struct neighbourhood *near, vec3 a, vec3 b, float reach, const struct sieve *sieve,
                            struct contact *contacts, int capacity) {
    struct search search;
    search.query = (struct lane_query){a, v3_sub(b, a), reach, 0.0f, .box = NULL};
    search.sweeping = false;
    search.window = FLT_MAX;
    return run_search(near, &search, extent_between(a, b), sieve, contacts, capacity);
}

int amb_neighbourhood_sweep(struct neighbourhood *near, const struct sphere_sweep *sweep, const struct sieve *sieve,
                            struct contact *contacts, int capacity) {
    struct search search;
    search.query = (struct lane_query){sweep->from, sweep->direction, sweep->radius, sweep->length, .box = NULL};
    search.sweeping = true;
    search.window = sweep->window;
    return run_search(near, &search,
                      extent_between(sweep->from, v3_along(sweep->from, sweep->direction, sweep->length)), sieve,
                      contacts, capacity);
}

static inline struct extent box_path(const struct box_query *query, vec3 end) {
    struct extent path = extent_between(query->centre, end);
    vec3 bounds = box_bounds(&query->box);
    return (struct extent){v3_sub(path.min, bounds), v3_add(path.max, bounds)};
}

int amb_neighbourhood_touch_box(struct neighbourhood *near, const struct box_query *query, float margin,
                                const struct sieve *sieve, struct contact *contacts, int capacity) {
    struct search search;
    search.query = (struct lane_query){query->centre, query->direction, margin, query->length, .box = &query->box};
    search.sweeping = false;
    search.window = FLT_MAX;
    return run_search(near, &search, box_path(query, query->centre), sieve, contacts, capacity);
}

int amb_neighbourhood_sweep_box(struct neighbourhood *near, const struct box_query *query, float window,
                                const struct sieve *sieve, struct contact *contacts, int capacity) {
    struct search search;
    search.query = (struct lane_query){query->centre, query->direction, 0.0f, query->length, .box = &query->box};
    search.sweeping = true;
    search.window = window;
    return run_search(near, &search, box_path(query, v3_along(query->centre, query->direction, query->length)), sieve,
                      contacts, capacity);
}
