// A tile map as a source.
#include "base/error.h"
#include "level/level.h"
#include "level/tiles.h"
#include "math/bounds.h"
#include "math/pose.h"

#include <amble/triggers.h>

#define TILES_HALF_DEPTH 16.0f // Metres, or that many tiles if they are larger.

// The cells of one map that some bounds touch.
struct tile_window {
    const amble_tiles *map;
    uint64_t first_id;
    uint32_t first_column, end_column, first_row, end_row;
};

// Goes through a map and then those attached to it.
struct map_walk {
    const amble_tiles *host;
    const amble_bounds *bounds;
    amble_bounds flat;
    struct box_walk attached;
    bool started;
};

static uint32_t tile_index_within(double place, uint32_t count) {
    return (uint32_t)min_d(max_d(place, 0.0), count);
}

static struct tile_window window_of(const amble_tiles *map, uint32_t number, const amble_bounds *bounds) {
    const amble_tiles_desc *desc = &map->desc;
    wide3 low = w3_sub(bounds->min, desc->origin);
    wide3 high = w3_sub(bounds->max, desc->origin);
    return (struct tile_window){
        .map = map,
        .first_id = ((uint64_t)number << 32) + 1,
        .first_column = tile_index_within(low.x / (double)desc->width, desc->columns),
        .end_column = tile_index_within(high.x / (double)desc->width + 1.0, desc->columns),
        .first_row = tile_index_within((desc->y_down ? low.y : -high.y) / (double)desc->height, desc->rows),
        .end_row = tile_index_within((desc->y_down ? high.y : -low.y) / (double)desc->height + 1.0, desc->rows),
    };
}

static void start_map_walk(struct map_walk *walk, const amble_tiles *host, const amble_bounds *bounds) {
    walk->host = host;
    walk->bounds = bounds;
    walk->flat = *bounds;
    walk->flat.min.z = walk->flat.max.z = 0.0;
    walk->started = false;
    box_walk_start(&walk->attached, &host->tree, &walk->flat);
}

static bool next_window(struct map_walk *walk, struct tile_window *window) {
    uint32_t i = 0;
    if (!walk->started) {
        walk->started = true;
        *window = window_of(walk->host, 0, walk->bounds);
    } else if (box_walk_next(&walk->attached, &i)) {
        *window = window_of(walk->host->attached[i], walk->host->attached[i]->number, walk->bounds);
    } else {
        return false;
    }
    return true;
}

static const struct tile_kind *kind_at(const amble_tiles *map, uint32_t column, uint32_t row) {
    return &map->kinds[amble_tiles_get(map, column, row)];
}

static amble_body body_of_tile(const amble_tiles *map, const struct tile_kind *kind, uint64_t id) {
    amble_body body = amble_default_body();
    body.id = id;
    body.pose.position = map->desc.origin;
    body.layers = map->desc.layers;
    body.material = kind->material;
    body.flags = kind->flags;
    body.surface_velocity.x = kind->conveyor;
    return body;
}

// Its shape is drawn out upward from `row`, over so many rows.
static void collect_tile(const amble_tiles *map, uint64_t id, uint32_t column, uint32_t row, uint32_t rows,
                         amble_collector *collector) {
    const amble_tiles_desc *desc = &map->desc;
    const struct tile_kind *kind = kind_at(map, column, row + 1 - rows);
    amble_body body = body_of_tile(map, kind, id);
    if (amble_collect_body(collector, &body)) {
        float rise = desc->y_down ? -desc->height : desc->height;
        amble_pose frame = {{column * (double)desc->width, -(row + 1.0) * (double)rise, 0.0}, quat_identity()};
        float depth = TILES_HALF_DEPTH * max_f(1.0f, max_f(desc->width, desc->height));
        amble_collect_frame(collector, frame, v3(desc->width, rise * (float)rows, depth));
        amb_collect_tile_kind(collector, kind);
    }
}

// One body is dropped through at a time, and its id is all that says how fast its surface goes.
static bool are_one_shelf(const struct tile_kind *a, const struct tile_kind *b) {
    return (a->flags & b->flags & AMBLE_BODY_ONE_WAY) != 0 && a->conveyor == b->conveyor;
}

// The top of a climbable body is ground, which must not lie across a ladder at each rung.
static bool are_one_ladder(const struct tile_kind *a, const struct tile_kind *b) {
    return (a->flags & AMBLE_BODY_CLIMBABLE) != 0 && a->flags == b->flags && a->is_box && b->is_box &&
           a->low.x == b->low.x && a->high.x == b->high.x && a->low.y + b->low.y == 0.0f &&
           a->high.y + b->high.y == 2.0f;
}

