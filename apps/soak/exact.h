// The checker's own arithmetic: all in double, plain, and apart from the library's, so that one mistake cannot be in
// both.
#ifndef AMB_SOAK_EXACT_H
#define AMB_SOAK_EXACT_H

#include <amble/base.h>

#include <math.h>

typedef amble_point xyz;

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline xyz xyz_from(amble_vec3 v) {
    return (xyz){(double)v.x, (double)v.y, (double)v.z};
}

static inline amble_vec3 xyz_rounded(xyz v) {
    return (amble_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline xyz xyz_add(xyz a, xyz b) {
    return (xyz){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline xyz xyz_sub(xyz a, xyz b) {
    return (xyz){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline xyz xyz_scale(xyz a, double factor) {
    return (xyz){a.x * factor, a.y * factor, a.z * factor};
}

static inline xyz xyz_along(xyz from, xyz way, double distance) {
    return xyz_add(from, xyz_scale(way, distance));
}

static inline xyz xyz_between(xyz a, xyz b, double share) {
    return xyz_along(a, xyz_sub(b, a), share);
}

static inline double xyz_dot(xyz a, xyz b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline xyz xyz_cross(xyz a, xyz b) {
    return (xyz){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double xyz_length(xyz a) {
    return sqrt(xyz_dot(a, a));
}

static inline double xyz_distance(xyz a, xyz b) {
    return xyz_length(xyz_sub(a, b));
}

// Zero stays zero.
static inline xyz xyz_unit(xyz a) {
    double length = xyz_length(a);
    return length > 0 ? xyz_scale(a, 1 / length) : a;
}

// Without its part along a unit vector.
static inline xyz xyz_across(xyz a, xyz unit) {
    return xyz_along(a, unit, -xyz_dot(a, unit));
}

struct segment {
    xyz a, b;
};

static inline struct segment segment_moved(struct segment segment, xyz way, double distance) {
    return (struct segment){xyz_along(segment.a, way, distance), xyz_along(segment.b, way, distance)};
}

// Holds nothing until it is joined with something.
static inline amble_bounds bounds_empty(void) {
    return (amble_bounds){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
}

static inline amble_bounds bounds_joined(amble_bounds a, amble_bounds b) {
    return (amble_bounds){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y), lesser(a.min.z, b.min.z)},
                          {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y), greater(a.max.z, b.max.z)}};
}

static inline amble_bounds bounds_around(xyz point, double reach) {
    return (amble_bounds){xyz_sub(point, (xyz){reach, reach, reach}), xyz_add(point, (xyz){reach, reach, reach})};
}

static inline double bounds_squared_gap(const amble_bounds *a, const amble_bounds *b) {
    xyz gap = {greater(0, greater(a->min.x - b->max.x, b->min.x - a->max.x)),
               greater(0, greater(a->min.y - b->max.y, b->min.y - a->max.y)),
               greater(0, greater(a->min.z - b->max.z, b->min.z - a->max.z))};
    return xyz_dot(gap, gap);
}

xyz pose_outward(const amble_pose *pose, xyz local);
xyz pose_inward(const amble_pose *pose, xyz world);

// Distances, which are 0 for things that touch or cross. Segments and triangles may have no length or area.
double segment_to_segment(struct segment first, struct segment second);
double segment_to_triangle(struct segment segment, const xyz corners[3]);
double segment_to_cylinder(struct segment segment, struct segment axis, double radius);

#endif
