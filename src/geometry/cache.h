// What a neighbourhood holds, shared by the file that fills it and the one that asks it.
#ifndef AMB_GEOMETRY_CACHE_H
#define AMB_GEOMETRY_CACHE_H

#include "geometry/collector.h"
#include "geometry/lanes.h"

struct kept_set {
    struct primitive_set set;
    amble_point origin;
    amble_layers layers;
    uint32_t source_changes;
    uint64_t revisions[AMBLE_MAX_SOURCES];
    float ambition; // The share of the visit's margin that it asks for: less where geometry is dense.
    int stretches;  // Times that its box has been grown, and not moved.
};

struct neighbourhood {
    const struct lanes *lanes;
    struct visit visit;
    uint64_t revisions[AMBLE_MAX_SOURCES];
    amble_point origin;
    struct extent expected;
    bool centred;
    bool fixed_lasts;  // Every source has a revision.
    bool all_lasts;    // And none has anything that moves.
    bool copies_hulls; // During amb_cache_gather_whole().
    bool gathered;     // The lasting set is not the one that the visit began with.

    struct primitive_set *lasting; // Fixed bodies of sources with a revision: the kept set's, or `spare`.
    struct primitive_set spare;
    struct primitive_set passing; // All the rest.
    struct nearby_bodies moving;  // Those announced for `passing`.
    amble_error failure;
    struct unread unread;
};

void amb_cache_gather(struct neighbourhood *near, const struct extent *box, bool passing_too);

// Drops what it holds, and gathers with no hull lent. False if the visit has failed.
bool amb_cache_gather_whole(struct neighbourhood *near, const struct extent *box, bool passing_too);

// Makes sure that both sets hold all that meets the box.
static inline bool cache_covers(struct neighbourhood *near, const struct extent *box) {
    if (RARELY(!extent_holds(&near->lasting->box, box) || !extent_holds(&near->passing.box, box))) {
        amb_cache_gather(near, box, true);
    }
    return near->failure.status == AMBLE_OK;
}

static inline bool cache_covers_lasting(struct neighbourhood *near, const struct extent *box) {
    if (!extent_holds(&near->lasting->box, box)) {
        amb_cache_gather(near, box, false);
    }
    return near->failure.status == AMBLE_OK;
}

#endif
