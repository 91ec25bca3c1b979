// What users stored with release 0.2 still opens, whole.
#include "support/stage.h"

#define FOLDER "tests/release/0.2/"

static struct stage open_scene(void) {
    return stage_of(amble_scene_load(FOLDER "scene.toml", NULL, NULL), NULL);
}

// Each was stored on tick 40, a third of the way through a dash.
static void assert_finishes_the_dash(struct stage stage) {
    assert_near(amble_character_view(stage_view(stage, "player").character).feet.x, 1, 0.002);
    stage_play(stage, 80);
    assert_near(xyz_distance(stage_where(stage, "player"), (xyz){3, 0, 1}), 0, 0.01);
}

static void assert_all_goes_on(struct stage stage) {
    assert_finishes_the_dash(stage);
    assert_near(xyz_distance(stage_where(stage, "passenger"), (xyz){-5.492, 1.216, 0.933}), 0, 0.02);
    amble_intent intent = amble_default_intent();
    amble_character_read_intent(stage_view(stage, "player").character, &intent);
    assert_int_equal(intent.buttons, 5);
}

static void assert_has_its_data(struct stage stage) {
    assert_string_equal(amble_character_data(stage_view(stage, "player").character), "stamina");
}

TEST(a_scene_and_a_recording) {
    struct stage stage = open_scene();
    amble_inputs *recording = amble_inputs_load(stage.scene, FOLDER "recording.toml", NULL, NULL);
    assert_non_null(recording);
    amble_simulation_set_inputs(stage.simulation, recording);
    stage_play(stage, 40);
    assert_all_goes_on(stage);
    stage_close(stage);
    amble_inputs_destroy(recording);
}

TEST(a_state) {
    struct stage stage = open_scene();
    uint8_t bytes[4096];
    amble_state state;
    assert_ok(amble_state_decode(&state, bytes, read_bytes(FOLDER "state.bin", bytes, sizeof bytes), NULL));
    assert_ok(amble_character_restore(stage_view(stage, "player").character, &state, NULL));
    assert_finishes_the_dash(stage);
    stage_close(stage);
}

TEST(a_character_with_its_data) {
    struct stage stage = open_scene();
    uint8_t bytes[4096];
    size_t count = read_bytes(FOLDER "character.bin", bytes, sizeof bytes);
    assert_ok(amble_character_decode(stage_view(stage, "player").character, bytes, count, NULL));
    assert_has_its_data(stage);
    assert_finishes_the_dash(stage);
    stage_close(stage);
}

TEST(a_snapshot) {
    struct stage stage = open_scene();
    uint8_t bytes[4096];
    amble_snapshot *snapshot = amble_snapshot_create(NULL, NULL);
    assert_ok(amble_snapshot_decode(snapshot, bytes, read_bytes(FOLDER "snapshot.bin", bytes, sizeof bytes), NULL));
    assert_ok(amble_simulation_restore(stage.simulation, snapshot, NULL));
    assert_has_its_data(stage);
    assert_all_goes_on(stage);
    amble_snapshot_destroy(snapshot);
    stage_close(stage);
}

RUN(T(a_scene_and_a_recording), T(a_state), T(a_character_with_its_data), T(a_snapshot))
