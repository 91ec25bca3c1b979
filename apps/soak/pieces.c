#include "pieces.h"

#include <stdlib.h>

#define LEAF_PIECES 4u

// Below this depth runs are halved as they lie, which bounds the recursion whatever the pieces' places.
#define SORTED_DEPTH 48u

static amble_bounds piece_bounds(const struct piece *piece) {
    amble_bounds bounds = bounds_empty();
    switch (piece->kind) {
    case PIECE_TRIANGLE:
        for (int i = 0; i < 3; i++) {
            bounds = bounds_joined(bounds, bounds_around(piece->points[i], 0));
        }
        return bounds;
    case PIECE_FILLING:
        for (const struct piece *face = piece - piece->face_count; face < piece; face++) {
            bounds = bounds_joined(bounds, face->bounds);
        }
        return bounds;
    default:
        return bounds_joined(bounds_around(piece->points[0], piece->radius),
                             bounds_around(piece->points[1], piece->radius));
    }
}

bool pieces_add(struct pieces *pieces, struct piece piece) {
    if (pieces->count == pieces->capacity) {
        uint32_t capacity = pieces->capacity * 2 + 16;
        struct piece *items = capacity < INT32_MAX ? realloc(pieces->items, capacity * sizeof piece) : NULL;
        if (!items) {
            return false;
        }
        pieces->items = items;
        pieces->capacity = capacity;
    }
    struct piece *added = &pieces->items[pieces->count++];
    *added = piece;
    added->bounds = piece_bounds(added);
    added->normal =
        xyz_unit(xyz_cross(xyz_sub(piece.points[1], piece.points[0]), xyz_sub(piece.points[2], piece.points[0])));
    return true;
}

static xyz middle_of(const amble_bounds *bounds) {
    return xyz_between(bounds->min, bounds->max, 0.5);
}

// Moves the pieces on the low side of the run's longest extent to its front, and returns how many they are.
static uint32_t sort_in_two(const struct piece *items, uint32_t *order, uint32_t count) {
    amble_bounds middles = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        middles = bounds_joined(middles, bounds_around(middle_of(&items[order[i]].bounds), 0));
    }
    xyz size = xyz_sub(middles.max, middles.min);
    xyz axis = size.y > size.z ? (xyz){0, 1, 0} : (xyz){0, 0, 1};
    axis = size.x > xyz_dot(size, axis) ? (xyz){1, 0, 0} : axis;
    double divide = xyz_dot(middle_of(&middles), axis);
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t item = order[i];
        if (xyz_dot(middle_of(&items[item].bounds), axis) < divide) {
            order[i] = order[low];
            order[low++] = item;
        }
    }
    return low;
}

static void grow(struct pieces *pieces, struct branch *branch, uint32_t first, uint32_t count, uint32_t depth) {
    if (count <= LEAF_PIECES) {
        *branch = (struct branch){bounds_empty(), first, count};
        for (uint32_t i = first; i < first + count; i++) {
            branch->bounds = bounds_joined(branch->bounds, pieces->items[pieces->order[i]].bounds);
        }
        return;
    }
    uint32_t low = depth < SORTED_DEPTH ? sort_in_two(pieces->items, pieces->order + first, count) : 0;
    low = low == 0 || low == count ? count / 2 : low;
    uint32_t pair = pieces->branch_count;
    pieces->branch_count += 2;
    struct branch *halves = &pieces->branches[pair];
    grow(pieces, &halves[0], first, low, depth + 1);
    grow(pieces, &halves[1], first + low, count - low, depth + 1);
    *branch = (struct branch){bounds_joined(halves[0].bounds, halves[1].bounds), pair, 0};
}

bool pieces_index(struct pieces *pieces) {
    if (pieces->count == 0) {
        return true;
    }
    pieces->order = calloc(pieces->count, sizeof *pieces->order);
    pieces->branches = calloc(2 * (size_t)pieces->count, sizeof *pieces->branches);
    if (!pieces->order || !pieces->branches) {
        return false;
    }
    for (uint32_t i = 0; i < pieces->count; i++) {
        pieces->order[i] = i;
    }
    pieces->branch_count = 1;
    grow(pieces, pieces->branches, 0, pieces->count, 0);
    return true;
}

