// Tiles of the game's own, in pixels with Y down.
#include "support/check.h"

#define TILE 16.0f

enum {
    ICE = 11,
    BELT,
    BACK_BELT,
    ROOF,
    MOUND,
    SLAB,
    ICY_SHELF,
    VINE,
    VINE_TOP,
    SPIKES,
    HIGH_SPIKES,
    WIRE,
    FLOWER,
    KINDS
};

// The letters of a picture, by value.
static const char letters[] = ".#-/\\abcdhLi><Vmo=HT^v|*";

static const amble_tile_kind kinds[KINDS] = {
    [ICE] = {.shape = AMBLE_TILE_SOLID, .material = 40},
    [BELT] = {.shape = AMBLE_TILE_SOLID, .conveyor = 32},
    [BACK_BELT] = {.shape = AMBLE_TILE_ONE_WAY, .conveyor = -16},
    [ROOF] = {.shape = AMBLE_TILE_RISES_RIGHT, .flips = AMBLE_TILE_FLIP_Y},
    [MOUND] = {.corner_count = 5, .corners = {{0, 1}, {0, 0.9f}, {0.5f, 0.75f}, {1, 0.9f}, {1, 1}}},
    [SLAB] = {.corner_count = 5, .corners = {{0, 0}, {1, 0}, {1, 0.5f}, {0.5f, 0.9f}, {0, 0.5f}}},
    [ICY_SHELF] = {.shape = AMBLE_TILE_SOLID, .flags = AMBLE_BODY_ONE_WAY, .material = 40},
    [VINE] = {.shape = AMBLE_TILE_SOLID, .flags = AMBLE_BODY_CLIMBABLE},
    [VINE_TOP] = {.shape = AMBLE_TILE_SOLID, .flags = AMBLE_BODY_CLIMBABLE},
    [SPIKES] = {.shape = AMBLE_TILE_HALF, .trigger = true, .material = 7},
    [HIGH_SPIKES] = {.shape = AMBLE_TILE_SOLID, .trigger = true, .material = 7},
    [WIRE] = {.trigger = true, .corner_count = 3, .corners = {{0.5f, 0}, {0.51f, 1}, {0.5f, 1}}},
};

struct game {
    amble2_world *world;
    amble_character *hero;
    amble_tiles *map;
    int entered, exited, airborne;
    amble_surface last_trigger;
    float slowest;
};

static amble_shape shape; // The hero's. Every test is run with each.

// Rows end with a space. The hero's feet start at the bottom middle of a cell.
static struct game open_game(const char *picture, float column, float row) {
    amble_tile cells[256];
    amble_tiles_desc desc = amble_default_tiles();
    desc.columns = (uint32_t)strcspn(picture, " ");
    for (uint32_t count = 0; *picture != '\0'; picture++) {
        if (*picture == ' ') {
            desc.rows++;
        } else {
            cells[count++] = (amble_tile)(strchr(letters, *picture) - letters);
        }
    }
    desc.y_down = true;
    desc.width = desc.height = TILE;
    desc.tiles = cells;
    desc.kinds = kinds;
    desc.kind_count = KINDS;
    struct game game = {.world = amble2_world_create((amble_vec2){0, 10 * TILE}, TILE, NULL, NULL)};
    amble_error error = {0};
    game.map = amble2_add_tile_map(game.world, &desc, &error);
    assert_string_equal(error.message, "");
    amble_character_desc hero = amble2_default_character(game.world, NULL);
    hero.shape = shape;
    hero.radius = 4;
    hero.height = 11;
    hero.max_step = 2;
    game.hero =
        amble2_character_create(game.world, &hero, (amble_vec2){(column + 0.5f) * TILE, (row + 1) * TILE}, NULL);
    return game;
}

static amble2_view play(struct game *game, float x, float y, uint32_t buttons, int ticks) {
    amble2_view view = {0};
    game->slowest = 1e9f;
    for (int i = 0; i < ticks; i++) {
        assert_ok(amble2_character_steer(game->hero, (amble_vec2){x, y}, buttons, NULL));
        assert_ok(amble2_world_step(game->world, 1.0f / 60, NULL));
        view = amble2_character_view(game->world, game->hero);
        game->airborne += !view.grounded;
        game->slowest = fminf(game->slowest, hypotf(view.velocity.x, view.velocity.y));
        for (amble_event event; amble_world_next_event(amble2_world_3d(game->world), &event);) {
            game->entered += event.type == AMBLE_EVENT_ENTERED;
            game->exited += event.type == AMBLE_EVENT_EXITED;
            game->last_trigger = event.other.source == AMBLE_SOURCE_TRIGGERS ? event.other : game->last_trigger;
        }
    }
    return view;
}

