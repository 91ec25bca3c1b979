// The chart of where the player can get to, which is made on another thread.
#include "designer.h"
#include "math/vec.h"

// A 2D yard with walls, and a step of 2 m whose top has a trigger.
#define WALLS BLOCK("left", "-4, 5, 0", "1, 12, 4", FIXED) BLOCK("right", "4, 5, 0", "1, 12, 4", FIXED)
#define STEP BLOCK("step", "3, 1, 0", "3, 2, 4", FIXED) BLOCK("prize", "3, 2.5, 0", "0.5, 0.5, 1", "trigger = {}")
#define YARD BLOCK("floor", "0, -0.5, 0", "8, 1, 4", FIXED) WALLS STEP PERSON("player", "-2, 0, 0", "kind = '2d'")

static const struct chart_route *point_at(struct game *game, double x, double y) {
    struct lens lens = lens_looking_at((amble_point){x, y, 0}, v3(0, 0, -1), v3(0, 1, 0), LENS_FLAT_BACK);
    lens.flat = 5;
    return chart_pick(game->chart, amble_simulation_world(game->simulation), &lens, (struct spot){0, 0});
}

TEST(it_follows_the_tuning_and_a_place_can_be_watched) {
    struct folder folder = folder_create();
    struct game game;
    open_text(&game, &folder, YARD);
    game_chart(&game, true);
    assert_int_equal(chart_view(game.chart).drawing->counts[SIGN_UNREACHED], 1);
    assert_non_null(point_at(&game, 0, 0));
    assert_null(point_at(&game, 3, 2));
    assert_false(timeline_play_route(&game));

    // The second edit comes while the search for the first is under way.
    assert_true(edit(&game, "jump_speed", 5.5f));
    game_chart(&game, false);
    assert_null(point_at(&game, 0, 0));
    assert_true(edit(&game, "jump_speed", 7));
    game_chart(&game, true);
    assert_int_equal(chart_view(game.chart).drawing->counts[SIGN_UNREACHED], 0);

    const struct chart_route *route = point_at(&game, 3, 2);
    assert_non_null(route);
    assert_true(timeline_play_route(&game));
    walk(&game, 0, (int)route->count);
    assert_near(game_player(&game).pose.position.x, 3, 0.3);
    assert_near(game_player(&game).pose.position.y, 2, 1e-3);
    assert_string_equal(game.message, "");
    assert_int_equal(tuning_pending(&game), 1);
    game_close(&game);
    folder_destroy(&folder);
}

TEST(a_restart_or_a_close_gives_up_the_search_and_keeps_the_drawing) {
    struct folder folder = folder_create();
    struct game game;
    open_text(&game, &folder, YARD);
    game_chart(&game, true);
    uint32_t dots = chart_view(game.chart).drawing->layers[CHART_GROUND].triangle_count;
    assert_true(dots > 0 && edit(&game, "speed", 3));
    game_chart(&game, false);
    assert_true(game_restart(&game));
    assert_false(chart_view(game.chart).current);
    assert_int_equal(chart_view(game.chart).drawing->layers[CHART_GROUND].triangle_count, dots);
    game_chart(&game, false);
    game_close(&game);
    folder_destroy(&folder);
}

RUN(T(it_follows_the_tuning_and_a_place_can_be_watched),
    T(a_restart_or_a_close_gives_up_the_search_and_keeps_the_drawing))
