// LDtk projects: their worlds, levels, IntGrid layers and entities.
#include "scene/maps/map.h"

#include <math.h>
#include <string.h>

struct ldtk {
    struct map *map;
    const struct node *definitions;
    const char *level;
    GHashTable *values; // Of the layer that is being read.
};

// What one value of an IntGrid comes to.
struct ldtk_value {
    const struct meaning *meaning;
    struct outline *outlines;
};

static const struct node *find_by_number(struct map *map, const struct node *table, const char *list, const char *key,
                                         double number) {
    struct node_walk walk = amb_node_walk(map, table, list, NULL);
    // Old files number an IntGrid's values by their order.
    double place = 1;
    const struct node *item = NULL;
    while ((item = amb_node_next(map, &walk)) != NULL && amb_node_number(map, item, key, place) != number) {
        place++;
    }
    return item;
}

static const struct ldtk_value *read_value(struct ldtk *ldtk, const struct node *definition, const struct layer *layer,
                                           const struct node *cell, double size) {
    struct map *map = ldtk->map;
    uint32_t number = amb_node_whole(map, cell, INT32_MAX);
    struct ldtk_value *value = g_hash_table_lookup(ldtk->values, GUINT_TO_POINTER(number));
    if (number == 0 || value != NULL) {
        return value;
    }
    const struct node *about = find_by_number(map, definition, "intGridValues", "value", number);
    const struct node *group =
        find_by_number(map, definition, "intGridValuesGroups", "uid", amb_node_number(map, about, "groupUid", 0));
    struct thing thing = {THING_CELL, layer, .value = number};
    const char *name = amb_node_text(map, about, "identifier");
    amb_add_label(&thing.labels, name);
    amb_add_label(&thing.labels, amb_node_text(map, group, "identifier"));
    value = amb_arena_take(map->scratch, 1, sizeof *value);
    if (value == NULL) {
        amb_map_out_of_memory(map);
        return NULL;
    }
    bool guessed = false;
    value->meaning = amb_meaning_of(map, &thing, &guessed);
    if (guessed && !map->all_solid && (name[0] != '\0' || value->meaning->role == ROLE_NOTHING)) {
        amb_map_warn(map, "value %u (\"%.100s\") of layer \"%.100s\" is taken as %s; a [[map.kind]] can say otherwise",
                     (unsigned)number, name, layer->name, amb_role_words[value->meaning->role]);
    }
    amb_outline_square(map, cell, value->meaning, &(struct placing){{0, 0}, {size, 0}, {0, size}}, true,
                       &value->outlines);
    g_hash_table_insert(ldtk->values, GUINT_TO_POINTER(number), value);
    return value;
}

static void read_int_grid(struct ldtk *ldtk, const struct node *instance, const struct node *definition,
                          const struct layer *layer) {
    struct map *map = ldtk->map;
    double size = amb_node_value(map, amb_node_needed(map, instance, "__gridSize"), 1, MAP_MAX_TILE_PIXELS);
    uint32_t columns = amb_node_whole(map, amb_node_needed(map, instance, "__cWid"), MAP_MAX_CELLS);
    uint32_t rows = amb_node_whole(map, amb_node_needed(map, instance, "__cHei"), MAP_MAX_CELLS);
    const struct node *cells = amb_node_find(instance, "intGridCsv");
    if (cells == NULL) {
        amb_map_unsupported(map, instance, "the layer has no intGridCsv; save the project with LDtk 0.8 or later");
        return;
    }
    if (cells->type != NODE_LIST || cells->count != (uint64_t)columns * rows) {
        amb_map_refuse(map, cells, "intGridCsv must list %u by %u cells", (unsigned)columns, (unsigned)rows);
    }
    bool met = false;
    amb_count_cells(map, cells, columns, rows);
    g_hash_table_remove_all(ldtk->values);
    for (uint32_t i = 0; !map->failed && i < cells->count; i++) {
        const struct ldtk_value *value = read_value(ldtk, definition, layer, &cells->items[i], size);
        if (value != NULL) {
            uint32_t row = i / columns;
            struct pixel at = {layer->offset.x + (i % columns) * size, layer->offset.y + row * size};
            amb_add_pieces(map, value->outlines, at, NULL);
            amb_map_tally(map, layer, value->meaning, 1);
            met = met || value->outlines != NULL;
        }
    }
    if (met) {
        amb_add_grid(map, (struct map_grid){ldtk->level, layer->offset, {size, size}, columns, rows});
        map->content.tile = map->content.grid_count == 1 ? (struct pixel){size, size} : map->content.tile;
    }
}

