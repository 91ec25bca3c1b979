// A Tiled map's layers.
#include "scene/maps/tiled.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

struct tiled_cell {
    const struct meaning *meaning;
    struct outline *outlines;
};

// A picture stands on its cell's bottom left corner.
static const struct tiled_cell *read_cell(struct tiled *tiled, const struct node *from, const struct layer *layer,
                                          uint32_t gid) {
    struct map *map = tiled->map;
    struct tiled_cell *cell = g_hash_table_lookup(tiled->cells, GUINT_TO_POINTER(gid));
    struct tile tile;
    if (cell != NULL || (gid & GID_NUMBER) == 0 || !amb_find_tile(map, from, &tiled->tilesets, gid, &tile)) {
        return cell;
    }
    cell = amb_arena_take(map->scratch, 1, sizeof *cell);
    if (cell == NULL) {
        amb_map_out_of_memory(map);
        return NULL;
    }
    struct pixel grid = map->content.tile;
    struct pixel size = strcmp(amb_node_text(map, tile.set, "tilerendersize"), "grid") == 0 ? grid : tile.size;
    size = (gid & GID_FLIP_DIAGONAL) != 0 ? (struct pixel){size.y, size.x} : size;
    struct placing box = {{0, grid.y - size.y}, {size.x, 0}, {0, size.y}};
    struct placing square = {{0, 0}, {grid.x, 0}, {0, grid.y}};
    cell->meaning = amb_outline_tile(map, from, &tile, (struct thing){.form = THING_CELL, .layer = layer}, &box,
                                     &square, &cell->outlines);
    g_hash_table_insert(tiled->cells, GUINT_TO_POINTER(gid), cell);
    return cell;
}

// In cells.
struct tiled_extent {
    struct pixel low, high;
};

// `chunk` may be the layer itself. It widens `met` if it has anything that can be met.
static void read_chunk(struct tiled *tiled, const struct node *node, const struct node *chunk,
                       const struct layer *layer, struct tiled_extent *met) {
    struct map *map = tiled->map;
    struct pixel first = {amb_node_number(map, chunk, "x", 0), amb_node_number(map, chunk, "y", 0)};
    uint32_t columns = amb_node_whole(map, amb_node_needed(map, chunk, "width"), MAP_MAX_CELLS);
    uint32_t rows = amb_node_whole(map, amb_node_needed(map, chunk, "height"), MAP_MAX_CELLS);
    size_t count = (size_t)columns * rows;
    if (!amb_count_cells(map, chunk, columns, rows) || count == 0) {
        return;
    }
    uint32_t *gids = amb_allocate(&map->scratch->allocator, count, sizeof *gids);
    if (gids == NULL) {
        amb_map_out_of_memory(map);
        return;
    }
    amb_read_tiled_data(map, node, chunk, gids, count);
    struct pixel size = map->content.tile;
    for (size_t i = 0; i < count && !map->failed; i++) {
        const struct tiled_cell *cell = gids[i] != 0 ? read_cell(tiled, chunk, layer, gids[i]) : NULL;
        if (cell == NULL) {
            continue;
        }
        size_t row = i / columns;
        struct pixel at = {layer->offset.x + (first.x + (double)(i % columns)) * size.x,
                           layer->offset.y + (first.y + (double)row) * size.y};
        amb_add_pieces(map, cell->outlines, at, NULL);
        amb_map_tally(map, layer, cell->meaning, 1);
        if (cell->outlines != NULL) {
            met->low = (struct pixel){fmin(met->low.x, first.x), fmin(met->low.y, first.y)};
            met->high = (struct pixel){fmax(met->high.x, first.x + columns), fmax(met->high.y, first.y + rows)};
        }
    }
    amb_release(&map->scratch->allocator, gids);
}

