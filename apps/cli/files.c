#include "files.h"

#include "commands.h"
#include "scene/names.h"
#include "scene/scene.h"
#include "scene/text.h"

#include <string.h>
#include <sys/stat.h>

void print_finding(void *user, const amble_finding *finding) {
    (void)user;
    (void)fputs(finding->file, stderr);
    if (finding->line > 0) {
        (void)fprintf(stderr, ":%u:%u", (unsigned)finding->line, (unsigned)finding->column);
    }
    (void)fprintf(stderr, ": %s%s\n", finding->warning ? "warning: " : "", finding->message);
}

int print_failure(const amble_error *error) {
    (void)fprintf(stderr, "%s\n", error->message);
    return EXIT_BAD_INPUT;
}

bool make_scene_options(const struct level_options *level, amble_scene_options *options) {
    *options = amble_default_scene_options();
    options->report = print_finding;
    options->scale = (float)level->scale;
    options->nodes = level->nodes.items;
    options->skip = level->skip.items;
    options->max_primitives = (uint32_t)level->max_primitives;
    options->up = amb_same_word(level->up, "z") ? AMBLE_UP_Z : AMBLE_UP_Y;
    if (options->up == AMBLE_UP_Y && !amb_same_word(level->up, "y")) {
        (void)fprintf(stderr, "amble: --up must be y or z, not \"%s\"\n", level->up);
        return false;
    }
    return true;
}

// Nothing shares the scene yet, so it may still change.
static bool choose_mover(amble_scene *scene, const char *name) {
    const char *const *words = amble_character_field_named("mover")->words;
    for (uint32_t mover = 0; words[mover] != NULL; mover++) {
        if (amb_same_word(name, words[mover])) {
            if (scene->character_count > 0) {
                ((amble_character_desc *)scene->objects[scene->first_character].character)->mover = mover;
            }
            return true;
        }
    }
    (void)fprintf(stderr, "amble: --mover must be kinematic, pogo or dynamic, not \"%s\"\n", name);
    return false;
}

amble_scene *load_scene(const char *path, const struct level_options *level) {
    amble_scene_options options;
    amble_scene *scene = make_scene_options(level, &options) ? amble_scene_load(path, &options, NULL) : NULL;
    if (scene != NULL && level->mover != NULL && !choose_mover(scene, level->mover)) {
        amble_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

amble_inputs *load_inputs(const amble_scene *scene, const char *path) {
    amble_scene_options options = amble_default_scene_options();
    options.report = print_finding;
    return amble_inputs_load(scene, path, &options, NULL);
}

bool same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return first != NULL && second != NULL && stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

void print_json_text(FILE *to, const char *text) {
    struct text quoted = {0};
    amb_text_quote(&quoted, text);
    (void)fputs(quoted.exhausted ? "\"\"" : quoted.bytes, to);
    amb_text_release(&quoted);
}

void print_svg_text(FILE *to, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0'; at++) {
        (void)fprintf(to, strchr("<>&\"'", *at) != NULL ? "&#%d;" : "%c", *at < ' ' ? ' ' : *at);
    }
}
