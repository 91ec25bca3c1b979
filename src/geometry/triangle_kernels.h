// Segment against triangle and moving sphere against triangle, written once and included for each kind of lane.
// The includer defines LANE(name), LANE_FUNCTION and LANE_WIDTH, the types LANE(real) and LANE(mask), and the
// functions splat, choose, lesser, greater, root, bits, store, load and transpose.
// Lanes never mix, so the width cannot change a result.

#define real LANE(real)
#define mask LANE(mask)
#define triple LANE(triple)
#define nearest LANE(nearest)
#define splat LANE(splat)
#define choose LANE(choose)
#define dot LANE(dot)
#define cross LANE(cross)
#define minus LANE(minus)
#define times LANE(times)

typedef struct {
    real x, y, z;
} triple;

typedef struct {
    real key; // The least wins.
    triple point, centre;
} nearest;

LANE_FUNCTION triple LANE(spread)(vec3 v) {
    return (triple){splat(v.x), splat(v.y), splat(v.z)};
}

LANE_FUNCTION triple minus(triple a, triple b) {
    return (triple){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANE_FUNCTION triple times(triple a, real s) {
    return (triple){a.x * s, a.y * s, a.z * s};
}

LANE_FUNCTION triple LANE(along)(triple a, triple b, real s) {
    return (triple){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

LANE_FUNCTION real dot(triple a, triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANE_FUNCTION triple cross(triple a, triple b) {
    return (triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

LANE_FUNCTION real LANE(size)(real a) {
    return choose(a < splat(0.0f), -a, a);
}

// Never divides by 0. `below` is not negative.
LANE_FUNCTION real LANE(ratio)(real above, real below) {
    return above / (below + splat(1e-24f));
}

LANE_FUNCTION real LANE(share)(real a) {
    return LANE(lesser)(LANE(greater)(a, splat(0.0f)), splat(1.0f));
}

LANE_FUNCTION triple LANE(either)(mask first, triple a, triple b) {
    return (triple){choose(first, a.x, b.x), choose(first, a.y, b.y), choose(first, a.z, b.z)};
}

LANE_FUNCTION void LANE(take)(nearest *best, mask better, real key, triple point, triple centre) {
    best->key = choose(better, key, best->key);
    best->point = LANE(either)(better, point, best->point);
    best->centre = LANE(either)(better, centre, best->centre);
}

LANE_FUNCTION void LANE(fetch)(const struct primitive *const *batch, vec3 from, triple corner[3], triple *normal) {
    real row[3][4];
    for (int i = 0; i < 3; i++) {
        const float *rows[LANE_WIDTH];
        for (int lane = 0; lane < LANE_WIDTH; lane++) {
            rows[lane] = &batch[lane]->triangle.row[i].corner.x;
        }
        LANE(transpose)(rows, row[i]);
        corner[i] = minus((triple){row[i][0], row[i][1], row[i][2]}, LANE(spread)(from));
    }
    *normal = (triple){row[0][3], row[1][3], row[2][3]};
}

// Whether a point of the plane is within the triangle. Along a sliver's line all three edges round to nothing, so the
// point must also have a corner beyond it as seen from the first two.
LANE_FUNCTION mask LANE(covers)(const triple corner[3], triple normal, triple point) {
    triple a = minus(corner[0], point);
    triple b = minus(corner[1], point);
    triple c = minus(corner[2], point);
    real zero = splat(0.0f);
    return (dot(cross(a, minus(corner[1], corner[0])), normal) >= zero) &
           (dot(cross(b, minus(corner[2], corner[1])), normal) >= zero) &
           (dot(cross(c, minus(corner[0], corner[2])), normal) >= zero) & (dot(normal, normal) > splat(0.5f)) &
           ((dot(a, b) <= zero) | (dot(a, c) <= zero) | (dot(b, c) <= zero));
}

LANE_FUNCTION void LANE(report)(struct lane_hits *hits, int first, real key, triple point, triple away, mask hit,
                                mask on_face) {
    LANE(store)(&hits->distance[first], key);
    LANE(store)(&hits->point[0][first], point.x);
    LANE(store)(&hits->point[1][first], point.y);
    LANE(store)(&hits->point[2][first], point.z);
    LANE(store)(&hits->away[0][first], away.x);
    LANE(store)(&hits->away[1][first], away.y);
    LANE(store)(&hits->away[2][first], away.z);
    hits->hit |= LANE(bits)(hit) << first;
    hits->on_face |= LANE(bits)(on_face) << first;
}

// By cross products, which keep their digits when the two are all but parallel.
LANE_FUNCTION void LANE(touch_edge)(nearest *best, triple segment, real inverse_square, triple from, triple to) {
    triple edge = minus(to, from);
    triple across = cross(segment, edge);
    real s = LANE(share)(LANE(ratio)(dot(cross(from, edge), across), dot(across, across)));
    real t = LANE(share)(LANE(ratio)(dot(minus(times(segment, s), from), edge), dot(edge, edge)));
    triple point = LANE(along)(from, edge, t);
    triple centre = times(segment, LANE(share)(dot(point, segment) * inverse_square));
    triple away = minus(centre, point);
    real square = dot(away, away);
    LANE(take)(best, square < best->key, square, point, centre);
}

LANE_FUNCTION void LANE(touch_some)(const struct primitive *const *batch, int first, const struct lane_query *query,
                                    struct lane_hits *hits) {
    triple corner[3];
    triple normal;
    LANE(fetch)(batch + first, query->from, corner, &normal);
    triple segment = LANE(spread)(query->along);
    real reach = splat(query->radius);

    // The segment's nearest point to the plane. If the triangle covers that, no edge is nearer.
    real start = -dot(normal, corner[0]);
    real slope = dot(normal, segment);
    real s = LANE(share)(LANE(ratio)(-start * slope, slope * slope));
    real height = start + slope * s;
    triple centre = times(segment, s);
    triple point = LANE(along)(centre, normal, -height);
    mask in_reach = LANE(size)(height) <= reach;
    if (LANE(bits)(in_reach) == 0) {
        return;
    }
    mask on_face = LANE(covers)(corner, normal, point);

    nearest best = {splat(1e30f), point, centre};
    if ((LANE(bits)(in_reach) & ~LANE(bits)(on_face)) != 0) {
        real inverse_square = LANE(ratio)(splat(1.0f), dot(segment, segment));
        LANE(touch_edge)(&best, segment, inverse_square, corner[0], corner[1]);
        LANE(touch_edge)(&best, segment, inverse_square, corner[1], corner[2]);
        LANE(touch_edge)(&best, segment, inverse_square, corner[2], corner[0]);
        best.key = LANE(root)(best.key);
    }
    LANE(take)(&best, on_face, LANE(size)(height), point, centre);
    LANE(report)
    (hits, first, best.key, best.point, minus(best.centre, best.point), in_reach & (best.key <= reach), on_face);
}

// Each time is found from the closest approach, which stays sound for a sphere far smaller than the triangle.
LANE_FUNCTION void LANE(sweep_edge)(nearest *best, triple way, real radius_square, triple from, triple to) {
    real zero = splat(0.0f);
    real passing = dot(from, way);
    triple miss = LANE(along)(from, way, -passing);
    real room = radius_square - dot(miss, miss);
    real time = passing - LANE(root)(LANE(size)(room));
    mask better = (room >= zero) & (time < best->key);
    best->key = choose(better, time, best->key);
    best->point = LANE(either)(better, from, best->point);

    triple edge = minus(to, from);
    triple across = cross(way, edge);
    real edge_square = dot(edge, edge);
    real across_square = dot(across, across);
    real gap = dot(from, across);
    room = radius_square * across_square - gap * gap;
    time = LANE(ratio)(dot(cross(from, edge), across) - LANE(root)(LANE(size)(room) * edge_square), across_square);
    real t = LANE(ratio)(dot(minus(times(way, time), from), edge), edge_square);
    // An edge that lies along the way, or is too short to divide by, is met at its corners.
    better = (room >= zero) & (across_square > splat(1e-10f) * edge_square + splat(1e-16f)) & (t >= zero) &
             (t <= splat(1.0f)) & (time < best->key);
    best->key = choose(better, time, best->key);
    best->point = LANE(either)(better, LANE(along)(from, edge, t), best->point);
}

LANE_FUNCTION void LANE(sweep_some)(const struct primitive *const *batch, int first, const struct lane_query *query,
                                    struct lane_hits *hits) {
    triple corner[3];
    triple normal;
    LANE(fetch)(batch + first, query->from, corner, &normal);
    triple way = LANE(spread)(query->along);
    real radius = splat(query->radius);
    real length = splat(query->length);

    real closing = dot(normal, way);
    triple front = times(normal, choose(closing > splat(0.0f), splat(-1.0f), splat(1.0f)));
    real time = LANE(ratio)(-dot(front, corner[0]) - radius, LANE(size)(closing));
    triple point = LANE(along)(times(way, time), front, -radius);
    mask in_reach = time <= length;
    if (LANE(bits)(in_reach) == 0) {
        return;
    }
    mask on_face = (LANE(size)(closing) > splat(1e-6f)) & LANE(covers)(corner, normal, point);

    nearest best = {splat(1e30f), point, point};
    if ((LANE(bits)(in_reach) & ~LANE(bits)(on_face)) != 0) {
        LANE(sweep_edge)(&best, way, radius * radius, corner[0], corner[1]);
        LANE(sweep_edge)(&best, way, radius * radius, corner[1], corner[2]);
        LANE(sweep_edge)(&best, way, radius * radius, corner[2], corner[0]);
    }
    LANE(take)(&best, on_face, time, point, point);
    best.centre = times(way, best.key);
    LANE(report)
    (hits, first, best.key, best.point, minus(best.centre, best.point),
     in_reach & (best.key >= splat(0.0f)) & (best.key <= length), on_face);
}

LANE_KERNEL void LANE(touch)(const struct primitive *const batch[LANE_BATCH], int count, const struct lane_query *query,
                             struct lane_hits *hits) {
    hits->hit = hits->on_face = 0;
    for (int first = 0; first < count; first += LANE_WIDTH) {
        LANE(touch_some)(batch, first, query, hits);
    }
}

LANE_KERNEL void LANE(sweep)(const struct primitive *const batch[LANE_BATCH], int count, const struct lane_query *query,
                             struct lane_hits *hits) {
    hits->hit = hits->on_face = 0;
    for (int first = 0; first < count; first += LANE_WIDTH) {
        LANE(sweep_some)(batch, first, query, hits);
    }
}

#include "geometry/box_kernels.h"
#ifndef LANE_NO_SIFT
#include "geometry/sift_kernel.h"
#endif

#undef real
#undef mask
#undef triple
#undef nearest
#undef splat
#undef choose
#undef dot
#undef cross
#undef minus
#undef times
#undef LANE
#undef LANE_FUNCTION
#undef LANE_KERNEL
#undef LANE_WIDTH
#undef LANE_NO_SIFT
