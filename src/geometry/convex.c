#include "geometry/convex.h"

// Steps toward the nearest points, and toward a hit. Only a cylinder's curve, or a graze, takes more than a few.
#define CONVEX_ROUNDS 64

// Metres by which a box is shrunk to find its direction from a cylinder, which has no ball to keep their cores apart.
#define CONVEX_INSET 1e-3

// The sine of an angle, and metres, that are rounding.
#define CONVEX_PARALLEL 1e-6
#define CONVEX_MET 1e-8

struct convex amb_convex_upright(wide3 foot, struct upright upright) {
    struct convex rod = convex_rod(foot, w3_of(upright.spine), (double)upright.radius + (double)upright.skin);
    if (upright.width == 0.0f) {
        return rod;
    }
    float width = upright.width + upright.skin;
    float half = 0.5f * v3_length(upright.spine) + upright.radius + upright.skin;
    struct box box = amb_box_along(upright.axis, v3(width, half, width));
    return convex_box(rod.centre, &box);
}

static wide3 radial_part(const struct convex *shape, wide3 v) {
    wide3 axis = w3_unit(shape->arms[0]);
    return w3_along(v, axis, -w3_dot(v, axis));
}

// From its centre to the farthest point of its core, which is all but the ball.
static wide3 core_support(const struct convex *shape, wide3 way) {
    wide3 sum = {0};
    if (shape->disc > 0.0) {
        // Twice, since what is left of a way along the axis is rounding, and may point anywhere.
        sum = w3_scale(radial_part(shape, w3_unit(radial_part(shape, way))), shape->disc);
    }
    for (int i = 0; i < 3; i++) {
        sum = w3_along(sum, shape->arms[i], w3_dot(shape->arms[i], way) < 0.0 ? -1.0 : 1.0);
    }
    return sum;
}

// The origin's projection on the span of one to four points, if that lies within them.
static bool project_origin(const wide3 *points, int count, wide3 *projection) {
    wide3 back = w3_scale(points[0], -1.0);
    wide3 sides[3] = {{0}};
    for (int i = 1; i < count; i++) {
        sides[i - 1] = w3_sub(points[i], points[0]);
    }
    wide3 normal = w3_cross(sides[0], sides[1]);
    double shares[3] = {0};
    double whole = 1.0;
    if (count == 2) {
        whole = w3_dot(sides[0], sides[0]);
        shares[0] = w3_dot(back, sides[0]);
    } else if (count > 2) {
        wide3 third = count == 3 ? normal : sides[2];
        whole = w3_dot(normal, third);
        shares[0] = w3_dot(w3_cross(back, sides[1]), third);
        shares[1] = w3_dot(w3_cross(sides[0], back), third);
        shares[2] = count == 3 ? 0.0 : w3_dot(normal, back);
    }
    if (fabs(whole) < 1e-60) {
        return false;
    }
    double sum = 0.0;
    bool within = true;
    *projection = points[0];
    for (int i = 0; i < 3; i++) {
        within = within && shares[i] / whole >= 0.0;
        sum += shares[i] / whole;
        *projection = w3_along(*projection, sides[i], shares[i] / whole);
    }
    return within && sum <= 1.0;
}

struct simplex {
    wide3 points[4]; // The newest first.
    int count;
    wide3 nearest; // To the origin.
};

// Of its parts that have the new point, the one nearest to the origin.
static struct simplex grow_simplex(const struct simplex *old, wide3 point) {
    struct simplex best = {{point}, 1, point};
    for (int part = 1; part < 1 << old->count; part++) {
        struct simplex trial = {{point}, 1, point};
        for (int i = 0; i < old->count; i++) {
            trial.points[trial.count] = old->points[i];
            trial.count += part >> i & 1;
        }
        if (project_origin(trial.points, trial.count, &trial.nearest) &&
            w3_dot(trial.nearest, trial.nearest) < w3_dot(best.nearest, best.nearest)) {
            best = trial;
        }
    }
    return best;
}

// By Gilbert, Johnson and Keerthi: the way from the second's core to the first's. If they overlap, any way.
static wide3 way_between(const struct convex *first, const struct convex *second) {
    wide3 offset = w3_sub(first->centre, second->centre);
    struct simplex simplex = {{offset}, 1, offset};
    for (int round = 0; round < CONVEX_ROUNDS; round++) {
        wide3 way = simplex.nearest;
        wide3 point = w3_sub(offset, w3_add(core_support(first, way), core_support(second, way)));
        struct simplex next = grow_simplex(&simplex, point);
        double square = w3_dot(next.nearest, next.nearest);
        if (next.count == 4 || square < CONVEX_MET * CONVEX_MET) {
            return offset;
        }
        if (square >= (1.0 - 1e-14) * w3_dot(way, way)) {
            break;
        }
        simplex = next;
    }
    return simplex.nearest;
}

