// The playground's timeline and tuning, without its window.
#include "playground/game.h"
#include "support/stage.h"

#define SCENE FLOOR PERSON("player", "0, 0, 0", "speed = 4 # Slow.")
#define CRATE BLOCK("crate", "3, 0.4, 0", "0.8, 0.8, 0.8", "body = {mass = 10}")

static void open_text(struct game *game, struct folder *folder, const char *text) {
    *game = (struct game){.options = amble_default_scene_options(), .pace = 1};
    assert_true(game_open(game, folder_write(folder, "scene.toml", text)));
}

static uint64_t walk(struct game *game, float move, int ticks) {
    amble_intent intent = amble_default_intent();
    intent.move.x = move;
    for (int i = 0; i < ticks; i++) {
        timeline_steer(game, &intent);
        assert_true(timeline_step(game));
    }
    return amble_simulation_get_view(game->simulation).fingerprint;
}

static bool edit(struct game *game, const char *key, float value) {
    struct scene_setting setting = {amble_character_field_named(key), {0}};
    memcpy(setting.bits, &value, sizeof value);
    bool taken = tuning_edit(game, setting);
    tuning_finish_edit(game);
    return taken;
}

// The second row is on an engine that cannot be saved, and so is played again from the start.
TABLE(scrubbing_returns_to_the_same_bits_and_plays_on_from_there, 2) {
    struct folder folder = folder_create();
    struct game game;
    open_text(&game, &folder, row == 0 ? SCENE : SCENE CRATE);
    uint64_t middle = walk(&game, 1, 300);
    double x = game_player(&game).pose.position.x;
    assert_true(edit(&game, "speed", 2));
    uint64_t end = walk(&game, -1, 300);

    assert_true(timeline_go_to(&game, 300));
    assert_int_equal(walk(&game, 0, 0), middle);
    assert_true(timeline_go_to(&game, 600));
    assert_int_equal(walk(&game, 0, 0), end);

    assert_true(timeline_go_to(&game, 300) && timeline_go_to(&game, 290));
    walk(&game, 1, 70);
    assert_int_equal(game.end, 360);
    assert_near(game_player(&game).pose.position.x, x - 4.0 / 6 + 2.0 * 70 / 60, 0.2);
    game_close(&game);
    folder_destroy(&folder);
}

TEST(a_saved_recording_plays_back) {
    struct folder folder = folder_create();
    struct game game;
    open_text(&game, &folder, SCENE);
    walk(&game, 1, 30);
    assert_true(edit(&game, "speed", 8));
    uint64_t end = walk(&game, 1, 30);
    assert_true(timeline_save(&game, folder_name(&folder, "take.toml")));
    assert_true(tuning_discard(&game) && timeline_play_script(&game, folder.file));
    assert_int_equal(walk(&game, 0, 60), end);
    assert_near(game_player(&game).pose.position.x, 5.73, 0.05);
    assert_false(timeline_play_script(&game, folder_write(&folder, "take.toml", "[[input]]\ntik = 1\n")));
    assert_contains(game.message, "take.toml:");
    assert_int_equal(game_tick(&game), 60);
    game_close(&game);
    folder_destroy(&folder);
}

TEST(edits_in_play_wait_for_keep_and_are_one_step) {
    struct folder folder = folder_create();
    struct game game;
    open_text(&game, &folder, SCENE);
    walk(&game, 1, 1);
    assert_true(edit(&game, "speed", 6) && edit(&game, "jump_speed", 3));
    assert_false(edit(&game, "height", 0.1f));
    walk(&game, 1, 30);
    assert_near(game_player(&game).velocity.x, 6, 1e-4);
    assert_string_equal(read_file(folder.file), SCENE);
    assert_false(game_open(&game, "scenes/room.toml"));
    assert_true(game_restart(&game));
    assert_near(tuning_shown(&game).speed, 6, 0);

    assert_true(tuning_keep(&game));
    assert_contains(read_file(folder.file), "# Slow.\njump_speed = 3");
    assert_true(tuning_undo(&game));
    assert_string_equal(read_file(folder.file), SCENE);
    assert_near(tuning_shown(&game).speed, 4, 0);
    game_close(&game);
    folder_destroy(&folder);
}

TEST(an_edit_while_stopped_is_written_at_once) {
    struct folder folder = folder_create();
    struct game game;
    open_text(&game, &folder, SCENE);
    game.paused = true;
    assert_true(edit(&game, "speed", 2.5f));
    assert_contains(read_file(folder.file), "speed = 2.5 # Slow.");

    struct text code = {0};
    amble_character_desc desc = tuning_shown(&game);
    tuning_as_c(&desc, &code);
    assert_string_equal(code.bytes, "amble_character_desc desc = amble_default_character();\ndesc.speed = 2.5f;\n");
    amb_text_release(&code);
    game_close(&game);
    folder_destroy(&folder);
}

RUN(T(scrubbing_returns_to_the_same_bits_and_plays_on_from_there), T(a_saved_recording_plays_back),
    T(edits_in_play_wait_for_keep_and_are_one_step), T(an_edit_while_stopped_is_written_at_once))
