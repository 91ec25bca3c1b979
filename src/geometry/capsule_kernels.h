// Segment against triangle, and moving sphere against triangle. It is part of triangle_kernels.h. Positions are
// relative to the query's start until they are reported.

#define nearest LANE(nearest)
#define course LANE(course)

typedef struct {
    real key; // The least wins.
    triple point;
    real share; // Of the query's way, to the centre of the sphere that touches there.
} nearest;

// A query's `along`. Most are plumb, and then the products with its zeros are left out, which changes no sum.
typedef struct {
    triple way;
    bool plumb; // A constant, wherever it is read.
} course;

LANE_FUNCTION bool LANE(is_plumb)(const struct lane_query *query) {
    return LANE_WIDTH > 1 && v3_is_zero(v3(query->along.x, 0.0f, query->along.z));
}

LANE_FUNCTION real LANE(dot_way)(course by, triple v) {
    return by.plumb ? mul(v.y, by.way.y) : dot(v, by.way);
}

LANE_FUNCTION triple LANE(cross_way)(course by, triple v) {
    return by.plumb ? (triple){mul(by.way.y, v.z), splat(0.0f), mul(neg(by.way.y), v.x)} : cross(by.way, v);
}

// With a vector that is square to the way.
LANE_FUNCTION real LANE(dot_across)(course by, triple v, triple across) {
    return by.plumb ? add(mul(v.x, across.x), mul(v.z, across.z)) : dot(v, across);
}

// To a point, from the place that is this share of the way along.
LANE_FUNCTION triple LANE(from_way)(course by, real share, triple point) {
    return by.plumb ? (triple){point.x, sub(point.y, mul(by.way.y, share)), point.z}
                    : minus(point, times(by.way, share));
}

LANE_FUNCTION void LANE(take)(nearest *best, mask better, real key, triple point) {
    best->key = choose(better, key, best->key);
    best->point = LANE(either)(better, point, best->point);
}

LANE_FUNCTION void LANE(store_all)(float to[3][LANE_ROUND], int first, triple v) {
    LANE(store)(&to[0][first], add(v.x, splat(0.0f)));
    LANE(store)(&to[1][first], add(v.y, splat(0.0f)));
    LANE(store)(&to[2][first], add(v.z, splat(0.0f)));
}

// `off_face` has a bit for each hit whose point may be on an edge.
LANE_FUNCTION void LANE(describe)(struct lane_contacts *found, int first, const struct lane_query *query,
                                  const nearest *best, triple normal, mask on_face, uint32_t off_face) {
    triple away = minus(times(LANE(spread)(query->along), best->share), best->point);
    real side = dot(normal, away);
    triple face = times(normal, choose(lt(side, splat(0.0f)), splat(-1.0f), splat(1.0f)));
    LANE(store)(&found->distance[first], best->key);
    LANE(store)(&found->side[first], side);
    LANE(store_all)(found->point, first, LANE(along)(best->point, LANE(spread)(query->from), splat(1.0f)));
    LANE(store_all)(found->face, first, face);
    if (off_face != 0) {
        real square = choose(on_face, splat(0.0f), dot(away, away));
        real least = splat(0.25f * LANE_PIERCED * LANE_PIERCED);
        triple direction = times(away, over(splat(1.0f), LANE(root)(LANE(greater)(square, least))));
        triple turn = minus(direction, face);
        mask on_edge = both(gt(square, least), gt(dot(turn, turn), splat(LANE_SAME_NORMAL * LANE_SAME_NORMAL)));
        found->on_edge |= (uint64_t)LANE(bits)(on_edge) << first;
        face = LANE(either)(on_edge, direction, face);
    }
    LANE(store_all)(found->normal, first, face);
}

