// What the 2D examples share: a level that is drawn in text. Each sign is its tile's value, and indexes the kinds.
#ifndef EXAMPLES_SIGNS_H
#define EXAMPLES_SIGNS_H

#include <amble/amble.h>

#include <string.h>

#define SIGN_KINDS 128

static inline bool add_signs(amble2_world *world, const char *const *map, uint32_t rows, float size,
                             const amble_tile_kind kinds[SIGN_KINDS], amble_error *error) {
    amble_tiles_desc desc = amble_default_tiles();
    desc.columns = (uint32_t)strlen(map[0]);
    desc.rows = rows;
    desc.width = desc.height = size;
    desc.y_down = true;
    desc.kinds = kinds;
    desc.kind_count = SIGN_KINDS;
    amble_tiles *tiles = amble2_add_tile_map(world, &desc, error);
    bool good = tiles != NULL;
    for (uint32_t i = 0; good && i < rows * desc.columns; i++) {
        uint32_t column = i % desc.columns;
        uint32_t row = i / desc.columns;
        good = amble_tiles_set(tiles, column, row, (amble_tile)map[row][column], error) == AMBLE_OK;
    }
    return good;
}

#endif
