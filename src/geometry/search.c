// The neighbourhood's queries: cull by bounds, test the survivors a batch at a time, and keep the best in order.
#include "geometry/search.h"
#include "geometry/block.h"

#include "geometry/box_contacts.h"
#include "geometry/cache.h"
#include "geometry/round.h"
#include "geometry/solid.h"

// An edge's normal within this of its face's, as a vector, is the face's: the query is over a seam.
#define SEARCH_SAME_NORMAL 2e-4f

// Metres. A segment nearer than this to a triangle has no side.
#define SEARCH_PIERCED 1e-5f

static int compare_vectors(vec3 a, vec3 b) {
    if (a.x != b.x) {
        return a.x < b.x ? -1 : 1;
    }
    if (a.y != b.y) {
        return a.y < b.y ? -1 : 1;
    }
    return (a.z > b.z) - (a.z < b.z);
}

bool amb_contact_before(const struct contact *a, const struct contact *b) {
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    int order = a->on_edge - b->on_edge;
    order = order != 0 ? order : compare_vectors(a->normal, b->normal);
    order = order != 0 ? order : compare_vectors(a->point, b->point);
    order = order != 0 ? order : compare_vectors(a->face, b->face);
    order = order != 0 ? order : a->inside - b->inside;
    if (order != 0) {
        return order < 0;
    }
    if (a->surface.source != b->surface.source) {
        return a->surface.source < b->surface.source;
    }
    return a->surface.body != b->surface.body ? a->surface.body < b->surface.body
                                              : a->surface.material < b->surface.material;
}

static bool distance_wanted(const struct search *search, float distance) {
    return distance <= farthest_wanted(search);
}

static inline void keep_contact(struct search *search, const struct primitive *primitive, struct contact *contact) {
    const struct primitive_owner *owner = &search->owners[primitive->owner];
    contact->surface = owner->surface;
    contact->push_limit = owner->push_limit;
    contact->traits = (uint16_t)owner->traits;
    const struct contact_filter *filter = search->sieve->filter;
    if (filter != NULL && !filter->wants(filter, contact)) {
        return;
    }
    struct contact *contacts = search->contacts;
    int place = search->count;
    while (place > 0 && contact->distance < contacts[place - 1].distance) {
        place--;
    }
    while (place > 0 && amb_contact_before(contact, &contacts[place - 1])) {
        place--;
    }
    if (place < search->capacity) {
        search->count += search->count < search->capacity;
        if (place + 1 < search->count) {
            memmove(&contacts[place + 1], &contacts[place], (size_t)(search->count - 1 - place) * sizeof *contacts);
        }
        contacts[place] = *contact;
    }
}

// Leaves on the side that holds more of the segment.
static void pierce_triangle(const struct search *search, vec3 normal, struct contact *contact) {
    float start = v3_dot(normal, v3_sub(search->query.from, contact->point));
    float end = start + v3_dot(normal, search->query.along);
    bool front = start + end != 0.0f ? start + end > 0.0f : compare_vectors(normal, v3_zero()) > 0;
    vec3 way = v3_is_zero(normal) ? w3_round(w3_perpendicular(w3_of(search->query.along))) : normal;
    contact->normal = contact->face = front || v3_is_zero(normal) ? way : v3_plain(v3_neg(way));
    contact->distance = front ? min_f(start, end) : -max_f(start, end);
    contact->on_edge = false;
    contact->inside = true;
}

static void keep_triangle(struct search *search, const struct primitive *triangle, const struct lane_hits *hits,
                          int lane) {
    struct contact contact;
    vec3 away = v3(hits->away[0][lane], hits->away[1][lane], hits->away[2][lane]);
    vec3 normal = stored_normal(&triangle->triangle);
    float side = v3_dot(normal, away);
    contact.distance = hits->distance[lane];
    contact.point = v3_add(search->query.from, v3(hits->point[0][lane], hits->point[1][lane], hits->point[2][lane]));
    if (!search->sweeping && contact.distance < SEARCH_PIERCED && !triangle->one_sided) {
        pierce_triangle(search, normal, &contact);
        keep_contact(search, triangle, &contact);
        return;
    }
    if (triangle->one_sided && side < -SEARCH_PIERCED) {
        return;
    }
    contact.face = side < 0.0f && !triangle->one_sided ? v3_plain(v3_neg(normal)) : normal;
    contact.normal = contact.face;
    contact.on_edge = contact.inside = false;
    if ((hits->on_face >> lane & 1) == 0 && v3_square(away) > 0.25f * SEARCH_PIERCED * SEARCH_PIERCED) {
        vec3 direction = v3_plain(v3_scale(away, 1.0f / v3_length(away)));
        contact.on_edge = v3_square(v3_sub(direction, contact.face)) > SEARCH_SAME_NORMAL * SEARCH_SAME_NORMAL;
        contact.normal = contact.on_edge ? direction : contact.face;
    }
    keep_contact(search, triangle, &contact);
}

