// The parts of the reader of Tiled's maps. TMX and JSON have nearly the same names, so one reader takes both.
#ifndef AMB_SCENE_MAPS_TILED_H
#define AMB_SCENE_MAPS_TILED_H

#include "scene/maps/map.h"

// The high bits of a global tile id. The fourth turns hexagons, and may be left over in any map.
#define GID_FLIP_X 0x80000000u
#define GID_FLIP_Y 0x40000000u
#define GID_FLIP_DIAGONAL 0x20000000u
#define GID_NUMBER 0x0FFFFFFFu

struct tileset {
    uint32_t first_gid;
    const struct node *node;
    GHashTable *tiles; // Nodes, by id, of those that have any.
};

// A map's, or a template's.
struct tilesets {
    struct tileset *items;
    uint32_t count;
};

struct tiled {
    struct map *map;
    struct tilesets tilesets;
    GHashTable *indexes; // Each tileset's `tiles`, by its node.
    GHashTable *cells;   // What each global id comes to, in the layer that is being read.
};

// One tile, as a global id names it.
struct tile {
    const struct node *set;
    const struct node *node; // Or NULL.
    uint32_t gid, id;
    struct pixel size; // Of its picture.
};

// tiled_tiles.c
struct tilesets amb_read_tilesets(struct tiled *tiled, const struct node *owner);
bool amb_find_tile(struct map *map, const struct node *from, const struct tilesets *sets, uint32_t gid,
                   struct tile *tile);

// Each takes a NULL node. The first adds an object's or a tile's name and class too.
void amb_add_tiled_labels(struct map *map, const struct node *node, struct labels *labels);
void amb_add_tiled_properties(struct map *map, const struct node *node, struct labels *labels);
bool amb_is_true(const struct node *node);

// Adds what a tile comes to, when `box` is where its picture is drawn. `square` is what it fills if it has no collision
// shapes. Returns its meaning, or one of its shapes'.
const struct meaning *amb_outline_tile(struct map *map, const struct node *from, const struct tile *tile,
                                       struct thing thing, const struct placing *box, const struct placing *square,
                                       struct outline **list);

// tiled_objects.c
void amb_read_tiled_object(struct tiled *tiled, const struct node *node, const struct layer *layer);

// One of a tile's collision shapes, in pixels that `outer` places.
void amb_outline_tiled_shape(struct map *map, const struct node *node, const struct meaning *meaning,
                             const struct placing *outer, struct outline **list);

// tiled_data.c. Fills in the global ids of a layer or of one of its chunks.
void amb_read_tiled_data(struct map *map, const struct node *layer, const struct node *chunk, uint32_t *gids,
                         size_t count);

#endif
