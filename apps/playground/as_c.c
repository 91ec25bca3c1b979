// A description as the C code that makes it.
#include "game.h"

#include <ctype.h>
#include <string.h>

static void put_float(struct text *code, float number) {
    uint32_t start = code->length;
    amb_text_float(code, number);
    amb_text_put(code, !code->exhausted && strpbrk(code->bytes + start, ".e") != NULL ? "f" : "");
}

static void put_capitals(struct text *code, const char *word) {
    for (; *word != '\0'; word++) {
        amb_text_print(code, "%c", toupper((unsigned char)*word));
    }
}

static void put_value(struct text *code, struct scene_setting setting, uint32_t part) {
    const amble_field *field = setting.field;
    if (field->type == AMBLE_FIELD_WORD) {
        amb_text_put(code, "AMBLE_");
        put_capitals(code, field->name);
        amb_text_put(code, "_");
        put_capitals(code, field->words[setting.bits[0]]);
    } else if (amb_setting_is_none(setting)) {
        amb_text_put(code, "AMBLE_NONE");
    } else if (field->type == AMBLE_FIELD_FLOAT || field->type == AMBLE_FIELD_PAIR) {
        put_float(code, amb_setting_number(setting, part));
    } else {
        amb_setting_spell(code, setting);
    }
}

void tuning_as_c(const amble_character_desc *desc, struct text *code) {
    const amble_character_desc standard = amble_default_character();
    amb_text_put(code, "amble_character_desc desc = amble_default_character();\n");
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        struct scene_setting setting = amb_setting_of(desc, field);
        uint32_t parts = field->type == AMBLE_FIELD_PAIR ? 2 : 1;
        for (uint32_t part = 0; part < parts && !settings_equal(setting, amb_setting_of(&standard, field)); part++) {
            amb_text_print(code, parts == 2 ? "desc.%s[%u] = " : "desc.%s = ", field->name, (unsigned)part);
            put_value(code, setting, part);
            amb_text_put(code, ";\n");
        }
    }
    if (desc->layers.membership != 0 || desc->layers.mask != UINT32_MAX) {
        amb_text_print(code, "desc.layers = (amble_layers){0x%x, 0x%x};\n", (unsigned)desc->layers.membership,
                       (unsigned)desc->layers.mask);
    }
}
