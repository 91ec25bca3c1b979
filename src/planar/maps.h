// The tile maps that a 2D world owns. Each is a source while there are numbers to spare, and the rest share the last.
#ifndef AMB_PLANAR_MAPS_H
#define AMB_PLANAR_MAPS_H

#include <amble/tiles.h>
#include <amble/world.h>

struct planar_maps {
    amble_tiles *own[AMBLE_MAX_SOURCES];
    uint32_t own_count;
    amble_tiles *host; // Empty, and a source while any map is attached to it. Or NULL.
};

// Takes the map, unless it fails.
amble_status amb_maps_add(struct planar_maps *maps, amble_world *world, amble_tiles *map, amble_error *error);

// Destroys it too. False if it is not there.
bool amb_maps_remove(struct planar_maps *maps, amble_world *world, amble_tiles *map);

void amb_maps_release(struct planar_maps *maps);

#endif
