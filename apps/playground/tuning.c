// Edits to characters: they reach the running character at once, and the file when they are kept.
#include "game.h"

#include <ctype.h>
#include <string.h>

static bool is_live(const amble_field *field) {
    return (field->flags & AMBLE_FIELD_FOR_LIFE) == 0;
}

static amble_character_desc running_desc(const struct game *game, amble_entity entity) {
    amble_character_desc desc = game->tuned[entity - 1];
    const amble_character *character = amble_entity_get_view(game->simulation, entity).character;
    if (character != NULL) {
        amble_character_describe(character, &desc);
    }
    return desc;
}

amble_character_desc tuning_shown(const struct game *game) {
    amble_character_desc desc = running_desc(game, game->player);
    desc.kind = game->tuned[game->player - 1].kind;
    desc.mover = game->tuned[game->player - 1].mover;
    return desc;
}

static bool configure(struct game *game, amble_entity entity, const amble_character_desc *desc) {
    amble_character_desc before = running_desc(game, entity);
    if (memcmp(&before, desc, sizeof before) == 0) {
        return true;
    }
    amble_error error;
    if (amble_entity_configure(game->simulation, entity, desc, &error) != AMBLE_OK) {
        return game_complain(game, &error);
    }
    timeline_branch(game);
    return true;
}

bool tuning_edit(struct game *game, struct scene_setting setting) {
    amble_character_desc tuned = game->tuned[game->player - 1];
    amble_character_desc running = running_desc(game, game->player);
    amb_setting_apply(setting, &tuned);
    amb_setting_apply(setting, &running);
    amble_error error;
    if (amble_character_desc_check(&tuned, &error) != AMBLE_OK) {
        return game_complain(game, &error);
    }
    if (is_live(setting.field) && !configure(game, game->player, &running)) {
        return false;
    }
    game->tuned[game->player - 1] = tuned;
    game->message[0] = '\0';
    return game->editor == NULL ||
           amble_editor_set_field(game->editor, game_player(game).name, setting.field, &tuned, &error) == AMBLE_OK ||
           game_complain(game, &error);
}

bool tuning_edit_name(struct game *game, const char *key, const char *name) {
    struct text quoted = {0};
    amb_text_quote(&quoted, name);
    amble_error error = {AMBLE_NO_MEMORY, "out of memory"};
    bool good = !quoted.exhausted &&
                amble_editor_set(game->editor, game_player(game).name, key, quoted.bytes, &error) == AMBLE_OK;
    amb_text_release(&quoted);
    game_say(game, "%s is to be %s: Keep, and then Restart.", key, name);
    return good || game_complain(game, &error);
}

// Edits from play wait for Keep, and so one that is made on top of them waits too.
void tuning_finish_edit(struct game *game) {
    if (game_is_stopped(game) && game->editor != NULL && amble_editor_pending(game->editor) == 1 && tuning_keep(game) &&
        game_restart(game)) {
        game_say(game, "Written to %s.", game->scene->path);
    }
}

// Gives a running character the live fields in which `to` differs from `from`.
static void apply_difference(struct game *game, uint32_t object, const amble_character_desc *from,
                             const amble_character_desc *to) {
    amble_character_desc desc = running_desc(game, object + 1);
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        if (is_live(field) && !settings_equal(amb_setting_of(from, field), amb_setting_of(to, field))) {
            amb_setting_apply(amb_setting_of(to, field), &desc);
        }
    }
    configure(game, object + 1, &desc);
}

void tuning_apply(struct game *game) {
    for (uint32_t i = 0; i < game->scene->object_count; i++) {
        if (game->scene->objects[i].character != NULL) {
            apply_difference(game, i, game->scene->objects[i].character, &game->tuned[i]);
        }
    }
}

// Every key that is not pending takes the value that the file now gives it.
static bool follow_file(struct game *game) {
    amble_error error;
    amble_scene *file = amble_scene_load(game->scene->path, &game->options, &error);
    for (uint32_t i = 0; file != NULL && i < game->scene->object_count; i++) {
        const char *name = game->scene->objects[i].name;
        amble_character_desc desc = amble_default_character();
        if (game->scene->objects[i].character == NULL ||
            amble_scene_character(file, name, &desc, NULL, NULL) != AMBLE_OK) {
            continue;
        }
        const amble_field *field;
        for (uint32_t k = 0; game->editor != NULL && (field = amble_character_field(k)) != NULL; k++) {
            if (amble_editor_is_pending(game->editor, name, field->name)) {
                amb_setting_apply(amb_setting_of(&game->tuned[i], field), &desc);
            }
        }
        apply_difference(game, i, &game->tuned[i], &desc);
        game->tuned[i] = desc;
    }
    amble_scene_destroy(file);
    return file != NULL || game_complain(game, &error);
}

bool tuning_keep(struct game *game) {
    amble_error error;
    if (amble_editor_keep(game->editor, &error) != AMBLE_OK) {
        return game_complain(game, &error);
    }
    game_say(game, "Written to %s.", game->scene->path);
    return true;
}

bool tuning_undo(struct game *game) {
    amble_error error;
    game_say(game, "Undone in %s.", game->scene->path);
    return amble_editor_undo(game->editor, &error) == AMBLE_OK ? follow_file(game) : game_complain(game, &error);
}

bool tuning_discard(struct game *game) {
    if (game->editor != NULL) {
        amble_editor_discard(game->editor);
    }
    game->message[0] = '\0';
    return follow_file(game);
}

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
