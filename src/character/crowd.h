// How characters see each other: as they stood when the step began, so that their order cannot matter.
#ifndef AMB_CHARACTER_CROWD_H
#define AMB_CHARACTER_CROWD_H

#include "math/vec.h"

#include <amble/character.h>

#define CROWD_PLANES 10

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

// Allows every move of the tick whose part along `normal` is at least `offset`.
struct crowd_plane {
    uint64_t tag;
    vec3 normal;
    float offset;
    float gap;
    float share; // Of its own axis, where the two are nearest.
    float ease;  // How far the other pushes it out.
    bool soft;
};

struct crowd_planes {
    int count;
    struct crowd_plane items[CROWD_PLANES];
};

bool amb_crowd_reserve(struct crowd *crowd, const amble_allocator *allocator, uint32_t count);

// Call it before any character of the step has moved.
void amb_crowd_survey(amble_world *world, float dt);

// Whether another may be near enough to matter to one that stands still. It errs toward yes.
bool amb_crowd_presses(const amble_character *character, bool alone, float dt);

// Whether a character with these feet would overlap another.
bool amb_crowd_is_taken(const amble_character *character, amble_point feet);

#endif
