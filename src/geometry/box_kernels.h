// Box against triangle, at rest and moving, by separating axes: the triangle's normal, the box's three, and the nine
// across an edge of each. It is part of triangle_kernels.h, and works in the box's frame.

#define parting LANE(parting)
#define boxed LANE(boxed)

typedef struct {
    real corner[3][3];
    real half[3];
    triple normal;
    real height; // Of its plane, from before the turn, whose rounding a far corner would magnify.
    triple way;  // A sweep's.
} boxed;

// The axis that parts them best so far.
typedef struct {
    real key; // The gap, or how far a sweep goes before that closes. The greatest wins.
    triple axis;
    real side;         // Positive if the triangle lies along the axis from the box.
    real enter, leave; // The part of a sweep in which they overlap by more than a graze,
    real close;        // and where they come within one.
} parting;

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

LANE_FUNCTION triple LANE(joined)(const real parts[3]) {
    return (triple){parts[0], parts[1], parts[2]};
}

LANE_FUNCTION triple LANE(into_box)(const struct box *box, triple v) {
    if (!box->turned) {
        return v;
    }
    return (triple){dot(v, LANE(spread)(box->axes[0])), dot(v, LANE(spread)(box->axes[1])),
                    dot(v, LANE(spread)(box->axes[2]))};
}

LANE_FUNCTION triple LANE(out_of_box)(const struct box *box, triple v) {
    if (!box->turned) {
        return v;
    }
    triple sum = LANE(along)(times(LANE(spread)(box->axes[0]), v.x), LANE(spread)(box->axes[1]), v.y);
    return LANE(along)(sum, LANE(spread)(box->axes[2]), v.z);
}

LANE_FUNCTION void LANE(fetch_boxed)(const struct primitive *const *batch, const struct lane_query *query,
                                     boxed *placed) {
    const struct box *box = query->box;
    triple corner[3];
    LANE(fetch)(batch, query->from, corner, &placed->normal);
    for (int i = 0; i < 3; i++) {
        triple turned = LANE(into_box)(box, corner[i]);
        placed->corner[i][0] = turned.x;
        placed->corner[i][1] = turned.y;
        placed->corner[i][2] = turned.z;
    }
    placed->half[0] = splat(box->half.x);
    placed->half[1] = splat(box->half.y);
    placed->half[2] = splat(box->half.z);
    placed->height = dot(placed->normal, corner[0]);
    placed->normal = LANE(into_box)(box, placed->normal);
    placed->way = LANE(into_box)(box, LANE(spread)(query->along));
}

// Along a unit axis the triangle lies from `low` to `high`, and the box reaches `extent` each way.
LANE_FUNCTION void LANE(try_axis)(parting *best, const boxed *placed, bool sweeping, mask valid, triple axis, real low,
                                  real high, real extent) {
    real side = sweeping ? dot(axis, placed->way) : add(low, high);
    mask ahead = gt(side, splat(0.0f));
    real key = sub(choose(ahead, low, neg(high)), extent);
    if (sweeping) {
        real pace = LANE(ratio)(splat(1.0f), LANE(size)(side));
        real enter = mul(add(key, splat(BOX_GRAZE)), pace);
        real leave = mul(sub(add(choose(ahead, high, neg(low)), extent), splat(BOX_GRAZE)), pace);
        best->enter = choose(both(valid, gt(enter, best->enter)), enter, best->enter);
        best->leave = choose(both(valid, lt(leave, best->leave)), leave, best->leave);
        real close = mul(sub(key, splat(1.5f * BOX_GRAZE)), pace);
        best->close = choose(both(valid, gt(close, best->close)), close, best->close);
        key = mul(key, pace);
    }
    mask better = both(valid, gt(key, add(best->key, splat(BOX_TIE))));
    best->key = choose(better, key, best->key);
    best->axis = LANE(either)(better, axis, best->axis);
    best->side = choose(better, side, best->side);
}

