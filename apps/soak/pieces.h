// A heap of simple shapes, and how far a segment is from the nearest. A tree of boxes only skips those that are too
// far.
#ifndef AMB_SOAK_PIECES_H
#define AMB_SOAK_PIECES_H

#include "block.h"

enum piece_kind {
    PIECE_TRIANGLE, // `points`.
    PIECE_ROD,      // A capsule or sphere: the first two points, and `radius`.
    PIECE_CYLINDER, // Likewise.
    PIECE_FILLING,  // The inside of the convex solid whose faces are the `face_count` pieces before it.
};

struct piece {
    enum piece_kind kind;
    uint32_t object; // In the scene.
    xyz points[3];
    union {
        double radius;
        uint32_t face_count;
    };
    amble_bounds bounds;
    xyz normal; // A triangle's, or zero if it has no area.
};

struct branch {
    amble_bounds bounds;
    uint32_t first, count; // A leaf's run of `order`. With a count of 0, its two branches are `first` and the next.
};

// Zeroed, it is empty.
struct pieces {
    struct piece *items;
    uint32_t count, capacity;
    uint32_t *order;
    struct branch *branches; // The first is the root.
    uint32_t branch_count;
};

// These return false when memory runs out. Add every piece, then index them once.
bool pieces_add(struct pieces *pieces, struct piece piece);
bool pieces_index(struct pieces *pieces);
void pieces_release(struct pieces *pieces);

struct nearest {
    double distance; // 0 inside a solid.
    uint32_t object;
};

typedef bool object_test(const void *context, uint32_t object);

// Lowers `nearest` if a piece of an object that `counts` is nearer.
void pieces_find_nearer(const struct pieces *pieces, struct segment segment, object_test *counts, const void *context,
                        struct nearest *nearest);

// Likewise for the first that overlaps a box, whose distance is 0.
void pieces_find_overlap(const struct pieces *pieces, const struct block *block, object_test *counts,
                         const void *context, struct nearest *nearest);

#endif
