// The characters as they stood when the step began, in a grid.
#ifndef AMB_WORLD_CROWD_H
#define AMB_WORLD_CROWD_H

#include "math/vec.h"

// Of two whose frames close, the firmer keeps its place.
enum firmness {
    FIRM_IN_AIR,
    FIRM_ON_MOVING_GROUND,
    FIRM_ON_FIXED_GROUND,
    FIRM_SHOVED,
};

struct presence {
    amble_point foot; // The centre of its lower cap, or of that of the capsule within a box.
    uint64_t tag;
    uint64_t mount; // The tag of the one that it stands on, or 0.
    vec3 spine;
    vec3 frame;     // How far it goes on this step if it stands still. That is what carries it, and on top of that
    vec3 shove;     // the push that it had from a body on the last,
    vec3 slip;      // and what it gives way to a firmer character.
    vec3 intent;    // The move that it is expected to make within that frame.
    vec3 onward;    // The part of that which its present velocity gives.
    vec3 shoving;   // With `shove`: the move that it would make if nobody were in its way.
    float travel;   // The most that it can move there. 0 if it stands idle.
    uint32_t index; // In the world's list.
    enum firmness firmness;
    float radius, skin, push_limit, mass;
    float outer; // How far from its axis any of it is, without the skin.
    float width; // Half of a box's, or 0,
    vec3 axis;   // and which way that stands.
    bool standable;
    bool grounded; // On something other than a character.
    amble_layers layers;
    int32_t cell[2];
    uint32_t tier;
};

// A frame that a character has to take, and how deep it would be carried into another if it did not.
struct slip {
    vec3 frame;
    float depth;
    enum firmness firmness;
};

// How far a character has got in a step. One that follows another waits for it, and then knows just where that is.
struct turn {
    vec3 moved;         // In the world, once it is done.
    uint32_t waits_for; // The index of another, or CROWD_NOBODY.
    bool done;          // Changes only between waves, while no tick runs.
    struct slip slip;
};

#define CROWD_NOBODY UINT32_MAX

#define CROWD_TIERS 6

// Characters of about one width, in a grid that suits it. So a giant widens nobody's search among the small.
struct tier {
    uint32_t first, count; // In `sorted`. Its buckets start at twice `first`.
    uint32_t bucket_mask;
    float widest; // The farthest that any reaches from its foot along the grid.
    double cell_size;
};

// Hashed grids over two of the world's axes.
struct crowd {
    struct presence *listed; // By character,
    struct presence *sorted; // and by bucket.
    struct turn *turns;      // By character.
    uint32_t *waiting;       // Room for two lists of indices.
    uint32_t *bucket_ends;
    uint32_t capacity, count;
    int upright; // The third: 0 for X, 1 for Y or 2 for Z.
    struct tier tiers[CROWD_TIERS];
    uint32_t tier_count;
    bool in_use;                // A world's step is under way.
    vec3 least_move, most_move; // Round every move that any may make.
};

bool amb_crowd_reserve(struct crowd *crowd, const amble_allocator *allocator, uint32_t count);

// Call it once `listed` and `count` are filled in.
void amb_crowd_sort(struct crowd *crowd);

// Visits all that it could meet on this step, were it wider by `margin`, and perhaps others.
typedef void crowd_visitor(void *user, const struct presence *presence);
void amb_crowd_search(const struct crowd *crowd, const struct presence *presence, float margin, crowd_visitor *visit,
                      void *user);

#endif
