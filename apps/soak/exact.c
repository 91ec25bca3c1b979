#include "exact.h"

// Dividing by the squared length keeps it a pure rotation, however the quaternion was rounded.
static xyz turned(xyz axis, double w, xyz v) {
    xyz twice = xyz_scale(xyz_cross(axis, v), 2 / (xyz_dot(axis, axis) + w * w));
    return xyz_add(xyz_along(v, twice, w), xyz_cross(axis, twice));
}

static xyz axis_of(amble_quat q) {
    return (xyz){(double)q.x, (double)q.y, (double)q.z};
}

xyz pose_outward(const amble_pose *pose, xyz local) {
    return xyz_add(pose->position, turned(axis_of(pose->rotation), (double)pose->rotation.w, local));
}

xyz pose_inward(const amble_pose *pose, xyz world) {
    return turned(axis_of(pose->rotation), -(double)pose->rotation.w, xyz_sub(world, pose->position));
}

static double squared_to_segment(xyz point, struct segment segment) {
    xyz way = xyz_sub(segment.b, segment.a);
    xyz offset = xyz_sub(point, segment.a);
    double along = xyz_dot(offset, way);
    if (along > 0) {
        offset = xyz_along(offset, way, -lesser(along / xyz_dot(way, way), 1));
    }
    return xyz_dot(offset, offset);
}

// The nearest pair of points has an end in it, or else lies on the two lines' common perpendicular.
double segment_to_segment(struct segment first, struct segment second) {
    double nearest = lesser(lesser(squared_to_segment(first.a, second), squared_to_segment(first.b, second)),
                            lesser(squared_to_segment(second.a, first), squared_to_segment(second.b, first)));
    xyz other_way = xyz_sub(second.b, second.a);
    xyz normal = xyz_cross(xyz_sub(first.b, first.a), other_way);
    double along = xyz_dot(xyz_cross(xyz_sub(second.a, first.a), other_way), normal);
    if (along > 0 && along < xyz_dot(normal, normal)) {
        xyz point = xyz_between(first.a, first.b, along / xyz_dot(normal, normal));
        nearest = lesser(nearest, squared_to_segment(point, second));
    }
    return sqrt(nearest);
}

static bool over_face(xyz point, const xyz corners[3], xyz normal) {
    for (int i = 0; i < 3; i++) {
        xyz edge = xyz_sub(corners[(i + 1) % 3], corners[i]);
        if (xyz_dot(xyz_cross(edge, xyz_sub(point, corners[i])), normal) <= 0) {
            return false;
        }
    }
    return true;
}

// The segment pierces the face, or an end is nearest to the face, or an edge is nearest.
double segment_to_triangle(struct segment segment, const xyz corners[3]) {
    xyz normal = xyz_unit(xyz_cross(xyz_sub(corners[1], corners[0]), xyz_sub(corners[2], corners[0])));
    double over_a = xyz_dot(xyz_sub(segment.a, corners[0]), normal);
    double over_b = xyz_dot(xyz_sub(segment.b, corners[0]), normal);
    if (over_a * over_b < 0) {
        if (over_face(xyz_between(segment.a, segment.b, over_a / (over_a - over_b)), corners, normal)) {
            return 0;
        }
    } else if (over_face(fabs(over_a) < fabs(over_b) ? segment.a : segment.b, corners, normal)) {
        return lesser(fabs(over_a), fabs(over_b));
    }
    double nearest = HUGE_VAL;
    for (int i = 0; i < 3; i++) {
        nearest = lesser(nearest, segment_to_segment(segment, (struct segment){corners[i], corners[(i + 1) % 3]}));
    }
    nearest = over_face(segment.a, corners, normal) ? lesser(nearest, fabs(over_a)) : nearest;
    return over_face(segment.b, corners, normal) ? lesser(nearest, fabs(over_b)) : nearest;
}

static double point_to_cylinder(xyz point, struct segment axis, double radius) {
    xyz way = xyz_unit(xyz_sub(axis.b, axis.a));
    xyz offset = xyz_sub(point, xyz_between(axis.a, axis.b, 0.5));
    double past_end = greater(0, fabs(xyz_dot(offset, way)) - xyz_distance(axis.a, axis.b) / 2);
    double past_side = greater(0, xyz_length(xyz_across(offset, way)) - radius);
    return sqrt(past_end * past_end + past_side * past_side);
}

// Along a line, the distance to a convex solid has one valley, so a search by thirds finds it.
double segment_to_cylinder(struct segment segment, struct segment axis, double radius) {
    for (int round = 0; round < 48; round++) {
        xyz early = xyz_between(segment.a, segment.b, 1.0 / 3);
        xyz late = xyz_between(segment.a, segment.b, 2.0 / 3);
        if (point_to_cylinder(early, axis, radius) < point_to_cylinder(late, axis, radius)) {
            segment.b = late;
        } else {
            segment.a = early;
        }
    }
    return point_to_cylinder(segment.a, axis, radius);
}
