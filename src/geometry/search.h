// A query under way, shared by the file that searches gathered primitives and the one that searches patches.
#ifndef AMB_GEOMETRY_SEARCH_H
#define AMB_GEOMETRY_SEARCH_H

#include "geometry/lanes.h"
#include "geometry/neighbourhood.h"

struct search {
    struct lane_query query;
    bool sweeping;
    float window;
    vec3 plane;
    const struct lanes *lanes;
    const struct sieve *sieve;
    const struct primitive_owner *owners;
    struct contact *contacts;
    int count, capacity;
    const struct primitive *batch[2 * LANE_BATCH]; // With room to pad it without counting.
    int batch_count;
};

// A contact that is any farther would not be kept.
static inline float farthest_wanted(const struct search *search) {
    if (search->count == 0) {
        return FLT_MAX;
    }
    float last = search->count < search->capacity ? FLT_MAX : search->contacts[search->count - 1].distance;
    return min_f(search->contacts[0].distance + search->window, last);
}

static inline bool sieve_passes(const struct sieve *sieve, const struct primitive_owner *owner) {
    return (owner->traits & sieve->without) == 0 && (owner->traits & sieve->with) == sieve->with &&
           (sieve->accept == NULL || sieve->accept(sieve->user, &owner->surface));
}

// Tests the triangles that are waiting.
void amb_search_flush(struct search *search);

static inline void add_to_batch(struct search *search, const struct primitive *triangle) {
    search->batch[search->batch_count++] = triangle;
    if (search->batch_count == LANE_BATCH) {
        amb_search_flush(search);
    }
}

// Tests any but a plain triangle. Returns how many of the primitives after it need no test.
uint32_t amb_search_other(struct search *search, const struct primitive *primitive);

void amb_search_patches(struct search *search, const struct primitive_set *set);

// The way out of a hull is chosen among all of its faces, which a patch does not have to hand.
bool amb_may_be_in_lent_hull(const struct search *search, const struct primitive_set *set);

#endif
