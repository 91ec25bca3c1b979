// A 2D game in pixels, with Y down: what it is told, and what it says.
#include "support/check.h"

#include <math.h>

#define PIXELS 24.0f // To a metre. No power of two, so that a conversion rounds.

struct game {
    amble2_world *world;
    amble_character *hero;
    amble_character_desc desc;
};

static void add_block(struct game *game, float left, float top, float right, float bottom) {
    amble2_body_desc body = amble2_default_body((amble_vec2){(left + right) / 2, (top + bottom) / 2});
    assert_int_not_equal(amble2_add_box(game->world, &body, (amble_vec2){(right - left) / 2, (bottom - top) / 2}, NULL),
                         0);
}

// A floor at y = 0, and a wall at x = 100 that is 200 high.
static struct game open_game(void) {
    struct game game = {.world = amble2_world_create((amble_vec2){0, 900}, PIXELS, NULL, NULL)};
    add_block(&game, -500, 0, 500, 50);
    add_block(&game, 100, -200, 200, 0);
    game.desc = amble2_default_character(game.world, NULL);
    game.desc.radius = 4;
    game.desc.height = 11;
    game.desc.max_step = 2;
    game.desc.skin = 0;
    return game;
}

static void enter(struct game *game, float x, float y) {
    game->hero = amble2_character_create(game->world, &game->desc, (amble_vec2){x, y}, NULL);
    assert_non_null(game->hero);
}

static amble2_view play(struct game *game, amble_vec2 move, uint32_t buttons, int ticks) {
    assert_ok(amble2_character_steer(game->hero, move, buttons, NULL));
    for (int i = 0; i < ticks; i++) {
        amble_error error = {0};
        amble2_world_step(game->world, 1.0f / 60, &error);
        assert_string_equal(error.message, "");
    }
    return amble2_character_view(game->world, game->hero);
}

static bool find_event(struct game *game, amble_event_type type, amble_event *event) {
    amble_world *world = amble2_world_3d(game->world);
    while (amble_world_next_event(world, event)) {
        if (event->type == type) {
            return AMBLE_FROM_METRES(amble_world_units(world), event) == AMBLE_OK;
        }
    }
    return false;
}

static const amble_vec2 still = {0, 0};

TEST(commands_events_and_queries_take_one_conversion) {
    struct game game = open_game();
    amble_world *world = amble2_world_3d(game.world);
    amble_units units = amble_world_units(world);
    enter(&game, 0, 0);
    assert_ok(amble_character_teleport(game.hero, amble2_to_point(game.world, (amble_vec2){40, -50}), NULL));
    play(&game, still, 0, 60);
    amble_event event;
    assert_true(find_event(&game, AMBLE_EVENT_LANDED, &event));
    assert_near(event.at.x, 40, 1e-3);
    assert_near(event.value, sqrt(2 * 900 * 50), 15);

    event = (amble_event){.type = AMBLE_EVENT_OUT_OF_AIR, .value = 45};
    assert_ok(AMBLE_FROM_METRES(units, &event));
    assert_near(event.value, 45, 0);

    amble_query query = amble_default_query((amble_point){20, -10, 0});
    amble_capsule capsule = {{0, 0, 0}, {0, -5, 0}, 3};
    amble_vec3 way = {200, 0, 0};
    AMBLE_TO_METRES(units, &query);
    AMBLE_TO_METRES(units, &capsule);
    AMBLE_TO_METRES(units, &way);
    amble_hit hit;
    assert_ok(amble_cast_capsule(world, &query, capsule, way, &hit, NULL));
    AMBLE_FROM_METRES(units, &hit);
    assert_near(hit.point.x, 80, 0.01);
    assert_near(hit.fraction, 77.0 / 200, 1e-3);
    assert_near(hit.normal.x, -1, 1e-6);

    amble_camera camera = amble_default_camera();
    AMBLE_FROM_METRES(units, &camera);
    assert_near(camera.distance, 4 * PIXELS, 1e-3);
    assert_near(camera.side_share, 0.3, 1e-6);
    amble_plane plane = {.push_limit = AMBLE_NONE};
    AMBLE_FROM_METRES(units, &plane);
    assert_near(plane.push_limit, AMBLE_NONE, 0);
    amble_gait older = {offsetof(amble_gait, ground_drop), .speed = 1, .ground_drop = 1};
    AMBLE_FROM_METRES(units, &older);
    assert_true(older.speed == PIXELS && older.ground_drop == 1);
    assert_int_equal(amble_convert(units, true, 99, &plane), AMBLE_INVALID);
    amble2_world_destroy(game.world);
}

static void probe_too_far(void *user, amble_tick *tick) {
    (void)user;
    amble_tick_probe(tick, (amble_vec3){0, 0, 0}, (amble_vec3){7000, 0, 0}, NULL);
}

