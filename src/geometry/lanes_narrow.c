// Lanes of four: NEON and WebAssembly, through the vector types of GCC and Clang.
#include "geometry/lanes.h"

#if (defined(__GNUC__) || defined(__clang__)) && (defined(__aarch64__) || defined(__wasm_simd128__))

typedef float four_real __attribute__((vector_size(16)));
typedef int32_t four_mask __attribute__((vector_size(16)));
typedef uint8_t four_bytes __attribute__((vector_size(16)));

#if defined(__aarch64__)
#include <arm_neon.h>
#define FOUR_NAME "neon"
#define FOUR_ROOT(a) vsqrtq_f32((float32x4_t)(a))
#define FOUR_BITS(a) vaddvq_s32((int32x4_t)((a) & (four_mask){1, 2, 4, 8}))
#define FOUR_BYTE_BITS(a) neon_byte_bits(a)

static inline uint32_t neon_byte_bits(four_bytes a) {
    uint8x16_t weighted = (uint8x16_t)(a & (four_bytes){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
    return vaddv_u8(vget_low_u8(weighted)) | (uint32_t)vaddv_u8(vget_high_u8(weighted)) << 8;
}
#else
#include <wasm_simd128.h>
#define FOUR_NAME "wasm"
#define FOUR_ROOT(a) wasm_f32x4_sqrt((v128_t)(a))
#define FOUR_BITS(a) wasm_i32x4_bitmask((v128_t)(a))
#define FOUR_BYTE_BITS(a) wasm_i8x16_bitmask((v128_t)(a))
#endif

#define LANE(name) four_##name
#define LANE_FUNCTION LANE_INLINE
#define LANE_KERNEL static
#define LANE_WIDTH 4
#define LANE_HAS_OPERATORS

LANE_FUNCTION four_real four_splat(float a) {
    return (four_real){a, a, a, a};
}

LANE_FUNCTION four_real four_choose(four_mask first, four_real a, four_real b) {
    return (four_real)((first & (four_mask)a) | (~first & (four_mask)b));
}

LANE_FUNCTION four_real four_root(four_real a) {
    return (four_real)FOUR_ROOT(a);
}

LANE_FUNCTION uint32_t four_bits(four_mask a) {
    return (uint32_t)FOUR_BITS(a);
}

LANE_FUNCTION void four_store(float *to, four_real a) {
    memcpy(to, &a, sizeof a);
}

// The processors' own least and greatest differ on signed zeros.
LANE_FUNCTION four_real four_lesser(four_real a, four_real b) {
    return four_choose(a < b, a, b);
}

LANE_FUNCTION four_real four_greater(four_real a, four_real b) {
    return four_choose(a > b, a, b);
}

LANE_FUNCTION four_real four_load(const float *four) {
    four_real a;
    memcpy(&a, four, sizeof a);
    return a;
}

LANE_FUNCTION void four_transpose(const float *const *rows, four_real parts[4]) {
    four_real in[4];
    for (int lane = 0; lane < 4; lane++) {
        memcpy(&in[lane], rows[lane], sizeof in[lane]);
    }
    for (int k = 0; k < 4; k++) {
        parts[k] = (four_real){in[0][k], in[1][k], in[2][k], in[3][k]};
    }
}

LANE_FUNCTION uint32_t four_within(const struct bounds_block *block, uint64_t limit) {
    uint32_t bits = 0;
    for (uint32_t first = 0; first < SET_BLOCK; first += 16) {
        four_bytes within = ~(four_bytes){0};
        for (int side = 0; side < 6; side++) {
            four_bytes bytes;
            memcpy(&bytes, &block->side[side][first], sizeof bytes);
            within &= (four_bytes)(bytes <= (uint8_t)(limit >> 8 * side));
        }
        bits |= (uint32_t)FOUR_BYTE_BITS(within) << first;
    }
    return bits;
}

#include "geometry/triangle_kernels.h"

const struct lanes *amb_narrow_lanes(void) {
    static const struct lanes lanes = {FOUR_NAME,      four_cull,      four_sift,  four_rank, four_touch, four_sweep,
                                       four_touch_box, four_sweep_box, four_lower, NULL,      NULL};
    return &lanes;
}

#elif !defined(LANES_X86)

const struct lanes *amb_narrow_lanes(void) {
    return amb_scalar_lanes();
}

#endif
