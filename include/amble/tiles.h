// A source made from a 2D tile map in the XY plane. Each tile is a prism, too deep along Z for its ends to be met.
#ifndef AMBLE_TILES_H
#define AMBLE_TILES_H

#include <amble/source.h>

typedef struct amble_tiles amble_tiles;

// Shapes are named as they look with the first row at the top.
typedef uint8_t amble_tile;
enum {
    AMBLE_TILE_EMPTY = 0,
    AMBLE_TILE_SOLID = 1,
    AMBLE_TILE_ONE_WAY = 2,     // A shelf along its top.
    AMBLE_TILE_RISES_RIGHT = 3, // A slope from corner to corner.
    AMBLE_TILE_RISES_LEFT = 4,
    AMBLE_TILE_LOW_RISES_RIGHT = 5, // The two halves of a slope that takes two tiles.
    AMBLE_TILE_HIGH_RISES_RIGHT = 6,
    AMBLE_TILE_HIGH_RISES_LEFT = 7,
    AMBLE_TILE_LOW_RISES_LEFT = 8,
    AMBLE_TILE_HALF = 9,    // Its lower half.
    AMBLE_TILE_LADDER = 10, // Solid, and climbed from either side.
};

// They act in this order, as Tiled's do. A slope with AMBLE_TILE_FLIP_Y is a ceiling's.
enum {
    AMBLE_TILE_FLIP_DIAGONAL = 1 << 0, // Swaps X and Y.
    AMBLE_TILE_FLIP_X = 1 << 1,
    AMBLE_TILE_FLIP_Y = 1 << 2,
};

#define AMBLE_MAX_TILE_CORNERS 8

// What one value of a map means. It needs a `shape` or `corners`. All zeros leaves an AMBLE_TILE_ value its meaning,
// and makes any other empty.
typedef struct amble_tile_kind {
    uint32_t shape;     // An AMBLE_TILE_ value. The shelf is one-way, and the ladder a ladder, whatever `flags` says.
    uint32_t flips;     // Of the shape or the corners.
    uint32_t flags;     // AMBLE_BODY_ONE_WAY, AMBLE_BODY_LADDER, AMBLE_BODY_CLIMBABLE.
    amble_bool trigger; // It stops no one, and gives events: see amble_world_set_tile_triggers().
    uint32_t material;  // 0 is the tile's value.
    float conveyor;     // Its surface's speed along +X.
    uint32_t corner_count;
    float corners[AMBLE_MAX_TILE_CORNERS][2]; // Round a convex polygon, from {0, 0} at the top left to {1, 1}.
} amble_tile_kind;

typedef struct amble_tiles_desc {
    uint32_t size;
    uint32_t columns, rows;
    amble_bool y_down;       // False. True if Y grows from the first row to the last.
    float width, height;     // 1 and 1: of one tile.
    amble_point origin;      // The outer corner of the first tile of the first row.
    const amble_tile *tiles; // Row after row. Copied. NULL starts empty.
    amble_layers layers;
    amble_allocator allocator;
    const amble_tile_kind *kinds; // By value, from 0, which is always empty. Copied. May be NULL.
    uint32_t kind_count;          // Up to 256.
    uint32_t kind_size;           // sizeof(amble_tile_kind).
} amble_tiles_desc;

AMBLE_API void amble_tiles_desc_init(amble_tiles_desc *desc, uint32_t size);

static inline amble_tiles_desc amble_default_tiles(void) {
    amble_tiles_desc desc;
    amble_tiles_desc_init(&desc, sizeof desc);
    desc.kind_size = sizeof(amble_tile_kind);
    return desc;
}

AMBLE_API amble_tiles *amble_tiles_create(const amble_tiles_desc *desc, amble_error *error);
AMBLE_API void amble_tiles_destroy(amble_tiles *tiles);

// For amble_world_add_source(). A tile's body id is 1 + row * columns + column. A row of one-way tiles with one
// conveyor speed has its first's, and so has a column of climbable ones.
AMBLE_API const amble_source *amble_tiles_source(const amble_tiles *tiles);

// For more maps than a world has sources: until either is destroyed, the host's source shows this map too, with its
// `number` in the high 32 bits of its ids. Numbers are the game's to choose, from 1. A host cannot itself be attached.
AMBLE_API amble_status amble_tiles_attach(amble_tiles *host, amble_tiles *tiles, uint32_t number, amble_error *error);

// Outside the map all is empty.
AMBLE_API amble_tile amble_tiles_get(const amble_tiles *tiles, uint32_t column, uint32_t row);
AMBLE_API amble_status amble_tiles_set(amble_tiles *tiles, uint32_t column, uint32_t row, amble_tile tile,
                                       amble_error *error);

#endif
