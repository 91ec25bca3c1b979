#include "level/tiles.h"
#include "base/error.h"
#include "base/memory.h"
#include "level/level.h"
#include "math/bounds.h"
#include "math/pose.h"

#define TILES_MAX_COUNT (1u << 28)
#define TILES_HALF_DEPTH 16.0f // Metres, or that many tiles if they are larger.

// Heights as shares of the tile: its underside, then its top at the left and at the right.
static const float tile_profiles[][3] = {
    [AMBLE_TILE_SOLID] = {0, 1, 1},
    [AMBLE_TILE_ONE_WAY] = {0.75f, 1, 1},
    [AMBLE_TILE_RISES_RIGHT] = {0, 0, 1},
    [AMBLE_TILE_RISES_LEFT] = {0, 1, 0},
    [AMBLE_TILE_LOW_RISES_RIGHT] = {0, 0, 0.5f},
    [AMBLE_TILE_HIGH_RISES_RIGHT] = {0, 0.5f, 1},
    [AMBLE_TILE_HIGH_RISES_LEFT] = {0, 1, 0.5f},
    [AMBLE_TILE_LOW_RISES_LEFT] = {0, 0.5f, 0},
    [AMBLE_TILE_HALF] = {0, 0.5f, 0.5f},
    [AMBLE_TILE_LADDER] = {0, 1, 1},
};

static const size_t tile_kinds = sizeof tile_profiles / sizeof tile_profiles[0];

static void collect_tile_shape(amble_collector *collector, const float profile[3]) {
    static const uint32_t faces[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    if (profile[1] == profile[2]) {
        amble_collect_box(collector, v3(0.5f, 0.5f * (profile[0] + profile[1]), 0),
                          v3(0.5f, 0.5f * (profile[1] - profile[0]), 1));
        return;
    }
    vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = v3((float)(i & 1), (i & 2) != 0 ? profile[1 + (i & 1)] : profile[0], (i & 4) != 0 ? 1.0f : -1.0f);
    }
    amble_collect_hull(collector, corners, 8, faces, 12);
}

static void collect_tile(const amble_tiles *tiles, uint32_t number, uint32_t column, uint32_t row,
                         amble_collector *collector) {
    const amble_tiles_desc *desc = &tiles->desc;
    amble_tile tile = amble_tiles_get(tiles, column, row);
    if (tile == AMBLE_TILE_EMPTY) {
        return;
    }
    uint32_t first = column;
    while (tile == AMBLE_TILE_ONE_WAY && amble_tiles_get(tiles, first - 1, row) == tile) {
        first--;
    }
    amble_body body = amble_default_body();
    body.id = ((uint64_t)number << 32) + 1 + (uint64_t)row * desc->columns + first;
    body.pose.position = desc->origin;
    body.layers = desc->layers;
    body.material = tile;
    body.flags =
        (tile == AMBLE_TILE_ONE_WAY ? AMBLE_BODY_ONE_WAY : 0U) | (tile == AMBLE_TILE_LADDER ? AMBLE_BODY_LADDER : 0U);
    if (amble_collect_body(collector, &body)) {
        float rise = desc->y_down ? -desc->height : desc->height;
        amble_pose frame = {{column * (double)desc->width, -(row + 1.0) * (double)rise, 0.0}, quat_identity()};
        float depth = TILES_HALF_DEPTH * max_f(1.0f, max_f(desc->width, desc->height));
        amble_collect_frame(collector, frame, v3(desc->width, rise, depth));
        collect_tile_shape(collector, tile_profiles[tile]);
    }
}

static uint32_t tile_index_within(double place, uint32_t count) {
    return (uint32_t)min_d(max_d(place, 0.0), count);
}

static void gather_map(const amble_tiles *tiles, uint32_t number, const amble_gather *gather,
                       amble_collector *collector) {
    const amble_tiles_desc *desc = &tiles->desc;
    wide3 low = w3_sub(gather->bounds.min, desc->origin);
    wide3 high = w3_sub(gather->bounds.max, desc->origin);
    uint32_t first_row = tile_index_within((desc->y_down ? low.y : -high.y) / (double)desc->height, desc->rows);
    uint32_t end_row = tile_index_within((desc->y_down ? high.y : -low.y) / (double)desc->height + 1.0, desc->rows);
    uint32_t first_column = tile_index_within(low.x / (double)desc->width, desc->columns);
    uint32_t end_column = tile_index_within(high.x / (double)desc->width + 1.0, desc->columns);
    for (uint32_t row = first_row; row < end_row; row++) {
        for (uint32_t column = first_column; column < end_column; column++) {
            collect_tile(tiles, number, column, row, collector);
        }
    }
}