static struct pixel read_pair(struct map *map, const struct node *table, const char *key) {
    const struct node *pair = amb_node_needed(map, table, key);
    if (pair == NULL || pair->type != NODE_LIST || pair->count != 2) {
        amb_map_refuse(map, pair, "%s must be a list of 2 numbers", key);
        return (struct pixel){0, 0};
    }
    return (struct pixel){amb_node_value(map, &pair->items[0], -MAP_MAX_PIXELS, MAP_MAX_PIXELS),
                          amb_node_value(map, &pair->items[1], -MAP_MAX_PIXELS, MAP_MAX_PIXELS)};
}

static void read_entity(struct map *map, const struct node *entity, const struct layer *layer) {
    const char *name = amb_node_text(map, entity, "__identifier");
    struct thing thing = {THING_PICTURE, layer, .value = -1};
    amb_add_label(&thing.labels, name);
    struct node_walk tags = amb_node_walk(map, entity, "__tags", NULL);
    for (const struct node *tag; (tag = amb_node_next(map, &tags)) != NULL;) {
        amb_add_label(&thing.labels, tag->type == NODE_TEXT ? tag->text : "");
    }
    struct pixel at = read_pair(map, entity, "px");
    struct pixel pivot = read_pair(map, entity, "__pivot");
    double width = amb_node_value(map, amb_node_needed(map, entity, "width"), 0, MAP_MAX_PIXELS);
    double height = amb_node_value(map, amb_node_needed(map, entity, "height"), 0, MAP_MAX_PIXELS);
    struct placing box = {
        {layer->offset.x + at.x - pivot.x * width, layer->offset.y + at.y - pivot.y * height}, {width, 0}, {0, height}};
    struct pixel feet = place_pixel(&box, (struct pixel){0.5, 1});
    struct outline *outlines = NULL;
    if (!amb_offer_start(map, &thing, feet, height)) {
        const struct meaning *meaning = amb_meaning_of(map, &thing, &(bool){false});
        amb_outline_square(map, entity, meaning, &box, false, &outlines);
        amb_map_tally(map, layer, meaning, 1);
    }
    amb_add_pieces(map, outlines, (struct pixel){0, 0}, name);
    if (outlines == NULL) {
        amb_add_marker(map, feet, name);
    }
}

static void read_layer(struct ldtk *ldtk, const struct node *instance, struct pixel origin) {
    struct map *map = ldtk->map;
    const struct node *definition =
        find_by_number(map, ldtk->definitions, "layers", "uid", amb_node_number(map, instance, "layerDefUid", -1));
    struct layer layer = {.name = amb_node_text(map, instance, "__identifier")};
    amb_add_label(&layer.labels, layer.name);
    layer.offset.x = origin.x + amb_node_number(map, instance, "__pxTotalOffsetX", 0);
    layer.offset.y = origin.y + amb_node_number(map, instance, "__pxTotalOffsetY", 0);
    layer.distant = amb_node_number(map, definition, "parallaxFactorX", 0) != 0 ||
                    amb_node_number(map, definition, "parallaxFactorY", 0) != 0;
    const char *type = amb_node_text(map, instance, "__type");
    const struct meaning *named = amb_meaning_of_label(layer.name);
    if (strcmp(type, "IntGrid") == 0) {
        read_int_grid(ldtk, instance, definition, &layer);
    } else if (strcmp(type, "Tiles") == 0 && named != NULL && named->role != ROLE_NOTHING) {
        amb_map_warn(map, "\"%.100s\" is a Tiles layer, which is only drawn; what is met goes in an IntGrid",
                     layer.name);
    } else if (!g_strv_contains(TAGS("Entities", "Tiles", "AutoLayer"), type)) {
        amb_map_unsupported(map, instance, "a layer of the type \"%.100s\" is not read", type);
    }
    struct node_walk entities = amb_node_walk(map, instance, "entityInstances", NULL);
    for (const struct node *entity; (entity = amb_node_next(map, &entities)) != NULL;) {
        read_entity(map, entity, &layer);
    }
}

