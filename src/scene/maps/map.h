// A map as it is read, whichever editor it is from: pieces, each with a meaning. All is in pixels, with Y down.
#ifndef AMB_SCENE_MAPS_MAP_H
#define AMB_SCENE_MAPS_MAP_H

#include "level/tile_kinds.h"
#include "scene/map_file.h"
#include "scene/maps/document.h"

#include <glib.h>

#define MAP_MAX_NAMES 16 // Of one thing, that are looked at.

struct pixel {
    double x, y;
};

// Takes a pixel to `origin + x * across + y * down`.
struct placing {
    struct pixel origin, across, down;
};

static inline struct pixel place_pixel(const struct placing *placing, struct pixel at) {
    return (struct pixel){placing->origin.x + at.x * placing->across.x + at.y * placing->down.x,
                          placing->origin.y + at.x * placing->across.y + at.y * placing->down.y};
}

// Meanings

enum role {
    ROLE_SOLID,
    ROLE_ONE_WAY,
    ROLE_CLIMBABLE,
    ROLE_TRIGGER,
    ROLE_WATER,
    ROLE_NOTHING,
};

extern const char *const amb_role_words[];

struct meaning {
    const char *name;
    enum role role;
    amble_material material;
    float conveyor;                // Pixels a second.
    const struct tile_kind *shape; // In place of the thing's own, or NULL.
};

// What a [[map.kind]] makes of the things that one word names.
struct refinement {
    struct meaning meaning;
    const struct meaning *word;
    struct refinement *next;
};

// One [[map.kind]]. A pattern that is NULL matches all.
struct rule {
    struct meaning meaning;
    const char *name, *layer, *tileset;
    const struct toml_value *values;
    struct scene_place place;
    bool used;
    bool refines; // It gives a shape or a surface and does not say what a thing is, so that is left to the words.
    bool of_ground, has_grip;
    struct refinement *refinements;
};

// What a thing is called: its class, its name, and its properties that are true.
struct labels {
    const char *items[MAP_MAX_NAMES];
    uint32_t count;
    bool not_solid, dynamic; // A property says so.
};

struct layer {
    const struct layer *group; // That holds it, or NULL.
    const char *name;
    struct labels labels;
    struct pixel offset; // With its groups'.
    bool distant;        // It scrolls at another speed, so it is not where it seems.
};

enum thing_form {
    THING_CELL,    // Of a layer's grid.
    THING_SHAPE,   // Drawn freely.
    THING_PICTURE, // A tile that is placed freely, or an entity.
    THING_OUTLINE, // One of a tile's collision shapes.
};

struct thing {
    enum thing_form form;
    const struct layer *layer;
    struct labels labels;
    const char *tileset; // Or NULL.
    int64_t value;       // A tile's id in its tileset, an IntGrid's value, or -1.
};

// Pieces

// A convex polygon, or with two corners a line.
struct outline {
    const struct meaning *meaning;
    const struct pixel *corners; // Anticlockwise as it looks. NULL for the box itself.
    uint32_t count;
    struct pixel low, high;
    const struct scene_mesh *mesh; // Once it is made.
    struct outline *next;
};

struct piece {
    const struct meaning *meaning; // NULL for a marker, whose feet are `high`.
    struct outline *outline;       // NULL for a box.
    const char *name;              // NULL for tiles, which are joined where they can be.
    struct pixel low, high;
    uint32_t order;
};

struct map_grid {
    const char *name;
    struct pixel origin, tile;
    uint32_t columns, rows;
};

struct map {
    struct reader *reader;
    struct arena *scratch;
    struct scene_place place; // Where the scene names it, or 0.
    bool failed;              // Only its first fault is told.
    amble_status status;      // For that.

    // What the scene says.
    struct rule *rules;
    uint32_t rule_count;
    const struct toml_value *levels, *world, *start;
    bool all_solid; // Tiles that mean nothing else are solid.

    GHashTable *documents; // By path.
    const char *paths[MAP_MAX_FILES];
    uint32_t file_count, node_count;
    uint64_t byte_count;

    struct map_content {
        struct piece *pieces;
        uint32_t piece_count, piece_capacity;
        struct map_grid *grids;
        uint32_t grid_count, grid_capacity;
        struct map_tally tallies[MAP_MAX_TALLIES];
        uint32_t tally_count;
        const char *warnings[MAP_MAX_WARNINGS];
        uint32_t warning_count;
        uint64_t cell_count, corner_count;
        struct pixel tile; // The map's own size of one.
        struct pixel start;
        double start_height;
        uint32_t start_rank; // The highest wins. 0 is none.
        bool has_ground;
        const char *unnamed_layer; // The last with tiles that are not met only because no word says what they are.
    } content;
};

// findings.c. `node` may be NULL. Those that return anything return false.
bool amb_map_refuse(struct map *map, const struct node *node, const char *format, ...) AMB_PRINTF(3, 4);
bool amb_map_unsupported(struct map *map, const struct node *node, const char *format, ...) AMB_PRINTF(3, 4);
bool amb_map_out_of_memory(struct map *map);
void amb_map_warn(struct map *map, const char *format, ...) AMB_PRINTF(2, 3); // Once, however often it is said.
void amb_map_tally(struct map *map, const struct layer *layer, const struct meaning *meaning, uint64_t count);

// read_map.c
bool amb_has_ending(const char *path, const char *const *endings);

// rules.c
void amb_read_map_rules(struct map *map, const struct toml_value *list);
bool amb_matches_any(const struct toml_value *patterns, const char *name); // One, or a list.
bool amb_check_patterns(struct reader *reader, const struct toml_value *patterns);

// meanings.c
void amb_add_label(struct labels *labels, const char *label);
const struct meaning *amb_meaning_of_label(const char *label); // Or NULL.
const struct meaning *amb_meaning_of(struct map *map, const struct thing *thing, bool *guessed);

// Takes it as the start if it is the likeliest so far. False if it can be no start at all.
bool amb_offer_start(struct map *map, const struct thing *thing, struct pixel feet, double height);

// outlines.c. Each adds to the front of a list, and may change the corners.
void amb_outline_polygon(struct map *map, const struct node *node, const struct meaning *meaning, struct pixel *corners,
                         uint32_t count, struct outline **list);
void amb_outline_line(struct map *map, const struct node *node, const struct meaning *meaning,
                      const struct pixel *corners, uint32_t count, struct outline **list);

// The unit square, as `placing` puts it; or that part of it which the meaning's shape, or a shelf, takes.
void amb_outline_square(struct map *map, const struct node *node, const struct meaning *meaning,
                        const struct placing *placing, bool is_cell, struct outline **list);

// pieces.c
void amb_add_pieces(struct map *map, struct outline *list, struct pixel at, const char *name);
void amb_add_marker(struct map *map, struct pixel feet, const char *name);
void amb_add_grid(struct map *map, struct map_grid grid);
bool amb_count_cells(struct map *map, const struct node *node, uint32_t columns, uint32_t rows);
void amb_join_pieces(struct map *map);

// The solid box that holds a point, or NULL.
const struct piece *amb_solid_at(const struct map *map, struct pixel at);

// Whether a fall from here would meet anything.
bool amb_has_anything_under(const struct map *map, struct pixel feet, double width);

// Somewhere on the ground with room for a box of this size, or false.
bool amb_find_floor(struct map *map, struct pixel size, struct pixel *feet);

void amb_read_tiled(struct map *map, const struct node *root);
void amb_read_ldtk(struct map *map, const struct node *root);

#endif