TEST(errors_speak_in_pixels) {
    struct game game = open_game();
    enter(&game, 0, 0);
    amble_error error;
    game.desc.crouch_height = 18;
    assert_int_equal(amble2_character_configure(game.world, game.hero, &game.desc, &error), AMBLE_INVALID);
    assert_contains(error.message, "crouch_height is 18,");
    amble_character_stand_at(game.hero, amble2_to_point(game.world, (amble_vec2){0, -90}), 48 / PIXELS, &error);
    assert_contains(error.message, "no ground within 48 units");
    amble_world_set_hook(amble2_world_3d(game.world), probe_too_far, NULL);
    assert_int_equal(amble2_world_step(game.world, 1.0f / 60, &error), AMBLE_INVALID);
    assert_contains(error.message, "is over 6000 units");
    amble2_world_destroy(game.world);
}

TEST(just_the_keys_that_are_lengths_are_scaled) {
    struct game game = open_game();
    const amble_character_desc pixels = amble2_default_character(game.world, NULL);
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        bool length = !strcmp(field->unit, "m") || !strcmp(field->unit, "m/s") || !strcmp(field->unit, "m/s²");
        if (field->type == AMBLE_FIELD_FLOAT) {
            float value;
            memcpy(&value, (const char *)&pixels + field->offset, sizeof value);
            assert_near(value, length && field->standard > 0 ? field->standard * PIXELS : field->standard, 1e-3);
        }
    }
    amble2_world_destroy(game.world);
}

enum {
    DASH = 1 << 0,
    CLIMB = 1,
};

// Dashes to the wall, and climbs it with a move up.
static void dash_and_grab(void *user, amble_tick *tick) {
    (void)user;
    amble_foothold wall;
    if ((tick->pressed & DASH) != 0) {
        amble_tick_dash(tick, (amble_vec3){tick->own_mode == CLIMB ? -240 : 240, 0, 0}, 0.25f);
    } else if (tick->move_up > 0 && amble_tick_find_wall(tick, tick->move, 2, &wall)) {
        assert_near(wall.at.x, 100, 1e-3);
        assert_near(tick->desc->height, 11, 1e-4);
        assert_near(tick->gravity, 900, 1e-2);
        tick->own_mode = CLIMB;
    }
}

static void climb(void *user, amble_tick *tick) {
    (void)user;
    amble_foothold wall;
    assert_true(amble_tick_probe(tick, (amble_vec3){0, -5, 0}, (amble_vec3){7, 0, 0}, &wall));
    assert_near(wall.at.y, tick->feet.y - 5, 1e-2);
    amble_tick_grab(tick, &wall);
    assert_near(tick->grip.x, 100, 1e-2);
    tick->velocity = (amble_vec3){0, -45, 0};
    amble_tick_move(tick, (amble_vec3){0, -45 * tick->dt, 0});
    amble_tick_event(tick, AMBLE_EVENT_FOOTFALL, 45);
}

TEST(the_hook_and_modes_work_in_pixels_and_the_hook_can_dash) {
    struct game game = open_game();
    amble_mode_desc mode = amble_default_mode(CLIMB, climb);
    amble_world_set_hook(amble2_world_3d(game.world), dash_and_grab, NULL);
    assert_ok(amble_world_add_mode(amble2_world_3d(game.world), &mode, NULL));
    enter(&game, 0, 0);
    play(&game, (amble_vec2){1, 0}, DASH << 16, 1);
    assert_near(play(&game, still, 0, 30).feet.x, 60, 0.01);
    play(&game, (amble_vec2){1, 0}, 0, 60);

    amble_intent intent = amble_default_intent();
    intent.move = (amble_vec3){1, -1, 0};
    amble_pose path[60];
    assert_ok(amble_character_look_ahead(game.hero, &intent, 1, 1.0f / 60, 60, path, NULL, NULL));
    AMBLE_FROM_METRES(amble_world_units(amble2_world_3d(game.world)), &path[59]);
    assert_near(path[59].position.y, -45, 0.01);
    amble_event event;
    assert_false(find_event(&game, AMBLE_EVENT_OWN, &event));
    amble2_view view = play(&game, (amble_vec2){1, -1}, 0, 60);
    assert_near(view.feet.y, -45, 0.01);
    assert_near(view.velocity.y, -45, 0.01);
    assert_true(find_event(&game, AMBLE_EVENT_FOOTFALL, &event));
    assert_near(event.value, 45, 1e-3);

    view = play(&game, (amble_vec2){1, 0}, DASH << 16, 15);
    assert_int_equal(view.mode, AMBLE_MODE_AIR);
    assert_near(view.feet.x, 36, 0.01);
    assert_near(view.feet.y, -45, 0.01);
    amble2_world_destroy(game.world);
}

