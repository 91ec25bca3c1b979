// Single fields of a character's description, as values that can be kept, compared and spelled.
#ifndef AMB_SCENE_SETTINGS_H
#define AMB_SCENE_SETTINGS_H

#include "scene/inputs.h"
#include "scene/text.h"

// What a description holds in one field.
struct scene_setting amb_setting_of(const amble_character_desc *desc, const amble_field *field);

void amb_setting_apply(struct scene_setting setting, amble_character_desc *desc);

static inline bool settings_equal(struct scene_setting a, struct scene_setting b) {
    return a.field == b.field && a.bits[0] == b.bits[0] && a.bits[1] == b.bits[1];
}

// One of the floats of a number or a pair.
float amb_setting_number(struct scene_setting setting, uint32_t part);

// Whether it is an optional number that is left out.
bool amb_setting_is_none(struct scene_setting setting);

// Adds its value as TOML.
void amb_setting_spell(struct text *text, struct scene_setting setting);

#endif