LANE_FUNCTION void LANE(try_face)(parting *best, const boxed *placed, bool sweeping) {
    triple normal = placed->normal;
    real height = placed->height;
    triple sizes = {LANE(size)(normal.x), LANE(size)(normal.y), LANE(size)(normal.z)};
    mask has_area = gt(dot(normal, normal), splat(0.5f));
    LANE(try_axis)(best, placed, sweeping, has_area, normal, height, height, dot(sizes, LANE(joined)(placed->half)));
}

LANE_FUNCTION void LANE(try_sides)(parting *best, const boxed *placed, bool sweeping) {
    for (int k = 0; k < 3; k++) {
        const real(*corner)[3] = placed->corner;
        real low = LANE(lesser)(corner[0][k], LANE(lesser)(corner[1][k], corner[2][k]));
        real high = LANE(greater)(corner[0][k], LANE(greater)(corner[1][k], corner[2][k]));
        triple axis = LANE(spread)(v3(k == 0 ? 1.0f : 0.0f, k == 1 ? 1.0f : 0.0f, k == 2 ? 1.0f : 0.0f));
        LANE(try_axis)(best, placed, sweeping, le(low, high), axis, low, high, placed->half[k]);
    }
}

// Across an edge that lies in a plane of the box, most of these are the box's own axes again. Tiles need one or two.
LANE_FUNCTION void LANE(try_edges)(parting *best, const boxed *placed, bool sweeping, mask live) {
    for (int i = 0; i < 3; i++) {
        const real *from = placed->corner[i];
        const real *to = placed->corner[(i + 1) % 3];
        const real *other = placed->corner[(i + 2) % 3];
        real edge[3] = {sub(to[0], from[0]), sub(to[1], from[1]), sub(to[2], from[2])};
        mask slants[3];
        for (int k = 0; k < 3; k++) {
            slants[k] = both(live, gt(LANE(size)(edge[k]), splat(1e-5f)));
        }
        for (int k = 0; k < 3; k++) {
            int u = (k + 1) % 3;
            int v = (k + 2) % 3;
            mask valid = both(slants[u], slants[v]);
            if (LANE(bits)(valid) == 0) {
                continue;
            }
            real scale = LANE(ratio)(splat(1.0f), LANE(root)(add(mul(edge[u], edge[u]), mul(edge[v], edge[v]))));
            real axis[3];
            axis[k] = splat(0.0f);
            axis[u] = mul(edge[v], scale);
            axis[v] = mul(neg(edge[u]), scale);
            real near = add(mul(axis[u], from[u]), mul(axis[v], from[v]));
            real far = add(mul(axis[u], other[u]), mul(axis[v], other[v]));
            real extent = add(mul(LANE(size)(axis[u]), placed->half[u]), mul(LANE(size)(axis[v]), placed->half[v]));
            LANE(try_axis)
            (best, placed, sweeping, valid, LANE(joined)(axis), LANE(lesser)(near, far), LANE(greater)(near, far),
             extent);
        }
    }
}

// One coordinate of the middle of the box's face, edge or corner that looks against the normal.
LANE_FUNCTION real LANE(facing_part)(real normal, real half) {
    return choose(gt(normal, splat(1e-4f)), neg(half), choose(lt(normal, splat(-1e-4f)), half, splat(0.0f)));
}

// The point of the triangle's outline that is nearest to `middle`. Distance along the box's face or edge counts for
// little, so that this is a point where the two meet.
LANE_FUNCTION triple LANE(meeting_point)(const triple corner[3], triple middle, triple feature) {
    real zero = splat(0.0f);
    triple weight = {choose(eq(feature.x, zero), splat(1e-4f), splat(1.0f)),
                     choose(eq(feature.y, zero), splat(1e-4f), splat(1.0f)),
                     choose(eq(feature.z, zero), splat(1e-4f), splat(1.0f))};
    real least = splat(1e30f);
    triple point = middle;
    for (int i = 0; i < 3; i++) {
        triple edge = minus(corner[(i + 1) % 3], corner[i]);
        triple weighed = {mul(edge.x, weight.x), mul(edge.y, weight.y), mul(edge.z, weight.z)};
        real share = LANE(share)(LANE(ratio)(dot(minus(middle, corner[i]), weighed), dot(edge, weighed)));
        triple on_edge = LANE(along)(corner[i], edge, share);
        triple away = minus(on_edge, middle);
        real square = dot((triple){mul(away.x, away.x), mul(away.y, away.y), mul(away.z, away.z)}, weight);
        point = LANE(either)(lt(square, least), on_edge, point);
        least = LANE(lesser)(square, least);
    }
    return point;
}

