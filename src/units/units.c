// A 3D game's own units. The motion's tolerances are lengths, so all is turned into metres on its way in.
#include "base/units.h"
#include "base/memory.h"
#include "character/fields.h"
#include "math/pose.h"
#include "world/world.h"

#include <amble/commands.h>
#include <amble/units.h>

amble_world *amble_units_world_create(amble_units units, const amble_world_desc *desc, amble_error *error) {
    amble_world_desc own = amble_units_default_world(units);
    if (units_check(units, error) != AMBLE_OK || AMB_READ_SIZED(amble_world_desc, &own, desc, error) != AMBLE_OK) {
        return NULL;
    }
    own.gravity = amble_vector_to_metres(units, own.gravity);
    return amble_world_create(&own, error);
}

amble_status amble_units_set_waters(amble_units units, amble_world *world, const amble_water *waters, uint32_t count,
                                    amble_error *error) {
    amble_status status = units_check(units, error);
    amble_water *own = status == AMBLE_OK ? amb_allocate(&world->desc.allocator, count, sizeof *own) : NULL;
    if (own == NULL) {
        return status != AMBLE_OK ? status : amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the waters");
    }
    for (uint32_t i = 0; i < count; i++) {
        own[i] = (amble_water){{amble_point_to_metres(units, waters[i].pose.position), waters[i].pose.rotation},
                               amble_vector_to_metres(units, waters[i].half),
                               amble_vector_to_metres(units, waters[i].current)};
    }
    status = amble_world_set_waters(world, own, count, error);
    amb_release(&world->desc.allocator, own);
    return status;
}

uint64_t amble_units_level_add(amble_units units, amble_level *level, const amble_body_desc *desc, amble_error *error) {
    amble_body_desc own = amble_units_default_body(units);
    if (units_check(units, error) != AMBLE_OK || AMB_READ_SIZED(amble_body_desc, &own, desc, error) != AMBLE_OK) {
        return 0;
    }
    own.pose.position = amble_point_to_metres(units, own.pose.position);
    vec3 *const vectors[] = {&own.offset, &own.half, &own.scale, &own.surface_velocity, &own.velocity};
    for (size_t i = 0; i < sizeof vectors / sizeof vectors[0]; i++) {
        *vectors[i] = amble_vector_to_metres(units, *vectors[i]);
    }
    own.radius /= units.per_metre;
    own.half_height /= units.per_metre;
    own.push_limit = own.push_limit == AMBLE_NONE ? AMBLE_NONE : own.push_limit / units.per_metre;
    return amble_level_add(level, &own, error);
}

amble_status amble_units_character_desc_init(amble_units units, amble_character_desc *desc, uint32_t size,
                                             const char *preset, amble_error *error) {
    amble_character_desc own = amble_default_character();
    amble_status status = units_check(units, error);
    status = status == AMBLE_OK && preset != NULL ? amble_character_preset(&own, preset, error) : status;
    amb_scale_lengths(&own, (double)units.per_metre);
    amb_write_sized(desc, size, &own, sizeof own);
    return status;
}

static amble_status character_in_metres(amble_units units, const amble_character_desc *given,
                                        amble_character_desc *desc, amble_error *error) {
    amble_status status = amble_units_character_desc_init(units, desc, sizeof *desc, NULL, error);
    status = status == AMBLE_OK ? AMB_READ_SIZED(amble_character_desc, desc, given, error) : status;
    return status == AMBLE_OK ? amb_desc_to_metres(desc, units.per_metre, error) : status;
}

amble_character *amble_units_character_create(amble_units units, amble_world *world, const amble_character_desc *desc,
                                              amble_point feet, amble_error *error) {
    amble_character_desc own;
    amble_character *character = character_in_metres(units, desc, &own, error) == AMBLE_OK
                                     ? amble_character_create(world, &own, amble_point_to_metres(units, feet), error)
                                     : NULL;
    if (character != NULL && units.up == AMBLE_UP_Z) {
        amble_character_face(character, v3(1.0f, 0.0f, 0.0f), NULL);
    }
    return character;
}

void amble_units_character_describe(amble_units units, const amble_character *character, amble_character_desc *desc) {
    amble_character_desc own = {.size = sizeof own};
    amble_character_describe(character, &own);
    amb_scale_lengths(&own, (double)units.per_metre);
    amb_write_sized(desc, desc->size, &own, sizeof own);
}

amble_status amble_units_character_configure(amble_units units, amble_character *character,
                                             const amble_character_desc *desc, amble_error *error) {
    amble_character_desc own;
    amble_status status = character_in_metres(units, desc, &own, error);
    return status == AMBLE_OK ? amble_character_configure(character, &own, error) : status;
}

// The plain view's yaw is 0 toward -Y when Z is up.
static void turn_view_to_z(amble_view *view) {
    static const amble_quat z_to_y_and_x_to_z = {-0.5f, -0.5f, -0.5f, 0.5f};
    view->rotation = quat_mul(view->rotation, z_to_y_and_x_to_z);
    view->yaw = amble_angle_wrap(view->yaw - 0.5f * AMB_PI);
}

void amble_units_character_read(amble_units units, const amble_character *character, amble_view *view, uint32_t size) {
    amble_view own = amble_character_view(character);
    own.feet = amble_point_from_metres(units, own.feet);
    own.centre = amble_point_from_metres(units, own.centre);
    own.velocity = amble_vector_from_metres(units, own.velocity);
    own.carried = amble_vector_from_metres(units, own.carried);
    own.radius *= units.per_metre;
    own.height *= units.per_metre;
    own.clearance *= units.per_metre;
    if (units.up == AMBLE_UP_Z) {
        turn_view_to_z(&own);
    }
    amb_write_sized(view, size, &own, sizeof own);
}
