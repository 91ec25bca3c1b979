// A map's pieces: collecting them, joining its tiles into boxes, and finding a floor among them.
#include "scene/maps/map.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

// Pieces that the search for a floor may look at, which takes a fraction of a second.
#define FLOOR_EFFORT 200000000u

static bool is_loose_box(const struct piece *piece) {
    return piece->name == NULL && piece->outline == NULL;
}

// `b` starts no sooner than `a`.
static bool join_across(struct piece *a, const struct piece *b) {
    bool joins = is_loose_box(a) && is_loose_box(b) && a->meaning == b->meaning && a->low.y == b->low.y &&
                 a->high.y == b->high.y && b->low.x >= a->low.x && b->low.x <= a->high.x;
    a->high.x = joins ? fmax(a->high.x, b->high.x) : a->high.x;
    return joins;
}

// The top of a ladder or of water is felt, so those must first be whole from top to bottom.
static bool joins_downward_first(const struct piece *piece) {
    return piece->meaning != NULL && (piece->meaning->role == ROLE_CLIMBABLE || piece->meaning->role == ROLE_WATER);
}

static void add_piece(struct map *map, struct piece piece) {
    struct map_content *content = &map->content;
    if (content->piece_count > 0 && !joins_downward_first(&piece) &&
        join_across(&content->pieces[content->piece_count - 1], &piece)) {
        return;
    }
    if (content->piece_count == MAP_MAX_PIECES) {
        amb_map_refuse(map, NULL, "a map has at most %u objects and runs of tiles", MAP_MAX_PIECES);
        return;
    }
    struct piece *pieces = amb_grow(&map->scratch->allocator, content->pieces, &content->piece_capacity,
                                    content->piece_count + 1, sizeof piece);
    if (pieces == NULL) {
        amb_map_out_of_memory(map);
        return;
    }
    piece.order = content->piece_count;
    content->pieces = pieces;
    content->pieces[content->piece_count++] = piece;
    content->has_ground = content->has_ground || (piece.meaning != NULL && piece.meaning->role <= ROLE_ONE_WAY);
}

void amb_add_pieces(struct map *map, struct outline *list, struct pixel at, const char *name) {
    for (; list != NULL && !map->failed; list = list->next) {
        struct pixel low = {at.x + list->low.x, at.y + list->low.y};
        struct pixel high = {at.x + list->high.x, at.y + list->high.y};
        add_piece(map, (struct piece){list->meaning, list->corners != NULL ? list : NULL, name, low, high, 0});
    }
}

void amb_add_marker(struct map *map, struct pixel feet, const char *name) {
    add_piece(map, (struct piece){NULL, NULL, name, feet, feet, 0});
}

static bool same_grid(const struct map_grid *a, const struct map_grid *b) {
    return a->origin.x == b->origin.x && a->origin.y == b->origin.y && a->tile.x == b->tile.x &&
           a->tile.y == b->tile.y && a->columns == b->columns && a->rows == b->rows;
}

void amb_add_grid(struct map *map, struct map_grid grid) {
    struct map_content *content = &map->content;
    for (uint32_t i = 0; i < content->grid_count; i++) {
        if (same_grid(&content->grids[i], &grid)) {
            return;
        }
    }
    if (content->grid_count == MAP_MAX_GRIDS) {
        amb_map_refuse(map, NULL, "a map has at most %u grids", MAP_MAX_GRIDS);
        return;
    }
    struct map_grid *grids = amb_grow(&map->scratch->allocator, content->grids, &content->grid_capacity,
                                      content->grid_count + 1, sizeof grid);
    if (grids == NULL) {
        amb_map_out_of_memory(map);
        return;
    }
    content->grids = grids;
    content->grids[content->grid_count++] = grid;
}

bool amb_count_cells(struct map *map, const struct node *node, uint32_t columns, uint32_t rows) {
    map->content.cell_count += (uint64_t)columns * rows;
    return !map->failed && (map->content.cell_count <= MAP_MAX_CELLS ||
                            amb_map_refuse(map, node, "a map's layers have at most %u cells together", MAP_MAX_CELLS));
}

