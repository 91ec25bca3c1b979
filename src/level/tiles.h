// A tile map's own data.
#ifndef AMB_LEVEL_TILES_H
#define AMB_LEVEL_TILES_H

#include "geometry/box_tree.h"

#include <amble/tiles.h>

struct amble_tiles {
    amble_tiles_desc desc;
    amble_source source;
    uint64_t revision;

    amble_tiles *host; // That it is attached to, or NULL,
    uint32_t number;   // and its number there.
    uint32_t leaf;

    amble_tiles **attached; // To it, in no order. The tree's items index this.
    uint32_t attached_count, attached_capacity;
    struct box_tree tree;

    amble_tile cells[];
};

// The number may be 0 here, for a host that has no tiles of its own.
amble_status amb_tiles_attach(amble_tiles *host, amble_tiles *tiles, uint32_t number, amble_error *error);

// From its host, and all that are attached to it.
void amb_tiles_detach_all(amble_tiles *tiles);

#endif