static void try_way(const struct convex *first, const struct convex *second, wide3 way, struct convex_gap *best) {
    wide3 normal = w3_unit(way);
    double apart = w3_dot(w3_sub(first->centre, second->centre), normal);
    normal = w3_scale(normal, apart < 0.0 ? -1.0 : 1.0);
    double cores = w3_dot(w3_add(core_support(first, normal), core_support(second, normal)), normal);
    double distance = fabs(apart) - cores - (first->ball + second->ball);
    if (w3_dot(normal, normal) > 0.5 && distance > best->distance + 0.1 * CONVEX_MET) {
        *best = (struct convex_gap){distance, normal};
    }
}

static struct convex inset_of(const struct convex *shape, double by) {
    struct convex inset = *shape;
    for (int i = 0; i < 3; i++) {
        inset.arms[i] = w3_along(shape->arms[i], w3_unit(shape->arms[i]), -by);
    }
    return inset;
}

// The arms and the ways across them are all that two boxes need. Anything round adds the way between the cores.
struct convex_gap amb_convex_gap(const struct convex *first, const struct convex *second) {
    struct convex_gap best = {-DBL_MAX, {1.0, 0.0, 0.0}};
    for (int i = 0; i < 3; i++) {
        try_way(first, second, first->arms[i], &best);
        try_way(first, second, second->arms[i], &best);
    }
    for (int i = 0; i < 9; i++) {
        wide3 across = w3_cross(w3_unit(first->arms[i / 3]), w3_unit(second->arms[i % 3]));
        if (w3_dot(across, across) > CONVEX_PARALLEL * CONVEX_PARALLEL) {
            try_way(first, second, across, &best);
        }
    }
    if (second->disc > 0.0) {
        struct convex inset = inset_of(first, CONVEX_INSET);
        wide3 way = way_between(&inset, second);
        try_way(first, second, radial_part(second, way), &best);
        try_way(first, second, way, &best);
    } else if (first->ball + second->ball > 0.0) {
        try_way(first, second, way_between(first, second), &best);
    }
    return best;
}

// Each plane between them says how far it is safe to go.
bool amb_convex_approach(const struct convex *first, const struct convex *second, wide3 way, double length,
                         struct convex_gap *met) {
    struct convex moved = *first;
    double gone = 0.0;
    for (int round = 0; round < CONVEX_ROUNDS; round++) {
        struct convex_gap gap = amb_convex_gap(&moved, second);
        double room = gap.distance + (double)BOX_GRAZE;
        double closing = -w3_dot(gap.normal, way);
        if (closing <= CONVEX_PARALLEL || (round == 0 && room < 0.0) || gone + gap.distance / closing > length) {
            return false;
        }
        if (room < CONVEX_MET) {
            *met = (struct convex_gap){gone + gap.distance / closing, gap.normal};
            return true;
        }
        gone += room / closing;
        moved.centre = w3_along(first->centre, way, gone);
    }
    return false;
}

// Along an arm or a disc that lies across the normal, it takes the point nearest to `toward`.
static wide3 feature_point(const struct convex *shape, wide3 normal, wide3 toward) {
    wide3 offset = w3_sub(toward, shape->centre);
    wide3 point = w3_along(shape->centre, normal, shape->ball);
    for (int i = 0; i < 3; i++) {
        wide3 axis = w3_unit(shape->arms[i]);
        double half = w3_length(shape->arms[i]);
        double lean = w3_dot(axis, normal);
        double along = fabs(lean) > 100.0 * CONVEX_PARALLEL ? lean * DBL_MAX : w3_dot(axis, offset);
        point = w3_along(point, axis, along < -half ? -half : along > half ? half : along);
    }
    if (shape->disc > 0.0) {
        wide3 lean = radial_part(shape, normal);
        bool on_cap = w3_length(lean) <= 100.0 * CONVEX_PARALLEL;
        wide3 outward = on_cap ? radial_part(shape, offset) : lean;
        double width = on_cap && w3_length(outward) < shape->disc ? w3_length(outward) : shape->disc;
        point = w3_along(point, w3_unit(outward), width);
    }
    return point;
}

wide3 amb_convex_meeting(const struct convex *shape, const struct convex *other, wide3 normal) {
    return feature_point(shape, normal, feature_point(other, w3_scale(normal, -1.0), other->centre));
}
