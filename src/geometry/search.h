// A query under way. search.c and search_patches.c find the primitives that it may touch, and search_tests.c tests
// them.
#ifndef AMB_GEOMETRY_SEARCH_H
#define AMB_GEOMETRY_SEARCH_H

#include "geometry/lanes.h"
#include "geometry/neighbourhood.h"

struct search {
    struct lane_query query; // No contact beyond its `farthest` would be kept.
    bool sweeping;
    float window;
    const vec3 *plane;
    const struct lanes *lanes;
    const struct sieve *sieve;
    const struct primitive_owner *owners;
    struct contact *contacts;
    int count, capacity;
    struct contact spare; // For a new contact, when the list is full.
};

static inline bool sieve_passes(const struct sieve *sieve, const struct primitive_owner *owner) {
    return (owner->traits & sieve->without) == 0 && (owner->traits & sieve->with) == sieve->with &&
           (sieve->accept == NULL || sieve->accept(sieve->user, &owner->surface));
}

// Of bodies that have no traits but these.
static inline bool sieve_passes_all(const struct sieve *sieve, uint32_t traits) {
    return ((traits & sieve->without) | sieve->with) == 0 && sieve->accept == NULL;
}

static inline void give_owner(struct contact *contact, const struct primitive_owner *owner) {
    contact->surface = owner->surface;
    contact->push_limit = owner->push_limit;
    contact->traits = (uint16_t)owner->traits;
}

// Tests plain triangles. The list is padded as a kernel wants it.
void amb_search_triangles(struct search *search, const struct primitive *const *list, int count);

// Tests any other primitive. Returns how many of those after it need no test.
uint32_t amb_search_other(struct search *search, const struct primitive *primitive);

void amb_search_patches(struct search *search, const struct primitive_set *set, const struct extent *box);

// The way out of a hull is chosen among all of its faces, which a patch does not have to hand.
bool amb_may_be_in_lent_hull(const struct search *search, const struct primitive_set *set);

#endif
