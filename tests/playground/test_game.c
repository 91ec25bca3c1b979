// The playground's timeline and tuning, without its window.
#include "designer.h"
#include "playground/palette.h"

#define SCENE FLOOR PERSON("player", "0, 0, 0", "speed = 4 # Slow.")
#define CRATE BLOCK("crate", "3, 0.4, 0", "0.8, 0.8, 0.8", "body = {mass = 10}")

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

// A recording, a scrub to before the edit, and the scene's own inputs. Only the last is free to take the edit.
TABLE(a_row_shows_what_keep_writes_whatever_is_playing, 3) {
    struct folder folder = folder_create();
    struct game game;
    open_text(&game, &folder, SCENE);
    walk(&game, 1, 30);
    assert_true(timeline_save(&game, folder_name(&folder, "take.toml")));
    assert_true(edit(&game, "jump_speed", 15.27f));
    assert_true(row == 1 ? timeline_go_to(&game, 10) : timeline_play_script(&game, row == 0 ? folder.file : NULL));
    assert_near(tuning_shown(&game).jump_speed, 15.27f, 0);
    assert_near(tuning_running(&game).jump_speed, row == 2 ? 15.27f : 5, 0);
    assert_true(tuning_keep(&game));
    assert_contains(read_file(folder_name(&folder, "scene.toml")), "jump_speed = 15.27\n");
    walk(&game, 1, 1);
    assert_near(tuning_running(&game).jump_speed, 15.27f, 0);
    game_close(&game);
    folder_destroy(&folder);
}

TEST(it_tunes_in_the_units_of_the_scene) {
    struct folder folder = folder_create();
    struct game game;
    open_text(&game, &folder,
              "physics = {per_metre = 18}\n" BLOCK(
                  "floor", "0, -5, 0", "900, 10, 90",
                  FIXED) "[[object]]\nname = 'player'\n"
                         "character = {kind = '2d', radius = 4, height = 11, max_step = 2, speed = 91}\n");
    assert_string_equal(game_unit(&game), "px");
    assert_near(tuning_shown(&game).speed, 91, 0);
    assert_false(edit(&game, "height", 6));
    assert_contains(game.message, "height is 6, but must be at least two radii (8)");
    assert_true(edit(&game, "speed", 103) && tuning_keep(&game));
    assert_contains(read_file(folder.file), "speed = 103}");
    uint64_t tuned = walk(&game, 1, 30);
    assert_near(game_player(&game).velocity.x, 103.0 / 18, 1e-5);
    assert_true(game_restart(&game));
    assert_int_equal(walk(&game, 1, 30), tuned);
    game_close(&game);
    folder_destroy(&folder);
}

TEST(a_bare_mesh_is_saved_as_a_scene_that_plays_the_same) {
    struct folder folder = folder_create();
    struct folder other = folder_create();
    struct game game = {.options = amble_default_scene_options(), .pace = 1};
    game.options.scale = 0.5f;
    game.options.up = AMBLE_UP_Z;
    game.options.skip = (const char *const[]){"wall", NULL};
    assert_true(
        game_open(&game, folder_write(&folder, "a \"ramp\".obj",
                                      "v -20 -20 0\nv 20 -20 4\nv 20 20 4\nv -20 20 0\nv 9 -20 0\nv 9 20 0\nv 9 0 30\n"
                                      "o ramp\nf 1 2 3 4\no wall\nf 5 6 7\n")));
    assert_true(edit(&game, "speed", 3));
    assert_int_equal(tuning_pending(&game), 1);
    walk(&game, 1, 40);
    amble_point end = game_player(&game).pose.position;

    char path[256];
    game_name_scene(&game, path, sizeof path);
    assert_string_equal(path, folder_write(&folder, "a \"ramp\".toml", "# Someone's.\n"));
    assert_false(game_save_as_scene(&game, path));
    assert_string_equal(read_file(path), "# Someone's.\n");

    assert_true(game_save_as_scene(&game, folder_name(&other, "ramp.toml")));
    assert_contains(read_file(other.file), "file = \"../amble-test-");
    walk(&game, 1, 40);
    assert_near(game_player(&game).pose.position.x, end.x, 1e-4);
    assert_near(game_player(&game).pose.position.y, end.y, 1e-4);
    assert_true(edit(&game, "speed", 7.5f) && tuning_keep(&game) && game_restart(&game));
    assert_contains(read_file(other.file), "speed = 7.5\n");
    game_close(&game);
    folder_destroy(&folder);
    folder_destroy(&other);
}

