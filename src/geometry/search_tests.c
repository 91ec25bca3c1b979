// Testing the primitives that a search has found, and keeping the best contacts in order.
#include "geometry/search.h"

#include "geometry/block.h"
#include "geometry/box_contacts.h"
#include "geometry/round.h"
#include "geometry/solid.h"

// An edge's normal within this of its face's, as a vector, is the face's: the query is over a seam.
#define SEARCH_SAME_NORMAL 2e-4f

// Metres. A segment nearer than this to a triangle has no side.
#define SEARCH_PIERCED 1e-5f

// So many triangles are tested before any of their contacts is made, so that those can be made in order.
#define SEARCH_ROUND 64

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

static void keep_triangle(struct search *search, const struct primitive *triangle, const struct lane_hits *hits,
                          uint32_t lane) {
    vec3 away = v3(hits->away[0][lane], hits->away[1][lane], hits->away[2][lane]);
    vec3 normal = stored_normal(&triangle->triangle);
    float side = v3_dot(normal, away);
    if (RARELY(triangle->one_sided && side < -SEARCH_PIERCED)) {
        return;
    }
    struct contact *contact = next_contact(search);
    contact->distance = hits->distance[lane];
    contact->point = v3_add(search->query.from, v3(hits->point[0][lane], hits->point[1][lane], hits->point[2][lane]));
    if (RARELY(!search->sweeping && contact->distance < SEARCH_PIERCED && !triangle->one_sided)) {
        pierce_triangle(search, normal, contact);
    } else {
        vec3 face = side < 0.0f && !triangle->one_sided ? v3_plain(v3_neg(normal)) : normal;
        contact->normal = contact->face = face;
        contact->on_edge = contact->inside = false;
        if ((hits->on_face >> lane & 1) == 0 && v3_square(away) > 0.25f * SEARCH_PIERCED * SEARCH_PIERCED) {
            vec3 direction = v3_plain(v3_scale(away, 1.0f / v3_length(away)));
            contact->on_edge = v3_square(v3_sub(direction, face)) > SEARCH_SAME_NORMAL * SEARCH_SAME_NORMAL;
            contact->normal = contact->on_edge ? direction : face;
        }
    }
    keep_contact(search, triangle, contact);
}

// A hit's distance, with the triangle's number for its last bits. As integers, these are all but in the contacts'
// order.
typedef int32_t hit_key;

static hit_key key_of(float distance, int triangle) {
    return (hit_key)(bits_f(distance) & INT32_MAX & ~(SEARCH_ROUND - 1U)) | triangle;
}

static void keep_hit(struct search *search, const struct primitive *const *list, const struct lane_hits *hits,
                     hit_key key) {
    uint32_t triangle = (uint32_t)key % SEARCH_ROUND;
    keep_triangle(search, list[triangle], &hits[triangle / LANE_BATCH], triangle % LANE_BATCH);
}

// One that is pierced turns out nearer than the kernel said.
static hit_key last_key_wanted(const struct search *search) {
    return key_of(max_f(search->query.farthest, SEARCH_PIERCED), SEARCH_ROUND - 1);
}

// Those after the nearest, which most often rules them all out. They are sorted without a branch on any key.
static void keep_further_hits(struct search *search, const struct primitive *const *list, const struct lane_hits *hits,
                              hit_key *keys, int count, hit_key nearest) {
    hit_key last = last_key_wanted(search);
    int wanted = 0;
    for (int i = 0; i < count; i++) {
        keys[wanted] = keys[i];
        wanted += (keys[i] != nearest) & (keys[i] <= last);
    }
    for (int i = 0; i < wanted; i++) {
        hit_key least = keys[i];
        for (int k = i + 1; k < wanted; k++) {
            hit_key other = keys[k];
            keys[k] = other < least ? least : other;
            least = other < least ? other : least;
        }
        if (least > last_key_wanted(search)) {
            return;
        }
        keep_hit(search, list, hits, least);
    }
}

static void test_round(struct search *search, const struct lanes *lanes, const struct primitive *const *list,
                       int count) {
    struct lane_hits hits[SEARCH_ROUND / LANE_BATCH];
    hit_key keys[SEARCH_ROUND];
    hit_key nearest = INT32_MAX;
    int hit_count = 0;
    for (int first = 0; first < count; first += LANE_BATCH) {
        struct lane_hits *batch = &hits[(uint32_t)first / LANE_BATCH];
        int size = count - first < LANE_BATCH ? count - first : LANE_BATCH;
        (search->sweeping ? lanes->sweep : lanes->touch)(list + first, size, &search->query, batch);
        for (uint32_t bits = batch->hit & ((1U << size) - 1); bits != 0; bits &= bits - 1) {
            hit_key key = key_of(batch->distance[lowest_bit(bits)], first + lowest_bit(bits));
            nearest = key < nearest ? key : nearest;
            keys[hit_count++] = key;
        }
    }
    if (hit_count > 0 && nearest <= last_key_wanted(search)) {
        keep_hit(search, list, hits, nearest);
        if (hit_count > 1) {
            keep_further_hits(search, list, hits, keys, hit_count, nearest);
        }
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

static void test_triangles(struct search *search, const struct lanes *lanes, const struct primitive *const *list,
                           int count) {
    int most = search->query.box != NULL ? LANE_BATCH : SEARCH_ROUND;
    for (; count > 0; count -= most, list += count > 0 ? most : 0) {
        (search->query.box != NULL ? test_box : test_round)(search, lanes, list, count < most ? count : most);
    }
}

void amb_search_triangles(struct search *search, const struct primitive *const *list, int count) {
    test_triangles(search, search->lanes, list, count);
}

static void keep_copy(struct search *search, const struct primitive *primitive, const struct contact *contact) {
    *next_contact(search) = *contact;
    keep_contact(search, primitive, next_contact(search));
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
                                        : amb_block_touch(primitive, &search->query, *search->plane, &contact);
            if (met && contact.distance <= search->query.farthest) {
                keep_copy(search, primitive, &contact);
            }
            return primitive->solid.count;
        }
        if (search->sweeping || !amb_solid_enter(primitive, &search->query, *search->plane, &contact)) {
            return 0;
        }
        keep_copy(search, primitive, &contact);
        return primitive->solid.count;
    case PRIMITIVE_CAPSULE:
    case PRIMITIVE_CYLINDER:
        if (search->query.box != NULL
                ? amb_box_round(primitive, &search->query, search->sweeping, &contact)
                : (search->sweeping ? amb_round_sweep : amb_round_touch)(primitive, &search->query, &contact)) {
            keep_copy(search, primitive, &contact);
        }
        return 0;
    default:
        return 0;
    }
}