// The three edges go through each stage together, here and in a sweep, so that no quotient waits for another.
// By cross products, which keep their digits when the segment and an edge are all but parallel.
LANE_FUNCTION void LANE(touch_edges)(nearest *best, course by, const triple corner[3]) {
    real inverse_square = LANE(ratio)(splat(1.0f), LANE(dot_way)(by, by.way));
    triple edge[3];
    real share[3];
    for (int i = 0; i < 3; i++) {
        edge[i] = minus(corner[(i + 1) % 3], corner[i]);
        triple across = LANE(cross_way)(by, edge[i]);
        share[i] =
            LANE(ratio)(LANE(dot_across)(by, cross(corner[i], edge[i]), across), LANE(dot_across)(by, across, across));
    }
    for (int i = 0; i < 3; i++) {
        triple to_corner = LANE(from_way)(by, LANE(share)(share[i]), corner[i]);
        share[i] = LANE(ratio)(neg(dot(to_corner, edge[i])), dot(edge[i], edge[i]));
    }
    for (int i = 0; i < 3; i++) {
        triple point = LANE(along)(corner[i], edge[i], LANE(share)(share[i]));
        real beside = LANE(share)(mul(LANE(dot_way)(by, point), inverse_square));
        triple gap = LANE(from_way)(by, beside, point);
        real square = dot(gap, gap);
        mask better = lt(square, best->key);
        best->share = choose(better, beside, best->share);
        LANE(take)(best, better, square, point);
    }
    best->key = LANE(root)(best->key);
}

LANE_FUNCTION uint32_t LANE(touch_some)(const struct primitive *const *list, int first, const struct lane_query *query,
                                        struct lane_contacts *found) {
    triple corner[3];
    triple normal;
    LANE(fetch)(list + first, query->from, corner, &normal);
    triple segment = LANE(spread)(query->along);
    real reach = splat(query->radius);

    // The segment's nearest point to the plane. If the triangle covers that, no edge is nearer.
    real start = neg(dot(normal, corner[0]));
    real slope = dot(normal, segment);
    real s = LANE(share)(LANE(ratio)(mul(neg(start), slope), mul(slope, slope)));
    real height = add(start, mul(slope, s));
    triple point = LANE(along)(times(segment, s), normal, neg(height));
    mask in_reach = le(LANE(size)(height), reach);
    if (LANE(bits)(in_reach) == 0) {
        return 0;
    }
    mask on_face = LANE(covers)(corner, normal, point);

    nearest best = {splat(1e30f), point, s};
    uint32_t open = LANE(bits)(in_reach) & ~LANE(bits)(on_face);
    if (open != 0) {
        real wide = add(reach, splat(SET_CULL_MARGIN));
        real depth = sub(wide, LANE(size)(height));
        real run = LANE(ratio)(mul(mul(depth, depth), dot(segment, segment)), mul(slope, slope));
        open &= ~LANE(lie_beside)(corner, normal, point, wide, depth, run);
    }
    if (open != 0 && LANE(is_plumb)(query)) {
        LANE(touch_edges)(&best, (course){segment, true}, corner);
    } else if (open != 0) {
        LANE(touch_edges)(&best, (course){segment, false}, corner);
    }
    LANE(take)(&best, on_face, LANE(size)(height), point);
    best.share = choose(on_face, s, best.share);
    uint32_t hit = LANE(bits)(both(in_reach, le(best.key, reach)));
    if (hit != 0) {
        LANE(describe)(found, first, query, &best, normal, on_face, hit & ~LANE(bits)(on_face));
    }
    return hit;
}

// Each time is found from the closest approach, which stays sound for a sphere far smaller than the triangle.
LANE_FUNCTION void LANE(sweep_edges)(nearest *best, course by, real radius_square, const triple corner[3]) {
    real zero = splat(0.0f);
    triple edge[3];
    real edge_square[3];
    real time[3];
    mask meets[3];
    for (int i = 0; i < 3; i++) {
        edge[i] = minus(corner[(i + 1) % 3], corner[i]);
        edge_square[i] = dot(edge[i], edge[i]);
        triple across = LANE(cross_way)(by, edge[i]);
        real across_square = LANE(dot_across)(by, across, across);
        real gap = LANE(dot_across)(by, corner[i], across);
        real room = sub(mul(radius_square, across_square), mul(gap, gap));
        real early = LANE(root)(mul(LANE(size)(room), edge_square[i]));
        time[i] = LANE(ratio)(sub(LANE(dot_across)(by, cross(corner[i], edge[i]), across), early), across_square);
        // An edge that lies along the way, or is too short to divide by, is met at its corners.
        meets[i] = both(gt(across_square, add(mul(splat(1e-10f), edge_square[i]), splat(1e-16f))), ge(room, zero));
    }
    real share[3];
    real corner_time[3];
    mask meets_corner[3];
    for (int i = 0; i < 3; i++) {
        share[i] = LANE(ratio)(neg(dot(LANE(from_way)(by, time[i], corner[i]), edge[i])), edge_square[i]);
        real passing = LANE(dot_way)(by, corner[i]);
        triple miss = LANE(from_way)(by, passing, corner[i]);
        real room = sub(radius_square, dot(miss, miss));
        corner_time[i] = sub(passing, LANE(root)(LANE(size)(room)));
        meets_corner[i] = ge(room, zero);
    }
    for (int i = 0; i < 3; i++) {
        LANE(take)(best, both(meets_corner[i], lt(corner_time[i], best->key)), corner_time[i], corner[i]);
        mask within = both(both(ge(share[i], zero), le(share[i], splat(1.0f))), meets[i]);
        LANE(take)(best, both(within, lt(time[i], best->key)), time[i], LANE(along)(corner[i], edge[i], share[i]));
    }
}

