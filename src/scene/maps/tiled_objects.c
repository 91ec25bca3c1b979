// Tiled's objects and their templates.
#include "scene/maps/tiled.h"

#include "math/trig.h"

#include <math.h>
#include <string.h>

// Of an ellipse. A multiple of 4, so that it reaches the sides of its box.
#define TILED_ROUND_CORNERS 24

struct tiled_object {
    const struct node *own;
    const struct node *model; // Its template's object, or NULL.
};

// Whichever of the two has the key.
static const struct node *holder_of(struct tiled_object object, const char *key) {
    return amb_node_find(object.own, key) != NULL ? object.own : object.model;
}

static const struct node *object_key(struct tiled_object object, const char *key) {
    return amb_node_find(holder_of(object, key), key);
}

static double object_number(struct map *map, struct tiled_object object, const char *key, double standard) {
    return amb_node_number(map, holder_of(object, key), key, standard);
}

// An empty element in XML, and a switch in JSON.
static bool object_is(struct tiled_object object, const char *key) {
    const struct node *node = object_key(object, key);
    return node != NULL && (node->type >= NODE_TABLE || amb_is_true(node));
}

// From the object's own pixels.
static struct placing object_placing(struct map *map, struct tiled_object object, const struct placing *outer) {
    struct sin_cos turn = amb_sin_cos_degrees(object_number(map, object, "rotation", 0));
    struct placing axes = {{0, 0}, outer->across, outer->down};
    struct pixel at = {amb_node_number(map, object.own, "x", 0), amb_node_number(map, object.own, "y", 0)};
    return (struct placing){place_pixel(outer, at), place_pixel(&axes, (struct pixel){turn.cos, turn.sin}),
                            place_pixel(&axes, (struct pixel){-turn.sin, turn.cos})};
}

// From the unit square, of which the point `anchor` is at the object's place.
static struct placing object_box(const struct placing *placing, struct pixel size, struct pixel anchor) {
    return (struct placing){place_pixel(placing, (struct pixel){-anchor.x * size.x, -anchor.y * size.y}),
                            {placing->across.x * size.x, placing->across.y * size.x},
                            {placing->down.x * size.y, placing->down.y * size.y}};
}

// XML has them as "x,y x,y".
static void read_points(struct map *map, const struct node *node, GArray *points) {
    for (uint32_t i = 0; node->type == NODE_LIST && i < node->count; i++) {
        struct pixel at = {amb_node_number(map, &node->items[i], "x", 0),
                           amb_node_number(map, &node->items[i], "y", 0)};
        g_array_append_val(points, at);
    }
    const char *text = node->type != NODE_LIST ? amb_node_text(map, node, "points") : "";
    while (*(text += strspn(text, " \t\r\n")) != '\0') {
        char *comma = NULL;
        char *end = NULL;
        struct pixel at = {g_ascii_strtod(text, &comma), 0};
        at.y = comma != text && *comma == ',' ? g_ascii_strtod(comma + 1, &end) : (double)NAN;
        if (!(fabs(at.x) <= MAP_MAX_PIXELS && fabs(at.y) <= MAP_MAX_PIXELS) || end == comma + 1) {
            amb_map_refuse(map, node, "points must be pairs of numbers, as in \"0,0 16,8\"");
            return;
        }
        g_array_append_val(points, at);
        text = end;
    }
}

// A box whose corners are quarters of an ellipse with these radii.
static void add_round_points(struct pixel size, struct pixel radii, GArray *points) {
    const int quarter = TILED_ROUND_CORNERS / 4;
    for (int side = 0; side < 4; side++) {
        struct pixel centre = {side % 3 == 0 ? size.x - radii.x : radii.x, side < 2 ? size.y - radii.y : radii.y};
        for (int i = 0; i <= quarter; i++) {
            struct sin_cos way = amb_sin_cos_degrees(90.0 * side + 90.0 * i / quarter);
            struct pixel at = {centre.x + radii.x * way.cos, centre.y + radii.y * way.sin};
            g_array_append_val(points, at);
        }
    }
}

static void outline_shape(struct map *map, struct tiled_object object, const struct meaning *meaning,
                          const struct placing *placing, struct outline **list) {
    if (meaning->role == ROLE_NOTHING || object_is(object, "point") || object_is(object, "text")) {
        return;
    }
    struct pixel size = {object_number(map, object, "width", 0), object_number(map, object, "height", 0)};
    const struct node *line = object_key(object, "polyline");
    const struct node *polygon = object_key(object, "polygon");
    GArray *points = g_array_new(FALSE, FALSE, sizeof(struct pixel));
    if (line != NULL || polygon != NULL) {
        read_points(map, line != NULL ? line : polygon, points);
    } else if (object_is(object, "ellipse")) {
        add_round_points(size, (struct pixel){0.5 * size.x, 0.5 * size.y}, points);
    } else if (object_is(object, "capsule")) {
        add_round_points(size, (struct pixel){0.5 * fmin(size.x, size.y), 0.5 * fmin(size.x, size.y)}, points);
    } else {
        struct placing box = object_box(placing, size, (struct pixel){0, 0});
        amb_outline_square(map, object.own, meaning, &box, false, list);
    }
    struct pixel *corners = (void *)points->data;
    for (uint32_t i = 0; i < points->len; i++) {
        corners[i] = place_pixel(placing, corners[i]);
    }
    if (line != NULL) {
        amb_outline_line(map, object.own, meaning, corners, points->len, list);
    } else if (points->len > 0) {
        amb_outline_polygon(map, object.own, meaning, corners, points->len, list);
    }
    g_array_free(points, TRUE);
}

