// Where the characters are between steps, in a hashed grid that follows each as it moves. The crowd's grid is a picture
// for one step of them all; this one serves queries, and a character that is stepped alone. It is taken when it is
// first needed after a world's step, so a game that does neither pays nothing.
#ifndef AMB_WORLD_CENSUS_H
#define AMB_WORLD_CENSUS_H

#include "math/vec.h"

// A character as a query sees it: its capsule, or its box and the capsule within that, without the skin.
struct figure {
    amble_point foot; // The centre of its lower cap.
    uint64_t tag;
    vec3 spine;
    float radius, push_limit;
    float width; // Half of a box's, or 0,
    vec3 axis;   // and which way that stands.
    amble_layers layers;
};

#define CENSUS_MOST_GIANTS 8

struct resident {
    struct resident *next; // In its bucket.
    int32_t cell[2];
    float giant_size; // 0 if it is in the grid.
    struct figure figure;
    const struct amble_character *character;
};

struct census {
    struct resident **buckets;
    struct resident **all;
    struct resident *giants; // The first few that are too large for the grid. Every search visits them.
    uint32_t capacity, count, giant_count;
    bool is_taken;
    int upright;    // The axis that the grid leaves out.
    uint64_t moves; // Since it was taken.
    double cell_size;
    float largest, fastest; // No less than the size of any but the giants, and the speed of any.
};

bool amb_census_reserve(struct census *census, const amble_allocator *allocator, uint32_t count);

// Empties it, for characters of about this size that stand along this axis.
void amb_census_begin(struct census *census, vec3 axis, float size);

// Call these once the figure is filled in. `size` is the farthest that it reaches from its foot.
void amb_census_add(struct census *census, struct resident *resident, float size, float speed);
void amb_census_move(struct census *census, struct resident *resident, float size, float speed);

// Whether a search of this range would simply visit them all.
bool amb_census_is_spanned(const struct census *census, double range);

// Visits, once each, the giants and all whose foot is within `range` of a point, and perhaps others.
typedef void census_visitor(void *user, const struct resident *resident);
void amb_census_search(const struct census *census, amble_point at, double range, census_visitor *visit, void *user);

#endif
