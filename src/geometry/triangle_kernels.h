// The kernels that test triangles, written once and included for each kind of lane. This has what they share.
// The includer defines LANE(name), LANE_FUNCTION and LANE_WIDTH, the types LANE(real) and LANE(mask), and the
// functions splat, choose, lesser, greater, root, bits, store, load, transpose and within.
// Lanes never mix, so the width cannot change a result.

#define real LANE(real)
#define mask LANE(mask)
#define triple LANE(triple)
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

#include "geometry/box_kernels.h"
#include "geometry/capsule_kernels.h"
#include "geometry/floor_kernel.h"
#ifndef LANE_NO_SIFT
#include "geometry/cull_kernel.h"
#include "geometry/sift_kernel.h"
#endif

#undef real
#undef mask
#undef triple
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
