#include "scene/settings.h"

#include <string.h>

static size_t size_of(const amble_field *field) {
    return field->type == AMBLE_FIELD_PAIR ? 2 * sizeof(uint32_t) : sizeof(uint32_t);
}

struct scene_setting amb_setting_of(const amble_character_desc *desc, const amble_field *field) {
    struct scene_setting setting = {field, {0, 0}};
    memcpy(setting.bits, (const char *)desc + field->offset, size_of(field));
    if (field->type == AMBLE_FIELD_BOOL) {
        setting.bits[0] = setting.bits[0] != 0;
    }
    return setting;
}

void amb_setting_apply(struct scene_setting setting, amble_character_desc *desc) {
    memcpy((char *)desc + setting.field->offset, setting.bits, size_of(setting.field));
}

void amb_settings_apply(struct scene_settings settings, amble_character_desc *desc) {
    for (uint32_t i = 0; i < settings.count; i++) {
        amb_setting_apply(settings.items[i], desc);
    }
}

float amb_setting_number(struct scene_setting setting, uint32_t part) {
    float number;
    memcpy(&number, &setting.bits[part], sizeof number);
    return number;
}

bool amb_setting_is_none(struct scene_setting setting) {
    return (setting.field->flags & AMBLE_FIELD_OPTIONAL) != 0 && amb_setting_number(setting, 0) == AMBLE_NONE;
}

void amb_setting_spell(struct text *text, struct scene_setting setting) {
    const amble_field *field = setting.field;
    if (field->type == AMBLE_FIELD_WORD && (float)setting.bits[0] <= field->max) {
        amb_text_quote(text, field->words[setting.bits[0]]);
    } else if (field->type == AMBLE_FIELD_WORD || field->type == AMBLE_FIELD_COUNT) {
        amb_text_print(text, "%u", (unsigned)setting.bits[0]);
    } else if (field->type == AMBLE_FIELD_BOOL) {
        amb_text_put(text, setting.bits[0] != 0 ? "true" : "false");
    } else if (field->type == AMBLE_FIELD_PAIR) {
        amb_text_put(text, "[");
        amb_text_float(text, amb_setting_number(setting, 0));
        amb_text_put(text, ", ");
        amb_text_float(text, amb_setting_number(setting, 1));
        amb_text_put(text, "]");
    } else if (amb_setting_is_none(setting)) {
        amb_text_quote(text, "none");
    } else {
        amb_text_float(text, amb_setting_number(setting, 0));
    }
}