void pieces_release(struct pieces *pieces) {
    free(pieces->items);
    free(pieces->order);
    free(pieces->branches);
    *pieces = (struct pieces){0};
}

// The faces are wound outward.
static bool fills(const struct piece *filling, xyz point) {
    for (const struct piece *face = filling - filling->face_count; face < filling; face++) {
        xyz normal = xyz_cross(xyz_sub(face->points[1], face->points[0]), xyz_sub(face->points[2], face->points[0]));
        if (xyz_dot(xyz_sub(point, face->points[0]), normal) > 0) {
            return false;
        }
    }
    return true;
}

static double piece_distance(const struct piece *piece, struct segment segment) {
    struct segment axis = {piece->points[0], piece->points[1]};
    switch (piece->kind) {
    case PIECE_TRIANGLE:
        return segment_to_triangle(segment, piece->points);
    case PIECE_ROD:
        return greater(0, segment_to_segment(segment, axis) - piece->radius);
    case PIECE_CYLINDER:
        return segment_to_cylinder(segment, axis, piece->radius);
    default: // A segment that is only partly inside crosses a face.
        return fills(piece, segment.a) ? 0 : HUGE_VAL;
    }
}

static bool piece_overlaps(const struct piece *piece, const struct block *block) {
    struct segment axis = {piece->points[0], piece->points[1]};
    switch (piece->kind) {
    case PIECE_TRIANGLE:
        return block_meets_triangle(block, piece->points);
    case PIECE_ROD:
        return block_meets_rod(block, axis, piece->radius);
    case PIECE_CYLINDER:
        return block_meets_cylinder(block, axis, piece->radius);
    default:
        return fills(piece, block->centre);
    }
}

struct search {
    const struct pieces *pieces;
    struct segment segment;
    amble_bounds bounds;
    object_test *counts;
    const void *context;
    struct nearest *nearest;
    const struct block *block; // If so, the segment is its centre.
};

static bool may_be_nearer(const struct search *search, const amble_bounds *bounds) {
    return bounds_squared_gap(bounds, &search->bounds) < search->nearest->distance * search->nearest->distance;
}

// The box round a large or tilted triangle says little, and its plane often does.
static bool is_beyond_plane(const struct search *search, const struct piece *piece) {
    if (piece->kind != PIECE_TRIANGLE) {
        return false;
    }
    double a = xyz_dot(xyz_sub(search->segment.a, piece->points[0]), piece->normal);
    double b = xyz_dot(xyz_sub(search->segment.b, piece->points[0]), piece->normal);
    return a * b > 0 && lesser(fabs(a), fabs(b)) > search->nearest->distance;
}

static void search_branch(const struct search *search, const struct branch *branch) {
    if (!may_be_nearer(search, &branch->bounds)) {
        return;
    }
    if (branch->count == 0) {
        search_branch(search, &search->pieces->branches[branch->first]);
        search_branch(search, &search->pieces->branches[branch->first + 1]);
    }
    for (uint32_t i = branch->first; i < branch->first + branch->count; i++) {
        const struct piece *piece = &search->pieces->items[search->pieces->order[i]];
        if (may_be_nearer(search, &piece->bounds) && !is_beyond_plane(search, piece) &&
            search->counts(search->context, piece->object)) {
            double distance = search->block == NULL                  ? piece_distance(piece, search->segment)
                              : piece_overlaps(piece, search->block) ? 0
                                                                     : HUGE_VAL;
            if (distance < search->nearest->distance) {
                *search->nearest = (struct nearest){distance, piece->object};
            }
        }
    }
}

void pieces_find_nearer(const struct pieces *pieces, struct segment segment, object_test *counts, const void *context,
                        struct nearest *nearest) {
    if (pieces->count > 0) {
        amble_bounds bounds = bounds_joined(bounds_around(segment.a, 0), bounds_around(segment.b, 0));
        search_branch(&(struct search){pieces, segment, bounds, counts, context, nearest, NULL}, pieces->branches);
    }
}

void pieces_find_overlap(const struct pieces *pieces, const struct block *block, object_test *counts,
                         const void *context, struct nearest *nearest) {
    if (pieces->count > 0) {
        struct segment centre = {block->centre, block->centre};
        search_branch(
            &(struct search){pieces, centre, bounds_around(block->centre, 0), counts, context, nearest, block},
            pieces->branches);
    }
}
