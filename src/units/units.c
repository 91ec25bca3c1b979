// A 3D game's own units. The motion's tolerances are lengths, so all is turned into metres on its way in.
#include "base/units.h"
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
    amble_world *world = amble_world_create(&own, error);
    if (world != NULL) {
        world->sources.units = units;
    }
    return world;
}

amble_units amble_world_units(const amble_world *world) {
    return world->sources.units;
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