TABLE(a_wall_jump_needs_no_touch_within_two_skins_or_its_reach, 4) {
    static const struct {
        float skin, reach, gap, move;
        bool jumps;
    } cases[] = {{0.25f, 0, 0.25f, 1, true}, {0, 3, 0.25f, 1, true}, {0, 3, 2.9f, 0, true}, {0, 3, 3.2f, 0, false}};
    struct game game = open_game();
    game.desc.skin = cases[row].skin;
    game.desc.wall_reach = cases[row].reach;
    game.desc.wall_jump[0] = game.desc.wall_jump[1] = 130;
    enter(&game, 96 - cases[row].skin - cases[row].gap, -100);
    amble2_view view = play(&game, (amble_vec2){cases[row].move, 0}, AMBLE2_JUMP, 1);
    assert_near(view.velocity.x, cases[row].jumps ? -130 : 0, 1e-3);
    amble2_world_destroy(game.world);
}

TABLE(seen_from_above_it_is_driven_along_a_slanting_wall_alike_from_every_side, 4) {
    const amble_vec2 way = ((const amble_vec2[]){{1, 0}, {-1, 0}, {0, 1}, {0, -1}})[row];
    struct game game = {.world = amble2_world_create(still, PIXELS, NULL, NULL)};
    amble2_body_desc wall = amble2_default_body((amble_vec2){60 * way.x, 60 * way.y});
    wall.angle = 0.78539816f;
    amble2_add_box(game.world, &wall, (amble_vec2){500, 8}, NULL);
    game.desc = amble2_default_character(game.world, NULL);
    game.desc.floating = true;
    enter(&game, 0, -20);
    amble_vec2 ends[2];
    for (int tick = 0; tick < 240; tick++) {
        amble_vec3 velocity = amble2_to_vector(game.world, (amble_vec2){60 * way.x, 60 * way.y});
        assert_ok(amble_character_drive(game.hero, velocity, NULL));
        ends[tick / 180] = play(&game, still, 0, 1).feet;
    }
    assert_near(hypotf(ends[1].x - ends[0].x, ends[1].y - ends[0].y), 60 * sqrt(0.5), 0.05);
    amble2_world_destroy(game.world);
}

TABLE(a_box_as_wide_as_a_tile_climbs_a_ladder_of_tiles_through_a_hatch_and_back, 3) {
    static const amble_tile_kind kinds[] = {[2] = {.shape = AMBLE_TILE_SOLID, .flags = AMBLE_BODY_CLIMBABLE}};
    static const amble_tile cells[] = {1, 2, 1, 0, 2, 0, 0, 2, 0, 0, 2, 0};
    struct game game = open_game();
    amble_tiles_desc tiles = amble_default_tiles();
    tiles.columns = 3;
    tiles.rows = 4;
    tiles.width = tiles.height = 8;
    tiles.origin.y = -32;
    tiles.y_down = true;
    tiles.tiles = cells;
    tiles.kinds = kinds;
    tiles.kind_count = COUNT(kinds);
    assert_non_null(amble2_add_tile_map(game.world, &tiles, NULL));
    game.desc.shape = AMBLE_SHAPE_BOX;
    enter(&game, (float)PICK(12, 5, 18.3), 0);
    amble2_view view = play(&game, (amble_vec2){0, -1}, 0, 70);
    assert_true(view.grounded);
    assert_near(view.feet.y, -32, 0.03);
    assert_true(play(&game, (amble_vec2){0.2f, 0}, 0, 7).feet.x > 13);
    view = play(&game, (amble_vec2){0, 1}, 0, 70);
    assert_true(view.grounded);
    assert_near(view.feet.y, 0, 0.03);
    amble2_world_destroy(game.world);
}

TEST(it_walks_over_twenty_tile_maps) {
    struct game game = open_game();
    for (int i = 0; i < 20; i++) {
        amble_vec2 origin = {16.0f * (float)i, -300};
        assert_non_null(amble2_add_tiles(game.world, origin, 16, 1, 1, &(amble_tile){AMBLE_TILE_SOLID}, NULL));
    }
    enter(&game, 8, -300);
    amble2_view view = play(&game, (amble_vec2){1, 0}, 0, 155);
    assert_true(view.grounded && view.feet.x > 19 * 16);
    assert_near(view.feet.y, -300, 0.01);
    amble2_world_destroy(game.world);
}

RUN(T(commands_events_and_queries_take_one_conversion), T(errors_speak_in_pixels),
    T(just_the_keys_that_are_lengths_are_scaled), T(the_hook_and_modes_work_in_pixels_and_the_hook_can_dash),
    T(a_wall_jump_needs_no_touch_within_two_skins_or_its_reach),
    T(seen_from_above_it_is_driven_along_a_slanting_wall_alike_from_every_side),
    T(a_box_as_wide_as_a_tile_climbs_a_ladder_of_tiles_through_a_hatch_and_back), T(it_walks_over_twenty_tile_maps))
