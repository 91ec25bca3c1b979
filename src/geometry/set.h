// Gathered primitives as they are stored: one cache line each, with bounds in bytes so that 32 are culled at once.
#ifndef AMB_GEOMETRY_SET_H
#define AMB_GEOMETRY_SET_H

#include "geometry/placement.h"

// Bounds are widened by this much more than any kernel's rounding, so that culling never changes an answer.
#define SET_CULL_MARGIN 1e-3f

#define SET_BLOCK 32

// Floats hold a corner to two micrometres out to here. A triangle that reaches farther is kept in double.
#define SET_FLOAT_RANGE 48.0f

#define SET_BOX_FACES 12

// A set has room for one patch with every so many primitives.
#define SET_PATCH_SHARE 32

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define LANES_X86
#endif

struct extent {
    vec3 min, max;
};

static inline struct extent extent_between(vec3 a, vec3 b) {
    return (struct extent){v3_min(a, b), v3_max(a, b)};
}

static inline struct extent extent_grow(struct extent box, float by) {
    return (struct extent){v3_sub(box.min, v3(by, by, by)), v3_add(box.max, v3(by, by, by))};
}

static inline struct extent extent_join(struct extent a, struct extent b) {
    return (struct extent){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}

static inline struct extent extent_empty(void) {
    return (struct extent){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

static inline struct extent extent_everywhere(void) {
    return (struct extent){{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}};
}

static inline bool extent_holds(const struct extent *outer, const struct extent *inner) {
    return MOSTLY(outer->min.x <= inner->min.x && outer->min.y <= inner->min.y && outer->min.z <= inner->min.z &&
                  outer->max.x >= inner->max.x && outer->max.y >= inner->max.y && outer->max.z >= inner->max.z);
}

static inline bool extent_meets(const struct extent *a, const struct extent *b) {
    return a->min.x <= b->max.x && a->min.y <= b->max.y && a->min.z <= b->max.z && a->max.x >= b->min.x &&
           a->max.y >= b->min.y && a->max.z >= b->min.z;
}

enum primitive_kind {
    PRIMITIVE_TRIANGLE,
    PRIMITIVE_VAST_TRIANGLE, // Reaches too far for floats. It is tested in double, with the remainder that follows it.
    PRIMITIVE_REMAINDER,     // What rounding took from the triangle before it.
    PRIMITIVE_SOLID,         // A box or hull. Its triangles follow it.
    PRIMITIVE_CAPSULE,       // Or a sphere.
    PRIMITIVE_CYLINDER,
};

// Rows of four floats, which lanes load and transpose.
struct stored_triangle {
    struct {
        vec3 corner;
        float normal; // Its x, y and z in turn. It follows the winding, and is zero if there is no area.
    } row[3];
    float offset; // For a solid's face: no point of the solid is farther along the normal.
};

struct stored_round {
    wide3 a, b;
    double radius;
};

struct stored_solid {
    struct extent box;
    uint32_t count; // How many of the primitives after it are its own.
    bool is_block;  // It fills those bounds.
};

struct primitive {
    union {
        struct stored_triangle triangle;
        struct stored_round round;
        struct stored_solid solid;
    };
    uint32_t owner;
    uint16_t kind;
    uint16_t one_sided;
};

static inline vec3 stored_normal(const struct stored_triangle *triangle) {
    return v3(triangle->row[0].normal, triangle->row[1].normal, triangle->row[2].normal);
}

static inline void fill_triangle(struct primitive *primitive, const wide3 exact[3], wide3 normal) {
    vec3 rounded = w3_round(normal);
    primitive->triangle = (struct stored_triangle){
        .row = {{w3_round(exact[0]), rounded.x}, {w3_round(exact[1]), rounded.y}, {w3_round(exact[2]), rounded.z}},
    };
}

static inline wide3 rounding_of(wide3 exact) {
    return w3_sub(exact, w3_of(w3_round(exact)));
}

static inline void fill_remainder(struct primitive *primitive, const wide3 exact[3], wide3 normal) {
    const wide3 rest[3] = {rounding_of(exact[0]), rounding_of(exact[1]), rounding_of(exact[2])};
    fill_triangle(primitive, rest, rounding_of(normal));
}

static inline struct extent triangle_extent(vec3 a, vec3 b, vec3 c) {
    return (struct extent){v3_min(v3_min(a, b), c), v3_max(v3_max(a, b), c)};
}

static inline bool extent_is_vast(const struct extent *box) {
    vec3 reach = v3_max(box->max, v3_neg(box->min));
    return max_f(reach.x, max_f(reach.y, reach.z)) > SET_FLOAT_RANGE;
}

// What a run of primitives from one body, with one material, share.
struct primitive_owner {
    amble_surface surface;
    float push_limit;
    uint32_t traits;
};

// A part of a mesh that is lent and not copied. See patch.h.
struct patch {
    struct extent box;
    const struct triangle_tree *tree;
    uint32_t node;
    struct primitive_owner owner;
    struct shape_frame frame;
    wide3 scale;
    float size;  // Metres: no vertex is farther from the mesh's origin along any axis.
    vec3 middle; // A point well inside a hull.
    bool is_hull, inside_out;
};

// The lows of x, y and z, then 255 less the highs, so that all six are compared the same way.
struct bounds_block {
    uint8_t side[6][SET_BLOCK];
};

struct primitive_set {
    struct extent box;        // Everything that meets this is here.
    float start[4], scale[4]; // From the box to bytes, with a zero each for vector loads.
    uint32_t count;
    struct bounds_block *bounds;
    struct primitive *primitives;
    struct primitive_owner *owners;
    struct patch *patches;
    uint32_t owner_count, patch_count;
    uint32_t traits; // Of all its owners.
    uint32_t capacity;
    bool is_mixed; // Not all its primitives are plain triangles.
};

// The bytes that amb_set_place() needs.
size_t amb_set_size(uint32_t capacity);
void amb_set_place(struct primitive_set *set, void *memory, uint32_t capacity);

// Empties it, ready for what meets `box`.
void amb_set_open(struct primitive_set *set, struct extent box);

// False, and nothing is copied, if it does not fit.
bool amb_set_copy(struct primitive_set *to, const struct primitive_set *from);

static inline bool set_has_primitive(const struct primitive_set *set, const struct primitive *primitive) {
    return (uintptr_t)primitive - (uintptr_t)set->primitives < set->count * sizeof *primitive;
}

// It never decreases, so bounds that overlap still do as bytes.
static inline uint8_t set_byte(float value, float low, float scale) {
    return (uint8_t)(int)clamp_f((value - low) * scale, 0.0f, 255.0f);
}

static inline void set_bytes(const struct primitive_set *set, vec3 low, vec3 high, uint8_t *bytes, size_t stride) {
    const float lows[3] = {low.x, low.y, low.z};
    const float highs[3] = {high.x, high.y, high.z};
    for (size_t i = 0; i < 3; i++) {
        bytes[i * stride] = set_byte(lows[i], set->start[i], set->scale[i]);
        bytes[(i + 3) * stride] = (uint8_t)~set_byte(highs[i], set->start[i], set->scale[i]);
    }
}

// The greatest six bytes that bounds which meet a box can have, from the lowest on. The box is within the set's.
static inline uint64_t set_limit(const struct primitive_set *set, const struct extent *box) {
    uint64_t bytes = 0;
#ifdef LANES_X86
    __m128 start = _mm_loadu_ps(set->start);
    __m128 scale = _mm_loadu_ps(set->scale);
    __m128 high = _mm_mul_ps(_mm_sub_ps(_mm_setr_ps(box->max.x, box->max.y, box->max.z, 0.0f), start), scale);
    __m128 low = _mm_mul_ps(_mm_sub_ps(_mm_setr_ps(box->min.x, box->min.y, box->min.z, 0.0f), start), scale);
    __m128i shorts = _mm_packs_epi32(_mm_cvttps_epi32(high), _mm_cvttps_epi32(low));
    _mm_storel_epi64((void *)&bytes, _mm_packus_epi16(shorts, shorts));
    return (uint32_t)bytes | ~bytes >> 32 << 24;
#else
    uint8_t each[6];
    set_bytes(set, box->max, box->min, each, 1);
    for (int side = 0; side < 6; side++) {
        bytes |= (uint64_t)each[side] << 8 * side;
    }
    return bytes;
#endif
}

// Adds a primitive, for the caller to fill in with its first byte of bounds. There must be room.
static inline struct primitive *set_extend(struct primitive_set *set, uint8_t **bytes) {
    uint32_t index = set->count++;
    struct bounds_block *block = &set->bounds[index / SET_BLOCK];
    if (index % SET_BLOCK == 0) {
        memset(block, UINT8_MAX, sizeof *block);
    }
    *bytes = (uint8_t *)block + index % SET_BLOCK;
    return &set->primitives[index];
}

static inline struct primitive *set_append(struct primitive_set *set, const struct extent *box) {
    uint8_t *bytes;
    struct primitive *primitive = set_extend(set, &bytes);
    set_bytes(set, box->min, box->max, bytes, SET_BLOCK);
    return primitive;
}

#endif
