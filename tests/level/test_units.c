// A game in centimetres with Z up gets the motion of one in metres with Y up, turned and scaled.
#include "math/pose.h"
#include "support/check.h"
#include "world/world.h"

#include <amble/amble.h>

static const amble_units metres = {1, AMBLE_UP_Y};
static const amble_units others[] = {{100, AMBLE_UP_Z}, {1, AMBLE_UP_Z}, {100, AMBLE_UP_Y}, {39.37f, AMBLE_UP_Z}};

// Given in metres with Y up. Y and Z swap, which mirrors it too.
static amble_point spot(amble_units units, double x, double y, double z) {
    return amble_point_from_metres(units, units.up == AMBLE_UP_Z ? (amble_point){x, z, y} : (amble_point){x, y, z});
}

static amble_vec3 way(amble_units units, double x, double y, double z) {
    return xyz_rounded(spot(units, x, y, z));
}

// A rise with a sheer step in it, which then falls away into a lake.
static float hills(void *user, double x, double across) {
    double per_metre = (double)((const amble_units *)user)->per_metre;
    x /= per_metre;
    double height = 0.1 * fmin(x, 9) + 0.05 * across / per_metre + (x > 2.1 ? 0.2 : 0) - 0.7 * fmin(fmax(x - 9, 0), 6);
    return (float)(height * per_metre);
}

struct game {
    amble_units units;
    amble_world *world;
    amble_level *level;
    amble_terrain *terrain;
    amble_character *hero;
};

static void open_game(struct game *game, amble_units units) {
    *game = (struct game){units, amble_units_world_create(units, NULL, NULL), .level = amble_level_create(NULL, NULL)};
    amble_point post = spot((amble_units){units.per_metre, AMBLE_UP_Y}, 4, 1.5, 0.4);
    amble_obstacle obstacle = {post.x, post.z, 0.3f * units.per_metre, (float)post.y};
    amble_terrain_desc terrain = amble_units_default_terrain(units);
    terrain.height = hills;
    terrain.user = &game->units;
    terrain.origin = spot(units, 0.05, 0.5, 0.1);
    terrain.obstacles = &obstacle;
    terrain.obstacle_count = 1;
    game->terrain = amble_terrain_create(&terrain, NULL);
    assert_ok(amble_world_add_source(game->world, amble_terrain_source(game->terrain), NULL));
    assert_ok(amble_world_add_source(game->world, amble_level_source(game->level), NULL));

    amble_body_desc stump = amble_units_default_body(units);
    stump.shape = AMBLE_SHAPE_CYLINDER;
    stump.pose.position = spot(units, 7, 1.1, -0.2);
    assert_ok(AMBLE_TO_METRES(units, &stump));
    assert_int_not_equal(amble_level_add(game->level, &stump, NULL), 0);
    amble_water lake = {{spot(units, 29, -2, 0), {0, 0, 0, 1}}, way(units, 20, 3, 40), way(units, 0, 0, 0.3)};
    assert_ok(AMBLE_TO_METRES(units, &lake));
    assert_ok(amble_world_set_waters(game->world, &lake, 1, NULL));

    amble_character_desc desc = amble_units_default_character(units, "explorer");
    desc.height = 2.1f * units.per_metre;
    game->hero = amble_units_character_create(units, game->world, &desc, spot(units, 0, 1, 0), NULL);
    assert_non_null(game->hero);
}

static void close_game(struct game *game) {
    amble_world_destroy(game->world);
    amble_level_destroy(game->level);
    amble_terrain_destroy(game->terrain);
}

static amble_view view_of(const struct game *game) {
    amble_view view = amble_character_view(game->hero);
    assert_ok(AMBLE_FROM_METRES(amble_world_units(game->world), &view));
    return view;
}

static amble_view play_tick(struct game *game, int tick) {
    amble_intent intent = amble_default_intent();
    intent.move.x = 1;
    intent.jump = tick == 170;
    assert_ok(amble_character_steer(game->hero, &intent, NULL));
    assert_ok(amble_world_step(game->world, 1.0f / 60, NULL));
    return view_of(game);
}

