// A game's own units: pixels, centimetres or any other, and perhaps Z up. Underneath are an ordinary world and level,
// on the game's own axes but in metres. Masses and forces stay kilograms and newtons.
//
// A world from here or from planar.h knows its units. Its errors speak in them, and its hook and modes work in them.
// Whatever else has lengths goes through AMBLE_TO_METRES() on its way in, and AMBLE_FROM_METRES() on its way out.
#ifndef AMBLE_UNITS_H
#define AMBLE_UNITS_H

#include <amble/camera.h>
#include <amble/level.h>
#include <amble/mover.h>
#include <amble/network.h>
#include <amble/reach.h>
#include <amble/terrain.h>

// One metre to a metre, unless it was made with others.
AMBLE_API amble_units amble_world_units(const amble_world *world);

// The conversion

// Each converts, in place, all the lengths, speeds and accelerations of what `pointer` points to, which is of any type
// below. A float or a vector is taken for a length, so leave directions out. The mesh of a body keeps the game's units.
// With Z up, a view's `rotation` takes +Z to `up` and +X to `forward`, and its `yaw` turns from +X toward +Y.
#define AMBLE_TO_METRES(units, pointer) amble_convert(units, true, AMBLE_TYPE_OF(pointer), pointer)
#define AMBLE_FROM_METRES(units, pointer) amble_convert(units, false, AMBLE_TYPE_OF(pointer), pointer)

typedef uint32_t amble_type;
enum {
    AMBLE_TYPE_FLOAT = 0,
    AMBLE_TYPE_VEC3 = 1,
    AMBLE_TYPE_POINT = 2,
    AMBLE_TYPE_POSE = 3,
    AMBLE_TYPE_VIEW = 4,
    AMBLE_TYPE_GAIT = 5,
    AMBLE_TYPE_EVENT = 6,
    AMBLE_TYPE_TOUCH = 7,
    AMBLE_TYPE_FOOTHOLD = 8,
    AMBLE_TYPE_QUERY = 9,
    AMBLE_TYPE_CAPSULE = 10,
    AMBLE_TYPE_HIT = 11,
    AMBLE_TYPE_PLANE = 12,
    AMBLE_TYPE_BODY_DESC = 13,
    AMBLE_TYPE_MOTION = 14,
    AMBLE_TYPE_GRAVITY = 15,
    AMBLE_TYPE_WATER = 16,
    AMBLE_TYPE_CAMERA = 17,
    AMBLE_TYPE_POSTURE = 18,
    AMBLE_TYPE_BOUNDS = 19,
    AMBLE_TYPE_PLACE = 20,
    AMBLE_TYPE_MARK = 21, // Its area stays in square metres.
};

// What those two call, for other languages. An unknown type, or a `per_metre` that is not over 0, is AMBLE_INVALID.
AMBLE_API amble_status amble_convert(amble_units units, amble_bool to_metres, amble_type type, void *value);

// clang-format off
#define AMBLE_EACH_TYPE(X) \
    X(float, FLOAT) X(amble_vec3, VEC3) X(amble_point, POINT) X(amble_pose, POSE) \
    X(amble_view, VIEW) X(amble_gait, GAIT) X(amble_event, EVENT) X(amble_touch, TOUCH) \
    X(amble_foothold, FOOTHOLD) X(amble_query, QUERY) X(amble_capsule, CAPSULE) X(amble_hit, HIT) \
    X(amble_plane, PLANE) X(amble_body_desc, BODY_DESC) X(amble_motion, MOTION) X(amble_gravity, GRAVITY) \
    X(amble_water, WATER) X(amble_camera, CAMERA) X(amble_posture, POSTURE) X(amble_bounds, BOUNDS) \
    X(amble_place, PLACE) X(amble_mark, MARK)
