#include "block.h"

#include "math/trig.h"

// Points of a rim that are tried. Between two, it bulges by a 13,000th of its radius.
#define RIM_POINTS 256

xyz block_corner(const struct block *block, int index) {
    xyz corner = block->centre;
    for (int i = 0; i < 3; i++) {
        corner = xyz_along(corner, block->arms[i], (index >> i & 1) != 0 ? 1 : -1);
    }
    return corner;
}

void block_triangle(const struct block *block, int index, xyz corners[3]) {
    int axis = index / 4;
    int face = (index / 2 % 2) << axis;
    corners[0] = block_corner(block, face);
    corners[1] = block_corner(block, face | 1 << (axis + 1 + index % 2) % 3);
    corners[2] = block_corner(block, face | (7 ^ 1 << axis));
}

bool block_holds(const struct block *block, xyz point) {
    bool holds = true;
    for (const xyz *arm = block->arms; arm < block->arms + 3; arm++) {
        holds = holds && fabs(xyz_dot(xyz_sub(point, block->centre), *arm)) <= xyz_dot(*arm, *arm);
    }
    return holds;
}

// Cuts away what lies outside each face, and sees whether anything is left.
bool block_meets_triangle(const struct block *block, const xyz corners[3]) {
    xyz polygons[2][16] = {{corners[0], corners[1], corners[2]}};
    int count = 3;
    for (int face = 0; face < 6; face++) {
        const xyz *whole = polygons[face % 2];
        xyz *left = polygons[1 - face % 2];
        xyz arm = xyz_scale(block->arms[face / 2], face % 2 == 0 ? 1 : -1);
        xyz middle = xyz_add(block->centre, arm);
        int kept = 0;
        for (int i = 0; i < count && kept < 14; i++) {
            double from = xyz_dot(xyz_sub(whole[i], middle), arm);
            double to = xyz_dot(xyz_sub(whole[(i + 1) % count], middle), arm);
            if (from <= 0) {
                left[kept++] = whole[i];
            }
            if ((from <= 0) != (to <= 0)) {
                left[kept++] = xyz_between(whole[i], whole[(i + 1) % count], from / (from - to));
            }
        }
        count = kept;
    }
    return count > 0;
}

bool block_meets_rod(const struct block *block, struct segment axis, double radius) {
    bool meets = block_holds(block, axis.a);
    for (int i = 0; i < 12 && !meets; i++) {
        xyz corners[3];
        block_triangle(block, i, corners);
        meets = segment_to_triangle(axis, corners) <= radius;
    }
    return meets;
}

// Either an edge of the box enters it, or one of its rims or its axis enters the box.
bool block_meets_cylinder(const struct block *block, struct segment axis, double radius) {
    if (!block_meets_rod(block, axis, radius)) {
        return false;
    }
    bool meets = block_meets_rod(block, axis, 0);
    for (int i = 0; i < 24 && !meets; i++) {
        struct segment edge = {block_corner(block, i / 3), block_corner(block, i / 3 | 1 << i % 3)};
        meets = (i / 3 >> i % 3 & 1) == 0 && segment_to_cylinder(edge, axis, radius) <= 0;
    }
    xyz way = xyz_unit(xyz_sub(axis.b, axis.a));
    xyz first = xyz_unit(xyz_across(fabs(way.x) < 0.5 ? (xyz){1, 0, 0} : (xyz){0, 1, 0}, way));
    for (int i = 0; i < RIM_POINTS && !meets; i++) {
        struct sin_cos turn = amb_sin_cos_degrees(360.0 * i / RIM_POINTS);
        xyz spoke = xyz_along(xyz_scale(first, radius * turn.cos), xyz_cross(way, first), radius * turn.sin);
        meets = block_holds(block, xyz_add(axis.a, spoke)) || block_holds(block, xyz_add(axis.b, spoke));
    }
    return meets;
}