static void test_box(struct search *search, const struct lanes *lanes, const struct primitive *const *batch,
                     int count) {
    struct lane_hits hits;
    amb_box_test(lanes, batch, count, &search->query, search->sweeping, &hits);
    for (uint32_t bits = hits.hit; bits != 0; bits &= bits - 1) {
        int lane = lowest_bit(bits);
        if (distance_wanted(search, hits.distance[lane])) {
            struct contact contact;
            amb_box_triangle(batch[lane], &search->query, &hits, lane, &contact);
            keep_contact(search, batch[lane], &contact);
        }
    }
}

static void test_triangles(struct search *search, const struct lanes *lanes, const struct primitive *const *batch,
                           int count) {
    if (search->query.box != NULL) {
        test_box(search, lanes, batch, count);
        return;
    }
    struct lane_hits hits;
    search->query.farthest = farthest_wanted(search);
    (search->sweeping ? lanes->sweep : lanes->touch)(batch, count, &search->query, &hits);
    uint32_t bits = hits.hit & ((1U << count) - 1);
    // Where few are wanted, the nearest most often rules the others out.
    for (bool nearest = search->query.window < FLT_MAX; bits != 0; nearest = false) {
        int lane = nearest ? least_of(hits.distance, bits) : lowest_bit(bits);
        bits &= ~(1U << lane);
        if (distance_wanted(search, hits.distance[lane]) || hits.distance[lane] < SEARCH_PIERCED) {
            keep_triangle(search, batch[lane], &hits, lane);
        }
    }
}

void amb_search_flush(struct search *search) {
    if (search->batch_count > 0) {
        const struct primitive *first = search->batch[0];
        for (int i = 0; i < LANE_BATCH; i++) {
            search->batch[search->batch_count + i] = first;
        }
        test_triangles(search, search->lanes, search->batch, search->batch_count);
        search->batch_count = 0;
    }
}

uint32_t amb_search_other(struct search *search, const struct primitive *primitive) {
    struct contact contact;
    switch (primitive->kind) {
    case PRIMITIVE_VAST_TRIANGLE:
        test_triangles(search, amb_vast_lanes(), (const struct primitive *[LANE_BATCH]){primitive}, 1);
        return 0;
    case PRIMITIVE_SOLID:
        if (meets_as_block(primitive, &search->query)) {
            bool met = search->sweeping ? amb_block_sweep(primitive, &search->query, &contact)
                                        : amb_block_touch(primitive, &search->query, search->plane, &contact);
            if (met && distance_wanted(search, contact.distance)) {
                keep_contact(search, primitive, &contact);
            }
            return primitive->solid.count;
        }
        if (search->sweeping || !amb_solid_enter(primitive, &search->query, search->plane, &contact)) {
            return 0;
        }
        keep_contact(search, primitive, &contact);
        return primitive->solid.count;
    case PRIMITIVE_CAPSULE:
    case PRIMITIVE_CYLINDER:
        if (search->query.box != NULL
                ? amb_box_round(primitive, &search->query, search->sweeping, &contact)
                : (search->sweeping ? amb_round_sweep : amb_round_touch)(primitive, &search->query, &contact)) {
            keep_contact(search, primitive, &contact);
        }
        return 0;
    default:
        return 0;
    }
}

// Of the block that starts at `first`, those from `index` on.
static uint32_t bits_from(uint32_t index, uint32_t first) {
    return index <= first ? UINT32_MAX : index - first < SET_BLOCK ? UINT32_MAX << (index - first) : 0;
}

