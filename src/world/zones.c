#include "world/zones.h"

#include "base/memory.h"

// A share of a box's size, and metres: more than the rounding of the exact test that follows.
#define ZONES_SLACK 1e-4

bool amb_zones_create(struct zones *zones, const amble_allocator *allocator, uint32_t count) {
    *zones = (struct zones){.leaves = amb_allocate(allocator, count, sizeof *zones->leaves), .count = count};
    zones->tree.nodes = amb_allocate(allocator, count + (size_t)1, 2 * sizeof *zones->tree.nodes);
    if (zones->leaves == NULL || zones->tree.nodes == NULL) {
        amb_zones_release(zones, allocator);
        return false;
    }
    memset(zones->leaves, 0, count * sizeof *zones->leaves);
    return true;
}

void amb_zones_release(struct zones *zones, const amble_allocator *allocator) {
    amb_release(allocator, zones->leaves);
    amb_release(allocator, zones->tree.nodes);
}

void amb_zones_place(struct zones *zones, uint32_t item, amble_bounds box) {
    if (zones->leaves[item] != 0) {
        amb_box_tree_remove(&zones->tree, zones->leaves[item]);
    }
    box = bounds_grow(box, ZONES_SLACK * (1.0 + w3_length(w3_sub(box.max, box.min))));
    zones->leaves[item] = amb_box_tree_insert(&zones->tree, box, item);
}

void amb_zones_search(const struct zones *zones, amble_point at, struct found_zones *found) {
    amble_bounds point = {at, at};
    struct box_walk walk;
    box_walk_start(&walk, &zones->tree, &point);
    found->count = 0;
    for (uint32_t item; box_walk_next(&walk, &item); found->count++) {
        if (found->count == ZONES_MOST_FOUND) {
            found->count = zones->count;
            return;
        }
        uint32_t place = found->count;
        for (; place > 0 && found->items[place - 1] > item; place--) {
            found->items[place] = found->items[place - 1];
        }
        found->items[place] = item;
    }
}

void amb_zones_look_round(const struct zones *zones, amble_point at, uint64_t epoch, struct clearing *clearing) {
    amble_bounds box = bounds_grow((amble_bounds){at, at}, ZONES_CLEARING);
    struct box_walk walk;
    box_walk_start(&walk, &zones->tree, &box);
    uint32_t item;
    *clearing = (struct clearing){at, epoch, !box_walk_next(&walk, &item)};
}