void amb_outline_tiled_shape(struct map *map, const struct node *node, const struct meaning *meaning,
                             const struct placing *outer, struct outline **list) {
    struct tiled_object object = {node, NULL};
    if (amb_node_find(node, "template") != NULL || amb_node_find(node, "gid") != NULL) {
        amb_map_unsupported(map, node, "a tile's collision shape that is a template or a tile is not read");
    }
    struct placing placing = object_placing(map, object, outer);
    outline_shape(map, object, meaning, &placing, list);
}

static struct pixel tile_anchor(struct map *map, const struct tile *tile) {
    static const char *const words[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
    const char *word = amb_node_text(map, tile->set, "objectalignment");
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        size_t row = i / 3;
        if (strcmp(word, words[i]) == 0) {
            return (struct pixel){0.5 * (double)(i % 3), 0.5 * (double)row};
        }
    }
    return (struct pixel){0, 1};
}

// False if it has none. A template's tile is numbered by the template's own tilesets.
static bool find_object_tile(struct tiled *tiled, struct tiled_object object, const struct node *template,
                             struct tile *tile) {
    const struct node *node = object_key(object, "gid");
    uint32_t gid = amb_node_whole(tiled->map, node, UINT32_MAX);
    if ((gid & GID_NUMBER) == 0) {
        return false;
    }
    struct tilesets sets =
        holder_of(object, "gid") == object.own ? tiled->tilesets : amb_read_tilesets(tiled, template);
    return amb_find_tile(tiled->map, node, &sets, gid, tile);
}

static const char *object_name(struct map *map, struct tiled_object object, const struct node *tile) {
    const struct node *holders[] = {object.own, object.model, tile};
    const char *const *keys = TAGS("name", "type", "class");
    const char *name = "";
    for (size_t i = 0; i < 9 && name[0] == '\0'; i++) {
        name = amb_node_text(map, holders[i % 3], keys[i / 3]);
    }
    return name;
}

void amb_read_tiled_object(struct tiled *tiled, const struct node *node, const struct layer *layer) {
    struct map *map = tiled->map;
    const struct node *source = amb_node_find(node, "template");
    const struct node *template =
        source != NULL ? amb_map_document(map, source, amb_node_text(map, node, "template")) : NULL;
    struct tiled_object object = {node, template != NULL ? amb_node_needed(map, template, "object") : NULL};
    struct tile tile = {0};
    bool is_tile = find_object_tile(tiled, object, template, &tile);
    struct thing thing = {is_tile ? THING_PICTURE : THING_SHAPE, layer, .value = -1};
    amb_add_tiled_labels(map, object.own, &thing.labels);
    amb_add_tiled_labels(map, object.model, &thing.labels);

    struct pixel size = {object_number(map, object, "width", 0), object_number(map, object, "height", 0)};
    size = size.x == 0 && size.y == 0 ? tile.size : size;
    struct placing placing = object_placing(map, object, &(struct placing){layer->offset, {1, 0}, {0, 1}});
    struct placing box = object_box(&placing, size, is_tile ? tile_anchor(map, &tile) : (struct pixel){0, 0});
    struct pixel feet = place_pixel(&box, (struct pixel){0.5, 1});
    struct thing whole = thing;
    amb_add_tiled_labels(map, tile.node, &whole.labels);
    bool starts = amb_offer_start(map, &whole, feet, size.y);

    struct outline *outlines = NULL;
    if (!starts && is_tile) {
        amb_map_tally(map, layer, amb_outline_tile(map, node, &tile, thing, &box, &box, &outlines), 1);
    } else if (!starts) {
        const struct meaning *meaning = amb_meaning_of(map, &thing, &(bool){false});
        outline_shape(map, object, meaning, &placing, &outlines);
        amb_map_tally(map, layer, meaning, 1);
    }
    const char *name = object_name(map, object, tile.node);
    amb_add_pieces(map, outlines, (struct pixel){0, 0}, name);
    if (outlines == NULL && (starts || name[0] != '\0')) {
        amb_add_marker(map, feet, name);
    }
}
