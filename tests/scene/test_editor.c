#include "support/stage.h"

#include <amble/editor.h>

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define HEAD "format = 1\n[[object]]\nname = 'é😀'\n"
#define PLAIN(speed) HEAD "[object.character]\nradius = 0.3\nheight = 1.8\nspeed   =  " speed "  # 速い\n\n# The end.\n"

static const char *const edits[][2] = {
    {PLAIN("5"), PLAIN("7.5")},
    {HEAD "character = { radius = 0.3, speed = 5, height = 1.8 } # é\n",
     HEAD "character = { radius = 0.3, speed = 7.5, height = 1.8 } # é\n"},
    {HEAD "character = { radius = 0.3, height = 1.8 }\n",
     HEAD "character = { radius = 0.3, height = 1.8, speed = 7.5 }\n"},
    {HEAD "character.radius = 0.3\ncharacter.'speed' = 5\ncharacter.height = 1.8",
     HEAD "character.radius = 0.3\ncharacter.'speed' = 7.5\ncharacter.height = 1.8"},
    {HEAD "character.radius = 0.3\ncharacter.height = 1.8 # tall\nat = [0, 0, 0]\n",
     HEAD "character.radius = 0.3\ncharacter.height = 1.8 # tall\ncharacter.speed = 7.5\nat = [0, 0, 0]\n"},
    {"\xEF\xBB\xBF[[object]]\r\nname = 'é😀'\r\n[object.character]\r\nradius = 0.3\r\nheight = "
     "1.8\r\n\r\n[[input]]\r\ntick = 0\r\n",
     "\xEF\xBB\xBF[[object]]\r\nname = 'é😀'\r\n[object.character]\r\nradius = 0.3\r\nheight = 1.8\r\nspeed = "
     "7.5\r\n\r\n[[input]]\r\ntick = 0\r\n"},
    {"object = [{name = 'é😀', character = {speed = 5, radius = 0.3, height = 1.8}}]",
     "object = [{name = 'é😀', character = {speed = 7.5, radius = 0.3, height = 1.8}}]"},
};

static amble_editor *edit_speed(const char *path) {
    amble_editor *editor = amble_editor_open(path, NULL, NULL);
    assert_non_null(editor);
    assert_ok(amble_editor_set(editor, "é😀", "speed", "7.5", NULL));
    return editor;
}

TABLE(keep_changes_only_the_value_and_undo_puts_it_back, COUNT(edits)) {
    struct folder folder = folder_create();
    const char *path = folder_write(&folder, "scene.toml", edits[row][0]);
    amble_editor *editor = edit_speed(path);
    assert_string_equal(read_file(path), edits[row][0]);
    assert_ok(amble_editor_keep(editor, NULL));
    assert_string_equal(read_file(path), edits[row][1]);
    assert_int_equal(amble_editor_pending(editor), 0);
    assert_ok(amble_editor_undo(editor, NULL));
    assert_string_equal(read_file(path), edits[row][0]);
    assert_int_equal(amble_editor_undo(editor, NULL), AMBLE_NOT_FOUND);
    amble_editor_close(editor);
    assert_int_equal(folder_destroy(&folder), 1);
}

TEST(many_edits_are_one_step) {
    struct folder folder = folder_create();
    const char *path = folder_write(&folder, "scene.toml", PLAIN("5"));
    amble_editor *editor = edit_speed(path);
    amble_character_desc desc = amble_default_character();
    desc.jump_speed = 6.1f;
    assert_ok(amble_editor_set_field(editor, "é😀", amble_character_field_named("jump_speed"), &desc, NULL));
    assert_ok(amble_editor_keep(editor, NULL));
    assert_contains(read_file(path), "7.5  # 速い\njump_speed = 6.1\n");
    assert_int_equal(amble_editor_steps(editor), 1);
    assert_ok(amble_editor_undo(editor, NULL));
    assert_string_equal(read_file(path), PLAIN("5"));
    amble_editor_close(editor);
    folder_destroy(&folder);
}

