// The characters as they stood when the step began, in a grid.
#ifndef AMB_WORLD_CROWD_H
#define AMB_WORLD_CROWD_H

#include "math/vec.h"

struct presence {
    amble_point foot; // The centre of its lower cap.
    uint64_t tag;
    vec3 spine;
    vec3 carry; // By its ground, over this step.
    float radius, skin, push_limit;
    amble_layers layers;
    int32_t cell[2];
};

// A hashed grid over X and Z.
struct crowd {
    struct presence *listed; // By character,
    struct presence *sorted; // and by bucket.
    uint32_t *bucket_ends;
    uint32_t capacity, count, bucket_mask;
    double cell_size;
    float widest; // The farthest that any reaches from its foot along X or Z.
};

bool amb_crowd_reserve(struct crowd *crowd, const amble_allocator *allocator, uint32_t count);

// Call it once `listed` and `count` are filled in.
void amb_crowd_sort(struct crowd *crowd);

// Visits all whose foot is within `range` of a point along X and Z, and perhaps others.
typedef void crowd_visitor(void *user, const struct presence *presence);
void amb_crowd_search(const struct crowd *crowd, amble_point at, double range, crowd_visitor *visit, void *user);

#endif
