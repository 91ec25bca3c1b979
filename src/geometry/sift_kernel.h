// Sifting a leaf's triangles and a node's boxes: see sift.h. It is part of triangle_kernels.h. It may let through more
// than it must, so unlike the others it need not give the same answer on every kind of lane.

LANE_FUNCTION triple LANE(as_sifted)(const struct sifter *sifter, triple at) {
    triple offset = minus(at, LANE(spread)(sifter->from));
    triple scale = LANE(spread)(sifter->scale);
    return (triple){mul(offset.x, scale.x), mul(offset.y, scale.y), mul(offset.z, scale.z)};
}

LANE_FUNCTION triple LANE(fetch_corner)(const vec3 *vertices, const uint8_t *indices, const struct sifter *sifter) {
    const float *rows[LANE_WIDTH];
    for (size_t lane = 0; lane < LANE_WIDTH; lane++) {
        rows[lane] = &vertices[indices[3 * lane]].x;
    }
    real parts[4];
    LANE(transpose)(rows, parts);
    return LANE(as_sifted)(sifter, LANE(joined)(parts));
}

// Between three values and a range.
LANE_FUNCTION real LANE(gap_to)(real a, real b, real c, float low, float high) {
    real above = sub(LANE(lesser)(a, LANE(lesser)(b, c)), splat(high));
    real below = sub(splat(low), LANE(greater)(a, LANE(greater)(b, c)));
    return LANE(greater)(LANE(greater)(above, below), splat(0.0f));
}

// Between the bounds of three points and the shape's core.
LANE_FUNCTION real LANE(square_gap)(const struct sifter *sifter, triple a, triple b, triple c) {
    const struct extent *core = &sifter->core;
    triple gap = {LANE(gap_to)(a.x, b.x, c.x, core->min.x, core->max.x),
                  LANE(gap_to)(a.y, b.y, c.y, core->min.y, core->max.y),
                  LANE(gap_to)(a.z, b.z, c.z, core->min.z, core->max.z)};
    return dot(gap, gap);
}

// Bounds are loose on a slope. A plane across the way from the segment to a thing's middle is not.
LANE_FUNCTION triple LANE(way_to)(const struct sifter *sifter, triple middle) {
    triple segment = LANE(spread)(sifter->along);
    return minus(middle, times(segment, LANE(share)(mul(dot(middle, segment), splat(sifter->inverse_square)))));
}

// `least` is the least product of the way with any point of the thing.
LANE_FUNCTION uint32_t LANE(within_reach)(const struct sifter *sifter, triple way, real least) {
    real zero = splat(0.0f);
    real apart = LANE(greater)(sub(least, LANE(greater)(dot(LANE(spread)(sifter->along), way), zero)), zero);
    return LANE(bits)(le(mul(apart, apart), mul(splat(sifter->radius * sifter->radius), dot(way, way))));
}

LANE_FUNCTION real LANE(least_of_three)(triple way, triple a, triple b, triple c) {
    return LANE(lesser)(dot(a, way), LANE(lesser)(dot(b, way), dot(c, way)));
}

LANE_FUNCTION uint32_t LANE(sift_some)(const vec3 *vertices, const uint8_t *indices, const struct sifter *sifter) {
    triple a = LANE(fetch_corner)(vertices, indices, sifter);
    triple b = LANE(fetch_corner)(vertices, indices + 1, sifter);
    triple c = LANE(fetch_corner)(vertices, indices + 2, sifter);
    uint32_t near = LANE(bits)(le(LANE(square_gap)(sifter, a, b, c), splat(sifter->radius * sifter->radius)));
    if (near == 0 || !sifter->round) {
        return near;
    }
    if (sifter->deepest < FLT_MAX) {
        near &= LANE(bits)(le(LANE(least_of_three)(LANE(spread)(sifter->heading), a, b, c), splat(sifter->deepest)));
    }
    triple way =
        LANE(way_to)(sifter, times((triple){add(add(a.x, b.x), c.x), add(add(a.y, b.y), c.y), add(add(a.z, b.z), c.z)},
                                   splat(1.0f / 3.0f)));
    return near & LANE(within_reach)(sifter, way, LANE(least_of_three)(way, a, b, c));
}

LANE_KERNEL uint32_t LANE(sift)(const struct tree_leaf *leaf, const struct sifter *sifter, uint32_t among) {
    const uint8_t *indices = leaf->indices;
    uint8_t padded[3 * LANE_WIDTH] = {0};
    uint32_t last = leaf->count > LANE_WIDTH ? leaf->count - LANE_WIDTH : 0;
    if (leaf->count < LANE_WIDTH) {
        indices = memcpy(padded, indices, 3 * (size_t)leaf->count);
    }
    among &= UINT32_MAX >> (32 - leaf->count);
    uint32_t bits = 0;
    for (uint32_t left = among; left != 0;) {
        uint32_t first = (uint32_t)lowest_bit(left) < last ? (uint32_t)lowest_bit(left) : last;
        bits |= LANE(sift_some)(leaf->vertices, indices + 3 * (size_t)first, sifter) << first;
        left &= ~(((1U << LANE_WIDTH) - 1) << first);
    }
    return bits & among;
}

LANE_FUNCTION triple LANE(fetch_side)(const float side[3][4], int first, const struct sifter *sifter) {
    triple at = {LANE(load)(&side[0][first]), LANE(load)(&side[1][first]), LANE(load)(&side[2][first])};
    return LANE(as_sifted)(sifter, at);
}

// The least product of a way with any point of the box that has these opposite corners.
LANE_FUNCTION real LANE(least_along)(triple way, triple a, triple b) {
    return add(add(LANE(lesser)(mul(way.x, a.x), mul(way.x, b.x)), LANE(lesser)(mul(way.y, a.y), mul(way.y, b.y))),
               LANE(lesser)(mul(way.z, a.z), mul(way.z, b.z)));
}

// A key is about how far a sweep goes before it meets the box. Otherwise it grows with the distance.
LANE_KERNEL uint32_t LANE(rank)(const struct tree_node *node, const struct sifter *sifter, float keys[8]) {
    uint32_t bits = 0;
    for (int first = 0; first < 4; first += LANE_WIDTH) {
        triple a = LANE(fetch_side)(node->min, first, sifter);
        triple b = LANE(fetch_side)(node->max, first, sifter);
        real room = sub(splat(sifter->radius * sifter->radius), LANE(square_gap)(sifter, a, b, b));
        mask used = le(LANE(load)(&node->min[0][first]), LANE(load)(&node->max[0][first]));
        uint32_t near = LANE(bits)(both(used, ge(room, splat(0.0f))));
        if (sifter->round) {
            triple way = LANE(way_to)(sifter, LANE(along)(a, minus(b, a), splat(0.5f)));
            near &= LANE(within_reach)(sifter, way, LANE(least_along)(way, a, b));
        }
        real ahead = LANE(least_along)(LANE(spread)(sifter->heading), a, b);
        LANE(store)(&keys[first], sub(ahead, LANE(root)(LANE(size)(room))));
        bits |= (near & LANE(bits)(le(ahead, splat(sifter->deepest)))) << first;
    }
    return bits & 0xF;
}
