// Lanes of four on x86, for any compiler.
#include "geometry/lanes.h"

#ifdef LANES_X86

// In a struct, so that an operator in a kernel fails to compile here as it would with MSVC.
typedef struct {
    __m128 all;
} sse_real, sse_mask;

#define LANE(name) sse_##name
#define LANE_FUNCTION LANE_INLINE
#define LANE_KERNEL static
#define LANE_WIDTH 4

#define SSE_PAIRWISE(name, instruction)                                                                                \
    LANE_FUNCTION sse_real sse_##name(sse_real a, sse_real b) {                                                        \
        return (sse_real){instruction(a.all, b.all)};                                                                  \
    }

SSE_PAIRWISE(add, _mm_add_ps)
SSE_PAIRWISE(sub, _mm_sub_ps)
SSE_PAIRWISE(mul, _mm_mul_ps)
SSE_PAIRWISE(over, _mm_div_ps)
SSE_PAIRWISE(lesser, _mm_min_ps)
SSE_PAIRWISE(greater, _mm_max_ps)
SSE_PAIRWISE(both, _mm_and_ps)
SSE_PAIRWISE(one_of, _mm_or_ps)
SSE_PAIRWISE(lt, _mm_cmplt_ps)
SSE_PAIRWISE(le, _mm_cmple_ps)
SSE_PAIRWISE(eq, _mm_cmpeq_ps)

LANE_FUNCTION sse_real sse_splat(float a) {
    return (sse_real){_mm_set1_ps(a)};
}

LANE_FUNCTION sse_real sse_neg(sse_real a) {
    return (sse_real){_mm_xor_ps(a.all, _mm_set1_ps(-0.0f))};
}

LANE_FUNCTION sse_real sse_choose(sse_mask first, sse_real a, sse_real b) {
    return (sse_real){_mm_or_ps(_mm_and_ps(first.all, a.all), _mm_andnot_ps(first.all, b.all))};
}

LANE_FUNCTION sse_real sse_root(sse_real a) {
    return (sse_real){_mm_sqrt_ps(a.all)};
}

LANE_FUNCTION uint32_t sse_bits(sse_mask a) {
    return (uint32_t)_mm_movemask_ps(a.all);
}

LANE_FUNCTION sse_real sse_load(const float *four) {
    return (sse_real){_mm_loadu_ps(four)};
}

LANE_FUNCTION void sse_store(float *to, sse_real a) {
    _mm_storeu_ps(to, a.all);
}

LANE_FUNCTION void sse_transpose(const float *const *rows, sse_real parts[4]) {
    __m128 in[4] = {_mm_loadu_ps(rows[0]), _mm_loadu_ps(rows[1]), _mm_loadu_ps(rows[2]), _mm_loadu_ps(rows[3])};
    __m128 xy[2] = {_mm_unpacklo_ps(in[0], in[1]), _mm_unpacklo_ps(in[2], in[3])};
    __m128 zn[2] = {_mm_unpackhi_ps(in[0], in[1]), _mm_unpackhi_ps(in[2], in[3])};
    parts[0].all = _mm_movelh_ps(xy[0], xy[1]);
    parts[1].all = _mm_movehl_ps(xy[1], xy[0]);
    parts[2].all = _mm_movelh_ps(zn[0], zn[1]);
    parts[3].all = _mm_movehl_ps(zn[1], zn[0]);
}

LANE_FUNCTION uint32_t sse_within(const struct bounds_block *block, uint64_t limit) {
    uint32_t bits = 0;
    for (uint32_t first = 0; first < SET_BLOCK; first += 16) {
        __m128i excess = _mm_setzero_si128();
        for (int side = 0; side < 6; side++) {
            __m128i bytes = _mm_loadu_si128((const void *)&block->side[side][first]);
            excess = _mm_or_si128(excess, _mm_subs_epu8(bytes, _mm_set1_epi8((char)(limit >> 8 * side))));
        }
        bits |= (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(excess, _mm_setzero_si128())) << first;
    }
    return bits;
}

#include "geometry/triangle_kernels.h"

const struct lanes *amb_narrow_lanes(void) {
    static const struct lanes lanes = {"sse2",        sse_cull,      sse_sift,  sse_rank, sse_touch, sse_sweep,
                                       sse_touch_box, sse_sweep_box, sse_lower, NULL,     NULL};
    return &lanes;
}

#endif