static void read_level(struct ldtk *ldtk, const struct node *level, struct pixel origin) {
    struct map *map = ldtk->map;
    const char *file = amb_node_text(map, level, "externalRelPath");
    if (amb_node_find(level, "layerInstances") == NULL && file[0] != '\0') {
        level = amb_map_document(map, amb_node_find(level, "externalRelPath"), file);
    }
    amb_node_needed(map, level, "layerInstances");
    struct node_walk layers = amb_node_walk(map, level, "layerInstances", NULL);
    for (const struct node *layer; (layer = amb_node_next(map, &layers)) != NULL;) {
        read_layer(ldtk, layer, origin);
    }
}

// A project with one world is that world itself.
static const struct node *choose_world(struct map *map, const struct node *root) {
    struct nearest_name nearest = {.wanted = map->world != NULL ? map->world->text : ""};
    struct node_walk worlds = amb_node_walk(map, root, "worlds", NULL);
    for (const struct node *world; (world = amb_node_next(map, &worlds)) != NULL;) {
        const char *name = amb_node_text(map, world, "identifier");
        if (map->world == NULL && worlds.next != worlds.end) {
            amb_map_warn(map, "only the first of its worlds, \"%.100s\", is read; [map] can name another world", name);
        }
        if (map->world == NULL || strcmp(name, nearest.wanted) == 0) {
            return world;
        }
        amb_nearest_offer(&nearest, name);
    }
    if (map->world != NULL && !map->failed) {
        amb_note_unknown(map->reader, map->world->start, "world", &nearest);
        map->failed = true;
    }
    return root;
}

// Levels at other depths lie over each other.
static bool is_wanted(struct ldtk *ldtk, const struct node *level, double *depth) {
    struct map *map = ldtk->map;
    if (map->levels != NULL && !amb_matches_any(map->levels, ldtk->level)) {
        return false;
    }
    double own = amb_node_number(map, level, "worldDepth", 0);
    *depth = isnan(*depth) ? own : *depth;
    if (own != *depth) {
        amb_map_warn(map, "only the levels at depth %g are read; [map] can name other levels", *depth);
    }
    return own == *depth;
}

static void check_level_patterns(struct map *map, const struct node *world) {
    bool list = map->levels->type == TOML_ARRAY;
    for (uint32_t i = 0; i < (list ? map->levels->count : 1) && !map->failed; i++) {
        const struct toml_value *pattern = list ? &map->levels->items[i] : map->levels;
        struct nearest_name nearest = {.wanted = pattern->text};
        struct node_walk levels = amb_node_walk(map, world, "levels", NULL);
        const struct node *level = NULL;
        while ((level = amb_node_next(map, &levels)) != NULL &&
               !amb_matches_any(pattern, amb_node_text(map, level, "identifier"))) {
            amb_nearest_offer(&nearest, amb_node_text(map, level, "identifier"));
        }
        if (level == NULL && !map->failed) {
            amb_note_unknown(map->reader, pattern->start, "level", &nearest);
            map->failed = true;
        }
    }
}

void amb_read_ldtk(struct map *map, const struct node *root) {
    struct ldtk ldtk = {map, amb_node_find(root, "defs"), NULL, g_hash_table_new(NULL, NULL)};
    double size = amb_node_value(map, amb_node_needed(map, root, "defaultGridSize"), 1, MAP_MAX_TILE_PIXELS);
    map->content.tile = (struct pixel){size, size};
    const struct node *world = choose_world(map, root);
    if (map->levels != NULL) {
        check_level_patterns(map, world);
    }
    // In these layouts a level has no place of its own.
    const char *layout = amb_node_text(map, world, "worldLayout");
    bool across = strcmp(layout, "LinearHorizontal") == 0;
    bool down = strcmp(layout, "LinearVertical") == 0;
    struct pixel next = {0, 0};
    double depth = (double)NAN;
    struct node_walk levels = amb_node_walk(map, world, "levels", NULL);
    for (const struct node *level; (level = amb_node_next(map, &levels)) != NULL;) {
        ldtk.level = amb_node_text(map, level, "identifier");
        if (is_wanted(&ldtk, level, &depth)) {
            struct pixel own = {amb_node_number(map, level, "worldX", 0), amb_node_number(map, level, "worldY", 0)};
            read_level(&ldtk, level, across || down ? next : own);
            next.x += across ? amb_node_number(map, level, "pxWid", 0) : 0;
            next.y += down ? amb_node_number(map, level, "pxHei", 0) : 0;
        }
    }
    g_hash_table_destroy(ldtk.values);
}
