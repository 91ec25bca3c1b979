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

typedef struct amble_tiles_desc {
    uint32_t size;
    uint32_t columns, rows;
    amble_bool y_down;       // False. True if Y grows from the first row to the last.
    float width, height;     // 1 and 1: of one tile.
    amble_point origin;      // The outer corner of the first tile of the first row.
    const amble_tile *tiles; // Row after row. Copied. NULL starts empty. A tile's material is its value.
    amble_layers layers;
    amble_allocator allocator;
} amble_tiles_desc;

AMBLE_API void amble_tiles_desc_init(amble_tiles_desc *desc, uint32_t size);

static inline amble_tiles_desc amble_default_tiles(void) {
    amble_tiles_desc desc;
    amble_tiles_desc_init(&desc, sizeof desc);
    return desc;
}

AMBLE_API amble_tiles *amble_tiles_create(const amble_tiles_desc *desc, amble_error *error);
AMBLE_API void amble_tiles_destroy(amble_tiles *tiles);

// For amble_world_add_source(). A tile's body id is 1 + row * columns + column; a run of shelves has its first's.
AMBLE_API const amble_source *amble_tiles_source(const amble_tiles *tiles);

// For more maps than a world has sources: until either is destroyed, the host's source shows this map too, with its
// `number` in the high 32 bits of its ids. Numbers are the game's to choose, from 1. A host cannot itself be attached.
AMBLE_API amble_status amble_tiles_attach(amble_tiles *host, amble_tiles *tiles, uint32_t number, amble_error *error);

// Outside the map all is empty.
AMBLE_API amble_tile amble_tiles_get(const amble_tiles *tiles, uint32_t column, uint32_t row);
AMBLE_API amble_status amble_tiles_set(amble_tiles *tiles, uint32_t column, uint32_t row, amble_tile tile,
                                       amble_error *error);

#endif
