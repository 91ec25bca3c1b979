// Lowering a capsule onto open floor: see open_floor.c. It is part of triangle_kernels.h. Positions are relative to
// where the foot starts, until they are reported.

#define lowered LANE(lowered)

typedef struct {
    triple corner[3];
    real closing, height; // As in a sweep.
} lowered;

// Takes the face that the foot meets first, if that is before the floor so far.
LANE_FUNCTION void LANE(seek_floor)(const struct primitive *const *batch, const struct descent *descent, lowered *it,
                                    struct lane_floor *floor) {
    triple normal;
    LANE(fetch)(batch, descent->from, it->corner, &normal);
    LANE(approach)
    met = LANE(approach_plane)(it->corner[0], normal, LANE(spread)(descent->down), splat(descent->radius));
    it->closing = met.closing;
    it->height = met.height;
    uint32_t bits = LANE(bits)(both(ge(met.time, splat(0.0f)), LANE(covers)(it->corner, normal, met.point)));
    if (bits == 0) {
        return;
    }
    float each[7][LANE_WIDTH];
    triple point = LANE(along)(met.point, LANE(spread)(descent->from), splat(1.0f)); // Rounded once, as a sweep's is.
    const real parts[7] = {met.time, point.x, point.y, point.z, met.front.x, met.front.y, met.front.z};
    for (int i = 0; i < 7; i++) {
        LANE(store)(each[i], parts[i]);
    }
    for (; bits != 0; bits &= bits - 1) {
        int i = lowest_bit(bits);
        if (each[0][i] < floor->distance) {
            *floor = (struct lane_floor){batch[i], each[0][i], v3(each[1][i], each[2][i], each[3][i]),
                                         v3(each[4][i], each[5][i], each[6][i])};
        }
    }
}

// The lanes whose triangle the capsule surely does not meet before the floor, nor touch there but with its sole.
LANE_FUNCTION uint32_t LANE(keep_clear)(const lowered *it, const struct descent *descent,
                                        const struct lane_floor *floor) {
    float wide = descent->radius + descent->margin;
    real slope = LANE(size)(it->closing);
    mask by_plane = one_of(gt(sub(it->height, mul(slope, splat(floor->distance))), splat(wide)),
                           lt(add(it->height, mul(slope, splat(descent->headroom))), splat(-wide)));

    // Seen from above, one that does not stand out of the floor need only miss the point where the foot rests.
    // Any other must miss the whole capsule.
    triple normal = LANE(spread)(floor->normal);
    triple point =
        LANE(along)(times(LANE(spread)(descent->down), splat(floor->distance)), normal, splat(-descent->radius));
    real highest = LANE(greater)(dot(it->corner[0], normal),
                                 LANE(greater)(dot(it->corner[1], normal), dot(it->corner[2], normal)));
    mask is_under = le(highest, add(dot(point, normal), splat(LANE_FLUSH)));
    bool is_gentle = -v3_dot(floor->normal, descent->down) >= descent->gentle_cos;
    float near_square = 2.0f * wide * (LANE_FLUSH + (is_gentle ? LANE_FLUSH : descent->margin));
    real square = choose(is_under, splat(near_square), splat(wide * wide));
    triple above = times(LANE(spread)(descent->down), choose(gt(it->closing, splat(0.0f)), splat(1.0f), splat(-1.0f)));
    return LANE(bits)(by_plane) |
           LANE(past_an_edge)(it->corner, above, LANE(either)(is_under, point, LANE(spread)(v3_zero())), square);
}

LANE_KERNEL bool LANE(lower)(const struct primitive *const *list, int count, const struct descent *descent,
                             struct lane_floor *floor) {
    lowered all[LANE_MOST_LOWERED / LANE_WIDTH];
    lowered *it = all;
    for (int first = 0; first < count; first += LANE_WIDTH) {
        LANE(seek_floor)(list + first, descent, it++, floor);
    }
    it = all;
    for (int first = 0; first < count && floor->triangle != NULL; first += LANE_WIDTH) {
        uint32_t doubtful = ~LANE(keep_clear)(it++, descent, floor) & ((1U << LANE_WIDTH) - 1);
        for (doubtful &= UINT32_MAX >> (32 - (count - first)); doubtful != 0; doubtful &= doubtful - 1) {
            if (list[first + lowest_bit(doubtful)] != floor->triangle) {
                return false;
            }
        }
    }
    return true;
}

#undef lowered
