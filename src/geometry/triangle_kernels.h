// Segment against triangle and moving sphere against triangle, written once and included for each kind of lane.
// The includer defines LANE(name), LANE_FUNCTION and LANE_WIDTH, the types LANE(real) and LANE(mask), and the
// functions splat, choose, lesser, greater, root, bits, store, load, transpose and within.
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

// Arithmetic is spelt out, because MSVC has no operators for vectors. Lanes that do have them say so.
#ifdef LANE_HAS_OPERATORS
#define add(a, b) ((a) + (b))
#define sub(a, b) ((a) - (b))
#define mul(a, b) ((a) * (b))
#define over(a, b) ((a) / (b))
#define neg(a) (-(a))
#define lt(a, b) ((a) < (b))
#define le(a, b) ((a) <= (b))
#define eq(a, b) ((a) == (b))
#define both(a, b) ((a) & (b))
#define one_of(a, b) ((a) | (b))
#else
#define add LANE(add)
#define sub LANE(sub)
#define mul LANE(mul)
#define over LANE(over)
#define neg LANE(neg)
#define lt LANE(lt)
#define le LANE(le)
#define eq LANE(eq)
#define both LANE(both)
#define one_of LANE(one_of)
#endif
#define gt(a, b) lt(b, a)
#define ge(a, b) le(b, a)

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
    return (triple){sub(a.x, b.x), sub(a.y, b.y), sub(a.z, b.z)};
}

LANE_FUNCTION triple times(triple a, real s) {
    return (triple){mul(a.x, s), mul(a.y, s), mul(a.z, s)};
}

LANE_FUNCTION triple LANE(along)(triple a, triple b, real s) {
    return (triple){add(a.x, mul(b.x, s)), add(a.y, mul(b.y, s)), add(a.z, mul(b.z, s))};
}

LANE_FUNCTION real dot(triple a, triple b) {
    return add(add(mul(a.x, b.x), mul(a.y, b.y)), mul(a.z, b.z));
}

LANE_FUNCTION triple cross(triple a, triple b) {
    return (triple){sub(mul(a.y, b.z), mul(a.z, b.y)), sub(mul(a.z, b.x), mul(a.x, b.z)),
                    sub(mul(a.x, b.y), mul(a.y, b.x))};
}

LANE_FUNCTION real LANE(size)(real a) {
    return choose(lt(a, splat(0.0f)), neg(a), a);
}

// Never divides by 0. `below` is not negative.
LANE_FUNCTION real LANE(ratio)(real above, real below) {
    return over(above, add(below, splat(1e-24f)));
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
    mask within = both(ge(dot(cross(a, minus(corner[1], corner[0])), normal), zero),
                       ge(dot(cross(b, minus(corner[2], corner[1])), normal), zero));
    within = both(within, ge(dot(cross(c, minus(corner[0], corner[2])), normal), zero));
    mask flanked = one_of(one_of(le(dot(a, b), zero), le(dot(a, c), zero)), le(dot(b, c), zero));
    return both(both(within, flanked), gt(dot(normal, normal), splat(0.5f)));
}

LANE_FUNCTION mask LANE(past_edge)(triple from, triple to, triple normal, triple point, real square) {
    triple edge = minus(to, from);
    real inset = add(dot(cross(minus(from, point), edge), normal), splat(LANE_AREA_ROUNDING));
    return both(lt(inset, splat(0.0f)), gt(mul(inset, inset), mul(square, dot(edge, edge))));
}

LANE_FUNCTION uint32_t LANE(past_an_edge)(const triple corner[3], triple normal, triple point, real square) {
    mask past = one_of(LANE(past_edge)(corner[0], corner[1], normal, point, square),
                       LANE(past_edge)(corner[1], corner[2], normal, point, square));
    return LANE(bits)(one_of(past, LANE(past_edge)(corner[2], corner[0], normal, point, square)));
}

