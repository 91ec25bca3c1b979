// amble check: reads a scene and prints every finding.
#include "commands.h"
#include "files.h"
#include "options.h"
#include "scene/scene.h"

static void print_json_finding(void *user, const amble_finding *finding) {
    uint32_t *count = user;
    printf("%s\n  {\"file\": ", (*count)++ > 0 ? "," : "");
    print_json_text(stdout, finding->file);
    printf(", \"line\": %u, \"column\": %u, \"warning\": %s, \"message\": ", (unsigned)finding->line,
           (unsigned)finding->column, finding->warning ? "true" : "false");
    print_json_text(stdout, finding->message);
    printf("}");
}

int check_command(int argc, char **argv) {
    const char *path = NULL;
    bool json = false;
    struct level_options level = LEVEL_DEFAULTS;
    const struct argument arguments[] = {
        {"SCENE", NULL, "a scene or a mesh file", .text = &path},
        {"--json", NULL, "print the findings as JSON", .flag = &json},
        LEVEL_ARGUMENTS(level),
        {0},
    };
    int status = EXIT_BAD_INPUT;
    amble_scene_options options;
    if (!parse_arguments(
            &(struct usage){"amble check", "Prints every finding in a scene, without playing it.", arguments}, argc,
            argv, &status)) {
        return status;
    }
    if (!make_scene_options(&level, &options)) {
        return EXIT_BAD_INPUT;
    }
    uint32_t count = 0;
    if (json) {
        options.report = print_json_finding;
        options.report_user = &count;
        printf("{\"findings\": [");
    }
    amble_scene *scene = amble_scene_load(path, &options, NULL);
    if (json) {
        printf("%s], \"ok\": %s}\n", count > 0 ? "\n" : "", scene != NULL ? "true" : "false");
    } else if (scene != NULL) {
        printf("%s: no faults (objects: %u, characters: %u)\n", path, (unsigned)scene->object_count,
               (unsigned)scene->character_count);
    }
    status = scene != NULL ? EXIT_DONE : EXIT_BAD_INPUT;
    amble_scene_destroy(scene);
    return status;
}