// No hit is wanted after this.
LANE_FUNCTION float LANE(horizon)(float horizon, float window, real time, uint32_t sure) {
    float each[LANE_WIDTH];
    LANE(store)(each, time);
    for (; sure != 0 && window < FLT_MAX; sure &= sure - 1) {
        horizon = min_f(horizon, each[lowest_bit(sure)] + window);
    }
    return horizon;
}

LANE_FUNCTION uint32_t LANE(sweep_some)(const struct primitive *const *list, int first, const struct lane_query *query,
                                        float *horizon, struct lane_contacts *found) {
    triple corner[3];
    triple normal;
    LANE(fetch)(list + first, query->from, corner, &normal);
    triple way = LANE(spread)(query->along);
    real radius = splat(query->radius);
    real zero = splat(0.0f);

    LANE(approach) met = LANE(approach_plane)(corner[0], normal, way, radius);
    mask in_reach = le(met.time, splat(query->length));
    if (LANE(bits)(in_reach) == 0) {
        return 0;
    }
    mask on_face = both(gt(LANE(size)(met.closing), splat(1e-6f)), LANE(covers)(corner, normal, met.point));

    nearest best = {splat(1e30f), met.point, zero};
    uint32_t open = LANE(bits)(in_reach) & ~LANE(bits)(on_face);
    if (open != 0 && (open & ~LANE(bits)(gt(LANE(size)(met.closing), splat(LANE_GRAZING)))) == 0) {
        // A face that is met from in front is sure to be a contact.
        uint32_t sure = LANE(bits)(both(both(on_face, lt(met.closing, zero)), ge(met.time, zero)));
        *horizon = LANE(horizon)(*horizon, query->window, met.time, sure);
        real depth = sub(splat(*horizon + SET_CULL_MARGIN), met.time);
        open &= ~(LANE(bits)(lt(depth, zero)) |
                  LANE(lie_beside)(corner, normal, met.point, radius, depth, mul(depth, depth)));
    }
    if (open != 0 && LANE(is_plumb)(query)) {
        LANE(sweep_edges)(&best, (course){way, true}, mul(radius, radius), corner);
    } else if (open != 0) {
        LANE(sweep_edges)(&best, (course){way, false}, mul(radius, radius), corner);
    }
    LANE(take)(&best, on_face, met.time, met.point);
    best.share = best.key;
    uint32_t hit = LANE(bits)(both(both(in_reach, ge(best.key, zero)),
                                   le(best.key, splat(min_f(query->length, *horizon + SET_CULL_MARGIN)))));
    if (hit != 0) {
        LANE(describe)(found, first, query, &best, normal, on_face, hit & ~LANE(bits)(on_face));
    }
    return hit;
}

LANE_KERNEL uint64_t LANE(touch)(const struct primitive *const *list, int count, const struct lane_query *query,
                                 struct lane_contacts *found) {
    uint64_t hits = found->on_edge = 0;
    for (int first = 0; first < count; first += LANE_WIDTH) {
        hits |= (uint64_t)LANE(touch_some)(list, first, query, found) << first;
    }
    return hits & UINT64_MAX >> (LANE_ROUND - count);
}

LANE_KERNEL uint64_t LANE(sweep)(const struct primitive *const *list, int count, const struct lane_query *query,
                                 struct lane_contacts *found) {
    uint64_t hits = found->on_edge = 0;
    float horizon = min_f(query->length, query->farthest);
    for (int first = 0; first < count; first += LANE_WIDTH) {
        hits |= (uint64_t)LANE(sweep_some)(list, first, query, &horizon, found) << first;
    }
    return hits & UINT64_MAX >> (LANE_ROUND - count);
}

#undef nearest
#undef course