// Most triangles that pass the cull only lie beside the one that is met, and testing their edges is most of the work.
// So: the lanes whose triangle is surely farther from a point of its plane than sqrt(2 * radius * depth) + shift. The
// root is how wide a sphere is where the plane cuts that deep into it.
LANE_FUNCTION uint32_t LANE(lie_beside)(const triple corner[3], triple normal, triple point, real radius, real depth,
                                        real shift_square) {
    real square = mul(splat(2.0f), add(mul(add(radius, radius), depth), shift_square));
    return LANE(past_an_edge)(corner, normal, point, square);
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

// The three edges go through each stage together, here and in a sweep, so that no quotient waits for another.
// By cross products, which keep their digits when the segment and an edge are all but parallel.
LANE_FUNCTION void LANE(touch_edges)(nearest *best, triple segment, const triple corner[3]) {
    real inverse_square = LANE(ratio)(splat(1.0f), dot(segment, segment));
    triple edge[3];
    real share[3];
    for (int i = 0; i < 3; i++) {
        edge[i] = minus(corner[(i + 1) % 3], corner[i]);
        triple across = cross(segment, edge[i]);
        share[i] = LANE(ratio)(dot(cross(corner[i], edge[i]), across), dot(across, across));
    }
    for (int i = 0; i < 3; i++) {
        triple from_corner = minus(times(segment, LANE(share)(share[i])), corner[i]);
        share[i] = LANE(ratio)(dot(from_corner, edge[i]), dot(edge[i], edge[i]));
    }
    triple point[3];
    for (int i = 0; i < 3; i++) {
        point[i] = LANE(along)(corner[i], edge[i], LANE(share)(share[i]));
        share[i] = mul(dot(point[i], segment), inverse_square);
    }
    for (int i = 0; i < 3; i++) {
        triple centre = times(segment, LANE(share)(share[i]));
        triple away = minus(centre, point[i]);
        real square = dot(away, away);
        LANE(take)(best, lt(square, best->key), square, point[i], centre);
    }
    best->key = LANE(root)(best->key);
}

LANE_FUNCTION void LANE(touch_some)(const struct primitive *const *batch, int first, const struct lane_query *query,
                                    struct lane_hits *hits) {
    triple corner[3];
    triple normal;
    LANE(fetch)(batch + first, query->from, corner, &normal);
    triple segment = LANE(spread)(query->along);
    real reach = splat(query->radius);

    // The segment's nearest point to the plane. If the triangle covers that, no edge is nearer.
    real start = neg(dot(normal, corner[0]));
    real slope = dot(normal, segment);
    real s = LANE(share)(LANE(ratio)(mul(neg(start), slope), mul(slope, slope)));
    real height = add(start, mul(slope, s));
    triple centre = times(segment, s);
    triple point = LANE(along)(centre, normal, neg(height));
    mask in_reach = le(LANE(size)(height), reach);
    if (LANE(bits)(in_reach) == 0) {
        return;
    }
    mask on_face = LANE(covers)(corner, normal, point);

    nearest best = {splat(1e30f), point, centre};
    uint32_t open = LANE(bits)(in_reach) & ~LANE(bits)(on_face);
    if (open != 0) {
        real wide = add(reach, splat(SET_CULL_MARGIN));
        real depth = sub(wide, LANE(size)(height));
        real run = LANE(ratio)(mul(mul(depth, depth), dot(segment, segment)), mul(slope, slope));
        open &= ~LANE(lie_beside)(corner, normal, point, wide, depth, run);
    }
    if (open != 0) {
        LANE(touch_edges)(&best, segment, corner);
    }
    LANE(take)(&best, on_face, LANE(size)(height), point, centre);
    LANE(report)
    (hits, first, best.key, best.point, minus(best.centre, best.point), both(in_reach, le(best.key, reach)), on_face);
}

LANE_FUNCTION void LANE(take_sooner)(nearest *best, mask met, real time, triple point) {
    mask better = both(met, lt(time, best->key));
    best->key = choose(better, time, best->key);
    best->point = LANE(either)(better, point, best->point);
}

// Each time is found from the closest approach, which stays sound for a sphere far smaller than the triangle.
LANE_FUNCTION void LANE(sweep_edges)(nearest *best, triple way, real radius_square, const triple corner[3]) {
    real zero = splat(0.0f);
    triple edge[3];
    real edge_square[3], time[3], share[3];
    mask meets[3];
    for (int i = 0; i < 3; i++) {
        edge[i] = minus(corner[(i + 1) % 3], corner[i]);
        edge_square[i] = dot(edge[i], edge[i]);
        triple across = cross(way, edge[i]);
        real across_square = dot(across, across);
        real gap = dot(corner[i], across);
        real room = sub(mul(radius_square, across_square), mul(gap, gap));
        real early = LANE(root)(mul(LANE(size)(room), edge_square[i]));
        time[i] = LANE(ratio)(sub(dot(cross(corner[i], edge[i]), across), early), across_square);
        // An edge that lies along the way, or is too short to divide by, is met at its corners.
        meets[i] = both(gt(across_square, add(mul(splat(1e-10f), edge_square[i]), splat(1e-16f))), ge(room, zero));
    }
    real corner_time[3];
    mask meets_corner[3];
    for (int i = 0; i < 3; i++) {
        share[i] = LANE(ratio)(dot(minus(times(way, time[i]), corner[i]), edge[i]), edge_square[i]);
        real passing = dot(corner[i], way);
        triple miss = LANE(along)(corner[i], way, neg(passing));
        real room = sub(radius_square, dot(miss, miss));
        corner_time[i] = sub(passing, LANE(root)(LANE(size)(room)));
        meets_corner[i] = ge(room, zero);
    }
    for (int i = 0; i < 3; i++) {
        LANE(take_sooner)(best, meets_corner[i], corner_time[i], corner[i]);
        mask within = both(ge(share[i], zero), le(share[i], splat(1.0f)));
        LANE(take_sooner)(best, both(meets[i], within), time[i], LANE(along)(corner[i], edge[i], share[i]));
    }
}

// No hit is wanted after this.
LANE_FUNCTION float LANE(horizon)(const struct lane_query *query, real time, uint32_t sure) {
    float each[LANE_WIDTH];
    LANE(store)(each, time);
    float horizon = min_f(query->length, query->farthest);
    for (; sure != 0; sure &= sure - 1) {
        horizon = min_f(horizon, each[lowest_bit(sure)] + query->window);
    }
    return horizon;
}

// Where a sphere that starts at zero meets a plane.
typedef struct {
    real closing; // Of its way, along the plane's normal.
    triple front; // That normal, turned against its way.
    real height;  // Of its start, along that.
    real time;
    triple point;
} LANE(approach);

LANE_FUNCTION LANE(approach) LANE(approach_plane)(triple corner, triple normal, triple way, real radius) {
    LANE(approach) met;
    met.closing = dot(normal, way);
    met.front = times(normal, choose(gt(met.closing, splat(0.0f)), splat(-1.0f), splat(1.0f)));
    met.height = neg(dot(met.front, corner));
    met.time = LANE(ratio)(sub(met.height, radius), LANE(size)(met.closing));
    met.point = LANE(along)(times(way, met.time), met.front, neg(radius));
    return met;
}

LANE_FUNCTION void LANE(sweep_some)(const struct primitive *const *batch, int first, const struct lane_query *query,
                                    struct lane_hits *hits) {
    triple corner[3];
    triple normal;
    LANE(fetch)(batch + first, query->from, corner, &normal);
    triple way = LANE(spread)(query->along);
    real radius = splat(query->radius);
    real length = splat(query->length);

    LANE(approach) met = LANE(approach_plane)(corner[0], normal, way, radius);
    real closing = met.closing;
    real time = met.time;
    triple point = met.point;
    mask in_reach = le(time, length);
    if (LANE(bits)(in_reach) == 0) {
        return;
    }
    mask on_face = both(gt(LANE(size)(closing), splat(1e-6f)), LANE(covers)(corner, normal, point));

    nearest best = {splat(1e30f), point, point};
    uint32_t open = LANE(bits)(in_reach) & ~LANE(bits)(on_face);
    if (open != 0) {
        // A face that is met from in front is sure to be a contact.
        uint32_t sure = LANE(bits)(both(both(on_face, lt(closing, splat(0.0f))), ge(time, splat(0.0f))));
        real depth = sub(splat(LANE(horizon)(query, time, sure) + SET_CULL_MARGIN), time);
        uint32_t unwanted = LANE(bits)(lt(depth, splat(0.0f))) |
                            LANE(lie_beside)(corner, normal, point, radius, depth, mul(depth, depth));
        open &= ~(unwanted & LANE(bits)(gt(LANE(size)(closing), splat(LANE_GRAZING))));
    }
    if (open != 0) {
        LANE(sweep_edges)(&best, way, mul(radius, radius), corner);
    }
    LANE(take)(&best, on_face, time, point, point);
    best.centre = times(way, best.key);
    LANE(report)
    (hits, first, best.key, best.point, minus(best.centre, best.point),
     both(both(in_reach, ge(best.key, splat(0.0f))), le(best.key, length)), on_face);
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
#include "geometry/floor_kernel.h"
#ifndef LANE_NO_SIFT
#include "geometry/cull_kernel.h"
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
#undef add
#undef sub
#undef mul
#undef over
#undef neg
#undef lt
#undef le
#undef eq
#undef both
#undef one_of
#undef gt
#undef ge
#undef LANE
#undef LANE_FUNCTION
#undef LANE_KERNEL
#undef LANE_WIDTH
#undef LANE_NO_SIFT
#undef LANE_HAS_OPERATORS
