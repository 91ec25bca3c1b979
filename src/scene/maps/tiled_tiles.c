// Tiled's tilesets, and what one of their tiles comes to.
#include "scene/maps/tiled.h"

#include <math.h>
#include <string.h>

bool amb_is_true(const struct node *node) {
    if (node != NULL && node->type == NODE_TEXT) {
        return amb_same_word(node->text, "true") || strcmp(node->text, "1") == 0;
    }
    return node != NULL && (node->type == NODE_BOOL || node->type == NODE_NUMBER) && node->number != 0;
}

static bool is_false(const struct node *node) {
    return node != NULL && (node->type == NODE_TEXT ? amb_same_word(node->text, "false")
                                                    : node->type == NODE_BOOL && node->number == 0);
}

// A number that happens to be 1 is no switch.
void amb_add_tiled_properties(struct map *map, const struct node *node, struct labels *labels) {
    const char *const *tags = TAGS("property");
    bool xml = node != NULL && node->type == NODE_ELEMENT;
    struct node_walk walk = amb_node_walk(map, xml ? amb_node_find(node, "properties") : node, "properties", tags);
    for (const struct node *property; (property = amb_node_next(map, &walk)) != NULL;) {
        const char *name = amb_node_text(map, property, "name");
        const struct node *value = amb_node_find(property, "value");
        const char *word = value != NULL && value->type == NODE_TEXT ? value->text : "";
        if (amb_same_word(name, "bodyType")) {
            amb_add_label(labels, amb_same_word(word, "static") ? "solid" : "");
            labels->dynamic = labels->dynamic || amb_same_word(word, "dynamic");
        } else if (amb_same_word(word, "true") || (value != NULL && value->type == NODE_BOOL && amb_is_true(value))) {
            amb_add_label(labels, name);
        } else if (is_false(value)) {
            labels->not_solid = labels->not_solid || g_ascii_strncasecmp(name, "collid", strlen("collid")) == 0 ||
                                amb_same_word(name, "solid") || amb_same_word(name, "collision");
        }
    }
}

void amb_add_tiled_labels(struct map *map, const struct node *node, struct labels *labels) {
    amb_add_label(labels, amb_node_text(map, node, "name"));
    amb_add_label(labels, amb_node_text(map, node, "type"));
    amb_add_label(labels, amb_node_text(map, node, "class"));
    amb_add_tiled_properties(map, node, labels);
}

static struct tileset read_tileset(struct tiled *tiled, const struct node *node) {
    struct map *map = tiled->map;
    struct tileset set = {amb_node_whole(map, amb_node_needed(map, node, "firstgid"), GID_NUMBER), node, NULL};
    const struct node *source = amb_node_find(node, "source");
    if (source != NULL) {
        set.node = amb_map_document(map, source, amb_node_text(map, node, "source"));
    }
    if (amb_node_needed(map, set.node, "tilewidth") == NULL ||
        (set.tiles = g_hash_table_lookup(tiled->indexes, set.node)) != NULL) {
        return set;
    }
    set.tiles = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(tiled->indexes, (void *)set.node, set.tiles);
    const char *const *tags = TAGS("tile");
    struct node_walk tiles = amb_node_walk(map, set.node, "tiles", tags);
    for (const struct node *tile; (tile = amb_node_next(map, &tiles)) != NULL;) {
        uint32_t id = amb_node_whole(map, amb_node_needed(map, tile, "id"), GID_NUMBER);
        g_hash_table_insert(set.tiles, GUINT_TO_POINTER(id), (void *)tile);
    }
    return set;
}

struct tilesets amb_read_tilesets(struct tiled *tiled, const struct node *owner) {
    struct map *map = tiled->map;
    const char *const *tags = TAGS("tileset");
    struct node_walk walk = amb_node_walk(map, owner, "tilesets", tags);
    const struct node *only = owner->type == NODE_TABLE ? amb_node_find(owner, "tileset") : NULL; // A template's.
    walk = only != NULL ? (struct node_walk){only, only + 1, NULL} : walk;
    size_t count = 0;
    for (struct node_walk counting = walk; amb_node_next(map, &counting) != NULL;) {
        count++;
    }
    if (count > MAP_MAX_FILES) {
        amb_map_refuse(map, owner, "a map has at most %u tilesets", MAP_MAX_FILES);
    }
    struct tilesets sets = {amb_arena_take(map->scratch, count, sizeof *sets.items), 0};
    if (sets.items == NULL) {
        amb_map_out_of_memory(map);
        return sets;
    }
    for (const struct node *node; (node = amb_node_next(map, &walk)) != NULL;) {
        sets.items[sets.count++] = read_tileset(tiled, node);
    }
    return sets;
}

// The part of its own picture that it takes; or all of that; or its tileset's size.
static double tile_side(struct map *map, const struct tile *tile, const char *key, const char *image_key,
                        const char *set_key) {
    const struct node *keys[] = {amb_node_find(tile->node, key), amb_node_find(amb_node_find(tile->node, "image"), key),
                                 amb_node_find(tile->node, image_key)};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (keys[i] != NULL) {
            return fmax(amb_node_value(map, keys[i], 0, MAP_MAX_TILE_PIXELS), 1);
        }
    }
    return fmax(amb_node_value(map, amb_node_needed(map, tile->set, set_key), 0, MAP_MAX_TILE_PIXELS), 1);
}

