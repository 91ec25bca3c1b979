// Lanes of eight, chosen at run time.
#include "geometry/lanes.h"

#if defined(LANES_X86) && (defined(__x86_64__) || defined(_M_X64))

#include <immintrin.h>

// As MSVC, Clang leaves these out unless the whole file is built for them. Each needs those before it.
#if defined(__clang__) && defined(_MSC_VER)
// clang-format off
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
// clang-format on
#endif

// On Windows GCC may move lanes as if its stack were aligned for them, which it is not.
#if defined(__GNUC__) && !defined(__clang__) && defined(_WIN32)
__asm__(".macro vmovaps operands:vararg\n vmovups \\operands\n .endm\n"
        ".macro vmovapd operands:vararg\n vmovupd \\operands\n .endm\n"
        ".macro vmovdqa operands:vararg\n vmovdqu \\operands\n .endm\n");
#endif

#if defined(__GNUC__) || defined(__clang__)
#define EIGHT_TARGET __attribute__((target("avx2")))
#else
#define EIGHT_TARGET
#endif

typedef __m256 eight_real, eight_mask;

#define LANE(name) eight_##name
#define LANE_FUNCTION LANE_INLINE EIGHT_TARGET
#define LANE_KERNEL static EIGHT_TARGET
#define LANE_WIDTH 8

#define eight_add _mm256_add_ps
#define eight_sub _mm256_sub_ps
#define eight_mul _mm256_mul_ps
#define eight_over _mm256_div_ps
#define eight_lesser _mm256_min_ps
#define eight_greater _mm256_max_ps
#define eight_both _mm256_and_ps
#define eight_one_of _mm256_or_ps
#define eight_lt(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OS)
#define eight_le(a, b) _mm256_cmp_ps(a, b, _CMP_LE_OS)
#define eight_eq(a, b) _mm256_cmp_ps(a, b, _CMP_EQ_OQ)

LANE_FUNCTION eight_real eight_neg(eight_real a) {
    return _mm256_xor_ps(a, _mm256_set1_ps(-0.0f));
}

LANE_FUNCTION eight_real eight_splat(float a) {
    return _mm256_set1_ps(a);
}

LANE_FUNCTION eight_real eight_choose(eight_mask first, eight_real a, eight_real b) {
    return _mm256_blendv_ps(b, a, first);
}

LANE_FUNCTION eight_real eight_root(eight_real a) {
    return _mm256_sqrt_ps(a);
}

LANE_FUNCTION uint32_t eight_bits(eight_mask a) {
    return (uint32_t)_mm256_movemask_ps(a);
}

LANE_FUNCTION void eight_store(float *to, eight_real a) {
    _mm256_storeu_ps(to, a);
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

LANE_FUNCTION uint32_t eight_within(const struct bounds_block *block, uint64_t limit) {
    __m256i limits = _mm256_set1_epi64x((long long)limit);
    __m256i excess = _mm256_setzero_si256();
    for (int side = 0; side < 6; side++) {
        __m256i bytes = _mm256_loadu_si256((const void *)block->side[side]);
        excess =
            _mm256_or_si256(excess, _mm256_subs_epu8(bytes, _mm256_shuffle_epi8(limits, _mm256_set1_epi8((char)side))));
    }
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(excess, _mm256_setzero_si256()));
}

#include "geometry/append_avx2.h"
#include "geometry/triangle_kernels.h"

#ifdef _MSC_VER
#ifdef __clang__
#include <xsaveintrin.h>
__attribute__((target("xsave")))
#endif
static bool
has_avx2(void) {
    int highest[4];
    int basic[4];
    int extended[4];
    __cpuid(highest, 0);
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    // The processor has AVX and AVX2, and the system saves their registers.
    return highest[0] >= 7 && (basic[2] >> 27 & 3) == 3 && (extended[1] >> 5 & 1) != 0 && (_xgetbv(0) & 6) == 6;
}
#else
static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2");
}
#endif

const struct lanes *amb_widest_lanes(void) {
    static const struct lanes lanes = {"avx2",      eight_cull,   eight_sift,      eight_rank,
                                       eight_touch, eight_sweep,  eight_touch_box, eight_sweep_box,
                                       eight_lower, eight_append, eight_place};
    return has_avx2() ? &lanes : amb_narrow_lanes();
}

#else

const struct lanes *amb_widest_lanes(void) {
    return amb_narrow_lanes();
}

#endif
