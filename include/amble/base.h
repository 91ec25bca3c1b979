// Types and conventions that every other header shares.
//
// Units      Metres, seconds and kilograms. Angles are degrees in descriptions and radians everywhere else.
// Errors     A call that can fail takes an `amble_error *` last, which may be NULL. It returns a status, or NULL in
//            place of a new object. A call that fails changes nothing.
// Pointers   None may be NULL unless a comment says so. That is not checked.
// Ownership  What `_create` returns is yours until `_destroy`, which accepts NULL. Descriptions are copied.
// Threads    One thread at a time may use an object. There is no global state.
// Growth     A struct that starts with `size` may gain fields, so get it from its `amble_default_…()`.
#ifndef AMBLE_BASE_H
#define AMBLE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(AMBLE_EXPORTS)
#define AMBLE_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define AMBLE_VISIBLE __attribute__((visibility("default")))
#else
#define AMBLE_VISIBLE
#endif

#ifdef __cplusplus
#define AMBLE_API extern "C" AMBLE_VISIBLE
#else
#define AMBLE_API AMBLE_VISIBLE
#endif

// The release of these headers.
#define AMBLE_VERSION_MAJOR 0
#define AMBLE_VERSION_MINOR 2
#define AMBLE_VERSION_PATCH 0

typedef struct amble_version {
    uint32_t major, minor, patch;
} amble_version;

// The release of the library that is running, which may be later.
AMBLE_API amble_version amble_get_version(void);

// Leaves out a number that is optional, where 0 would be a value.
#define AMBLE_NONE (-1.0f)

#define AMBLE_MAX_COORDINATE 1.0e9 // Metres from the origin, on each axis.
#define AMBLE_MAX_SPEED 1.0e4f     // Metres a second.
#define AMBLE_MAX_DT 1.0f          // Seconds in one tick.

// A direction, a velocity, or a position relative to something near.
typedef struct amble_vec3 {
    float x, y, z;
} amble_vec3;

// A position in the world.
typedef struct amble_point {
    double x, y, z;
} amble_point;

// A rotation. {0, 0, 0, 1} is none.
typedef struct amble_quat {
    float x, y, z, w;
} amble_quat;

typedef struct amble_pose {
    amble_point position;
    amble_quat rotation;
} amble_pose;

typedef struct amble_bounds {
    amble_point min, max;
} amble_bounds;

enum {
    AMBLE_UP_Y = 0,
    AMBLE_UP_Z = 1,
};

// A game's own lengths and upward axis: {100, AMBLE_UP_Z} is centimetres with Z up. See units.h.
typedef struct amble_units {
    float per_metre; // From 0.001 to 10000.
    uint32_t up;
} amble_units;

// `true` or `false`, at a width that leaves no padding in a struct.
typedef uint32_t amble_bool;

typedef uint32_t amble_status;
enum {
    AMBLE_OK = 0,
    AMBLE_INVALID = 1,     // An argument, or something that a source or a file gave, is not acceptable.
    AMBLE_NO_MEMORY = 2,   // An allocation failed.
    AMBLE_OVERFLOW = 3,    // More geometry is in reach than the world was made to hold.
    AMBLE_NO_ROOM = 4,     // The character would not fit.
    AMBLE_NOT_FOUND = 5,   // No such body, object or file.
    AMBLE_UNSUPPORTED = 6, // This build, processor mode or version cannot do it.
    AMBLE_IO = 7,          // A file could not be read or written.

    // Why a character will not sit, stand up, step off or use its eyes.
    AMBLE_RIDING = 8,
    AMBLE_AIRBORNE = 9,
    AMBLE_STEEP = 10,
    AMBLE_WET = 11,
    AMBLE_SITTING = 12,
    AMBLE_FORBIDDEN = 13,
};

typedef struct amble_error {
    amble_status status;
    char message[252]; // Names the cause and the field or place. Always terminated.
} amble_error;

// Where an object gets its memory. All zeros means malloc and free. Blocks need malloc's alignment.
typedef struct amble_allocator {
    void *(*allocate)(void *user, size_t bytes); // NULL on failure.
    void (*release)(void *user, void *block);
    void *user;
} amble_allocator;

// Names something that was touched.
typedef struct amble_surface {
    uint64_t body;     // The id that its source gave it, or a character's tag. 0 is nothing.
    uint32_t source;   // The number that amble_world_add_source() gave, or AMBLE_SOURCE_CHARACTERS.
    uint32_t material; // The game's own number.
} amble_surface;

#define AMBLE_SOURCE_CHARACTERS UINT32_MAX

// Two things meet when each one's mask has a bit of the other's membership. One with no membership is in no layer,
// and every mask lets it through: {0, UINT32_MAX} meets everything.
typedef struct amble_layers {
    uint32_t membership, mask;
} amble_layers;

static inline bool amble_layers_meet(amble_layers a, amble_layers b) {
    return (b.membership == 0 || (a.mask & b.membership) != 0) && (a.membership == 0 || (b.mask & a.membership) != 0);
}

// The shape of a body, with the fields of amble_body_desc that size it. A character is one of the first three.
typedef uint32_t amble_shape;
enum {
    AMBLE_SHAPE_BOX = 0,      // `half`.
    AMBLE_SHAPE_SPHERE = 1,   // `radius`.
    AMBLE_SHAPE_CAPSULE = 2,  // `radius`, `half_height` and `axis`.
    AMBLE_SHAPE_CYLINDER = 3, // Likewise.
    AMBLE_SHAPE_MESH = 4,     // `mesh` and `scale`: triangles or a hull.
};

#endif
