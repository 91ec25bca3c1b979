// A jump as height and time, its arc, and what it clears.
#include "designer.h"
#include "playground/gym.h"

static amble_view player_view(const struct game *game) {
    return amble_character_view(game_player(game).character);
}

static void run_and_jump(struct game *game, bool jump) {
    amble_intent intent = amble_default_intent();
    intent.move.x = 1;
    intent.jump = jump;
    timeline_steer(game, &intent);
    assert_true(timeline_step(game));
}

// The last row falls at its fastest for most of the way.
TABLE(a_typed_jump_is_the_one_that_it_makes, 3) {
    const struct jump typed = (struct jump[]){{2, 0.4f, 0.3f}, {0.5f, 0.25f, 0.5f}, {4, 0.5f, 0.6f}}[row];
    struct folder folder = folder_create();
    struct game game;
    open_text(&game, &folder, FLOOR PERSON("player", "0, 0, 0", "max_fall = 8"));
    game.paused = true;
    assert_true(tuning_edit_jump(&game, typed));
    tuning_finish_edit(&game);
    assert_contains(read_file(folder.file), "fall_gravity = ");
    amble_character_desc shown = tuning_shown(&game);
    assert_near(jump_of(&shown, tuning_gravity(&game)).fall, typed.fall, 1e-4);
    assert_false(tuning_edit_jump(&game, (struct jump){4, 0.5f, 0.4f}));
    assert_contains(game.message, "at a max_fall of 8, a fall of 4 takes more than 0.5 s");

    double height = 0;
    uint64_t apex = 0;
    do {
        run_and_jump(&game, true);
        apex = player_view(&game).feet.y > height ? game_tick(&game) : apex;
        height = fmax(height, player_view(&game).feet.y);
    } while (!player_view(&game).grounded);
    assert_near(height, typed.height, 0.002);
    assert_near(apex, 60 * typed.rise, 0.5);
    assert_near(game_tick(&game) - apex, 60 * typed.fall, 1.1);
    game_close(&game);
    folder_destroy(&folder);
}

// Onto a block, under a ceiling, and onto the block again with jump still held from before.
TABLE(the_arc_is_where_a_jump_then_goes, 3) {
    struct folder folder = folder_create();
    struct game game;
    open_text(&game, &folder,
              row == 1 ? FLOOR BLOCK("roof", "0, 2.8, 0", "40, 1, 4", FIXED) PERSON("player", "0, 0, 0", "")
                       : FLOOR BLOCK("block", "12, 0.4, 0", "8, 0.8, 4", FIXED) PERSON("player", "0, 0, 0", ""));
    while (game_tick(&game) < 70) {
        run_and_jump(&game, row == 2);
    }
    static struct flight flight;
    flight_foresee(&flight, game_player(&game).character, 1.0f / 60);
    assert_true(flight.lands);
    assert_near(flight.path[flight.apex].position.y, row == 1 ? 0.46 : 1.274, 0.01);
    assert_near(flight.path[flight.count - 1].position.y, row == 1 ? 0 : 0.8, 1e-3);
    for (uint32_t i = 0; i < flight.count; i++) {
        run_and_jump(&game, row != 2 || i > 0);
        assert_near(player_view(&game).feet.x, flight.path[i].position.x, 1e-3);
        assert_near(player_view(&game).feet.y, flight.path[i].position.y, 1e-3);
    }
    game_close(&game);
    folder_destroy(&folder);
}

TEST(a_climb_is_no_part_of_the_arcs_height) {
    struct stage stage =
        stage_of(parse(FLOOR BLOCK("ladder", "0, 1.5, 5", "4, 3, 2", "body = {kind = 'fixed', ladder = true}")
                           PERSON("player", "0, 0, 0", "")),
                 NULL);
    stage_play(stage, 2);
    static struct flight flight;
    flight_foresee(&flight, stage_view(stage, "player").character, 1.0f / 60);
    assert_true(flight.path[flight.count - 1].position.y > 2);
    assert_near(flight.path[flight.apex].position.y, 1.274, 0.01);
    stage_close(stage);
}