static void search_primitives(struct search *search, const struct primitive_set *set, const struct extent *box) {
    uint8_t limit[6];
    set_bytes(set, box->max, box->min, limit, 1);
    search->owners = set->owners;
    uint32_t owner = UINT32_MAX;
    bool passes = false;
    uint32_t resume = 0;
    for (uint32_t first = 0; first < set->count; first += SET_BLOCK) {
        uint32_t bits = search->lanes->cull(&set->bounds[first / SET_BLOCK], limit);
        bits &= set->count - first < SET_BLOCK ? (1U << (set->count - first)) - 1 : UINT32_MAX;
        bits &= bits_from(resume, first);
        while (bits != 0) {
            uint32_t index = first + (uint32_t)lowest_bit(bits);
            bits &= bits - 1;
            const struct primitive *primitive = &set->primitives[index];
            if (primitive->owner != owner) {
                owner = primitive->owner;
                passes = sieve_passes(search->sieve, &set->owners[owner]);
            }
            if (!passes) {
                continue;
            }
            if (primitive->kind != PRIMITIVE_TRIANGLE) {
                resume = index + 1 + amb_search_other(search, primitive);
                bits &= bits_from(resume, first);
                continue;
            }
            add_to_batch(search, primitive);
        }
    }
    amb_search_flush(search);
}

static void search_set(struct search *search, const struct primitive_set *set, const struct extent *box) {
    if ((set->traits & search->sieve->with) != search->sieve->with) {
        return;
    }
    if (set->count > 0) {
        search_primitives(search, set, box);
    }
    if (set->patch_count > 0) {
        amb_search_patches(search, set);
    }
}

static bool needs_whole_hull(const struct search *search, const struct primitive_set *set) {
    return set->patch_count > 0 && !search->sweeping && amb_may_be_in_lent_hull(search, set);
}

static int run_search(struct neighbourhood *near, struct search *search, struct extent path, const struct sieve *sieve,
                      struct contact *contacts, int capacity) {
    search->sieve = sieve;
    search->contacts = contacts;
    search->capacity = capacity;
    struct extent box = extent_grow(path, max_f(search->query.radius, 0.0f) + SET_CULL_MARGIN);
    // Where all that is fixed lasts, a question about fixed things alone has no use for the passing set.
    bool lasting_only = (search->sieve->with & TRAIT_FIXED) != 0 && near->fixed_lasts;
    if (!(lasting_only ? cache_covers_lasting(near, &box) : cache_covers(near, &box))) {
        return 0;
    }
    search->lanes = near->lanes;
    bool inside =
        needs_whole_hull(search, near->lasting) || (!lasting_only && needs_whole_hull(search, &near->passing));
    if (inside && !amb_cache_gather_whole(near, &box, !lasting_only)) {
        return 0;
    }
    search->plane = near->visit.plane;
    search->query.window = sieve->filter != NULL ? FLT_MAX : capacity == 1 ? 0.0f : search->window;
    search->count = search->batch_count = 0;
    search_set(search, near->lasting, &box);
    if (!lasting_only) {
        search_set(search, &near->passing, &box);
    }
    while (capacity > 1 && search->count > 1 &&
           contacts[search->count - 1].distance > contacts[0].distance + search->window) {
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

static struct extent box_path(const struct box_query *query, float length) {
    struct extent path = extent_between(query->centre, v3_along(query->centre, query->direction, length));
    vec3 bounds = box_bounds(&query->box);
    return (struct extent){v3_sub(path.min, bounds), v3_add(path.max, bounds)};
}

int amb_neighbourhood_touch_box(struct neighbourhood *near, const struct box_query *query, float margin,
                                const struct sieve *sieve, struct contact *contacts, int capacity) {
    struct search search;
    search.query = (struct lane_query){query->centre, query->direction, margin, query->length, .box = &query->box};
    search.sweeping = false;
    search.window = FLT_MAX;
    return run_search(near, &search, box_path(query, 0.0f), sieve, contacts, capacity);
}

int amb_neighbourhood_sweep_box(struct neighbourhood *near, const struct box_query *query, float window,
                                const struct sieve *sieve, struct contact *contacts, int capacity) {
    struct search search;
    search.query = (struct lane_query){query->centre, query->direction, 0.0f, query->length, .box = &query->box};
    search.sweeping = true;
    search.window = window;
    return run_search(near, &search, box_path(query, query->length), sieve, contacts, capacity);
}
