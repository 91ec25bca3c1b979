// Terrains, tile maps and the 2D API.
#include "support/check.h"

static float deck_and_cliff(void *user, double x, double z) {
    (void)z;
    if (user != NULL && x > 5) {
        return NAN;
    }
    if (x > 2.07 && x < 4.11) {
        return 0.45f;
    }
    return x < 8.13 ? 0 : (float)(2 * (x - 8.13));
}

static amble_terrain *add_terrain(struct yard *yard, amble_terrain_desc desc) {
    amble_terrain *terrain = amble_terrain_create(&desc, NULL);
    assert_ok(amble_world_add_source(yard->world, amble_terrain_source(terrain), NULL));
    return terrain;
}

// With a rate of 0, dt jitters. Returns where it first rises, and leaves it against the cliff.
static double walk_to_the_cliff(struct yard *yard, int rate) {
    struct dice dice = dice_seeded(9, 0);
    double rises = 0;
    double top = 0;
    yard->intent.move.x = 1;
    for (double time = 0; time < 5;) {
        yard->dt = rate > 0 ? 1.0f / (float)rate : (float)dice_between(&dice, 0.002, 0.04);
        time += (double)yard->dt;
        amble_point before = amble_character_view(yard->hero).feet;
        struct outing outing = yard_play(yard, (double)yard->dt);
        assert_true(outing.end.grounded);
        // The round foot is on the deck's edge when it is at this height.
        double drop = 0.45 - outing.end.feet.y;
        bool on_edge = rises == 0 && drop < 0.3 && before.x < 3;
        rises = on_edge ? outing.end.feet.x + sqrt(REACH * REACH - (REACH - drop) * (REACH - drop)) : rises;
        top = greater(top, outing.top);
    }
    assert_near(top, 0.45, 1e-3);
    return rises;
}

TABLE(the_deck_is_taken_and_the_cliff_refused_at_one_place_at_any_rate, 8) {
    int rate = (int)PICK(30, 60, 240, 0);
    struct yard yard = yard_open(60, NULL);
    amble_terrain_desc desc = amble_default_terrain();
    desc.height = deck_and_cliff;
    amble_terrain *terrain = row == 0 ? add_terrain(&yard, desc) : NULL;
    if (terrain == NULL) {
        yard_floor(&yard);
        yard_box(&yard, 2.07, 0, -3, 4.11, 0.45, 3);
        yard_ramp(&yard, 8.13, 63.435);
    }
    amble_character_preset(&yard.desc, "explorer", NULL);
    yard_enter(&yard, 0, 0, 0.1);
    assert_near(walk_to_the_cliff(&yard, rate), 2.07, 0.01);
    assert_near(amble_character_view(yard.hero).feet.x, 8.13 - REACH * tangent(63.435 / 2), 0.01);
    yard_close(&yard);
    amble_terrain_destroy(terrain);
}

TEST(a_height_that_is_not_a_number_fails_the_tick_and_changes_nothing) {
    struct yard yard = yard_open(60, NULL);
    amble_terrain_desc desc = amble_default_terrain();
    desc.height = deck_and_cliff;
    desc.user = &desc;
    amble_terrain *terrain = add_terrain(&yard, desc);
    yard_enter(&yard, 3, 0.45, 0);
    yard_walk(&yard, 0, 1, 2);
    amble_state before = state_of(yard.hero);
    amble_error error;
    assert_int_equal(amble_world_step(yard.world, yard.dt, &error), AMBLE_INVALID);
    assert_contains(error.message, "height function");
    assert_state(yard.hero, before);
    yard_close(&yard);
    amble_terrain_destroy(terrain);
}

TEST(a_grid_has_slopes_holes_and_obstacles) {
    float samples[3][5] = {{0, 0, 1, 1, 1}, {0, 0, 1, 1, NAN}, {0, 0, 1, 1, 1}};
    struct yard yard = yard_open(60, NULL);
    amble_terrain_desc desc = amble_default_terrain();
    desc.cell = 2;
    desc.samples = samples[0];
    desc.columns = 5;
    desc.rows = 3;
    desc.obstacles = &(amble_obstacle){1, 3.5, 0.3f, 2};
    desc.obstacle_count = 1;
    amble_terrain *terrain = add_terrain(&yard, desc);
    yard_enter(&yard, 1, 0, 2);
    assert_near(yard_walk(&yard, 90, 1, 1).end.feet.z, 3.2 - REACH, 1e-3);
    struct outing outing = yard_walk(&yard, 0, 1, 2.5);
    assert_near(outing.top, 1, 1e-3);
    assert_true(outing.end.feet.y < -1);
    yard_close(&yard);
    amble_terrain_destroy(terrain);
}

static amble2_view run_2d(amble2_world *world, amble_character *hero, float move, uint32_t buttons, int ticks) {
    amble2_character_steer(hero, (amble_vec2){move, 0}, buttons, NULL);
    for (int i = 0; i < ticks; i++) {
        assert_ok(amble2_world_step(world, 1.0f / 60, NULL));
    }
    return amble2_character_view(world, hero);
}