TABLE(no_seam_is_felt_in_a_floor_of_mixed_kinds, 20) {
    static const char flat[] = "#-io=LT";
    char picture[] = "..*............. ################ ";
    struct dice dice = dice_seeded(3, (uint64_t)row);
    for (int i = 17; i < 33; i++) {
        picture[i] = flat[(int)dice_between(&dice, 0, 6.99)];
    }
    struct game game = open_game(picture, row % 2 == 0 ? 0 : 15, 0);
    float way = row % 2 == 0 ? 1 : -1;
    play(&game, way, 0, 0, 10);
    amble2_view view = play(&game, way, 0, 0, 160);
    assert_int_equal(game.airborne, 0);
    assert_near(game.slowest, 80, 1e-3);
    assert_near(view.feet.y, TILE, 1e-3);
    amble2_world_destroy(game.world);
}

TEST(no_seam_is_felt_down_a_wall_or_along_a_ceiling) {
    struct game game = open_game(".# .i .> .# .i .# ## ", 0, 0);
    for (int tick = 1; !play(&game, 1, 0, 0, 1).grounded; tick++) {
        assert_near(amble2_character_view(game.world, game.hero).velocity.y, tick * 160.0 / 60, 1e-2);
    }
    assert_near(amble2_character_view(game.world, game.hero).feet.y, 6 * TILE, 1e-3);
    amble2_world_destroy(game.world);

    game = open_game("#i>#i>#i# ......... ", 0, 1);
    amble_character_desc desc = {.size = sizeof desc};
    amble2_character_describe(game.world, game.hero, &desc);
    desc.floating = true;
    assert_ok(amble2_character_configure(game.world, game.hero, &desc, NULL));
    play(&game, 0.6f, -0.8f, 0, 40);
    float speed = play(&game, 0.6f, -0.8f, 0, 100).velocity.x;
    assert_true(speed > 20);
    assert_near(game.slowest, speed, 1e-2);
    amble2_world_destroy(game.world);
}

TEST(a_polygon_is_walked_over_and_tells_its_material) {
    struct game game = open_game("..m... ####ii ", 0, 0);
    assert_int_equal(play(&game, 0, 0, 0, 1).ground.material, AMBLE_TILE_SOLID);
    float top = TILE;
    for (int i = 0; i < 55; i++) {
        top = fminf(top, play(&game, 1, 0, 0, 1).feet.y);
    }
    assert_near(top, 0.75 * (double)TILE, 0.1);
    assert_int_equal(play(&game, 0, 0, 0, 1).ground.material, 40);
    assert_int_equal(game.airborne, 0);
    amble2_world_destroy(game.world);
}

TEST(a_flipped_slope_is_a_ceiling) {
    struct game game = open_game(".V. ... ### ", 1, 1);
    amble2_view view = play(&game, 0, 0, AMBLE2_JUMP, 1);
    for (int i = 0; i < 30 && view.ceiling_normal.y == 0; i++) {
        view = play(&game, 0, 0, AMBLE2_JUMP, 1);
    }
    assert_near(view.ceiling_normal.x, -sqrt(0.5), 1e-4);
    assert_near(view.ceiling_normal.y, sqrt(0.5), 1e-4);
    amble2_world_destroy(game.world);
}

// Where a ray down each side of the tile meets a corner block, which starts at the top left and is wider than tall.
TABLE(flips_act_in_order, 8) {
    amble_tile_kind own[2] = {
        [1] = {.flips = (uint32_t)row, .corner_count = 4, .corners = {{0, 0}, {0.4f, 0}, {0.4f, 0.2f}, {0, 0.2f}}}};
    static const double depths[8] = {0, 0, 0, 0, 0.8, 0.6, 0.8, 0.6};
    amble_tiles_desc desc = amble_default_tiles();
    desc.columns = desc.rows = 1;
    desc.tiles = (const amble_tile[]){1};
    desc.kinds = own;
    desc.kind_count = 2;
    amble_tiles *map = amble_tiles_create(&desc, NULL);
    amble_world *world = amble_world_create(NULL, NULL);
    assert_ok(amble_world_add_source(world, amble_tiles_source(map), NULL));
    for (int side = 0; side < 2; side++) {
        amble_query query = amble_default_query((amble_point){side == 0 ? 0.1 : 0.9, 1, 0});
        amble_hit hit;
        assert_ok(amble_cast_ray(world, &query, (amble_vec3){0, -4, 0}, &hit, NULL));
        assert_near(4 * hit.fraction, side == ((row & AMBLE_TILE_FLIP_X) != 0) ? 1 + depths[row] : 4, 1e-3);
    }
    amble_world_destroy(world);
    amble_tiles_destroy(map);
}

