// Lanes of eight, chosen at run time. Not on Windows, where GCC does not align the stack for them.
#include "geometry/lanes.h"

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)

#include <immintrin.h>

typedef float eight_real __attribute__((vector_size(32)));
typedef int32_t eight_mask __attribute__((vector_size(32)));

#define LANE(name) eight_##name
#define LANE_FUNCTION static inline __attribute__((always_inline, target("avx2")))
#define LANE_KERNEL static __attribute__((target("avx2")))
#define LANE_WIDTH 8

LANE_FUNCTION eight_real eight_splat(float a) {
    return _mm256_set1_ps(a);
}

LANE_FUNCTION eight_real eight_choose(eight_mask first, eight_real a, eight_real b) {
    return _mm256_blendv_ps(b, a, (__m256)first);
}

LANE_FUNCTION eight_real eight_root(eight_real a) {
    return _mm256_sqrt_ps(a);
}

LANE_FUNCTION uint32_t eight_bits(eight_mask a) {
    return (uint32_t)_mm256_movemask_ps((__m256)a);
}

LANE_FUNCTION void eight_store(float *to, eight_real a) {
    _mm256_storeu_ps(to, a);
}

LANE_FUNCTION eight_real eight_lesser(eight_real a, eight_real b) {
    return _mm256_min_ps(a, b);
}

LANE_FUNCTION eight_real eight_greater(eight_real a, eight_real b) {
    return _mm256_max_ps(a, b);
}

LANE_FUNCTION eight_real eight_load(const float *four) {
    return _mm256_broadcast_ps((const void *)four);
}

LANE_FUNCTION __m256 eight_pair(const float *const *rows, int lane) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(rows[lane])), _mm_loadu_ps(rows[lane + 4]), 1);
}

LANE_FUNCTION void eight_transpose(const float *const *rows, eight_real parts[4]) {
    __m256 in[4] = {eight_pair(rows, 0), eight_pair(rows, 1), eight_pair(rows, 2), eight_pair(rows, 3)};
    __m256 xy[2] = {_mm256_unpacklo_ps(in[0], in[1]), _mm256_unpacklo_ps(in[2], in[3])};
    __m256 zn[2] = {_mm256_unpackhi_ps(in[0], in[1]), _mm256_unpackhi_ps(in[2], in[3])};
    parts[0] = _mm256_shuffle_ps(xy[0], xy[1], 0x44);
    parts[1] = _mm256_shuffle_ps(xy[0], xy[1], 0xEE);
    parts[2] = _mm256_shuffle_ps(zn[0], zn[1], 0x44);
    parts[3] = _mm256_shuffle_ps(zn[0], zn[1], 0xEE);
}

LANE_KERNEL uint32_t eight_cull(const struct bounds_block *block, const uint8_t limit[6]) {
    __m256i excess = _mm256_setzero_si256();
    for (int side = 0; side < 6; side++) {
        __m256i bytes = _mm256_loadu_si256((const void *)block->side[side]);
        excess = _mm256_or_si256(excess, _mm256_subs_epu8(bytes, _mm256_set1_epi8((char)limit[side])));
    }
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(excess, _mm256_setzero_si256()));
}

#include "geometry/append_avx2.h"
#include "geometry/triangle_kernels.h"

const struct lanes *amb_widest_lanes(void) {
    static const struct lanes lanes = {"avx2",      eight_cull,  eight_sift,      eight_rank,     eight_append,
                                       eight_touch, eight_sweep, eight_touch_box, eight_sweep_box};
    return __builtin_cpu_supports("avx2") ? &lanes : amb_narrow_lanes();
}

#else

const struct lanes *amb_widest_lanes(void) {
    return amb_narrow_lanes();
}

#endif
