#include "support/check.h"

#include <pthread.h>

static void *load_floor(void *unused) {
    static const amble_vec3 corners[] = {{-9, 0, -9}, {0, 0, 9}, {9, 0, -9}};
    (void)unused;
    amble_mesh_desc desc = amble_default_mesh();
    desc.vertices = corners;
    desc.vertex_count = 3;
    desc.triangle_count = 1;
    return amble_mesh_create(NULL, &desc, NULL);
}

TEST(a_mesh_from_a_loader_thread_serves_two_levels_and_outlives_one) {
    struct yard yards[] = {yard_open(60, NULL), yard_open(60, NULL)};
    pthread_t loader;
    assert_int_equal(pthread_create(&loader, NULL, load_floor, NULL), 0);
    for (int i = 0; i < 2; i++) {
        yard_enter(&yards[i], 0, 2, 0);
        yard_play(&yards[i], 0.1);
    }
    void *mesh = NULL;
    assert_int_equal(pthread_join(loader, &mesh), 0);
    amble_body_desc body = amble_default_body_desc();
    body.shape = AMBLE_SHAPE_MESH;
    body.mesh = mesh;
    assert_true(yard_add(&yards[0], body) != 0 && yard_add(&yards[1], body) != 0);
    amble_mesh_destroy(mesh);
    for (int i = 0; i < 2; i++) {
        assert_true(yard_play(&yards[i], 1).end.grounded);
        yard_close(&yards[i]);
    }
}

TEST(it_walks_over_a_hundred_tile_maps_and_falls_where_one_changes_or_goes) {
    struct ledger ledger = {0};
    amble_world_desc desc = amble_default_world();
    desc.allocator = ledger_allocator(&ledger);
    amble2_world *world = amble2_world_create((amble_vec2){0, -10}, 1, &desc, NULL);
    const amble_tile row[] = {AMBLE_TILE_SOLID, AMBLE_TILE_SOLID};
    amble_tiles *maps[100];
    for (int i = 0; i < COUNT(maps); i++) {
        maps[i] = amble2_add_tiles(world, (amble_vec2){2 * (float)i, 0}, 1, 2, 1, row, NULL);
        assert_non_null(maps[i]);
    }
    struct yard yard = {.level = amble_level_create(NULL, NULL),
                        .world = amble2_world_3d(world),
                        .desc = amble_default_character(),
                        .intent = amble_default_intent(),
                        .dt = 1.0f / 30};
    yard.desc.kind = AMBLE_KIND_2D;
    yard_enter(&yard, 1, 0, 0);
    yard.intent.move.x = 1;
    struct outing walk = yard_play(&yard, 39);
    assert_true(walk.end.feet.x > 195 && walk.modes[AMBLE_MODE_AIR] == 0 && walk.end.ground.body >> 32 > 80);
    yard.intent.move.x = 0;
    for (int i = 50; i <= 60; i += 10) {
        assert_ok(amble_character_teleport(yard.hero, (amble_point){2 * i + 0.5, 0, 0}, NULL));
        assert_true(yard_play(&yard, 2).end.grounded);
        assert_ok(i == 50 ? amble2_remove_tiles(world, maps[i], NULL)
                          : amble_tiles_set(maps[i], 0, 0, AMBLE_TILE_EMPTY, NULL));
        assert_true(yard_play(&yard, 1).end.feet.y < -2);
    }
    assert_ok(amble_character_teleport(yard.hero, (amble_point){199, 0, 0}, NULL));
    assert_true(yard_play(&yard, 1).end.grounded);
    amble_level_destroy(yard.level);
    amble2_world_destroy(world);
    assert_int_equal(ledger.live, 0);
}

TEST(a_map_has_one_host_and_a_number_of_its_own) {
    amble_tiles_desc desc = amble_default_tiles();
    desc.columns = desc.rows = 1;
    amble_tiles *maps[] = {amble_tiles_create(&desc, NULL), amble_tiles_create(&desc, NULL),
                           amble_tiles_create(&desc, NULL)};
    assert_int_equal(amble_tiles_attach(maps[0], maps[1], 0, NULL), AMBLE_INVALID);
    assert_ok(amble_tiles_attach(maps[0], maps[1], 7, NULL));
    assert_int_equal(amble_tiles_attach(maps[0], maps[2], 7, NULL), AMBLE_INVALID);
    assert_int_equal(amble_tiles_attach(maps[1], maps[2], 8, NULL), AMBLE_INVALID);
    assert_int_equal(amble_tiles_attach(maps[2], maps[1], 8, NULL), AMBLE_INVALID);
    assert_int_equal(amble_tiles_attach(maps[2], maps[0], 8, NULL), AMBLE_INVALID);
    amble_tiles_destroy(maps[0]);
    assert_ok(amble_tiles_attach(maps[2], maps[1], 8, NULL));
    amble_tiles_destroy(maps[1]);
    amble_tiles_destroy(maps[2]);
}

RUN(T(a_mesh_from_a_loader_thread_serves_two_levels_and_outlives_one),
    T(it_walks_over_a_hundred_tile_maps_and_falls_where_one_changes_or_goes),
    T(a_map_has_one_host_and_a_number_of_its_own))