static void read_tile_layer(struct tiled *tiled, const struct node *node, const struct layer *layer, bool infinite) {
    struct map *map = tiled->map;
    const double far = (double)INFINITY;
    struct tiled_extent met = {{far, far}, {-far, -far}};
    g_hash_table_remove_all(tiled->cells);
    const char *const *tags = TAGS("chunk");
    struct node_walk chunks =
        amb_node_walk(map, node->type == NODE_ELEMENT ? amb_node_find(node, "data") : node, "chunks", tags);
    bool whole = !infinite;
    for (const struct node *chunk; (chunk = amb_node_next(map, &chunks)) != NULL; whole = false) {
        read_chunk(tiled, node, chunk, layer, &met);
    }
    if (whole) {
        read_chunk(tiled, node, node, layer, &met);
    }
    if (met.low.x < far) {
        struct pixel size = map->content.tile;
        struct pixel origin = {layer->offset.x + met.low.x * size.x, layer->offset.y + met.low.y * size.y};
        amb_add_grid(map, (struct map_grid){layer->name, origin, size, (uint32_t)(met.high.x - met.low.x),
                                            (uint32_t)(met.high.y - met.low.y)});
    }
}

// As deep as the file is nested, which is limited.
static void read_layers(struct tiled *tiled, const struct node *owner, const struct layer *group, bool infinite) {
    struct map *map = tiled->map;
    const char *const *tags = TAGS("layer", "objectgroup", "group");
    const char *const *object_tags = TAGS("object");
    struct node_walk layers = amb_node_walk(map, owner, "layers", tags);
    for (const struct node *node; (node = amb_node_next(map, &layers)) != NULL;) {
        struct layer layer = group != NULL ? (struct layer){group, .offset = group->offset, .distant = group->distant}
                                           : (struct layer){0};
        layer.name = amb_node_text(map, node, "name");
        layer.offset.x += amb_node_number(map, node, "offsetx", 0);
        layer.offset.y += amb_node_number(map, node, "offsety", 0);
        layer.distant = layer.distant || amb_node_number(map, node, "parallaxx", 1) != 1 ||
                        amb_node_number(map, node, "parallaxy", 1) != 1;
        amb_add_label(&layer.labels, layer.name);
        amb_add_label(&layer.labels, amb_node_text(map, node, "class"));
        amb_add_tiled_properties(map, node, &layer.labels);
        const char *type = node->type == NODE_ELEMENT ? node->key : amb_node_text(map, node, "type");
        if (strcmp(type, "group") == 0) {
            read_layers(tiled, node, &layer, infinite);
        } else if (strcmp(type, "layer") == 0 || strcmp(type, "tilelayer") == 0) {
            read_tile_layer(tiled, node, &layer, infinite);
        } else if (strcmp(type, "objectgroup") == 0) {
            struct node_walk objects = amb_node_walk(map, node, "objects", object_tags);
            for (const struct node *object; (object = amb_node_next(map, &objects)) != NULL;) {
                amb_read_tiled_object(tiled, object, &layer);
            }
        } else if (strcmp(type, "imagelayer") != 0) {
            amb_map_unsupported(map, node, "a layer of the type \"%.100s\" is not read", type);
        }
    }
}

static void destroy_index(void *index) {
    g_hash_table_destroy(index);
}

void amb_read_tiled(struct map *map, const struct node *root) {
    const struct node *orientation = amb_node_needed(map, root, "orientation");
    if (strcmp(amb_node_text(map, root, "orientation"), "orthogonal") != 0) {
        amb_map_unsupported(map, orientation, "the map is %.100s, and only orthogonal maps are read",
                            amb_node_text(map, root, "orientation"));
    }
    map->content.tile.x = amb_node_value(map, amb_node_needed(map, root, "tilewidth"), 1, MAP_MAX_TILE_PIXELS);
    map->content.tile.y = amb_node_value(map, amb_node_needed(map, root, "tileheight"), 1, MAP_MAX_TILE_PIXELS);
    struct tiled tiled = {.map = map,
                          .indexes = g_hash_table_new_full(NULL, NULL, NULL, destroy_index),
                          .cells = g_hash_table_new(NULL, NULL)};
    tiled.tilesets = amb_read_tilesets(&tiled, root);
    read_layers(&tiled, root, NULL, amb_is_true(amb_node_find(root, "infinite")));
    g_hash_table_destroy(tiled.indexes);
    g_hash_table_destroy(tiled.cells);
}
