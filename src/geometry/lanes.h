// The triangle kernels on each kind of vector lane. All kinds give the same bits.
#ifndef AMB_GEOMETRY_LANES_H
#define AMB_GEOMETRY_LANES_H

#include "geometry/box.h"
#include "geometry/sift.h"

#define LANE_BATCH 8

// Square metres by which rounding may change the area between a point and an edge.
#define LANE_AREA_ROUNDING 1e-3f

// A sphere that closes on a plane by less than this share of its way meets it at a time that rounding decides.
#define LANE_GRAZING 0.1f

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define LANES_X86
#endif

#ifdef _MSC_VER
#include <intrin.h>
#define LANE_INLINE static __forceinline
#else
#define LANE_INLINE static inline __attribute__((always_inline))
#endif

// A segment with a reach, or a moving sphere. With `box` it is that, about `from`: at rest, with `radius` as a margin
// and having come `length` along `along`; or moving as a sphere does.
struct lane_query {
    vec3 from;
    vec3 along; // The whole segment, or the sphere's unit direction.
    float radius;
    float length; // Of the sphere's path.
    const struct box *box;
    // A moving sphere's kernel may leave out hits that are farther than this, or `window` farther than another.
    float farthest, window;
};

// Positions are relative to the query's start.
struct lane_hits {
    float distance[LANE_BATCH];
    float point[3][LANE_BATCH];
    float away[3][LANE_BATCH]; // From the point to the segment, or to the sphere's centre. For a box, the normal.
    uint32_t hit;              // A bit for each triangle.
    uint32_t on_face;
};

// `batch` is padded to its full length by repeating a triangle.
typedef void lane_kernel(const struct primitive *const batch[LANE_BATCH], int count, const struct lane_query *query,
                         struct lane_hits *hits);

// A bit for each primitive whose six bytes are all within `limit`.
typedef uint32_t lane_cull(const struct bounds_block *block, const uint8_t limit[6]);

// Places triangles and adds them to a set, as the collector does, up to the first that is out of the
// ordinary or finds no room. Returns how many it has dealt with.
typedef size_t lane_append(struct primitive_set *set, uint32_t owner, const struct shape_frame *frame,
                           const wide3 *scale, const vec3 *corners, size_t count);

// Likewise one triangle, with no owner. False if it is out of the ordinary.
typedef bool lane_place(const struct shape_frame *frame, const wide3 *scale, const vec3 *vertices,
                        const uint8_t index[3], struct primitive *primitive);

struct lanes {
    const char *name;
    lane_cull *cull;
    lane_sift *sift;
    lane_rank *rank;
    lane_kernel *touch, *sweep;
    lane_kernel *touch_box, *sweep_box;
    lane_append *append; // These two may be NULL.
    lane_place *place;
};

static inline int lowest_bit(uint32_t bits) {
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_ctz(bits);
#elif defined(_MSC_VER)
    unsigned long bit;
    _BitScanForward(&bit, bits);
    return (int)bit;
#else
    int bit = 0;
    while ((bits >> bit & 1) == 0) {
        bit++;
    }
    return bit;
#endif
}

// The number of the least of the keys whose bits are set. One must be.
static inline int least_of(const float *keys, uint32_t bits) {
    int least = lowest_bit(bits);
    for (bits &= bits - 1; bits != 0; bits &= bits - 1) {
        least = keys[lowest_bit(bits)] < keys[least] ? lowest_bit(bits) : least;
    }
    return least;
}

// Eight, four and one wide. Each falls back on the next where the processor has no such thing.
const struct lanes *amb_widest_lanes(void);
const struct lanes *amb_narrow_lanes(void);
const struct lanes *amb_scalar_lanes(void);

// One vast triangle at a time, in double.
const struct lanes *amb_vast_lanes(void);

#endif
