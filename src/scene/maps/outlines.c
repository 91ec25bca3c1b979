// From shapes as they are drawn to convex outlines.
#include "scene/maps/map.h"

#include "scene/meshes/polygon.h"

#include <math.h>

// Square pixels. A corner that turns by less is straight.
#define OUTLINE_STRAIGHT 1e-6

// Positive if it goes anticlockwise as it looks.
static double outline_turn(struct pixel a, struct pixel b, struct pixel c) {
    return (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
}

static double outline_area(const struct pixel *corners, uint32_t count) {
    double area = 0;
    for (uint32_t i = 2; i < count; i++) {
        area += 0.5 * outline_turn(corners[0], corners[i - 1], corners[i]);
    }
    return area;
}

static bool same_pixel(struct pixel a, struct pixel b) {
    return a.x == b.x && a.y == b.y;
}

static void add_outline(struct map *map, const struct node *node, const struct meaning *meaning,
                        const struct pixel *corners, uint32_t count, struct outline **list) {
    if ((map->content.corner_count += count) > MAP_MAX_CORNERS) {
        amb_map_refuse(map, node, "a map's shapes have at most %u corners together", MAP_MAX_CORNERS);
        return;
    }
    struct outline made = {meaning, NULL, count, corners[0], corners[0], NULL, *list};
    bool upright = count == 4;
    for (uint32_t i = 0; i < count; i++) {
        made.low = (struct pixel){fmin(made.low.x, corners[i].x), fmin(made.low.y, corners[i].y)};
        made.high = (struct pixel){fmax(made.high.x, corners[i].x), fmax(made.high.y, corners[i].y)};
        upright = upright && (corners[i].x == corners[(i + 1) % count].x || corners[i].y == corners[(i + 1) % count].y);
    }
    if (!upright && meaning->role == ROLE_WATER) {
        amb_map_unsupported(map, node, "water must be an upright rectangle");
        return;
    }
    made.corners = upright ? NULL : amb_arena_copy(map->scratch, corners, count, sizeof *corners);
    struct outline *kept = amb_arena_copy(map->scratch, &made, 1, sizeof made);
    if (map->scratch->exhausted) {
        amb_map_out_of_memory(map);
    } else {
        *list = kept;
    }
}

void amb_outline_line(struct map *map, const struct node *node, const struct meaning *meaning,
                      const struct pixel *corners, uint32_t count, struct outline **list) {
    for (uint32_t i = 1; i < count && !map->failed; i++) {
        if (!same_pixel(corners[i - 1], corners[i])) {
            add_outline(map, node, meaning, &corners[i - 1], 2, list);
        }
    }
}

static bool is_convex(const struct pixel *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < count; k++) {
            if (outline_turn(corners[i], corners[(i + 1) % count], corners[k]) < -OUTLINE_STRAIGHT) {
                return false;
            }
        }
    }
    return true;
}

static void add_concave(struct map *map, const struct node *node, const struct meaning *meaning,
                        const struct pixel *corners, uint32_t count, struct outline **list) {
    amble_vec3 *points = amb_arena_take(map->scratch, count, sizeof *points);
    struct polygon_corner *room = amb_arena_take(map->scratch, count, sizeof *room);
    uint32_t *triangles = amb_arena_take(map->scratch, count, 3 * sizeof *triangles);
    if (map->scratch->exhausted) {
        amb_map_out_of_memory(map);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        points[i] = (amble_vec3){(float)(corners[i].x - corners[0].x), (float)(corners[i].y - corners[0].y), 0};
    }
    if (outline_area(corners, count) <= OUTLINE_STRAIGHT ||
        amb_polygon_split(points, count, room, triangles) != POLYGON_SPLIT) {
        amb_map_refuse(map, node, "the polygon crosses itself");
    }
    for (const uint32_t *index = triangles; index < triangles + 3 * (size_t)(count - 2) && !map->failed; index += 3) {
        struct pixel triangle[3] = {corners[index[0]], corners[index[1]], corners[index[2]]};
        if (outline_area(triangle, 3) > OUTLINE_STRAIGHT) {
            add_outline(map, node, meaning, triangle, 3, list);
        }
    }
}

void amb_outline_polygon(struct map *map, const struct node *node, const struct meaning *meaning, struct pixel *corners,
                         uint32_t count, struct outline **list) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        corners[kept] = corners[i];
        kept += kept == 0 || !same_pixel(corners[kept - 1], corners[kept]);
    }
    count = kept - (kept > 1 && same_pixel(corners[0], corners[kept - 1]));
    if (count > MAP_MAX_POLYGON_CORNERS) {
        amb_map_refuse(map, node, "a polygon has at most %u corners", MAP_MAX_POLYGON_CORNERS);
        return;
    }
    double area = outline_area(corners, count);
    for (uint32_t i = 0; area < 0 && i < count / 2; i++) {
        struct pixel other = corners[count - 1 - i];
        corners[count - 1 - i] = corners[i];
        corners[i] = other;
    }
    if (!is_convex(corners, count)) {
        add_concave(map, node, meaning, corners, count, list);
    } else if (fabs(area) > OUTLINE_STRAIGHT) {
        add_outline(map, node, meaning, corners, count, list);
    } else {
        amb_outline_line(map, node, meaning, corners, count, list);
    }
}

void amb_outline_square(struct map *map, const struct node *node, const struct meaning *meaning,
                        const struct placing *placing, bool is_cell, struct outline **list) {
    struct tile_kind shape;
    amb_make_tile_kind(&shape, is_cell && meaning->role == ROLE_ONE_WAY ? AMBLE_TILE_ONE_WAY : AMBLE_TILE_SOLID,
                       &(amble_tile_kind){0});
    shape = meaning->shape != NULL ? *meaning->shape : shape;
    struct pixel corners[AMBLE_MAX_TILE_CORNERS];
    for (uint32_t i = 0; i < shape.corner_count; i++) {
        corners[i] = place_pixel(placing, (struct pixel){(double)shape.corners[i].x, 1 - (double)shape.corners[i].y});
    }
    if (meaning->role != ROLE_NOTHING) {
        amb_outline_polygon(map, node, meaning, corners, shape.corner_count, list);
    }
}
