#include "base/error.h"

#include <amble/character_desc.h>

#include <string.h>

static void make_explorer(amble_character_desc *desc) {
    desc->radius = 0.3f;
    desc->height = 1.8f;
    desc->speed = 3.2f;
    desc->run_speed = 6.8f;
    desc->max_step = desc->snap = 0.55f;
    desc->max_climb = 46.4f;
}

// A jump of 2.2 m that is over in two thirds of a second.
static void make_platformer(amble_character_desc *desc) {
    desc->platforming = desc->kind == AMBLE_KIND_3D;
    desc->radius = 0.3f;
    desc->height = 1.4f;
    desc->speed = 7.0f;
    desc->run_speed = 9.5f;
    desc->acceleration = 90.0f;
    desc->air_acceleration = 55.0f;
    desc->turn_speed = 1440.0f;
    desc->max_climb = 50.0f;
    desc->max_step = desc->snap = 0.3f;
    desc->jump_speed = 11.5f;
    desc->gravity_scale = 3.0f;
    desc->fall_gravity = 1.7f;
    desc->max_fall = 22.0f;
    desc->variable_jump = 0.55f;
    desc->perch = 0.15f;
    desc->corner_nudge = 0.15f;
}

static void make_shooter(amble_character_desc *desc) {
    desc->radius = 0.35f;
    desc->height = 1.8f;
    desc->speed = 7.5f;
    desc->run_speed = 10.0f;
    desc->sneak_speed = 3.0f;
    desc->acceleration = 85.0f;
    desc->air_acceleration = 5.0f;
    desc->max_step = desc->snap = 0.5f;
    desc->jump_speed = 6.5f;
    desc->gravity_scale = 2.0f;
    desc->crouch_height = 1.1f;
    desc->crouch_speed = 3.0f;
}

// In the air a move only adds speed, so turning into it gains some, and pressing into a steep face surfs along that.
static void make_parkour(amble_character_desc *desc) {
    desc->radius = 0.3f;
    desc->height = 1.8f;
    desc->speed = 7.0f;
    desc->run_speed = 9.0f;
    desc->max_step = desc->snap = 0.45f;
    desc->jump_speed = 7.0f;
    desc->gravity_scale = 2.0f;
    desc->air_acceleration = 100.0f;
    desc->air_speed = 0.8f;
    desc->crouch_height = 1.0f;
    desc->crouch_speed = 3.0f;
    desc->mantle_height = 1.9f;
    desc->mantle_time = 0.3f;
    desc->ledge_hang = true;
}

static const struct {
    const char *name;
    void (*make)(amble_character_desc *desc);
} presets[] = {
    {"explorer", make_explorer}, {"platformer", make_platformer}, {"shooter", make_shooter}, {"parkour", make_parkour}};

const char *amble_preset_name(uint32_t index) {
    return index < sizeof presets / sizeof presets[0] ? presets[index].name : NULL;
}

amble_status amble_character_preset(amble_character_desc *desc, const char *name, amble_error *error) {
    amble_character_desc own = amble_default_character();
    amble_status status = AMB_READ_SIZED(amble_character_desc, &own, desc, error);
    for (uint32_t i = 0; status == AMBLE_OK && name != NULL && amble_preset_name(i) != NULL; i++) {
        if (strcmp(presets[i].name, name) == 0) {
            presets[i].make(&own);
            amb_write_sized(desc, desc->size, &own, sizeof own);
            return AMBLE_OK;
        }
    }
    return status != AMBLE_OK
               ? status
               : amb_fail(error, AMBLE_NOT_FOUND, "preset must be explorer, platformer, shooter or parkour");
}
