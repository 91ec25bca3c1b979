// Recordings and snapshots.
#include "support/stage.h"

static const char *const scenes[] = {"scenes/platformer.toml", "scenes/rides.toml", "scenes/island.toml",
                                     "scenes/crowd.toml", "scenes/planet.toml"};

// What a game might do on one tick. It follows from the tick's number alone.
static void meddle(struct stage stage, int tick) {
    struct dice dice = dice_seeded(7, (uint64_t)tick);
    amble_entity_view player = stage_view(stage, "player");
    if (tick % 23 == 0) {
        stage_steer(stage, "player", random_vector(&dice, 1), tick % 2 == 0);
    }
    if (tick % 97 == 50) {
        amble_character_desc desc = amble_default_character();
        amble_character_describe(player.character, &desc);
        desc.speed = (float)dice_between(&dice, 2, 8);
        assert_ok(amble_entity_configure(stage.simulation, player.entity, &desc, NULL));
    }
    if (tick % 200 == 120) {
        assert_int_not_equal(amble_simulation_spawn(stage.simulation, "player", NULL, NULL), 0);
    }
    if (tick == 250) {
        assert_ok(amble_entity_remove(stage.simulation, stage_view(stage, "player#1").entity, NULL));
    }
    if (tick == 300 || tick == 310) {
        assert_ok(amble_entity_command(stage.simulation, player.entity, tick == 300 ? "hold" : "release", NULL, 0,
                                       "a \"talk\"\n", NULL));
    }
}

static uint64_t meddle_and_play(struct stage stage, int from, int to) {
    for (int tick = from; tick < to; tick++) {
        meddle(stage, tick);
        stage_play(stage, 1);
    }
    return stage_play(stage, 0);
}

static uint64_t first_difference(const char *scene, const char *text, size_t length, uint64_t *fingerprint) {
    struct stage stage = stage_of(amble_scene_load(scene, NULL, NULL), NULL);
    amble_inputs *inputs = amble_inputs_parse(stage.scene, text, length, "recording", NULL, NULL);
    assert_non_null(inputs);
    uint64_t tick = 0;
    assert_ok(amble_simulation_replay(stage.simulation, inputs, &tick, NULL));
    *fingerprint = stage_play(stage, 0);
    amble_inputs_destroy(inputs);
    stage_close(stage);
    return tick;
}

TABLE(a_recording_replays_with_its_edits, COUNT(scenes)) {
    struct stage stage = stage_of(amble_scene_load(scenes[row], NULL, NULL), NULL);
    uint64_t recorded = meddle_and_play(stage, 0, 400);
    size_t length = 0;
    char *text = strdup(amble_simulation_recording(stage.simulation, &length, NULL));
    uint64_t replayed = 0;
    assert_int_equal(first_difference(scenes[row], text, length, &replayed), AMBLE_NO_TICK);
    assert_int_equal(replayed, recorded);

    // The copy comes a tick late.
    char *spawn = strstr(text, "tick = 120\n");
    assert_non_null(spawn);
    spawn[9] = '1';
    assert_within(first_difference(scenes[row], text, length, &replayed), 120, 121);
    free(text);
    stage_close(stage);
}

TEST(a_recording_that_is_cut_off_or_from_later_is_refused) {
    struct stage stage = stage_of(amble_scene_load(scenes[0], NULL, NULL), NULL);
    meddle_and_play(stage, 0, 30);
    size_t length = 0;
    char *text = strdup(amble_simulation_recording(stage.simulation, &length, NULL));
    for (size_t cut = 0; cut < length - 1; cut++) {
        amble_error error = {0};
        amble_inputs *inputs = amble_inputs_parse(stage.scene, text, cut, "recording", NULL, &error);
        if (inputs != NULL) {
            amble_simulation_replay(stage.simulation, inputs, &(uint64_t){0}, &error);
        }
        assert_contains(error.message, "recording");
        amble_inputs_destroy(inputs);
    }
    assert_int_equal(amble_simulation_get_view(stage.simulation).tick, 30);
    strstr(text, "version = 1")[10] = '9';
    amble_error error;
    assert_null(amble_inputs_parse(stage.scene, text, length, "recording", NULL, &error));
    assert_int_equal(error.status, AMBLE_UNSUPPORTED);
    free(text);
    stage_close(stage);
}

TABLE(every_tick_can_be_rolled_back_by_eight, COUNT(scenes)) {
    struct stage stage = stage_of(amble_scene_load(scenes[row], NULL, NULL), NULL);
    amble_snapshot *ring[8];
    for (int i = 0; i < 8; i++) {
        ring[i] = amble_snapshot_create(NULL, NULL);
    }
    for (int tick = 0; tick < 900; tick++) {
        if (tick >= 8) {
            uint64_t first = stage_play(stage, 0);
            amble_state state = state_of(stage_view(stage, "player").character);
            assert_ok(amble_simulation_restore(stage.simulation, ring[tick % 8], NULL));
            assert_int_equal(meddle_and_play(stage, tick - 8, tick), first);
            assert_state(stage_view(stage, "player").character, state);
        }
        assert_ok(amble_simulation_save(stage.simulation, ring[tick % 8], NULL));
        meddle_and_play(stage, tick, tick + 1);
    }
    size_t length = 0;
    const char *text = amble_simulation_recording(stage.simulation, &length, NULL);
    assert_non_null(text);
    assert_int_equal(first_difference(scenes[row], text, length, &(uint64_t){0}), AMBLE_NO_TICK);
    for (int i = 0; i < 8; i++) {
        amble_snapshot_destroy(ring[i]);
    }
    stage_close(stage);
}

