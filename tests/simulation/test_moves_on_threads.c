// Every move at once in a crowd: on any number of workers, through rollbacks, and in snapshots and recordings.
#include "soak/pool.h"
#include "support/clutter.h"
#include "support/stage.h"

enum {
    BRAWLERS = 48,
    BRAWL_TICKS = 300,
};

struct brawler {
    uint32_t entries, exits;
    float seconds;
};

static void decide(void *user, amble_tick *tick) {
    (void)user;
    tick->own_mode = (tick->pressed & 1) != 0 ? 1 : tick->own_mode;
    tick->velocity = (tick->pressed & 2) != 0 ? v3_along(v3_scale(tick->move, 14), tick->up, 5) : tick->velocity;
}

static void enter_tumble(void *user, amble_tick *tick) {
    (void)user;
    ((struct brawler *)tick->data)->entries++;
    ((struct brawler *)tick->data)->seconds = 0;
}

static void tumble(void *user, amble_tick *tick) {
    (void)user;
    struct brawler *brawler = tick->data;
    amble_foothold wall;
    amble_tick_grab(tick, amble_tick_find_wall(tick, tick->move, 0.3f, &wall) ? &wall : NULL);
    tick->velocity = v3_along(v3_scale(tick->move, 9), tick->up, tick->gripping ? 2 : -2);
    amble_tick_move(tick, v3_scale(tick->velocity, tick->dt));
    brawler->seconds += tick->dt;
    tick->own_mode = brawler->seconds < 0.4f;
}

static void exit_tumble(void *user, amble_tick *tick) {
    (void)user;
    ((struct brawler *)tick->data)->exits++;
}

static void teach(amble_world *world) {
    amble_mode_desc mode = {sizeof mode, 1, enter_tumble, tumble, exit_tumble, NULL};
    assert_ok(amble_world_add_mode(world, &mode, NULL));
    amble_world_set_hook(world, decide, NULL);
}

static void provoke(amble_character *character, uint64_t seed, int tick) {
    struct dice dice = dice_seeded(seed, 1000 + (uint64_t)tick);
    amble_intent intent = seeded_intent(seed, tick);
    intent.buttons = dice_chance(&dice, 0.02) ? 1U + dice_chance(&dice, 0.5) : 0U;
    assert_ok(amble_character_steer(character, &intent, NULL));
    if (dice_chance(&dice, 0.01)) {
        assert_ok(amble_character_dash(character, random_vector(&dice, 15), 0.15f, NULL));
    } else if (dice_chance(&dice, 0.01)) {
        assert_ok(amble_character_add_motion(character, random_vector(&dice, 0.3), NULL));
    }
}

// With `rolls_back`, each tick starts from the bytes of the last. Returns the ticks spent on a mount.
static int brawl(uint32_t workers, bool rolls_back, uint8_t bytes[BRAWLERS][AMBLE_CHARACTER_BYTES]) {
    struct pool *pool = pool_create(workers, NULL);
    amble_world_desc world = amble_default_world();
    world.workers = workers;
    world.parallel_for = pool_run;
    world.parallel_for_user = pool;
    struct yard yard = yard_open(60, &world);
    add_clutter(&yard, 2, false);
    teach(yard.world);
    amble_character *crowd[BRAWLERS];
    for (int i = 0; i < BRAWLERS; i++) {
        amble_character_preset(&yard.desc, "parkour", NULL);
        yard.desc.standable = i % 2 == 0;
        yard.desc.shove = i % 3 == 0;
        yard.desc.floating = i % 11 == 0;
        int rank = i / 7;
        crowd[i] = amble_character_create(yard.world, &yard.desc, (amble_point){i % 7 - 3, 3, rank - 3}, NULL);
    }
    int mounted = 0;
    for (int tick = 0; tick < BRAWL_TICKS; tick++) {
        for (int i = 0; i < BRAWLERS; i++) {
            provoke(crowd[i], (uint64_t)i, tick);
        }
        size_t counts[BRAWLERS];
        for (int i = 0; i < BRAWLERS && rolls_back; i++) {
            counts[i] = amble_character_encode(crowd[i], bytes[i]);
        }
        assert_ok(rolls_back ? amble_world_step(yard.world, yard.dt, NULL) : AMBLE_OK);
        for (int i = 0; i < BRAWLERS && rolls_back; i++) {
            assert_ok(amble_character_decode(crowd[i], bytes[i], counts[i], NULL));
        }
        assert_ok(amble_world_step(yard.world, yard.dt, NULL));
        for (int i = 0; i < BRAWLERS; i++) {
            amble_view view = amble_character_view(crowd[i]);
            const struct brawler *brawler = amble_character_data(crowd[i]);
            assert_int_equal(brawler->entries - brawler->exits, view.own_mode);
            assert_within(view.feet.y, -1e-3, 30);
            mounted += view.ground.source == AMBLE_SOURCE_CHARACTERS;
        }
    }
    memset(bytes, 0, sizeof *bytes * BRAWLERS);
    for (int i = 0; i < BRAWLERS; i++) {
        amble_character_encode(crowd[i], bytes[i]);
    }
    yard_close(&yard);
    pool_destroy(pool);
    return mounted;
}

