// Amble in a 3D game's own terms: Z may be up, and lengths may be centimetres or any other unit.
// Underneath are an ordinary world and level, on the game's own axes but in metres. The calls here take and give the
// game's lengths, speeds and accelerations, so do not pass a description between them and their twins. The rest of the
// API works on the same objects, in metres. Masses and forces stay kilograms and newtons.
#ifndef AMBLE_UNITS_H
#define AMBLE_UNITS_H

#include <amble/character.h>
#include <amble/level.h>
#include <amble/terrain.h>

// For the rest of the API. A vector is a distance or a velocity; a direction needs no converting.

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

// As amble_world_set_waters().
AMBLE_API amble_status amble_units_set_waters(amble_units units, amble_world *world, const amble_water *waters,
                                              uint32_t count, amble_error *error);

// Geometry

// As amble_level_add(). The vertices of its mesh are in the game's units too.
AMBLE_API uint64_t amble_units_level_add(amble_units units, amble_level *level, const amble_body_desc *desc,
                                         amble_error *error);

// A fixed cube of one metre. A capsule or a cylinder stands upright.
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

// Characters. Ranges are the usual ones in the game's units, and refusals speak in those.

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

// With Z up, `rotation` takes +Z to `up` and +X to `forward`, and `yaw` turns from +X toward +Y.
AMBLE_API void amble_units_character_read(amble_units units, const amble_character *character, amble_view *view,
                                          uint32_t size);

static inline amble_view amble_units_character_view(amble_units units, const amble_character *character) {
    amble_view view;
    amble_units_character_read(units, character, &view, sizeof view);
    return view;
}

#endif