// Once, from the first of its tiles that the window holds.
static void collect_ladder(const struct tile_window *window, uint32_t column, uint32_t row,
                           amble_collector *collector) {
    const amble_tiles *map = window->map;
    const struct tile_kind *kind = kind_at(map, column, row);
    if (row > window->first_row && are_one_ladder(kind, kind_at(map, column, row - 1))) {
        return;
    }
    uint32_t top = row;
    uint32_t bottom = row;
    while (are_one_ladder(kind, kind_at(map, column, top - 1))) {
        top--;
    }
    while (are_one_ladder(kind, kind_at(map, column, bottom + 1))) {
        bottom++;
    }
    collect_tile(map, window->first_id + (uint64_t)top * map->desc.columns + column, column, bottom, bottom - top + 1,
                 collector);
}

static void collect_tile_row(const struct tile_window *window, uint32_t row, amble_collector *collector) {
    const amble_tiles *map = window->map;
    uint32_t first = window->first_column; // Of the body that the tile belongs to.
    while (are_one_shelf(kind_at(map, first, row), kind_at(map, first - 1, row))) {
        first--;
    }
    for (uint32_t column = window->first_column; column < window->end_column; column++) {
        const struct tile_kind *kind = kind_at(map, column, row);
        first = are_one_shelf(kind, kind_at(map, first, row)) ? first : column;
        if ((kind->flags & AMBLE_BODY_CLIMBABLE) != 0) {
            collect_ladder(window, column, row, collector);
        } else if (kind->corner_count > 0 && !kind->trigger) {
            collect_tile(map, window->first_id + (uint64_t)row * map->desc.columns + first, column, row, 1, collector);
        }
    }
}

static void gather_tiles(void *user, const amble_gather *gather, amble_collector *collector) {
    if ((gather->kinds & AMBLE_GATHER_FIXED) == 0) {
        return;
    }
    struct map_walk walk;
    start_map_walk(&walk, user, &gather->bounds);
    for (struct tile_window window; next_window(&walk, &window);) {
        for (uint32_t row = window.first_row; row < window.end_row; row++) {
            collect_tile_row(&window, row, collector);
        }
    }
}

// Only a conveyor has any motion to tell of.
static bool find_tile(void *user, uint64_t id, float dt, amble_body *body) {
    (void)dt;
    const amble_tiles *host = user;
    const amble_tiles *map = id >> 32 == 0 ? host : NULL;
    for (uint32_t i = 0; i < host->attached_count; i++) {
        map = host->attached[i]->number == id >> 32 ? host->attached[i] : map;
    }
    uint32_t index = (uint32_t)id - 1;
    const struct tile_kind *kind =
        map != NULL ? kind_at(map, index % map->desc.columns, index / map->desc.columns) : NULL;
    if (kind == NULL || kind->conveyor == 0.0f) {
        return false;
    }
    amble_body found = body_of_tile(map, kind, id);
    amb_write_sized(body, body->size, &found, sizeof found);
    return true;
}

void amb_tiles_open_source(amble_tiles *tiles) {
    amb_own_source_open(&tiles->own);
    tiles->own.port.gather = gather_tiles;
    tiles->own.port.find_body = find_tile;
}

const amble_tiles *amb_tiles_of_source(const amble_source *source) {
    return source->gather == gather_tiles ? source->user : NULL;
}

// Hands them over, if there is a collector, and returns what amb_tiles_next_trigger() does.
static uint64_t visit_trigger_tiles(const amble_tiles *tiles, const amble_bounds *bounds, uint64_t after,
                                    uint64_t least, amble_collector *collector) {
    struct map_walk walk;
    start_map_walk(&walk, tiles, bounds);
    for (struct tile_window window; next_window(&walk, &window);) {
        for (uint32_t row = window.first_row; window.map->has_triggers && row < window.end_row; row++) {
            for (uint32_t column = window.first_column; column < window.end_column; column++) {
                const struct tile_kind *kind = kind_at(window.map, column, row);
                uint64_t id = AMBLE_TILE_TRIGGERS + kind->material;
                least = kind->trigger && id > after && id < least ? id : least;
                if (kind->trigger && collector != NULL) {
                    collect_tile(window.map, id, column, row, 1, collector);
                }
            }
        }
    }
    return least;
}

void amb_tiles_gather_triggers(const amble_tiles *tiles, const amble_gather *gather, amble_collector *collector) {
    visit_trigger_tiles(tiles, &gather->bounds, 0, 0, collector);
}

uint64_t amb_tiles_next_trigger(const amble_tiles *tiles, const amble_bounds *bounds, uint64_t after, uint64_t least) {
    return visit_trigger_tiles(tiles, bounds, after, least, NULL);
}