TEST(conveyors_carry_at_their_own_speeds_and_hand_over) {
    struct game game = open_game("....... >>>#<<< ", 0, 0);
    assert_near(play(&game, 0, 0, 0, 60).feet.x, 8 + 32, 0.6);
    assert_near(play(&game, 0, 0, 0, 60).feet.x, 48.3, 0.6);
    assert_int_equal(game.airborne, 0);
    amble2_world_destroy(game.world);
    game = open_game("....... >>>#<<< ", 6, 0);
    assert_near(play(&game, 0, 0, 0, 60).feet.x, 104 - 16, 0.6);
    amble2_world_destroy(game.world);
}

TABLE(it_drops_through_shelves_of_two_kinds_at_their_seam, 2 * 3) {
    const char *picture = row % 2 == 0 ? ".... -=-= .... #### " : ".... --<< .... #### ";
    struct game game = open_game(picture, 1.5f + 0.01f * (float)(row % 3 - 1), 0);
    play(&game, 0, 0, AMBLE2_CROUCH, 1);
    assert_near(play(&game, 0, 0, AMBLE2_CROUCH | AMBLE2_JUMP, 60).feet.y, 3 * TILE, 1e-3);
    amble2_world_destroy(game.world);
}

TEST(a_ladder_of_two_kinds_is_climbed_down_and_up_at_one_speed) {
    struct game game = open_game("... #T# #H# .H. .H. ### ", 1, 0);
    assert_true(play(&game, 0, 0, 0, 5).grounded);
    assert_int_equal(play(&game, 0, 1, 0, 10).mode, AMBLE_MODE_CLIMB);
    play(&game, 0, 1, 0, 100);
    assert_near(game.slowest, 32, 1e-2);
    assert_near(play(&game, 0, 1, 0, 30).feet.y, 5 * TILE, 1e-2);
    play(&game, 0, -1, 0, 150);
    amble2_view view = play(&game, 0, 0, 0, 30);
    assert_true(view.grounded);
    assert_near(view.feet.y, TILE, 1e-2);
    amble2_world_destroy(game.world);
}

TEST(a_row_of_spikes_is_entered_once_and_stops_no_one) {
    struct game game = open_game("..^v^^... ######### ", 0, 0);
    play(&game, 1, 0, 0, 40);
    uint32_t count = 0;
    assert_true(amble_character_triggers(game.hero, &count)[0] == AMBLE_TILE_TRIGGERS + 7 && count == 1);
    play(&game, 1, 0, 0, 45);
    assert_near(game.slowest, 80, 1e-3);
    assert_true(game.entered == 1 && game.exited == 1 && game.last_trigger.material == 7);
    amble2_world_destroy(game.world);
}

TEST(the_fastest_pass_through_the_thinnest_tile_gives_both_events) {
    struct game game = open_game("....|......... ############## ", 0, 0);
    assert_ok(amble_character_dash(game.hero, (amble_vec3){600, 0, 0}, 1.0f / 60, NULL));
    assert_near(play(&game, 0, 0, 0, 1).feet.x, 168, 0.1);
    assert_true(game.entered == 1 && game.exited == 1 && game.last_trigger.material == WIRE);
    amble2_world_destroy(game.world);
}

TEST(trigger_tiles_and_a_level_of_triggers_come_and_go_apart) {
    struct game game = open_game("^ # ", 0, 0);
    amble_world *world = amble2_world_3d(game.world);
    play(&game, 0, 0, 0, 2);
    amble_level *level = amble_level_create(NULL, NULL);
    amble_body_desc box = box_between(0, 0, -1, 1, 1, 1);
    assert_int_equal(amble_level_add(level, &box, NULL), 1);
    assert_ok(amble_world_set_triggers(world, level, NULL));
    play(&game, 0, 0, 0, 2);
    assert_true(game.entered == 2 && game.last_trigger.body == 1);
    assert_ok(amble_tiles_set(game.map, 0, 0, FLOWER, NULL));
    play(&game, 0, 0, 0, 2);
    assert_true(game.exited == 1 && game.last_trigger.material == 7);
    assert_ok(amble_tiles_set(game.map, 0, 0, SPIKES, NULL));
    assert_ok(amble_world_set_tile_triggers(world, false, NULL));
    play(&game, 0, 0, 0, 2);
    assert_true(game.entered == 2 && game.exited == 1);
    amble2_world_destroy(game.world);
    amble_level_destroy(level);
}

