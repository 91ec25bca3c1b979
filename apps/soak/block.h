// Whether a box overlaps things: slow, in double, and by other means than the library's.
#ifndef AMB_SOAK_BLOCK_H
#define AMB_SOAK_BLOCK_H

#include "exact.h"

// A box: its centre, and the ways from there to the middles of three of its faces.
struct block {
    xyz centre, arms[3];
};

// One of its eight corners, or of the twelve triangles of its faces.
xyz block_corner(const struct block *block, int index);
void block_triangle(const struct block *block, int index, xyz corners[3]);

bool block_holds(const struct block *block, xyz point);
bool block_meets_triangle(const struct block *block, const xyz corners[3]);
bool block_meets_rod(const struct block *block, struct segment axis, double radius);
bool block_meets_cylinder(const struct block *block, struct segment axis, double radius);

#endif
