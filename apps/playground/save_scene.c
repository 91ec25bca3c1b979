// A scene file for a bare level, so that the edits to its character have somewhere to be kept.
#include "game.h"

#include "scene/map_file.h"
#include "scene/output_file.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void game_name_scene(const struct game *game, char *path, size_t capacity) {
    const char *level = game->scene->path;
    const char *ending = strrchr(level, '.');
    (void)snprintf(path, capacity, "%.*s.toml", (int)(ending != NULL ? (size_t)(ending - level) : strlen(level)),
                   level);
}

// With links resolved, so that `..` leads where it seems to.
static bool find_folder(const char *path, char folder[OUTPUT_PATH_BYTES + 1], amble_error *error) {
    char copy[OUTPUT_PATH_BYTES];
    (void)snprintf(copy, sizeof copy, "%s", path);
    char *real = realpath(dirname(copy), NULL);
    if (real == NULL) {
        amb_fail(error, AMBLE_IO, "%s: %s", path, strerror(errno));
        return false;
    }
    (void)snprintf(folder, OUTPUT_PATH_BYTES + 1, "%s%s", real, real[1] != '\0' ? "/" : "");
    free(real);
    return true;
}

// The way from a scene to its level, so that the two can be moved together.
static bool put_way(struct text *text, const char *scene, const char *level, amble_error *error) {
    char from[OUTPUT_PATH_BYTES + 1];
    char to[OUTPUT_PATH_BYTES + 1];
    if (!find_folder(scene, from, error) || !find_folder(level, to, error)) {
        return false;
    }
    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    struct text way = {0};
    for (const char *slash = from + shared; (slash = strchr(slash, '/')) != NULL; slash++) {
        amb_text_put(&way, "../");
    }
    const char *slash = strrchr(level, '/');
    amb_text_print(&way, "%s%s", to + shared, slash != NULL ? slash + 1 : level);
    amb_text_quote(text, way.exhausted ? "" : way.bytes);
    amb_text_release(&way);
    return true;
}

static void put_patterns(struct text *text, const char *key, const char *const *patterns) {
    for (size_t i = 0; patterns != NULL && patterns[i] != NULL; i++) {
        amb_text_print(text, i == 0 ? "\n%s = [" : ", ", key);
        amb_text_quote(text, patterns[i]);
        amb_text_put(text, patterns[i + 1] == NULL ? "]" : "");
    }
}

// A map's scale is written down, so that the keys keep their meaning if its tiles change.
static void put_physics(struct text *text, const struct game *game, bool is_map) {
    amb_text_put(text, is_map || game->options.max_primitives != 0 ? "\n[physics]\n" : "");
    if (is_map) {
        amb_text_put(text, "per_metre = ");
        amb_text_float(text, game->scene->units.per_metre);
        amb_text_put(text, "\n");
    }
    if (game->options.max_primitives != 0) {
        amb_text_print(text, "max_primitives = %u\n", (unsigned)game->options.max_primitives);
    }
}

static bool put_map(struct text *text, const struct game *game, const char *path, amble_error *error) {
    amb_text_put(text, "\n[map]\nfile = ");
    bool good = put_way(text, path, game->scene->path, error);
    amb_text_put(text, "\n");
    return good;
}

static bool put_mesh(struct text *text, const struct game *game, const char *path, amble_error *error) {
    const amble_scene_options *options = &game->options;
    amb_text_put(text, "\n[mesh.level]\nfile = ");
    bool good = put_way(text, path, game->scene->path, error);
    put_patterns(text, "node", options->nodes);
    put_patterns(text, "skip", options->skip);
    amb_text_put(text, "\n\n[[object]]\nname = \"level\"\nmesh = \"level\"\n");
    amb_text_put(text, options->up == AMBLE_UP_Z ? "rotate = [-90, 0, 0]\n" : "");
    if (options->scale != 1) {
        amb_text_put(text, "scale = ");
        amb_text_float(text, options->scale);
        amb_text_put(text, "\n");
    }
    amb_text_put(text, "body = { kind = \"fixed\", shape = \"mesh\" }\n");
    return good;
}

// Its size, and whatever else is not the default. A map says where it starts.
static void put_player(struct text *text, const struct game *game, bool is_map) {
    const struct scene_object *player = &game->scene->objects[game->player - 1];
    const amble_point at = player->pose.position;
    amb_text_put(text, "\n[[object]]\nname = ");
    amb_text_quote(text, player->name);
    for (int i = 0; i < 3 && !is_map; i++) {
        amb_text_put(text, i == 0 ? "\nat = [" : ", ");
        amb_text_double(text, (const double[]){at.x, at.y, at.z}[i]);
        amb_text_put(text, i == 2 ? "]" : "");
    }
    amb_text_put(text, "\n[object.character]\n");
    const amble_character_desc standard = tuning_in_units(game, amble_default_character());
    const amble_character_desc desc = tuning_shown(game);
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        bool is_size = strcmp(field->name, "radius") == 0 || strcmp(field->name, "height") == 0;
        if (is_size || !settings_equal(amb_setting_of(&desc, field), amb_setting_of(&standard, field))) {
            amb_text_print(text, "%s = ", field->name);
            amb_setting_spell(text, amb_setting_of(&desc, field));
            amb_text_put(text, "\n");
        }
    }
}

static amble_scene *write_scene(const struct game *game, const char *path, amble_error *error) {
    const char *ending = strrchr(path, '.');
    if (ending == NULL || strcmp(ending, ".toml") != 0) {
        amb_fail(error, AMBLE_INVALID, "%s: a scene's name ends in .toml", path);
        return NULL;
    }
    if (access(path, F_OK) == 0) {
        amb_fail(error, AMBLE_IO, "%s: there is such a file already, so choose another name", path);
        return NULL;
    }
    struct text text = {0};
    amb_text_print(&text, "format = %d\n", SCENE_FORMAT);
    bool is_map = amb_is_map_file(game->scene->path);
    put_physics(&text, game, is_map);
    bool good = is_map ? put_map(&text, game, path, error) : put_mesh(&text, game, path, error);
    put_player(&text, game, is_map);
    amble_scene *scene = good && !text.exhausted ? amble_scene_parse(text.bytes, text.length, path, NULL, error) : NULL;
    if (scene != NULL && amb_text_save(&text, path, error) != AMBLE_OK) {
        amble_scene_destroy(scene);
        scene = NULL;
    }
    amb_text_release(&text);
    return scene;
}

bool game_save_as_scene(struct game *game, const char *path) {
    amble_error error = {AMBLE_NO_MEMORY, "out of memory"};
    amble_scene *scene = write_scene(game, path, &error);
    if (scene == NULL) {
        return game_complain(game, &error);
    }
    if (!game_take(game, scene)) {
        return false;
    }
    game_say(game, "Saved as %s, which Keep now writes to.", path);
    return true;
}