TABLE(a_bad_edit_is_refused, 5) {
    static const char *const bad[][3] = {{"nobody", "speed", "1"},
                                         {"é😀", "sped", "1"},
                                         {"é😀", "speed", "-1"},
                                         {"é😀", "speed", "1\nsnap = 0"},
                                         {"é😀", "height", "0.1"}};
    struct folder folder = folder_create();
    const char *path = folder_write(&folder, "scene.toml", PLAIN("5"));
    amble_editor *editor = amble_editor_open(path, NULL, NULL);
    assert_true(amble_editor_set(editor, bad[row][0], bad[row][1], bad[row][2], NULL) != AMBLE_OK ||
                amble_editor_keep(editor, NULL) != AMBLE_OK);
    assert_string_equal(read_file(path), PLAIN("5"));
    amble_editor_close(editor);
    folder_destroy(&folder);
}

// The file is read-only; it has changed on disk; or there is no room for it, which a limit on file sizes stands in for.
TABLE(a_failed_keep_loses_neither_the_file_nor_the_edits, 3) {
    static const char *const reasons[] = {"read-only", "changed", "scene.toml"};
    struct folder folder = folder_create();
    const char *path = folder_write(&folder, "scene.toml", PLAIN("5"));
    amble_editor *editor = edit_speed(path);
    const char *on_disk = row == 1 ? PLAIN("6") : PLAIN("5");
    folder_write(&folder, "scene.toml", on_disk);
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    chmod(path, row == 0 ? 0444 : 0640);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){row == 2 ? 20 : limit.rlim_cur, limit.rlim_max});
    amble_error error = {0};
    amble_editor_keep(editor, &error);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_contains(error.message, reasons[row]);
    assert_string_equal(read_file(path), on_disk);
    assert_true(amble_editor_is_pending(editor, "é😀", "speed"));

    chmod(path, 0640);
    assert_ok(amble_editor_reload(editor, NULL));
    assert_ok(amble_editor_keep(editor, NULL));
    assert_string_equal(read_file(path), PLAIN("7.5"));
    struct stat status;
    assert_true(stat(path, &status) == 0 && (status.st_mode & 0777) == 0640);
    amble_editor_close(editor);
    assert_int_equal(folder_destroy(&folder), 1);
}

TEST(any_allocation_may_fail) {
    struct folder folder = folder_create();
    const char *path = folder_write(&folder, "scene.toml", PLAIN("5"));
    amble_error error = {AMBLE_NO_MEMORY, ""};
    for (int failing = 1; error.status != AMBLE_OK; failing++) {
        assert_int_equal(error.status, AMBLE_NO_MEMORY);
        assert_string_equal(read_file(path), PLAIN("5"));
        struct ledger ledger = {.failing = failing};
        amble_allocator allocator = ledger_allocator(&ledger);
        error.status = AMBLE_OK;
        amble_editor *editor = amble_editor_open(path, &allocator, &error);
        if (editor != NULL && amble_editor_set(editor, "é😀", "speed", "7.5", &error) == AMBLE_OK) {
            amble_editor_keep(editor, &error);
        }
        amble_editor_close(editor);
        assert_int_equal(ledger.live, 0);
    }
    assert_string_equal(read_file(path), PLAIN("7.5"));
    folder_destroy(&folder);
}

TEST(a_field_is_written_in_the_pixels_of_a_map) {
    struct folder folder = folder_create();
    folder_write(&folder, "a.tmx",
                 "<map orientation='orthogonal' width='4' height='4' tilewidth='8' tileheight='8'>"
                 "<objectgroup><object type='solid' y='24' width='32' height='8'/></objectgroup></map>");
    folder_write(&folder, "a.toml",
                 "map.file = 'a.tmx'\n[[object]]\nname = 'player'\n"
                 "character = {kind = '2d', radius = 3, height = 11, speed = 90}\n");
    amble_editor *editor = amble_editor_open(folder.file, NULL, NULL);
    amble_character_desc desc = amble_default_character();
    assert_ok(amble_editor_set_field(editor, "player", amble_character_field_named("speed"), &desc, NULL));
    assert_ok(amble_editor_keep(editor, NULL));
    assert_contains(read_file(folder.file), "speed = 60}");
    amble_editor_close(editor);
    folder_destroy(&folder);
}

RUN(T(a_field_is_written_in_the_pixels_of_a_map), T(keep_changes_only_the_value_and_undo_puts_it_back),
    T(many_edits_are_one_step), T(a_bad_edit_is_refused), T(a_failed_keep_loses_neither_the_file_nor_the_edits),
    T(any_allocation_may_fail))