TEST(workers_and_rollbacks_change_no_bit_of_a_brawl) {
    static uint8_t plain[BRAWLERS][AMBLE_CHARACTER_BYTES];
    static uint8_t other[BRAWLERS][AMBLE_CHARACTER_BYTES];
    assert_within(brawl(1, false, plain), 1, 1e9);
    brawl(3, true, other);
    assert_memory_equal(plain, other, sizeof plain);
}

#define ACROBATS                                                                                                       \
    FLOOR PERSON("mount", "0, 0, 0", "standable = true") PERSON("rider", "0, 2, 0", "")                                \
        PERSON("tumbler", "0, 0, 3", "air_braking = 0")

TEST(snapshots_and_recordings_carry_riders_dashes_buttons_and_data) {
    struct stage stages[3];
    for (int i = 0; i < 3; i++) {
        stages[i] = stage_of(parse(ACROBATS), NULL);
        teach(amble_simulation_world(stages[i].simulation));
    }
    amble_simulation *first = stages[0].simulation;
    amble_entity mount = stage_view(stages[0], "mount").entity;
    amble_intent intent = amble_default_intent();
    intent.move.x = 1;
    intent.buttons = 1;
    stage_play(stages[0], 30);
    assert_ok(amble_entity_steer(first, stage_view(stages[0], "tumbler").entity, &intent, NULL));
    assert_ok(amble_entity_command(first, mount, "dash", (const double[]){10, 0, 0, 0.5}, 4, NULL, NULL));
    assert_ok(amble_entity_command(first, mount, "add_motion", (const double[]){0, 0, 0.25}, 3, NULL, NULL));
    assert_int_equal(amble_entity_command(first, mount, "buttons", &(double){0.5}, 1, NULL, NULL), AMBLE_INVALID);
    stage_play(stages[0], 10);

    static uint8_t bytes[8192];
    amble_snapshot *snapshot = amble_snapshot_create(NULL, NULL);
    assert_ok(amble_simulation_save(first, snapshot, NULL));
    assert_ok(amble_snapshot_decode(snapshot, bytes, amble_snapshot_encode(snapshot, bytes, sizeof bytes), NULL));
    assert_ok(amble_simulation_restore(stages[1].simulation, snapshot, NULL));
    for (int i = 0; i < 2; i++) {
        stage_play(stages[i], 8);
        assert_ok(amble_entity_command(stages[i].simulation, mount, "cancel", &(double){1}, 1, NULL, NULL));
    }
    assert_int_equal(stage_play(stages[0], 40), stage_play(stages[1], 40));
    assert_near(stage_where(stages[1], "rider").x, 3, 1e-3);
    assert_near(stage_where(stages[1], "rider").z, 0.25, 1e-3);

    size_t length = 0;
    uint64_t difference = 0;
    const char *text = amble_simulation_recording(first, &length, NULL);
    amble_inputs *recording = amble_inputs_parse(stages[2].scene, text, length, "take.toml", NULL, NULL);
    assert_ok(amble_simulation_replay(stages[2].simulation, recording, &difference, NULL));
    assert_true(difference == AMBLE_NO_TICK);
    amble_inputs_destroy(recording);
    amble_snapshot_destroy(snapshot);
    for (int i = 0; i < 3; i++) {
        stage_close(stages[i]);
    }
}

RUN(T(workers_and_rollbacks_change_no_bit_of_a_brawl), T(snapshots_and_recordings_carry_riders_dashes_buttons_and_data))
