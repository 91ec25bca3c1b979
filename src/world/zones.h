// Finds those of a list of waters or gravity sources that may hold a point.
#ifndef AMB_WORLD_ZONES_H
#define AMB_WORLD_ZONES_H

#include "geometry/box_tree.h"

// Where more than this many overlap, the whole list is tried.
#define ZONES_MOST_FOUND 32

// Zeroed, it is empty.
struct zones {
    struct box_tree tree;
    uint32_t *leaves; // For each item, or 0 until it is placed.
    uint32_t count;
};

// Takes all the memory that so many items need. On failure there is nothing to release.
bool amb_zones_create(struct zones *zones, const amble_allocator *allocator, uint32_t count);
void amb_zones_release(struct zones *zones, const amble_allocator *allocator);

void amb_zones_place(struct zones *zones, uint32_t item, amble_bounds box);

// In the list's order.
struct found_zones {
    uint32_t items[ZONES_MOST_FOUND];
    uint32_t count;
};

void amb_zones_search(const struct zones *zones, amble_point at, struct found_zones *found);

static inline void zones_find(const struct zones *zones, amble_point at, struct found_zones *found) {
    found->count = 0;
    if (zones->count > 0) {
        amb_zones_search(zones, at, found);
    }
}

// Metres each way from its centre.
#define ZONES_CLEARING 2.0

// What one look round a place found, so that a character far from every zone need not search on each tick.
struct clearing {
    amble_point centre;
    uint64_t epoch; // The world's, or 0.
    bool is_empty;
};

void amb_zones_look_round(const struct zones *zones, amble_point at, uint64_t epoch, struct clearing *clearing);

// True only if no zone holds the point.
static inline bool zones_are_far(const struct zones *zones, amble_point at, uint64_t epoch, struct clearing *clearing) {
    if (zones->count == 0) {
        return true;
    }
    wide3 off = w3_sub(at, clearing->centre);
    if (clearing->epoch != epoch || max_d(max_d(fabs(off.x), fabs(off.y)), fabs(off.z)) >= ZONES_CLEARING) {
        amb_zones_look_round(zones, at, epoch, clearing);
    }
    return clearing->is_empty;
}

static inline uint32_t found_zone(const struct found_zones *found, uint32_t i) {
    return found->count > ZONES_MOST_FOUND ? i : found->items[i];
}

#endif