bool amb_find_tile(struct map *map, const struct node *from, const struct tilesets *sets, uint32_t gid,
                   struct tile *tile) {
    const struct tileset *set = NULL;
    for (uint32_t i = 0; i < sets->count; i++) {
        const struct tileset *it = &sets->items[i];
        set = it->first_gid <= (gid & GID_NUMBER) && (set == NULL || it->first_gid > set->first_gid) ? it : set;
    }
    if (set == NULL || map->failed) {
        return amb_map_refuse(map, from, "tile %u is in none of the tilesets", (unsigned)(gid & GID_NUMBER));
    }
    uint32_t id = (gid & GID_NUMBER) - set->first_gid;
    *tile = (struct tile){set->node, g_hash_table_lookup(set->tiles, GUINT_TO_POINTER(id)), gid, id, {0, 0}};
    if (tile->node == NULL && id >= amb_node_number(map, set->node, "tilecount", GID_NUMBER)) {
        amb_map_warn(map, "a tile is past the end of the tileset \"%.100s\"", amb_node_text(map, set->node, "name"));
    }
    tile->size.x = tile_side(map, tile, "width", "imagewidth", "tilewidth");
    tile->size.y = tile_side(map, tile, "height", "imageheight", "tileheight");
    return !map->failed;
}

// Of the unit square, so that it still fills the same box.
static struct placing flipped(struct placing box, uint32_t gid) {
    if ((gid & GID_FLIP_X) != 0) {
        box = (struct placing){place_pixel(&box, (struct pixel){1, 0}), {-box.across.x, -box.across.y}, box.down};
    }
    if ((gid & GID_FLIP_Y) != 0) {
        box = (struct placing){place_pixel(&box, (struct pixel){0, 1}), box.across, {-box.down.x, -box.down.y}};
    }
    return (gid & GID_FLIP_DIAGONAL) != 0 ? (struct placing){box.origin, box.down, box.across} : box;
}

// From the pixels of a tile's picture.
static struct placing picture_placing(struct map *map, const struct tile *tile, struct placing box) {
    const struct node *offset = amb_node_find(tile->set, "tileoffset");
    bool swapped = (tile->gid & GID_FLIP_DIAGONAL) != 0;
    struct pixel size = swapped ? (struct pixel){tile->size.y, tile->size.x} : tile->size;
    struct pixel scale = {sqrt(box.across.x * box.across.x + box.across.y * box.across.y) / size.x,
                          sqrt(box.down.x * box.down.x + box.down.y * box.down.y) / size.y};
    struct pixel share = {1, 1};
    if (strcmp(amb_node_text(map, tile->set, "fillmode"), "preserve-aspect-fit") == 0 && scale.x * scale.y > 0) {
        share = (struct pixel){fmin(scale.y / scale.x, 1), fmin(scale.x / scale.y, 1)};
    }
    struct pixel shift = {0.5 * (1 - share.x) + share.x * amb_node_number(map, offset, "x", 0) / size.x,
                          0.5 * (1 - share.y) + share.y * amb_node_number(map, offset, "y", 0) / size.y};
    box = flipped((struct placing){place_pixel(&box, shift),
                                   {box.across.x * share.x, box.across.y * share.x},
                                   {box.down.x * share.y, box.down.y * share.y}},
                  tile->gid);
    return (struct placing){box.origin,
                            {box.across.x / tile->size.x, box.across.y / tile->size.x},
                            {box.down.x / tile->size.y, box.down.y / tile->size.y}};
}

const struct meaning *amb_outline_tile(struct map *map, const struct node *from, const struct tile *tile,
                                       struct thing thing, const struct placing *box, const struct placing *square,
                                       struct outline **list) {
    thing.tileset = amb_node_text(map, tile->set, "name");
    thing.value = tile->id;
    amb_add_tiled_labels(map, tile->node, &thing.labels);
    struct placing picture = picture_placing(map, tile, *box);
    const struct meaning *told = NULL;
    const char *const *tags = TAGS("object");
    struct node_walk shapes = amb_node_walk(map, amb_node_find(tile->node, "objectgroup"), "objects", tags);
    for (const struct node *shape; (shape = amb_node_next(map, &shapes)) != NULL;) {
        struct thing part = thing;
        part.form = THING_OUTLINE;
        amb_add_tiled_labels(map, shape, &part.labels);
        const struct meaning *meaning = amb_meaning_of(map, &part, &(bool){false});
        if (meaning->shape == NULL) {
            amb_outline_tiled_shape(map, shape, meaning, &picture, list);
            told = told == NULL || told->role == ROLE_NOTHING ? meaning : told;
        }
    }
    if (told == NULL) {
        struct placing filled = flipped(*square, tile->gid);
        told = amb_meaning_of(map, &thing, &(bool){false});
        amb_outline_square(map, from, told, &filled, thing.form == THING_CELL, list);
    }
    return told;
}