TABLE(a_walk_over_hills_into_a_lake_is_the_same_in_any_units, COUNT(others)) {
    amble_units units = others[row];
    struct game plain;
    struct game other;
    open_game(&plain, metres);
    open_game(&other, units);
    amble_view view;
    for (int tick = 0; tick < 420; tick++) {
        view = play_tick(&plain, tick);
        amble_view seen = play_tick(&other, tick);
        assert_int_equal(seen.mode, view.mode);
        assert_within(xyz_distance(seen.feet, spot(units, view.feet.x, view.feet.y, view.feet.z)) /
                          (double)units.per_metre,
                      0, 0.005);
        assert_near(seen.velocity.x / units.per_metre, view.velocity.x, 0.05);
        assert_near(seen.height / units.per_metre, 2.1, 1e-5);
    }
    assert_int_equal(view.mode, AMBLE_MODE_SWIM);
    assert_near(amble_world_water_at(other.world, amble_point_to_metres(units, spot(units, 20, 0, 0)), NULL), 1, 1e-5);
    close_game(&plain);
    close_game(&other);
}

TEST(ranges_and_refusals_are_in_the_games_units) {
    struct game game;
    open_game(&game, others[0]);
    amble_character_desc desc = {.size = sizeof desc};
    amble_units_character_describe(game.units, game.hero, &desc);
    assert_near(desc.height, 210, 1e-3);
    assert_near(desc.max_step, 55, 1e-3);
    assert_near(desc.max_climb, 46.4, 1e-3);
    assert_near(desc.mass, 80, 0);
    amble_error error;
    desc.height = 30000;
    assert_int_equal(amble_units_character_configure(game.units, game.hero, &desc, &error), AMBLE_INVALID);
    assert_contains(error.message, "height is 30000, but must be from 2 to 20000");
    desc.height = 50;
    assert_int_equal(amble_units_character_configure(game.units, game.hero, &desc, &error), AMBLE_INVALID);
    assert_contains(error.message, "height is 50, but must be at least two radii (60)");
    desc.height = 150;
    assert_ok(amble_units_character_configure(game.units, game.hero, &desc, &error));
    assert_near(amble_character_view(game.hero).height, 1.5, 1e-6);
    assert_null(amble_units_world_create((amble_units){0, AMBLE_UP_Z}, NULL, &error));
    assert_contains(error.message, "per_metre");
    close_game(&game);
}

TEST(with_z_up_it_starts_facing_x_and_yaws_toward_y) {
    struct game game;
    open_game(&game, others[0]);
    amble_view view = view_of(&game);
    assert_near(view.yaw, 0, 1e-6);
    assert_near(view.rotation.w * view.rotation.w, 1, 1e-6);
    assert_ok(amble_character_face(game.hero, v3(0, 1, 0), NULL));
    view = view_of(&game);
    assert_near(view.yaw, AMB_PI / 2, 1e-6);
    assert_near(quat_rotate(view.rotation, v3(1, 0, 0)).y, 1, 1e-6);
    assert_near(quat_rotate(view.rotation, v3(0, 0, 1)).z, 1, 1e-6);
    close_game(&game);
}

static void count_visit(void *count, const struct presence *presence) {
    (void)presence;
    ++*(int *)count;
}

// Of a square crowd of 900, how many the grid offers round the one in the middle.
static int neighbours_offered(amble_units units) {
    amble_world *world = amble_units_world_create(units, NULL, NULL);
    for (int i = 0; i < 900; i++) {
        int rank = i / 30;
        assert_non_null(amble_units_character_create(units, world, NULL, spot(units, i % 30, 0, rank), NULL));
    }
    assert_ok(amble_world_step(world, 1.0f / 60, NULL));
    int count = 0;
    struct presence asker = {.foot = amble_point_to_metres(units, spot(units, 15, 0, 15))};
    amb_crowd_search(&world->crowd, &asker, 0, count_visit, &count);
    amble_world_destroy(world);
    return count;
}

TEST(the_crowds_grid_lies_across_up) {
    int plain = neighbours_offered(metres);
    assert_within(plain, 9, 30);
    assert_int_equal(neighbours_offered(others[0]), plain);
}

RUN(T(a_walk_over_hills_into_a_lake_is_the_same_in_any_units), T(ranges_and_refusals_are_in_the_games_units),
    T(with_z_up_it_starts_facing_x_and_yaws_toward_y), T(the_crowds_grid_lies_across_up))