#ifdef __cplusplus
#define AMBLE_TYPE_CASE(type, NAME) inline amble_type amble_type_of(const type *) { return AMBLE_TYPE_##NAME; }
extern "C++" { AMBLE_EACH_TYPE(AMBLE_TYPE_CASE) }
#define AMBLE_TYPE_OF(pointer) amble_type_of(pointer)
#else
#define AMBLE_TYPE_CASE(type, NAME) , type *: AMBLE_TYPE_##NAME // NOLINT(bugprone-macro-parentheses): it is a type.
#define AMBLE_TYPE_OF(pointer) _Generic((pointer) AMBLE_EACH_TYPE(AMBLE_TYPE_CASE))
#endif
// clang-format on

// The same by value, for the arguments of a call.

static inline amble_point amble_point_to_metres(amble_units units, amble_point point) {
    double per_metre = (double)units.per_metre;
    amble_point metres = {point.x / per_metre, point.y / per_metre, point.z / per_metre};
    return metres;
}

static inline amble_point amble_point_from_metres(amble_units units, amble_point metres) {
    double per_metre = (double)units.per_metre;
    amble_point point = {metres.x * per_metre, metres.y * per_metre, metres.z * per_metre};
    return point;
}

static inline amble_vec3 amble_vector_to_metres(amble_units units, amble_vec3 vector) {
    amble_vec3 metres = {vector.x / units.per_metre, vector.y / units.per_metre, vector.z / units.per_metre};
    return metres;
}

static inline amble_vec3 amble_vector_from_metres(amble_units units, amble_vec3 metres) {
    amble_vec3 vector = {metres.x * units.per_metre, metres.y * units.per_metre, metres.z * units.per_metre};
    return vector;
}

// Worlds

// As amble_world_create(), with `gravity` in the game's units. NULL takes the defaults, with gravity against up.
AMBLE_API amble_world *amble_units_world_create(amble_units units, const amble_world_desc *desc, amble_error *error);

static inline amble_world_desc amble_units_default_world(amble_units units) {
    amble_world_desc desc = amble_default_world();
    float fall = desc.gravity.y * units.per_metre;
    desc.gravity.y = units.up == AMBLE_UP_Z ? 0 : fall;
    desc.gravity.z = units.up == AMBLE_UP_Z ? fall : 0;
    return desc;
}

// Geometry

// A fixed cube of one metre, in the game's units. A capsule or a cylinder stands upright.
static inline amble_body_desc amble_units_default_body(amble_units units) {
    amble_body_desc desc = amble_default_body_desc();
    desc.half = amble_vector_from_metres(units, desc.half);
    desc.radius *= units.per_metre;
    desc.half_height *= units.per_metre;
    desc.axis.y = units.up == AMBLE_UP_Z ? 0.0f : 1.0f;
    desc.axis.z = units.up == AMBLE_UP_Z ? 1.0f : 0.0f;
    return desc;
}

// For amble_terrain_create(), which reads `units`.
static inline amble_terrain_desc amble_units_default_terrain(amble_units units) {
    amble_terrain_desc desc = amble_default_terrain();
    desc.units = units;
    desc.cell *= units.per_metre;
    return desc;
}

// Characters. These calls take and give a description in the game's units, so do not pass one between them and
// character.h. Ranges are the usual ones in those units.

// `preset` may be NULL.
AMBLE_API amble_status amble_units_character_desc_init(amble_units units, amble_character_desc *desc, uint32_t size,
                                                       const char *preset, amble_error *error);

// One that is not a preset's name gives the defaults.
static inline amble_character_desc amble_units_default_character(amble_units units, const char *preset) {
    amble_character_desc desc;
    amble_units_character_desc_init(units, &desc, sizeof desc, preset, NULL);
    return desc;
}

AMBLE_API amble_character *amble_units_character_create(amble_units units, amble_world *world,
                                                        const amble_character_desc *desc, amble_point feet,
                                                        amble_error *error);

// Set `desc->size` first.
AMBLE_API void amble_units_character_describe(amble_units units, const amble_character *character,
                                              amble_character_desc *desc);
AMBLE_API amble_status amble_units_character_configure(amble_units units, amble_character *character,
                                                       const amble_character_desc *desc, amble_error *error);

#endif
