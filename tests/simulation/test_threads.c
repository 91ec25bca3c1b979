#include "soak/pool.h"
#include "soak/soak.h"
#include "support/stage.h"

#define CROWD 300

// A crowd presses toward the middle, over a moving platform.
static void jostle(uint32_t workers, amble_state states[CROWD]) {
    struct pool *pool = pool_create(workers, NULL);
    amble_world_desc desc = amble_default_world();
    desc.workers = workers;
    desc.parallel_for = pool_run;
    desc.parallel_for_user = pool;
    struct yard yard = yard_open(60, &desc);
    yard_floor(&yard);
    amble_body_desc deck = box_between(-3, 0, -3, 3, 0.2, 3);
    deck.kind = AMBLE_BODY_KINEMATIC;
    deck.shape = AMBLE_SHAPE_CYLINDER;
    deck.radius = 3;
    deck.half_height = 0.1f;
    deck.spin.y = 0.5f;
    yard_add(&yard, deck);
    amble_character *crowd[CROWD];
    for (int i = 0; i < CROWD; i++) {
        int rank = i / 20;
        amble_point feet = {i % 20 - 9.5, 0.2, rank - 7.0};
        crowd[i] = amble_character_create(yard.world, NULL, feet, NULL);
        yard.intent.move = (amble_vec3){(float)-feet.x, 0, (float)-feet.z};
        amble_character_steer(crowd[i], &yard.intent, NULL);
    }
    for (int tick = 0; tick < 90; tick++) {
        amble_level_step(yard.level, yard.dt, NULL);
        assert_ok(amble_world_step(yard.world, yard.dt, NULL));
    }
    for (int i = 0; i < CROWD; i++) {
        states[i] = state_of(crowd[i]);
        amble_point feet = amble_character_view(crowd[i]).feet;
        assert_within(hypot(feet.x, feet.z), 0, 9);
        for (int k = 0; k < i; k++) {
            amble_point other = amble_character_view(crowd[k]).feet;
            assert_within(hypot(feet.x - other.x, feet.z - other.z), 0.615, 20);
        }
    }
    yard_close(&yard);
    pool_destroy(pool);
}

TEST(any_number_of_workers_gives_the_same_bits) {
    static amble_state one[CROWD];
    static amble_state many[CROWD];
    jostle(1, one);
    for (uint32_t workers = 2; workers <= 5; workers += 3) {
        jostle(workers, many);
        assert_memory_equal(one, many, sizeof one);
    }
}

TEST(a_soak_is_the_same_on_any_number_of_threads) {
    amble_scene *scene = amble_scene_load("scenes/island.toml", NULL, NULL);
    struct soak one = {.scene = scene, .bot_count = 6, .threads = 1, .ticks = 300, .seed = 3};
    struct soak many = one;
    many.threads = 3;
    assert_ok(soak_run(&one, NULL));
    assert_ok(soak_run(&many, NULL));
    for (uint32_t i = 0; i < one.bot_count; i++) {
        assert_int_equal(one.bots[i].fingerprint, many.bots[i].fingerprint);
        assert_within(one.bots[i].metres, 1, 60);
    }
    soak_release(&one);
    soak_release(&many);
    amble_scene_destroy(scene);
}

RUN(T(any_number_of_workers_gives_the_same_bits), T(a_soak_is_the_same_on_any_number_of_threads))
