// A kind of tile, checked and ready to be gathered.
#ifndef AMB_LEVEL_TILE_KINDS_H
#define AMB_LEVEL_TILE_KINDS_H

#include <amble/tiles.h>

#define TILE_BUILT_IN_KINDS (AMBLE_TILE_LADDER + 1u)

// In shares of the tile, from its bottom left corner.
struct tile_corner {
    float x, y;
};

struct tile_kind {
    uint32_t corner_count; // 0 is empty. A slope has four, and two of them may be the same.
    struct tile_corner corners[AMBLE_MAX_TILE_CORNERS];
    struct tile_corner low, high;
    uint32_t flags, material;
    float conveyor;
    bool is_box, trigger;
};

// Returns what is wrong with `given`, or NULL.
const char *amb_make_tile_kind(struct tile_kind *kind, amble_tile value, const amble_tile_kind *given);

// In the collector's frame, where the tile is a unit square and reaches from -1 to 1 along Z.
void amb_collect_tile_kind(amble_collector *collector, const struct tile_kind *kind);

// The triangles of a convex prism whose vertices are each corner at -Z and then at +Z. They are wound outward if the
// corners go anticlockwise. Writes fewer than 12 indices for each corner, and returns how many triangles those are.
uint32_t amb_prism_faces(uint32_t corner_count, uint32_t *indices);

#endif
