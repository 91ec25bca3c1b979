// Testing the primitives that a search has found, and keeping the best contacts in order.
#include "geometry/search.h"

#include "geometry/block.h"
#include "geometry/box_contacts.h"
#include "geometry/round.h"
#include "geometry/solid.h"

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

// A contact is made at the end of the list, where it most often belongs.
static struct contact *next_contact(struct search *search) {
    return search->count < search->capacity ? &search->contacts[search->count] : &search->spare;
}

static void move_forward(struct search *search, struct contact contact) {
    struct contact *place = &search->contacts[search->count - (search->count == search->capacity)];
    for (; place > search->contacts && amb_contact_before(&contact, place - 1); place--) {
        *place = place[-1];
    }
    *place = contact;
}

// Takes the next contact, once its geometry is filled in.
static inline void keep_contact(struct search *search, const struct primitive *primitive, struct contact *contact) {
    give_owner(contact, &search->owners[primitive->owner]);
    const struct contact_filter *filter = search->sieve->filter;
    if (RARELY(filter != NULL && !filter->wants(filter, contact))) {
        return;
    }
    const struct contact *contacts = search->contacts;
    if (search->count > 0 && amb_contact_before(contact, &contacts[search->count - 1])) {
        move_forward(search, *contact);
    }
    search->count += search->count < search->capacity;
    float last = search->count < search->capacity ? FLT_MAX : contacts[search->count - 1].distance;
    search->query.farthest = min_f(contacts[0].distance + search->window, last);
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

static inline vec3 lane_of(const float parts[3][LANE_ROUND], uint32_t lane) {
    return v3(parts[0][lane], parts[1][lane], parts[2][lane]);
}

static inline void keep_triangle(struct search *search, const struct primitive *triangle,
                                 const struct lane_contacts *found, uint32_t lane) {
    bool is_behind = triangle->one_sided && found->side[lane] < 0.0f;
    if (is_behind && found->side[lane] < -LANE_PIERCED) {
        return;
    }
    struct contact *contact = next_contact(search);
    contact->point = lane_of(found->point, lane);
    contact->distance = found->distance[lane];
    contact->normal = lane_of(found->normal, lane);
    contact->face = lane_of(found->face, lane);
    contact->on_edge = (found->on_edge >> lane & 1) != 0;
    contact->inside = false;
    if (RARELY(is_behind)) {
        contact->face = stored_normal(&triangle->triangle);
        contact->normal = contact->on_edge ? contact->normal : contact->face;
    } else if (RARELY(contact->distance < LANE_PIERCED) && !search->sweeping && !triangle->one_sided) {
        pierce_triangle(search, stored_normal(&triangle->triangle), contact);
    }
    keep_contact(search, triangle, contact);
}

// A distance that is not negative, and under it a triangle's number. These sort as the distances do.
static uint64_t key_of(float distance, uint32_t triangle) {
    return (uint64_t)(bits_f(distance) & INT32_MAX) << 32 | triangle;
}

// Moves the least key to the front, without a branch on any.
static inline uint64_t take_least(uint64_t *keys, const uint64_t *end) {
    uint64_t least = *keys;
    while (++keys < end) {
        uint64_t other = *keys;
        *keys = other < least ? least : other;
        least = other < least ? other : least;
    }
    return least;
}

// Contacts are made from the nearest on, so that few are moved, and none is made that the first rule out.
static void test_round(struct search *search, const struct lanes *lanes, const struct primitive *const *list,
                       int count) {
    struct lane_contacts found;
    uint64_t hits = (search->sweeping ? lanes->sweep : lanes->touch)(list, count, &search->query, &found);
    uint64_t keys[LANE_ROUND];
    uint64_t *end = keys;
    for (; hits != 0; hits &= hits - 1) {
        uint32_t lane = (uint32_t)lowest_of_64(hits);
        *end++ = key_of(found.distance[lane], lane);
    }
    for (uint64_t *next = keys; next < end; next++) {
        uint32_t lane = (uint32_t)take_least(next, end);
        // One that is pierced turns out nearer than the kernel said.
        if (found.distance[lane] > search->query.farthest && found.distance[lane] >= LANE_PIERCED) {
            return;
        }
        keep_triangle(search, list[lane], &found, lane);
    }
}

static void test_box(struct search *search, const struct lanes *lanes, const struct primitive *const *batch,
                     int count) {
    struct lane_hits hits;
    amb_box_test(lanes, batch, count, &search->query, search->sweeping, &hits);
    for (uint32_t bits = hits.hit; bits != 0; bits &= bits - 1) {
        int lane = lowest_bit(bits);
        if (hits.distance[lane] <= search->query.farthest) {
            amb_box_triangle(batch[lane], &search->query, &hits, lane, next_contact(search));
            keep_contact(search, batch[lane], next_contact(search));
        }
    }
}

static inline void test_triangles(struct search *search, const struct lanes *lanes, const struct primitive *const *list,
                                  int count) {
    if (RARELY(search->query.box != NULL)) {
        for (int first = 0; first < count; first += LANE_BATCH) {
            test_box(search, lanes, list + first, count - first < LANE_BATCH ? count - first : LANE_BATCH);
        }
        return;
    }
    for (; RARELY(count > LANE_ROUND); count -= LANE_ROUND, list += LANE_ROUND) {
        test_round(search, lanes, list, LANE_ROUND);
    }
    test_round(search, lanes, list, count);
}

void amb_search_triangles(struct search *search, const struct primitive *const *list, int count) {
    test_triangles(search, search->lanes, list, count);
}

// Returns how many of its faces need no test.
static uint32_t test_solid(struct search *search, const struct primitive *solid) {
    struct contact *contact = next_contact(search);
    if (solid->solid.is_block && takes_blocks(&search->query)) {
        bool met = search->sweeping ? amb_block_sweep(solid, &search->query, contact)
                                    : amb_block_touch(solid, &search->query, *search->plane, contact);
        if (met && contact->distance <= search->query.farthest) {
            keep_contact(search, solid, contact);
        }
        return solid->solid.count;
    }
    if (search->sweeping || !amb_solid_enter(solid, &search->query, *search->plane, contact)) {
        return 0;
    }
    keep_contact(search, solid, contact);
    return solid->solid.count;
}

static void test_round_shape(struct search *search, const struct primitive *round) {
    struct contact *contact = next_contact(search);
    if (search->query.box != NULL
            ? amb_box_round(round, &search->query, search->sweeping, contact)
            : (search->sweeping ? amb_round_sweep : amb_round_touch)(round, &search->query, contact)) {
        keep_contact(search, round, contact);
    }
}

uint32_t amb_search_other(struct search *search, const struct primitive *primitive) {
    switch (primitive->kind) {
    case PRIMITIVE_VAST_TRIANGLE:
        test_triangles(search, amb_vast_lanes(), (const struct primitive *[LANE_BATCH]){primitive}, 1);
        return 0;
    case PRIMITIVE_SOLID:
        return test_solid(search, primitive);
    case PRIMITIVE_CAPSULE:
    case PRIMITIVE_CYLINDER:
        test_round_shape(search, primitive);
        return 0;
    default:
        return 0;
    }
}