LANE_FUNCTION mask LANE(is_met)(const parting *best, const struct lane_query *query, bool sweeping) {
    return sweeping ? both(le(best->key, splat(query->length)), le(best->enter, best->leave))
                    : le(best->key, splat(query->radius));
}

LANE_FUNCTION void LANE(box_some)(const struct primitive *const *batch, int first, const struct lane_query *query,
                                  bool sweeping, struct lane_hits *hits) {
    boxed placed;
    LANE(fetch_boxed)(batch + first, query, &placed);
    parting best = {splat(-1e30f), placed.normal, splat(0.0f), splat(-1e30f), splat(1e30f), splat(-1e30f)};
    LANE(try_face)(&best, &placed, sweeping);
    parting face = best;
    LANE(try_sides)(&best, &placed, sweeping);
    mask hit = LANE(is_met)(&best, query, sweeping);
    if (LANE(bits)(hit) == 0) {
        return;
    }
    LANE(try_edges)(&best, &placed, sweeping, hit);
    hit = both(hit, LANE(is_met)(&best, query, sweeping));
    if (sweeping) {
        hit = both(hit, ge(best.enter, splat(0.0f)));
        // A corner that meets the plane within a graze of the triangle has passed its neighbour by, so this one speaks
        // for both.
        mask by_face = both(both(le(best.close, face.enter), ge(face.enter, splat(0.0f))),
                            gt(LANE(size)(face.side), splat(1e-3f)));
        best.axis = LANE(either)(by_face, face.axis, best.axis);
        best.side = choose(by_face, face.side, best.side);
    }

    triple normal = times(best.axis, choose(gt(best.side, splat(0.0f)), splat(-1.0f), splat(1.0f)));
    triple feature = {LANE(facing_part)(normal.x, placed.half[0]), LANE(facing_part)(normal.y, placed.half[1]),
                      LANE(facing_part)(normal.z, placed.half[2])};
    triple point = sweeping ? LANE(along)(feature, placed.way, best.key) : LANE(along)(feature, normal, neg(best.key));
    triple corner[3] = {LANE(joined)(placed.corner[0]), LANE(joined)(placed.corner[1]), LANE(joined)(placed.corner[2])};
    triple skew = cross(normal, placed.normal);
    mask on_face = both(le(dot(skew, skew), splat(4e-8f)), LANE(covers)(corner, placed.normal, point));
    if ((LANE(bits)(hit) & ~LANE(bits)(on_face)) != 0) {
        point = LANE(either)(on_face, point, LANE(meeting_point)(corner, point, feature));
    }
    LANE(report)
    (hits, first, best.key, LANE(out_of_box)(query->box, point), LANE(out_of_box)(query->box, normal), hit, on_face);
}

LANE_KERNEL void LANE(touch_box)(const struct primitive *const batch[LANE_BATCH], int count,
                                 const struct lane_query *query, struct lane_hits *hits) {
    hits->hit = hits->on_face = 0;
    for (int first = 0; first < count; first += LANE_WIDTH) {
        LANE(box_some)(batch, first, query, false, hits);
    }
}

LANE_KERNEL void LANE(sweep_box)(const struct primitive *const batch[LANE_BATCH], int count,
                                 const struct lane_query *query, struct lane_hits *hits) {
    hits->hit = hits->on_face = 0;
    for (int first = 0; first < count; first += LANE_WIDTH) {
        LANE(box_some)(batch, first, query, true, hits);
    }
}

#undef parting
#undef boxed