// In a scene, with the jump on every tick in turn. The floor ends at 8 m.
static bool any_jump_clears(const char *preset, double gap, double ledge) {
    char text[512];
    snprintf(text, sizeof text,
             BLOCK("floor", "-2, -0.5, 0", "20, 1, 4", FIXED) BLOCK(
                 "block", "%f, %f, 0", "20, 20, 4", FIXED) "[[object]]\nname = 'player'\ncharacter = {preset = '%s'}\n",
             18 + gap, ledge - 10, preset);
    struct stage stage = stage_of(parse(text), NULL);
    amble_character *character = stage_view(stage, "player").character;
    bool cleared = false;
    for (int attempt = 0; attempt < 4 * 80 && !cleared; attempt++) {
        assert_ok(amble_character_reset(character, (amble_point){0.04 * (attempt % 4), 0, 0}, NULL));
        for (int tick = 0; tick < 200 && !cleared; tick++) {
            amble_intent intent = {sizeof intent, .move.x = 1, .run = true, .jump = tick > 15 + attempt / 4};
            amble_view view = amble_character_view(character);
            intent.jump = view.mode == AMBLE_MODE_HANG ? tick % 2 == 0 : intent.jump;
            assert_ok(amble_character_steer(character, &intent, NULL));
            assert_ok(amble_character_step(character, 1.0f / 60, NULL));
            cleared = view.grounded && view.feet.x > 8.5 + gap;
        }
    }
    stage_close(stage);
    return cleared;
}

TABLE(the_tallest_ledge_and_widest_gap_are_those_of_a_search_in_a_scene, 4) {
    const char *preset = amble_preset_name((uint32_t)row);
    struct entrant entrant = {amble_default_character(), 9.81f, 1.0f / 60};
    assert_ok(amble_character_preset(&entrant.desc, preset, NULL));
    struct gym gym = {0};
    gym_update(&gym, &entrant, true);
    const struct feats feats = gym.feats;
    assert_true(any_jump_clears(preset, 0.99 * (double)feats.gap, 0));
    assert_false(any_jump_clears(preset, 1.01 * (double)feats.gap, 0));
    assert_true(any_jump_clears(preset, 0, 0.97 * (double)feats.ledge));
    assert_false(any_jump_clears(preset, 0, 1.01 * (double)feats.ledge));
    assert_true(feats.walking_gap < 0.9f * feats.gap);
}

TEST(the_feats_follow_the_keys) {
    struct entrant entrant = {amble_default_character(), 9.81f, 1.0f / 60};
    struct gym gym = {0};
    gym_update(&gym, &entrant, true);
    const struct feats plain = gym.feats;

    entrant.desc.air_jumps = 1;
    gym_update(&gym, &entrant, false);
    assert_false(gym.current);
    gym_update(&gym, &entrant, true);
    assert_near(gym.feats.ledge - plain.ledge, 1.274, 0.04);
    assert_near(gym.feats.gap - plain.gap, 5.1, 0.1);

    entrant.desc.jump_speed = 0;
    gym_update(&gym, &entrant, true);
    assert_near(gym.feats.ledge, entrant.desc.max_step, 0.005);

    entrant.desc.fall_gravity = 0;
    gym_update(&gym, &entrant, true);
    assert_near(gym.feats.gap, AMBLE_NONE, 0);
    gym_close(&gym);
}

RUN(T(a_typed_jump_is_the_one_that_it_makes), T(the_arc_is_where_a_jump_then_goes),
    T(the_tallest_ledge_and_widest_gap_are_those_of_a_search_in_a_scene), T(the_feats_follow_the_keys),
    T(a_climb_is_no_part_of_the_arcs_height))
