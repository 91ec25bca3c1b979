// An edit to any file is refused and leaves it alone, or gives a scene with that value; and undoing it gives the bytes
// back.
#include "fuzz.h"

#include <amble/editor.h>

#include <unistd.h>

static char path[] = "/tmp/amble-fuzz-XXXXXX";

static void remove_file(void) {
    unlink(path);
}

static bool file_holds(const uint8_t *data, size_t size) {
    static uint8_t bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL);
    size_t count = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return count == size && memcmp(bytes, data, size) == 0;
}

static void require_edit(void) {
    amble_scene *scene = amble_scene_load(path, NULL, NULL);
    amble_character_desc desc = amble_default_character();
    REQUIRE(scene != NULL && amble_scene_character(scene, "player", &desc, NULL, NULL) == AMBLE_OK);
    REQUIRE(desc.speed == 7.25f && desc.coyote == 11);
    amble_scene_destroy(scene);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (strstr(path, "XXXXXX") != NULL) {
        REQUIRE(close(mkstemp(path)) == 0 && atexit(remove_file) == 0);
    }
    FILE *file = fopen(path, "wb");
    REQUIRE(file != NULL && fwrite(data, 1, size, file) == size && fclose(file) == 0);

    amble_scene *before = amble_scene_load(path, NULL, NULL);
    amble_character_desc desc = amble_default_character();
    bool editable = before != NULL && amble_scene_character(before, "player", &desc, NULL, NULL) == AMBLE_OK;
    amble_scene_destroy(before);

    amble_error error = {0};
    amble_editor *editor = amble_editor_open(path, NULL, &error);
    if (editor != NULL && amble_editor_set(editor, "player", "speed", "7.25", &error) == AMBLE_OK &&
        amble_editor_set(editor, "player", "coyote", "11", &error) == AMBLE_OK &&
        amble_editor_keep(editor, &error) == AMBLE_OK) {
        require_edit();
        REQUIRE(amble_editor_steps(editor) == 0 || amble_editor_undo(editor, NULL) == AMBLE_OK);
    } else {
        require_reason(&error);
        REQUIRE(!editable);
    }
    REQUIRE(file_holds(data, size));
    amble_editor_close(editor);
    return 0;
}