TEST(maps_that_share_a_source_keep_their_own_kinds) {
    struct game game = open_game(". # ", 0, 0);
    amble_tiles_desc desc = amble_default_tiles();
    desc.columns = 1;
    desc.rows = 2;
    desc.y_down = true;
    desc.width = desc.height = TILE;
    desc.kinds = kinds;
    desc.kind_count = KINDS;
    for (int i = 1; i < 16; i++) {
        desc.origin.x = i * (double)TILE;
        desc.tiles = (const amble_tile[]){i == 12 ? SPIKES : 0, i < 15 ? BELT : ICE};
        assert_non_null(amble2_add_tile_map(game.world, &desc, NULL));
    }
    play(&game, 1, 0, 0, 15);
    assert_near(play(&game, 0, 0, 0, 480).feet.x, 15 * TILE, 1);
    assert_true(game.entered == 1 && game.exited == 1 && game.airborne == 0);
    amble2_world_destroy(game.world);
}

TABLE(rows_go_toward_plus_y_unless_gravity_points_the_other_way, 4) {
    amble_vec2 gravity = ((const amble_vec2[]){{0, 0}, {9, 0}, {0, 9}, {0, -9}})[row];
    amble2_world *world = amble2_world_create(gravity, TILE, NULL, NULL);
    assert_non_null(amble2_add_tiles(world, (amble_vec2){0, 0}, TILE, 1, 2, (const amble_tile[]){0, 1}, NULL));
    amble_query query = amble_default_query((amble_point){0.5, 0, 0});
    amble_hit hit;
    assert_ok(amble_cast_ray(amble2_world_3d(world), &query, (amble_vec3){0, row < 3 ? 4 : -4, 0}, &hit, NULL));
    assert_near(hit.fraction, 0.25, 1e-3);
    amble2_world_destroy(world);
}

static const struct {
    amble_tile_kind kind;
    const char *message;
} faults[] = {
    {{.material = 3}, "kinds[1]: it needs either a shape"},
    {{.shape = 11}, "shape is no AMBLE_TILE_ value"},
    {{.shape = 1, .flips = 8}, "flips must be"},
    {{.shape = 1, .conveyor = NAN}, "conveyor is not finite"},
    {{.shape = 1, .trigger = true, .flags = AMBLE_BODY_ONE_WAY}, "a trigger stops no one"},
    {{.corner_count = 9}, "corner_count must be from 3 to 8"},
    {{.corner_count = 3, .corners = {{0, 0}, {16, 0}, {0, 16}}}, "corners must be from 0 to 1"},
    {{.corner_count = 3, .corners = {{0, 0}, {0.5f, 0.5f}, {1, 1}}}, "that has an area"},
    {{.corner_count = 4, .corners = {{0, 0}, {1, 0}, {0.2f, 0.2f}, {0, 1}}}, "a convex polygon"},
    {{.corner_count = 4, .corners = {{0, 0}, {1, 0}, {0, 1}, {1, 1}}}, "a convex polygon"},
};

TABLE(a_faulty_kind_is_refused_by_its_value, COUNT(faults)) {
    amble_tiles_desc desc = amble_default_tiles();
    desc.columns = desc.rows = 1;
    desc.kinds = (const amble_tile_kind[]){{0}, faults[row].kind};
    desc.kind_count = 2;
    amble_error error;
    assert_null(amble_tiles_create(&desc, &error));
    assert_contains(error.message, faults[row].message);
}

int main(void) {
    const struct CMUnitTest tests[] = {T(no_seam_is_felt_in_a_floor_of_mixed_kinds),
                                       T(no_seam_is_felt_down_a_wall_or_along_a_ceiling),
                                       T(a_polygon_is_walked_over_and_tells_its_material),
                                       T(a_flipped_slope_is_a_ceiling),
                                       T(flips_act_in_order),
                                       T(conveyors_carry_at_their_own_speeds_and_hand_over),
                                       T(it_drops_through_shelves_of_two_kinds_at_their_seam),
                                       T(a_ladder_of_two_kinds_is_climbed_down_and_up_at_one_speed),
                                       T(a_row_of_spikes_is_entered_once_and_stops_no_one),
                                       T(the_fastest_pass_through_the_thinnest_tile_gives_both_events),
                                       T(trigger_tiles_and_a_level_of_triggers_come_and_go_apart),
                                       T(maps_that_share_a_source_keep_their_own_kinds),
                                       T(rows_go_toward_plus_y_unless_gravity_points_the_other_way),
                                       T(a_faulty_kind_is_refused_by_its_value)};
    shape = AMBLE_SHAPE_CAPSULE;
    int failures = cmocka_run_group_tests_name("capsule", tests, NULL, NULL);
    shape = AMBLE_SHAPE_BOX;
    return failures + cmocka_run_group_tests_name("box", tests, NULL, NULL);
}
