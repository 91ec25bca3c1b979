// Opening and closing a game.
#include "game.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void game_say(struct game *game, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(game->message, sizeof game->message, format, arguments);
    va_end(arguments);
    game->message_is_bad = false;
}

bool game_complain(struct game *game, const amble_error *error) {
    game_say(game, "%s", error->message);
    game->message_is_bad = true;
    return false;
}

void game_close(struct game *game) {
    chart_destroy(game->chart);
    timeline_release(game);
    amble_scene_destroy(game->scene);
    amble_editor_close(game->editor);
    free(game->tuned);
}

// A search starts where the first character does, and a route is played on that one as the scene makes it.
void game_chart(struct game *game, bool wait) {
    const amble_scene *scene = game->scene;
    if (scene->character_count == 0 || (game->chart == NULL && (game->chart = chart_create()) == NULL)) {
        return;
    }
    amble_character_desc desc = game->tuned[scene->first_character];
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        if ((field->flags & AMBLE_FIELD_FOR_LIFE) != 0) {
            amb_setting_apply(amb_setting_of(scene->objects[scene->first_character].character, field), &desc);
        }
    }
    chart_update(game->chart, scene, &desc, wait);
}

const char *game_unit(const struct game *game) {
    float per_metre = game->scene->units.per_metre;
    if (per_metre == 1) {
        return "m";
    }
    if (game->player != 0 && game->tuned[game->player - 1].kind == AMBLE_KIND_2D) {
        return "px";
    }
    return per_metre == 100 ? "cm" : "units";
}

void game_spell_length(const struct game *game, float metres, char *text, size_t capacity) {
    float per_metre = game->scene->units.per_metre;
    (void)snprintf(text, capacity, "%.*f %s", per_metre < 5 ? 2 : 1, (double)(metres * per_metre), game_unit(game));
}

// Starts afresh in place, since a simulation points back at its game. What was there goes to `old`, to be closed; after
// a failure it is put back. It takes the scene either way.
static bool start(struct game *game, amble_scene *scene, struct game *old) {
    *old = *game;
    *game = (struct game){.options = old->options, .engine = old->engine, .loads = old->loads + 1, .pace = old->pace};
    amble_error error = {AMBLE_NO_MEMORY, "out of memory"};
    game->scene = scene;
    game->tuned = calloc(scene->object_count + 1, sizeof *game->tuned);
    if (game->tuned != NULL && (scene->bare || (game->editor = amble_editor_open(scene->path, NULL, &error)) != NULL)) {
        for (uint32_t i = 0; i < scene->object_count; i++) {
            if (scene->objects[i].character != NULL) {
                game->tuned[i] = *scene->objects[i].character;
            }
        }
        if (timeline_begin(game, &error)) {
            return true;
        }
    }
    game_close(game);
    *game = *old;
    return game_complain(game, &error);
}

static amble_scene *read_scene(struct game *game, const char *path) {
    amble_error error;
    amble_scene *scene = amble_scene_load(path, &game->options, &error);
    if (scene == NULL) {
        game_complain(game, &error);
    }
    return scene;
}

bool game_take(struct game *game, amble_scene *scene) {
    struct game old;
    if (!start(game, scene, &old)) {
        return false;
    }
    game_close(&old);
    return true;
}

bool game_open(struct game *game, const char *path) {
    if (tuning_pending(game) > 0) {
        return game_complain(game, &(amble_error){AMBLE_INVALID, "Keep or discard the pending edits first."});
    }
    amble_scene *scene = read_scene(game, path);
    return scene != NULL && game_take(game, scene);
}

static void carry_edits_over(const struct game *old, uint32_t from, struct game *game) {
    const char *name = old->scene->objects[from].name;
    uint32_t to = scene_find_object(game->scene, name);
    if (to == SCENE_NONE || game->scene->objects[to].character == NULL) {
        return;
    }
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        if (old->editor == NULL || amble_editor_is_pending(old->editor, name, field->name)) {
            amb_setting_apply(amb_setting_of(&old->tuned[from], field), &game->tuned[to]);
        }
    }
    if (from + 1 == old->player) {
        timeline_choose_player(game, to + 1);
    }
}

bool game_restart(struct game *game) {
    struct game old;
    amble_scene *scene = read_scene(game, game->scene->path);
    if (scene == NULL || !start(game, scene, &old)) {
        return false;
    }
    for (uint32_t i = 0; i < old.scene->object_count; i++) {
        if (old.scene->objects[i].character != NULL) {
            carry_edits_over(&old, i, game);
        }
    }
    // The old editor has the pending edits and the steps to undo.
    if (old.editor != NULL) {
        amble_editor *fresh = game->editor;
        game->editor = old.editor;
        old.editor = fresh;
        amble_editor_reload(game->editor, NULL);
    }
    // Its drawing stands in until the next is ready.
    chart_let_go(old.chart);
    game->chart = old.chart;
    old.chart = NULL;
    game->paused = old.paused;
    game->held_back = old.held_back;
    game_close(&old);
    tuning_apply(game);
    return true;
}
