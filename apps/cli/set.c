// amble set: changes one character key in a scene file.
#include "commands.h"
#include "files.h"
#include "options.h"
#include "scene/text.h"

#include <amble/editor.h>

#include <string.h>

// A shell takes the quotes off a word, so one that is not TOML as it stands gets them back.
static amble_status set_value(amble_editor *editor, const char *object, const char *key, const char *value,
                              amble_error *error) {
    if (amble_editor_set(editor, object, key, value, error) == AMBLE_OK) {
        return AMBLE_OK;
    }
    struct text quoted = {0};
    amb_text_quote(&quoted, value);
    amble_status status = quoted.exhausted ? error->status : amble_editor_set(editor, object, key, quoted.bytes, error);
    amb_text_release(&quoted);
    return status;
}

int set_command(int argc, char **argv) {
    static const char prefix[] = "character.";
    const char *path = NULL;
    const char *object = NULL;
    const char *key = "";
    const char *value = NULL;
    const struct argument arguments[] = {
        {"SCENE", NULL, "the file to change", .text = &path},
        {"OBJECT", NULL, "the name of a character in it", .text = &object},
        {"character.KEY", NULL, "such as character.jump_speed", .text = &key},
        {"VALUE", NULL, "such as 7.5, true, 2d or [4,6]", .text = &value},
        {0},
    };
    int status = EXIT_BAD_INPUT;
    if (!parse_arguments(&(struct usage){"amble set",
                                         "Changes one key, and leaves every other byte of the file as it was.",
                                         arguments},
                         argc, argv, &status)) {
        return status;
    }
    if (strncmp(key, prefix, strlen(prefix)) != 0) {
        (void)fprintf(stderr, "amble set: the key must start with \"%s\", as in %s%s\n", prefix, prefix, key);
        return EXIT_BAD_INPUT;
    }
    amble_error error;
    amble_editor *editor = amble_editor_open(path, NULL, &error);
    bool done = editor != NULL && set_value(editor, object, key + strlen(prefix), value, &error) == AMBLE_OK &&
                amble_editor_keep(editor, &error) == AMBLE_OK;
    amble_editor_close(editor);
    return done ? EXIT_DONE : print_failure(&error);
}