TEST(a_snapshot_takes_back_a_lift_that_the_game_added_to_the_world) {
    struct stage stage = stage_of(parse(PERSON("hero", "0, 0.5, 0", "")), NULL);
    amble_level *level = amble_level_create(NULL, NULL);
    amble_body_desc desc = amble_default_body_desc();
    desc.kind = AMBLE_BODY_KINEMATIC;
    desc.velocity.x = 3;
    uint64_t lift = amble_level_add(level, &desc, NULL);
    assert_ok(amble_world_add_source(amble_simulation_world(stage.simulation), amble_level_source(level), NULL));
    amble_snapshot *snapshot = amble_snapshot_create(NULL, NULL);
    for (int tick = 0; tick < 30; tick++) {
        if (tick == 10) {
            assert_ok(amble_simulation_save(stage.simulation, snapshot, NULL));
        } else if (tick == 20) {
            assert_ok(amble_simulation_restore(stage.simulation, snapshot, NULL));
            assert_int_equal(amble_character_view(stage_view(stage, "hero").character).ground.body, lift);
        }
        assert_ok(amble_level_step(level, 1.0f / 60, NULL));
        stage_play(stage, 1);
    }
    amble_motion motion;
    assert_ok(amble_level_get_motion(level, lift, &motion, NULL));
    assert_near(motion.pose.position.x, 1, 1e-5);
    assert_near(stage_where(stage, "hero").x, 1, 0.06);
    amble_snapshot_destroy(snapshot);
    stage_close(stage);
    amble_level_destroy(level);
}

TEST(a_snapshot_travels_as_bytes_and_damage_is_refused) {
    struct stage stage = stage_of(amble_scene_load(scenes[1], NULL, NULL), NULL);
    meddle_and_play(stage, 0, 130);
    amble_snapshot *snapshot = amble_snapshot_create(NULL, NULL);
    assert_ok(amble_simulation_save(stage.simulation, snapshot, NULL));
    static uint8_t bytes[8192];
    size_t count = amble_snapshot_encode(snapshot, bytes, sizeof bytes);
    assert_within(count, 1000, sizeof bytes);
    amble_snapshot_destroy(snapshot);

    snapshot = amble_snapshot_create(NULL, NULL);
    assert_ok(amble_snapshot_decode(snapshot, bytes, count, NULL));
    for (size_t i = 0; i < count; i++) {
        assert_int_not_equal(amble_snapshot_decode(snapshot, bytes, i, NULL), AMBLE_OK);
        bytes[i] ^= 4;
        assert_int_not_equal(amble_snapshot_decode(snapshot, bytes, count, NULL), AMBLE_OK);
        bytes[i] ^= 4;
    }
    struct stage other = stage_of(amble_scene_load(scenes[0], NULL, NULL), NULL);
    assert_int_equal(amble_simulation_restore(other.simulation, snapshot, NULL), AMBLE_INVALID);
    stage_close(other);
    other = stage_of(amble_scene_load(scenes[1], NULL, NULL), NULL);
    assert_ok(amble_simulation_restore(other.simulation, snapshot, NULL));
    assert_int_equal(meddle_and_play(other, 130, 400), meddle_and_play(stage, 130, 400));
    amble_snapshot_destroy(snapshot);
    stage_close(other);
    stage_close(stage);
}

TEST(a_mantle_has_the_fingerprint_that_the_first_release_gave_it) {
    struct stage stage =
        stage_of(parse("object = [{name = 'player', character = {radius = 0.3, height = 1.8, mantle_height = 1.8}},\n"
                       "{name = 'yard', mesh = 'block', at = [0, -0.5, 0], scale = [40, 1, 40], " FIXED "},\n"
                       "{name = 'wall', mesh = 'block', at = [4, 1.2, 0], scale = [4, 2.4, 6], " FIXED "}]\n"
                       "input = [{move = [1, 0, 0]}, {tick = 20, jump = true}, {tick = 70, move = [0, 0, 0]}]\n"),
                 NULL);
    stage_play(stage, 120);
    assert_near(stage_where(stage, "player").y, 2.4, 1e-3);
    assert_int_equal(amble_simulation_get_view(stage.simulation).fingerprint, 0x8bd2c296f124db03);
    stage_close(stage);
}

RUN(T(a_mantle_has_the_fingerprint_that_the_first_release_gave_it), T(a_recording_replays_with_its_edits),
    T(a_recording_that_is_cut_off_or_from_later_is_refused), T(every_tick_can_be_rolled_back_by_eight),
    T(a_snapshot_takes_back_a_lift_that_the_game_added_to_the_world),
    T(a_snapshot_travels_as_bytes_and_damage_is_refused))
