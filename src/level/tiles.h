// A tile map's own data.
#ifndef AMB_LEVEL_TILES_H
#define AMB_LEVEL_TILES_H

#include "geometry/box_tree.h"
#include "geometry/own_source.h"
#include "level/tile_kinds.h"

struct amble_tiles {
    struct own_source own;
    amble_tiles_desc desc;

    amble_tiles *host; // That it is attached to, or NULL,
    uint32_t number;   // and its number there.
    uint32_t leaf;

    amble_tiles **attached; // To it, in no order. The tree's items index this.
    uint32_t attached_count, attached_capacity;
    struct box_tree tree;

    bool has_triggers; // Among its own kinds.
    amble_tile *cells; // After the kinds.
    uint32_t kind_count;
    struct tile_kind kinds[];
};

// From a description with `per_metre` of its units to a metre. `allocator` serves if that has none, and may be NULL.
amble_tiles *amb_tiles_create_in_units(const amble_tiles_desc *desc, float per_metre, const amble_allocator *allocator,
                                       amble_error *error);

void amb_tiles_open_source(amble_tiles *tiles);

// Tells a host, or a map itself, that all that is in front of and behind these bounds may have changed.
static inline void note_tiles_edit(amble_tiles *tiles, amble_bounds flat) {
    flat.min.z = -DBL_MAX;
    flat.max.z = DBL_MAX;
    amb_note_edit(&tiles->own, &flat);
}

// NULL if it is no map's.
const amble_tiles *amb_tiles_of_source(const amble_source *source);

// For the trigger tiles of a map and of those attached to it. Each is a body with the id of its trigger.
void amb_tiles_gather_triggers(const amble_tiles *tiles, const amble_gather *gather, amble_collector *collector);

// The least id over `after` of those triggers that have a tile in the bounds, if that is under `least`; or `least`.
uint64_t amb_tiles_next_trigger(const amble_tiles *tiles, const amble_bounds *bounds, uint64_t after, uint64_t least);

// The number may be 0 here, for a host that has no tiles of its own.
amble_status amb_tiles_attach(amble_tiles *host, amble_tiles *tiles, uint32_t number, amble_error *error);

// From its host, and all that are attached to it.
void amb_tiles_detach_all(amble_tiles *tiles);

#endif
