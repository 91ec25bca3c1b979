// Lanes of one: floats for the twin of the vector code, and doubles for vast triangles.
#include "geometry/lanes.h"
#include "math/bounds.h"

// The kernels join masks with & and |, which on one lane are comparisons.
#if defined(__clang__) && __clang_major__ >= 14
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#endif

typedef float single_real;
typedef int single_mask;

static inline float single_splat(float a) {
    return a;
}

static inline float single_choose(int first, float a, float b) {
    return first ? a : b;
}

static inline float single_root(float a) {
    return sqrt_f(a);
}

static inline uint32_t single_bits(int a) {
    return (uint32_t)a;
}

static inline void single_store(float *to, float a) {
    *to = a;
}

static inline float single_lesser(float a, float b) {
    return min_f(a, b);
}

static inline float single_greater(float a, float b) {
    return max_f(a, b);
}

static inline float single_load(const float *one) {
    return *one;
}

static inline void single_transpose(const float *const *rows, float parts[4]) {
    memcpy(parts, rows[0], 4 * sizeof *parts);
}

static inline uint32_t single_within(const struct bounds_block *block, uint64_t limit) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < SET_BLOCK; i++) {
        int side = 0;
        while (side < 6 && block->side[side][i] <= (uint8_t)(limit >> 8 * side)) {
            side++;
        }
        bits |= (uint32_t)(side == 6) << i;
    }
    return bits;
}

#define LANE(name) single_##name
#define LANE_FUNCTION static inline
#define LANE_KERNEL static
#define LANE_WIDTH 1
#define LANE_HAS_OPERATORS
#include "geometry/triangle_kernels.h"

typedef double vast_real;
typedef int vast_mask;

static inline double vast_splat(float a) {
    return (double)a;
}

static inline double vast_choose(int first, double a, double b) {
    return first ? a : b;
}

static inline double vast_root(double a) {
    return sqrt_d(a);
}

static inline uint32_t vast_bits(int a) {
    return (uint32_t)a;
}

static inline void vast_store(float *to, double a) {
    *to = fabs(a) < 1e30 ? (float)a : 1e30f;
}

static inline double vast_lesser(double a, double b) {
    return min_d(a, b);
}

static inline double vast_greater(double a, double b) {
    return max_d(a, b);
}

// A row's remainder is in the same place in the next primitive.
static inline void vast_transpose(const float *const *rows, double parts[4]) {
    float rounded[4];
    float rest[4];
    memcpy(rounded, rows[0], sizeof rounded);
    memcpy(rest, (const char *)rows[0] + sizeof(struct primitive), sizeof rest);
    for (int k = 0; k < 4; k++) {
        parts[k] = (double)rounded[k] + (double)rest[k];
    }
}

#define LANE_NO_SIFT
#define LANE(name) vast_##name
#define LANE_FUNCTION static inline
#define LANE_KERNEL static
#define LANE_WIDTH 1
#define LANE_HAS_OPERATORS
#include "geometry/triangle_kernels.h" // NOLINT(readability-duplicate-include)

const struct lanes *amb_scalar_lanes(void) {
    static const struct lanes lanes = {"scalar",     single_cull,      single_sift,      single_rank,  single_touch,
                                       single_sweep, single_touch_box, single_sweep_box, single_lower, NULL,
                                       NULL};
    return &lanes;
}

const struct lanes *amb_vast_lanes(void) {
    static const struct lanes lanes = {.name = "vast",
                                       .touch = vast_touch,
                                       .sweep = vast_sweep,
                                       .touch_box = vast_touch_box,
                                       .sweep_box = vast_sweep_box,
                                       .lower = vast_lower};
    return &lanes;
}
