// Edits to characters: they reach the running character at once, and the file when they are kept.
#include "game.h"

#include "character/fields.h"
#include "math/vec.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define JUMP_DIGITS 5 // Of the keys that a typed jump gives: enough for it to read back as it was typed.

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

// To so many digits, as a person would have typed it.
static float rounded(float number, int digits) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.*g", digits, (double)number);
    return strtof(text, NULL);
}

amble_character_desc tuning_in_units(const struct game *game, amble_character_desc desc) {
    float per_metre = game->scene->units.per_metre;
    amb_scale_lengths(&desc, (double)per_metre);
    const amble_field *field;
    for (uint32_t i = 0; per_metre != 1 && (field = amble_character_field(i)) != NULL; i++) {
        struct scene_setting setting = amb_setting_of(&desc, field);
        for (uint32_t part = 0; amb_field_has_length(field) && part < 2; part++) {
            setting.bits[part] = bits_f(rounded(amb_setting_number(setting, part), FLT_DIG));
        }
        amb_setting_apply(setting, &desc);
    }
    return desc;
}

// As the scene's reader does it, so that what is kept plays to the same bits.
static struct scene_setting in_metres(const struct game *game, struct scene_setting setting) {
    bool scales = amb_field_has_length(setting.field) && !amb_setting_is_none(setting);
    for (uint32_t part = 0; scales && part < 2; part++) {
        setting.bits[part] =
            bits_f((float)((double)amb_setting_number(setting, part) / (double)game->scene->units.per_metre));
    }
    return setting;
}

amble_character_desc tuning_shown(const struct game *game) {
    return tuning_in_units(game, game->tuned[game->player - 1]);
}

amble_character_desc tuning_running(const struct game *game) {
    return tuning_in_units(game, running_desc(game, game->player));
}

float tuning_gravity(const struct game *game) {
    amble_point start = game->scene->objects[game->player - 1].pose.position;
    return game->scene->units.per_metre *
           v3_length(amble_world_gravity_at(amble_simulation_world(game->simulation), start));
}

bool tuning_is_pending(const struct game *game, const char *key) {
    const struct scene_object *object = &game->scene->objects[game->player - 1];
    if (game->editor != NULL) {
        return amble_editor_is_pending(game->editor, object->name, key);
    }
    const amble_field *field = amble_character_field_named(key);
    return field != NULL && !settings_equal(amb_setting_of(&game->tuned[game->player - 1], field),
                                            amb_setting_of(object->character, field));
}

uint32_t tuning_pending(const struct game *game) {
    if (game->editor != NULL) {
        return amble_editor_pending(game->editor);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; game->player != 0 && amble_character_field(i) != NULL; i++) {
        count += tuning_is_pending(game, amble_character_field(i)->name);
    }
    return count;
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

// Edits from play wait for Keep, and so one that is made on top of them waits too.
static void begin_edit(struct game *game) {
    game->held_back = !game_is_stopped(game) || (game->held_back && tuning_pending(game) > 0);
    game->message[0] = '\0';
}

static bool note_for_file(struct game *game, struct scene_setting setting) {
    const char *name = game->scene->objects[game->player - 1].name;
    struct text value = {0};
    amb_setting_spell(&value, setting);
    amble_error error = {AMBLE_NO_MEMORY, "out of memory"};
    bool good =
        !value.exhausted && amble_editor_set(game->editor, name, setting.field->name, value.bytes, &error) == AMBLE_OK;
    amb_text_release(&value);
    return good || game_complain(game, &error);
}

bool tuning_edit(struct game *game, const struct scene_setting *settings, uint32_t count) {
    amble_character_desc shown = tuning_shown(game);
    amble_character_desc tuned = game->tuned[game->player - 1];
    amble_character_desc running = running_desc(game, game->player);
    for (uint32_t i = 0; i < count; i++) {
        amb_setting_apply(settings[i], &shown);
        amb_setting_apply(in_metres(game, settings[i]), &tuned);
        if (is_live(settings[i].field)) {
            amb_setting_apply(in_metres(game, settings[i]), &running);
        }
    }
    amble_error error;
    if (amble_character_desc_check(&tuned, &error) != AMBLE_OK) {
        amb_desc_to_metres(&shown, game->scene->units.per_metre, &error); // For the same words in the scene's units.
        return game_complain(game, &error);
    }
    if (!configure(game, game->player, &running)) {
        return false;
    }
    begin_edit(game);
    game->tuned[game->player - 1] = tuned;
    bool good = true;
    for (uint32_t i = 0; i < count && good && game->editor != NULL; i++) {
        good = note_for_file(game, settings[i]);
    }
    return good;
}

bool tuning_edit_jump(struct game *game, struct jump jump) {
    static const char *const keys[] = {"jump_speed", "gravity_scale", "fall_gravity"};
    const amble_character_desc before = tuning_shown(game);
    amble_character_desc after = before;
    amble_error error;
    if (jump_give(jump, tuning_gravity(game), &after, &error) != AMBLE_OK) {
        return game_complain(game, &error);
    }
    struct scene_setting settings[3];
    uint32_t count = 0;
    for (int i = 0; i < 3; i++) {
        const amble_field *field = amble_character_field_named(keys[i]);
        float value = rounded(amb_setting_number(amb_setting_of(&after, field), 0), JUMP_DIGITS);
        if (value != rounded(amb_setting_number(amb_setting_of(&before, field), 0), JUMP_DIGITS)) {
            settings[count++] = (struct scene_setting){field, {bits_f(value), 0}};
        }
    }
    return tuning_edit(game, settings, count);
}

bool tuning_edit_name(struct game *game, const char *key, const char *name) {
    begin_edit(game);
    struct text quoted = {0};
    amb_text_quote(&quoted, name);
    amble_error error = {AMBLE_NO_MEMORY, "out of memory"};
    bool good = !quoted.exhausted &&
                amble_editor_set(game->editor, game_player(game).name, key, quoted.bytes, &error) == AMBLE_OK;
    amb_text_release(&quoted);
    game_say(game, "%s is to be %s: Keep, and then Restart.", key, name);
    return good || game_complain(game, &error);
}

void tuning_finish_edit(struct game *game) {
    if (game_is_stopped(game) && !game->held_back && game->editor != NULL && tuning_pending(game) > 0 &&
        tuning_keep(game) && game_restart(game)) {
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