static void gather_tiles(void *user, const amble_gather *gather, amble_collector *collector) {
    const amble_tiles *tiles = user;
    if ((gather->kinds & AMBLE_GATHER_FIXED) == 0) {
        return;
    }
    gather_map(tiles, 0, gather, collector);
    amble_bounds flat = gather->bounds;
    flat.min.z = flat.max.z = 0.0;
    struct box_walk walk;
    box_walk_start(&walk, &tiles->tree, &flat);
    for (uint32_t i; box_walk_next(&walk, &i);) {
        gather_map(tiles->attached[i], tiles->attached[i]->number, gather, collector);
    }
}

static uint64_t tiles_revision(void *user) {
    return ((const amble_tiles *)user)->revision;
}

void amble_tiles_desc_init(amble_tiles_desc *desc, uint32_t size) {
    static const amble_tiles_desc defaults = {.width = 1.0f, .height = 1.0f, .layers.mask = UINT32_MAX};
    amb_write_sized(desc, size, &defaults, sizeof defaults);
}

static amble_status check_tile(uint32_t column, uint32_t row, amble_tile tile, amble_error *error) {
    if (tile >= tile_kinds) {
        return amb_fail(error, AMBLE_INVALID, "the tile in column %u, row %u is %u, which is no AMBLE_TILE_ value",
                        (unsigned)column, (unsigned)row, (unsigned)tile);
    }
    return AMBLE_OK;
}

static amble_status check_tiles(const amble_tiles_desc *desc, amble_error *error) {
    uint64_t count = (uint64_t)desc->columns * desc->rows;
    if (count == 0 || count > TILES_MAX_COUNT) {
        return amb_fail(error, AMBLE_INVALID, "columns times rows must be from 1 to %u", TILES_MAX_COUNT);
    }
    if (!(desc->width >= 1e-3f && desc->width <= 1e4f && desc->height >= 1e-3f && desc->height <= 1e4f) ||
        !point_in_range(desc->origin)) {
        return amb_fail(error, AMBLE_INVALID, "width and height must be from 0.001 to 10000, and origin in range");
    }
    amble_status status = amb_allocator_check(&desc->allocator, error);
    for (uint32_t i = 0; desc->tiles != NULL && i < count && status == AMBLE_OK; i++) {
        status = check_tile(i % desc->columns, i / desc->columns, desc->tiles[i], error);
    }
    return status;
}

amble_tiles *amble_tiles_create(const amble_tiles_desc *desc, amble_error *error) {
    amble_tiles_desc own = amble_default_tiles();
    if (AMB_READ_SIZED(amble_tiles_desc, &own, desc, error) != AMBLE_OK || check_tiles(&own, error) != AMBLE_OK) {
        return NULL;
    }
    size_t count = (size_t)own.columns * own.rows;
    amble_tiles *tiles = amb_allocate(&own.allocator, 1, sizeof *tiles + count);
    if (tiles == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the tiles");
        return NULL;
    }
    *tiles = (amble_tiles){.desc = own, .source = own_source(), .revision = 1};
    tiles->source.user = tiles;
    tiles->source.gather = gather_tiles;
    tiles->source.revision = tiles_revision;
    for (size_t i = 0; i < count; i++) {
        tiles->cells[i] = own.tiles != NULL ? own.tiles[i] : AMBLE_TILE_EMPTY;
    }
    return tiles;
}

void amble_tiles_destroy(amble_tiles *tiles) {
    if (tiles != NULL) {
        amble_allocator allocator = tiles->desc.allocator;
        amb_tiles_detach_all(tiles);
        amb_release(&allocator, tiles);
    }
}

const amble_source *amble_tiles_source(const amble_tiles *tiles) {
    return &tiles->source;
}

amble_tile amble_tiles_get(const amble_tiles *tiles, uint32_t column, uint32_t row) {
    bool within = column < tiles->desc.columns && row < tiles->desc.rows;
    return within ? tiles->cells[(size_t)row * tiles->desc.columns + column] : AMBLE_TILE_EMPTY;
}

amble_status amble_tiles_set(amble_tiles *tiles, uint32_t column, uint32_t row, amble_tile tile, amble_error *error) {
    if (column >= tiles->desc.columns || row >= tiles->desc.rows) {
        return amb_fail(error, AMBLE_NOT_FOUND, "the map has no column %u, row %u", (unsigned)column, (unsigned)row);
    }
    amble_status status = check_tile(column, row, tile, error);
    if (status == AMBLE_OK) {
        tiles->cells[(size_t)row * tiles->desc.columns + column] = tile;
        tiles->revision++;
        if (tiles->host != NULL) {
            tiles->host->revision++;
        }
    }
    return status;
}