TABLE(tiles_work_in_pixels_with_y_up_or_down, 2) {
    static const amble_tile map[4][9] = {{0, 0, 0, 0, 0, 2, 2, 2, 1},
                                         {0, 0, 0, 0, 0, 0, 0, 0, 1},
                                         {0, 0, 5, 6, 1, 1, 1, 1, 1},
                                         {1, 1, 1, 1, 1, 1, 1, 1, 1}};
    float down = (float)PICK(1, -1);
    amble2_world *world = amble2_world_create((amble_vec2){0, 9.81f * 16 * down}, 16, NULL, NULL);
    amble_tiles *tiles = amble2_add_tiles(world, (amble_vec2){0, 0}, 16, 9, 4, map[0], NULL);
    amble_character_desc desc = amble2_default_character(world, NULL);
    desc.jump_speed = 7 * 16;
    amble_character *hero = amble2_character_create(world, &desc, (amble_vec2){8, 48 * down}, NULL);
    amble2_view view = run_2d(world, hero, 1, 0, 120);
    assert_near(view.feet.x, 128 - 16 * REACH, 0.01);
    assert_near(view.feet.y, 32 * down, 0.01);
    assert_true(view.on_wall && view.up.y == -down);
    assert_near(run_2d(world, hero, 0, AMBLE2_JUMP, 90).feet.y, 0, 0.01);
    run_2d(world, hero, 0, AMBLE2_CROUCH, 1);
    assert_near(run_2d(world, hero, 0, AMBLE2_CROUCH | AMBLE2_JUMP, 90).feet.y, 32 * down, 0.01);
    assert_ok(amble_tiles_set(tiles, 7, 2, AMBLE_TILE_EMPTY, NULL));
    assert_near(run_2d(world, hero, 0, 0, 60).feet.y, 48 * down, 0.01);
    assert_int_equal(amble_tiles_set(tiles, 7, 2, 99, NULL), AMBLE_INVALID);
    amble2_world_destroy(world);
}

TEST(segments_polygons_and_circles_are_solid) {
    amble2_world *world = amble2_world_create((amble_vec2){0, 500}, 50, NULL, NULL);
    amble2_add_segments(world, NULL, (const amble_vec2[]){{-100, 0}, {100, 0}, {200, -50}, {300, -50}}, 4, NULL);
    amble2_add_polygon(world, NULL, (const amble_vec2[]){{300, -60}, {900, -60}, {600, 100}}, 3, NULL);
    amble2_body_desc ball = amble2_default_body((amble_vec2){700, -110});
    amble2_add_circle(world, &ball, 40, NULL);
    amble_character *hero = amble2_character_create(world, NULL, (amble_vec2){0, 0}, NULL);
    amble2_view view = run_2d(world, hero, 1, 0, 240);
    assert_near(view.feet.x, 660 - 50 * REACH, 0.05);
    assert_near(view.feet.y, -60, 0.05);
    amble2_world_destroy(world);
}

TEST(maps_come_and_go_and_a_description_keeps_its_units) {
    amble2_world *world = amble2_world_create((amble_vec2){0, 160}, 16, NULL, NULL);
    amble_character *hero = amble2_character_create(world, NULL, (amble_vec2){8, 0}, NULL);
    for (int i = 0; i < 20; i++) {
        amble_tiles *map =
            amble2_add_tiles(world, (amble_vec2){0, 16.0f * (float)i}, 16, 1, 1, &(amble_tile){AMBLE_TILE_SOLID}, NULL);
        amble2_view view = run_2d(world, hero, 0, 0, 120);
        assert_near(view.feet.y, 16 * i, 0.02);
        assert_int_equal(view.ground.source, 1);
        assert_ok(amble2_remove_tiles(world, map, NULL));
    }
    assert_false(run_2d(world, hero, 0, 0, 3).grounded);
    assert_int_equal(amble2_remove_tiles(world, NULL, NULL), AMBLE_NOT_FOUND);

    amble_character_desc desc = {.size = sizeof desc};
    amble2_character_describe(world, hero, &desc);
    assert_ok(amble2_character_configure(world, hero, &desc, NULL));
    assert_near(amble2_character_view(world, hero).height, 1.8 * 16, 1e-4);
    amble_error error;
    desc.height = 8;
    assert_int_equal(amble2_character_configure(world, hero, &desc, &error), AMBLE_INVALID);
    assert_contains(error.message, "height is 8, but must be at least two radii (9.6)");
    amble2_world_destroy(world);
}

RUN(T(maps_come_and_go_and_a_description_keeps_its_units),
    T(the_deck_is_taken_and_the_cliff_refused_at_one_place_at_any_rate),
    T(a_height_that_is_not_a_number_fails_the_tick_and_changes_nothing), T(a_grid_has_slopes_holes_and_obstacles),
    T(tiles_work_in_pixels_with_y_up_or_down), T(segments_polygons_and_circles_are_solid))
