// A tile map's life, and its cells.
#include "level/tiles.h"
#include "base/error.h"
#include "base/memory.h"
#include "math/pose.h"

#define TILES_MAX_COUNT (1u << 28)

void amble_tiles_desc_init(amble_tiles_desc *desc, uint32_t size) {
    static const amble_tiles_desc defaults = {
        .width = 1.0f, .height = 1.0f, .layers.mask = UINT32_MAX, .kind_size = sizeof(amble_tile_kind)};
    amb_write_sized(desc, size, &defaults, sizeof defaults);
}

static uint32_t count_tile_kinds(const amble_tiles_desc *desc) {
    return desc->kind_count > TILE_BUILT_IN_KINDS ? desc->kind_count : TILE_BUILT_IN_KINDS;
}

static amble_status check_tile(uint32_t column, uint32_t row, amble_tile tile, uint32_t kinds, amble_error *error) {
    if (tile >= kinds) {
        return amb_fail(error, AMBLE_INVALID,
                        "the tile in column %u, row %u is %u, which is no AMBLE_TILE_ value and has no kind",
                        (unsigned)column, (unsigned)row, (unsigned)tile);
    }
    return AMBLE_OK;
}

static amble_status check_tiles(const amble_tiles_desc *desc, float per_metre, amble_error *error) {
    uint64_t count = (uint64_t)desc->columns * desc->rows;
    if (count == 0 || count > TILES_MAX_COUNT) {
        return amb_fail(error, AMBLE_INVALID, "columns times rows must be from 1 to %u", TILES_MAX_COUNT);
    }
    if (!(desc->width >= 1e-3f && desc->width <= 1e4f && desc->height >= 1e-3f && desc->height <= 1e4f) ||
        !point_in_range(desc->origin)) {
        return amb_fail(error, AMBLE_INVALID, "width and height must be from %g to %g, and origin in range",
                        1e-3 * (double)per_metre, 1e4 * (double)per_metre);
    }
    if (desc->kind_count > UINT8_MAX + 1 || (desc->kinds == NULL) != (desc->kind_count == 0)) {
        return amb_fail(error, AMBLE_INVALID, "kind_count must be from 1 to 256 with kinds, and 0 without");
    }
    if (desc->kinds != NULL && desc->kind_size != sizeof *desc->kinds) {
        return amb_fail(error, AMBLE_INVALID, "kind_size is %u, which is not the size of any amble_tile_kind",
                        (unsigned)desc->kind_size);
    }
    amble_status status = amb_allocator_check(&desc->allocator, error);
    for (uint32_t i = 0; desc->tiles != NULL && i < count && status == AMBLE_OK; i++) {
        status = check_tile(i % desc->columns, i / desc->columns, desc->tiles[i], count_tile_kinds(desc), error);
    }
    return status;
}

static bool take_tile_kinds(amble_tiles *tiles, float per_metre, amble_error *error) {
    for (uint32_t i = 0; i < tiles->kind_count; i++) {
        amble_tile_kind given = i < tiles->desc.kind_count ? tiles->desc.kinds[i] : (amble_tile_kind){0};
        given.conveyor /= per_metre;
        const char *fault = amb_make_tile_kind(&tiles->kinds[i], (amble_tile)i, &given);
        if (fault != NULL) {
            amb_fail(error, AMBLE_INVALID, "kinds[%u]: %s", (unsigned)i, fault);
            return false;
        }
        tiles->has_triggers = tiles->has_triggers || tiles->kinds[i].trigger;
    }
    return true;
}

amble_tiles *amb_tiles_create_in_units(const amble_tiles_desc *desc, float per_metre, const amble_allocator *allocator,
                                       amble_error *error) {
    amble_tiles_desc own = amble_default_tiles();
    if (AMB_READ_SIZED(amble_tiles_desc, &own, desc, error) != AMBLE_OK) {
        return NULL;
    }
    double unit = (double)per_metre;
    own.width /= per_metre;
    own.height /= per_metre;
    own.origin = (amble_point){own.origin.x / unit, own.origin.y / unit, own.origin.z / unit};
    if (check_tiles(&own, per_metre, error) != AMBLE_OK) {
        return NULL;
    }
    own.allocator = own.allocator.allocate == NULL && allocator != NULL ? *allocator : own.allocator;
    size_t count = (size_t)own.columns * own.rows;
    uint32_t kinds = count_tile_kinds(&own);
    amble_tiles *tiles = amb_allocate(&own.allocator, 1, sizeof *tiles + kinds * sizeof *tiles->kinds + count);
    if (tiles == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the tiles");
        return NULL;
    }
    *tiles = (amble_tiles){.desc = own, .kind_count = kinds};
    amb_tiles_open_source(tiles);
    tiles->cells = (amble_tile *)(tiles->kinds + kinds);
    for (size_t i = 0; i < count; i++) {
        tiles->cells[i] = own.tiles != NULL ? own.tiles[i] : AMBLE_TILE_EMPTY;
    }
    if (!take_tile_kinds(tiles, per_metre, error)) {
        amble_tiles_destroy(tiles);
        return NULL;
    }
    return tiles;
}

amble_tiles *amble_tiles_create(const amble_tiles_desc *desc, amble_error *error) {
    return amb_tiles_create_in_units(desc, 1.0f, NULL, error);
}

void amble_tiles_destroy(amble_tiles *tiles) {
    if (tiles != NULL) {
        amble_allocator allocator = tiles->desc.allocator;
        amb_tiles_detach_all(tiles);
        amb_release(&allocator, tiles);
    }
}

const amble_source *amble_tiles_source(const amble_tiles *tiles) {
    return &tiles->own.port;
}

amble_tile amble_tiles_get(const amble_tiles *tiles, uint32_t column, uint32_t row) {
    bool within = column < tiles->desc.columns && row < tiles->desc.rows;
    return within ? tiles->cells[(size_t)row * tiles->desc.columns + column] : AMBLE_TILE_EMPTY;
}

// Its cell, and for a piece of a shelf or a ladder all that might be one body with it.
static amble_bounds bounds_of_edit(const amble_tiles *tiles, uint32_t column, uint32_t row, amble_tile tile) {
    const amble_tiles_desc *desc = &tiles->desc;
    uint32_t flags = tiles->kinds[tile].flags | tiles->kinds[amble_tiles_get(tiles, column, row)].flags;
    double width = (double)desc->width;
    double height = (double)desc->height;
    wide3 middle = {(column + 0.5) * width, (row + 0.5) * (desc->y_down ? height : -height), 0.0};
    wide3 half = {(flags & AMBLE_BODY_ONE_WAY) != 0 ? desc->columns * width : width,
                  (flags & AMBLE_BODY_CLIMBABLE) != 0 ? desc->rows * height : height, 0.0};
    return bounds_about(w3_add(desc->origin, middle), half);
}

amble_status amble_tiles_set(amble_tiles *tiles, uint32_t column, uint32_t row, amble_tile tile, amble_error *error) {
    if (column >= tiles->desc.columns || row >= tiles->desc.rows) {
        return amb_fail(error, AMBLE_NOT_FOUND, "the map has no column %u, row %u", (unsigned)column, (unsigned)row);
    }
    amble_status status = check_tile(column, row, tile, tiles->kind_count, error);
    if (status == AMBLE_OK) {
        amble_bounds changed = bounds_of_edit(tiles, column, row, tile);
        tiles->cells[(size_t)row * tiles->desc.columns + column] = tile;
        note_tiles_edit(tiles, changed);
        if (tiles->host != NULL) {
            note_tiles_edit(tiles->host, changed);
        }
    }
    return status;
}