static int compare_keys(const double (*keys)[2], int count) {
    for (int i = 0; i < count; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_in_rows(const void *first, const void *second) {
    const struct piece *a = first;
    const struct piece *b = second;
    const double keys[][2] = {{is_loose_box(a), is_loose_box(b)},
                              {a->low.y, b->low.y},
                              {a->high.y, b->high.y},
                              {a->low.x, b->low.x},
                              {a->order, b->order}};
    return compare_keys(keys, G_N_ELEMENTS(keys));
}

static int compare_in_order(const void *first, const void *second) {
    const double keys[][2] = {{((const struct piece *)first)->order, ((const struct piece *)second)->order}};
    return compare_keys(keys, 1);
}

static void swap_axes(struct map_content *content) {
    for (struct piece *piece = content->pieces; piece != content->pieces + content->piece_count; piece++) {
        piece->low = (struct pixel){piece->low.y, piece->low.x};
        piece->high = (struct pixel){piece->high.y, piece->high.x};
    }
}

// Joins the boxes whose roles are among these bits.
static void join_rows(struct map_content *content, uint32_t roles) {
    qsort(content->pieces, content->piece_count, sizeof *content->pieces, compare_in_rows);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < content->piece_count; i++) {
        const struct piece *piece = &content->pieces[i];
        bool wanted = piece->meaning != NULL && (roles >> piece->meaning->role & 1) != 0;
        if (kept == 0 || !wanted || !join_across(&content->pieces[kept - 1], piece)) {
            content->pieces[kept++] = *piece;
        }
    }
    content->piece_count = kept;
}

void amb_join_pieces(struct map *map) {
    const uint32_t downward_first = 1U << ROLE_CLIMBABLE | 1U << ROLE_WATER;
    struct map_content *content = &map->content;
    join_rows(content, ~downward_first);
    swap_axes(content);
    join_rows(content, ~(1U << ROLE_ONE_WAY));
    swap_axes(content);
    join_rows(content, downward_first);
    qsort(content->pieces, content->piece_count, sizeof *content->pieces, compare_in_order);
}

const struct piece *amb_solid_at(const struct map *map, struct pixel at) {
    for (const struct piece *it = map->content.pieces; it != map->content.pieces + map->content.piece_count; it++) {
        if (it->meaning != NULL && it->meaning->role == ROLE_SOLID && it->outline == NULL && at.x >= it->low.x &&
            at.x < it->high.x && at.y >= it->low.y && at.y < it->high.y) {
            return it;
        }
    }
    return NULL;
}

bool amb_has_anything_under(const struct map *map, struct pixel feet, double width) {
    for (const struct piece *it = map->content.pieces; it != map->content.pieces + map->content.piece_count; it++) {
        if (it->meaning != NULL && it->meaning->role != ROLE_TRIGGER && it->low.x < feet.x + 0.5 * width &&
            it->high.x > feet.x - 0.5 * width && it->high.y >= feet.y) {
            return true;
        }
    }
    return false;
}

static bool is_on_a_grid(const struct map_content *content, struct pixel at) {
    for (const struct map_grid *grid = content->grids; grid != content->grids + content->grid_count; grid++) {
        if (at.x >= grid->origin.x && at.x <= grid->origin.x + grid->columns * grid->tile.x && at.y >= grid->origin.y &&
            at.y <= grid->origin.y + grid->rows * grid->tile.y) {
            return true;
        }
    }
    return content->grid_count == 0;
}

// How far along the top of `floor` the first room is. Past its end if there is none.
static double first_room_on(const struct map_content *content, const struct piece *floor, struct pixel size,
                            uint64_t *effort) {
    double left = floor->low.x;
    for (double tried = -(double)INFINITY; left > tried && left < floor->high.x && *effort < FLOOR_EFFORT;) {
        tried = left;
        *effort += content->piece_count;
        for (const struct piece *it = content->pieces; it != content->pieces + content->piece_count; it++) {
            bool blocks = it->meaning != NULL && it->meaning->role != ROLE_CLIMBABLE && it->low.x < left + size.x &&
                          it->high.x > left && it->low.y < floor->low.y && it->high.y > floor->low.y - size.y;
            left = blocks ? it->high.x : left;
        }
    }
    return *effort < FLOOR_EFFORT ? left : floor->high.x;
}

// The leftmost, and of those the lowest.
bool amb_find_floor(struct map *map, struct pixel size, struct pixel *feet) {
    const struct map_content *content = &map->content;
    struct pixel best = {(double)INFINITY, 0};
    uint64_t effort = 0;
    for (uint32_t i = 0; i < content->piece_count && effort < FLOOR_EFFORT; i++) {
        const struct piece *floor = &content->pieces[i];
        if (floor->meaning == NULL || floor->meaning->role > ROLE_ONE_WAY || floor->low.x > best.x) {
            continue;
        }
        struct pixel at = {first_room_on(content, floor, size, &effort) + 0.5 * size.x, floor->low.y};
        effort += content->grid_count;
        if (at.x < floor->high.x && (at.x < best.x || (at.x == best.x && at.y > best.y)) &&
            is_on_a_grid(content, (struct pixel){at.x, at.y - 0.5 * size.y})) {
            best = at;
        }
    }
    *feet = best;
    return isfinite(best.x);
}
