// Listing the primitives whose bounds meet a box. It is part of triangle_kernels.h, whose includer defines
// LANE(within): a bit for each primitive of a block whose six bytes are all within the limit.

LANE_KERNEL int LANE(cull)(const struct primitive_set *set, uint32_t first, const struct extent *box,
                           const struct primitive **list) {
    uint64_t limit = set_limit(set, box);
    uint32_t end = set->count - first < LANE_RUN ? set->count : first + LANE_RUN;
    const struct primitive **next = list;
    for (; first < end; first += SET_BLOCK) {
        uint32_t bits = LANE(within)(&set->bounds[first / SET_BLOCK], limit);
        bits &= end - first < SET_BLOCK ? (1U << (end - first)) - 1 : UINT32_MAX;
        for (; bits != 0; bits &= bits - 1) {
            *next++ = &set->primitives[first + (uint32_t)lowest_bit(bits)];
        }
    }
    return (int)(next - list);
}
