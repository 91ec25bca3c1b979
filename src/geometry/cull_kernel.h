// Listing the primitives whose bounds meet a box. It is part of triangle_kernels.h, whose includer defines
// LANE(within): a bit for each primitive of a block whose six bytes are all within the limit.

LANE_KERNEL int LANE(cull)(const struct primitive_set *set, uint32_t first, const struct extent *box, bool whole_blocks,
                           const struct primitive **list) {
    uint64_t limit = set_limit(set, box);
    uint32_t end = set->count - first < LANE_RUN ? set->count : first + LANE_RUN;
    const struct primitive **next = list;
    for (; first < end; first += SET_BLOCK) {
        uint32_t bits = LANE(within)(&set->bounds[first / SET_BLOCK], limit);
        bits &= end - first < SET_BLOCK ? (1U << (end - first)) - 1 : UINT32_MAX;
        while (bits != 0) {
            int bit = lowest_bit(bits);
            const struct primitive *it = *next++ = &set->primitives[first + (uint32_t)bit];
            bits &= bits - 1;
            if (whole_blocks && it->kind == PRIMITIVE_SOLID && it->solid.is_block) {
                bits &= ~(((2U << SET_BOX_FACES) - 1) << bit);
            }
        }
    }
    return (int)(next - list);
}