#define MAP                                                                                                            \
    "<map orientation='orthogonal' width='12' height='3' tilewidth='8' tileheight='8'>"                                \
    "<objectgroup name='things'><object name='player' x='20' y='16'><point/></object>"                                 \
    "<object type='solid' y='16' width='96' height='8'/><object type='ladder' x='8' width='8' height='16'/>"           \
    "<object type='spikes' x='70' y='12' width='8' height='4'/><object type='spikes' x='88' y='12' width='8' "         \
    "height='4'/>"                                                                                                     \
    "</objectgroup></map>"

TEST(a_bare_map_has_a_legend_and_is_saved_as_a_scene_in_pixels) {
    struct folder folder = folder_create();
    struct game game = {.options = amble_default_scene_options(), .pace = 1};
    assert_true(game_open(&game, folder_write(&folder, "cave.tmx", MAP)));
    struct legend legend = legend_of(game.scene);
    assert_int_equal(legend.count, 3);
    for (uint32_t i = 0; i < 3; i++) {
        assert_contains("solid climbable spikes", legend.rows[i].name);
        assert_int_not_equal(legend.rows[i].colour, legend.rows[(i + 1) % 3].colour);
    }

    assert_true(edit(&game, "speed", 50));
    const amble_character_desc tuned = tuning_shown(&game);
    walk(&game, 1, 30);
    amble_point end = game_player(&game).pose.position;
    assert_true(game_save_as_scene(&game, folder_name(&folder, "cave.toml")));
    assert_contains(read_file(folder.file), "per_metre = 12\n\n[map]\nfile = \"cave.tmx\"");
    assert_contains(read_file(folder.file), "\nspeed = 50\n");
    const amble_character_desc saved = tuning_shown(&game);
    assert_memory_equal(&saved, &tuned, sizeof saved);
    walk(&game, 1, 30);
    assert_near(game_player(&game).pose.position.x, end.x, 1e-5);
    game_close(&game);
    folder_destroy(&folder);
}

TEST(a_recording_of_a_fault_opens_there_and_follows_its_character) {
    struct folder folder = folder_create();
    struct game game;
    open_text(&game, &folder, SCENE);
    amble_entity copy = amble_simulation_spawn(game.simulation, "player", &(amble_pose){{0, 0, 5}, {0, 0, 0, 1}}, NULL);
    walk(&game, 1, 50);
    assert_true(timeline_save(&game, folder_name(&folder, "take.toml")));
    char text[4096];
    snprintf(text, sizeof text, "%.4000sfault = {what = 'stuck', character = 'player#1', ticks = 20}\n",
             read_file(folder.file));
    assert_true(timeline_play_script(&game, folder_write(&folder, "take.toml", text)) && timeline_go_to_fault(&game));
    assert_true(game.paused && game_is_at_fault(&game) && !game.message_is_bad);
    assert_int_equal(game_tick(&game), 30);
    assert_int_equal(game_watched(&game).entity, copy);

    assert_true(timeline_go_to(&game, 10) && !game_is_at_fault(&game));
    assert_int_equal(game.fault.to, 50);
    walk(&game, -1, 1);
    assert_string_equal(game.fault.what, "");

    assert_true(game_open(&game, folder_write(&folder, "scene.toml", FLOOR PERSON("player", "0, 0, 0", ""))));
    assert_true(timeline_play_script(&game, folder_name(&folder, "take.toml")) && timeline_go_to_fault(&game));
    assert_contains(game.message, "From tick 5 this differs from the recording");
    game_close(&game);
    folder_destroy(&folder);
}

RUN(T(scrubbing_returns_to_the_same_bits_and_plays_on_from_there), T(a_saved_recording_plays_back),
    T(edits_in_play_wait_for_keep_and_are_one_step), T(an_edit_while_stopped_is_written_at_once),
    T(a_row_shows_what_keep_writes_whatever_is_playing), T(it_tunes_in_the_units_of_the_scene),
    T(a_bare_mesh_is_saved_as_a_scene_that_plays_the_same),
    T(a_bare_map_has_a_legend_and_is_saved_as_a_scene_in_pixels),
    T(a_recording_of_a_fault_opens_there_and_follows_its_character))
