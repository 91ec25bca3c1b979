// The triangle kernels on each kind of vector lane. All kinds give the same bits.
#ifndef AMB_GEOMETRY_LANES_H
#define AMB_GEOMETRY_LANES_H

#include "geometry/neighbourhood.h"
#include "geometry/sift.h"

#define LANE_BATCH 8

// Triangles that a capsule is tested against at one go, so that its contacts can be taken in order.
#define LANE_ROUND 64

// Primitives that are culled at one go.
#define LANE_RUN 256

// The most triangles among which open floor is looked for.
#define LANE_MOST_LOWERED 32

// Metres: far more than rounding can put a corner out of a plane that it lies in, or move a contact by.
#define LANE_FLUSH 1e-4f

// An edge's normal within this of its face's, as a vector, is the face's: the query is over a seam.
#define LANE_SAME_NORMAL 2e-4f

// Metres. A segment nearer than this to a triangle has no side.
#define LANE_PIERCED 1e-5f

// Square metres by which rounding may change the area between a point and an edge.
#define LANE_AREA_ROUNDING 1e-3f

// A sphere that closes on a plane by less than this share of its way meets it at a time that rounding decides.
#define LANE_GRAZING 0.1f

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

// A box's. Positions are relative to the query's start.
struct lane_hits {
    float distance[LANE_BATCH];
    float point[3][LANE_BATCH];
    float away[3][LANE_BATCH]; // The normal.
    uint32_t hit;              // A bit for each triangle.
    uint32_t on_face;
};

// A segment's or a sphere's, as in a `struct contact`.
struct lane_contacts {
    float distance[LANE_ROUND];
    float side[LANE_ROUND]; // How far the query is in front of the triangle.
    float point[3][LANE_ROUND], normal[3][LANE_ROUND], face[3][LANE_ROUND];
    uint64_t on_edge;
};

// Each list of triangles is padded to whole batches by repeating one. This returns a bit for each that is hit.
typedef uint64_t lane_kernel(const struct primitive *const *list, int count, const struct lane_query *query,
                             struct lane_contacts *found);

typedef void lane_box_kernel(const struct primitive *const batch[LANE_BATCH], int count, const struct lane_query *query,
                             struct lane_hits *hits);

// The face that a lowered foot meets first.
struct lane_floor {
    const struct primitive *triangle; // NULL for none,
    float distance;                   // and then this is how far it may go.
    vec3 point, normal;
};

// Looks for a face that is met before the floor so far. False unless all the others are clear of the capsule there.
typedef bool lane_lower(const struct primitive *const *list, int count, const struct descent *descent,
                        struct lane_floor *floor);

// The list must have room for a whole batch more.
static inline void pad_batch(const struct primitive **list, int count) {
    const struct primitive *first = list[0];
    for (int i = 0; i < LANE_BATCH; i++) {
        list[count + i] = first;
    }
}

// Lists those of the run that starts at `first` whose bounds may meet a box within the set's, and returns their number.
// With `whole_blocks`, it may leave out the faces of a block that it lists.
typedef int lane_cull(const struct primitive_set *set, uint32_t first, const struct extent *box, bool whole_blocks,
                      const struct primitive **list);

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
    lane_box_kernel *touch_box, *sweep_box;
    lane_lower *lower;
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

static inline int lowest_of_64(uint64_t bits) {
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_ctzll(bits);
#else
    return (uint32_t)bits != 0 ? lowest_bit((uint32_t)bits) : 32 + lowest_bit((uint32_t)(bits >> 32));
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
