// What users stored with release 0.1 still opens, whole. Positions are compared and not bits, which a correction may
// change.
#include "support/stage.h"

#define FOLDER "tests/release/0.1/"

static struct stage open_scene(void) {
    return stage_of(amble_scene_load(FOLDER "scene.toml", NULL, NULL), NULL);
}

// Each was stored on tick 40, in the middle of a jump onto the ramp.
static void assert_lands_on_the_ramp(struct stage stage) {
    amble_view view = amble_character_view(stage_view(stage, "player").character);
    assert_near(xyz_distance(view.feet, (xyz){1.267, 1.246, 0}), 0, 0.002);
    stage_play(stage, 80);
    assert_near(xyz_distance(stage_where(stage, "player"), (xyz){3.933, 0.493, 0}), 0, 0.01);
}

static void assert_all_goes_on(struct stage stage) {
    assert_lands_on_the_ramp(stage);
    assert_near(stage_where(stage, "rider").y, 2.2, 0.001);
    assert_near(stage_where(stage, "rider#1").y, 1.75, 0.01);
    amble_character_desc desc = amble_default_character();
    amble_character_describe(stage_view(stage, "rider").character, &desc);
    assert_near(desc.jump_speed, 7, 0);
    assert_int_equal(amble_character_view(stage_view(stage, "rider").character).mode, AMBLE_MODE_SIT);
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

TEST(the_library_knows_its_release) {
    amble_version version = amble_get_version();
    char line[64];
    snprintf(line, sizeof line, "\nrelease = \"%u.%u.%u\"\n", version.major, version.minor, version.patch);
    assert_true(version.major > 0 || version.minor >= 2);
    struct stage stage = open_scene();
    size_t length = 0;
    assert_contains(amble_simulation_recording(stage.simulation, &length, NULL), line);
    stage_close(stage);
}

TEST(a_state) {
    struct stage stage = open_scene();
    uint8_t bytes[4096];
    amble_state state;
    assert_ok(amble_state_decode(&state, bytes, read_bytes(FOLDER "state.bin", bytes, sizeof bytes), NULL));
    assert_ok(amble_character_restore(stage_view(stage, "player").character, &state, NULL));
    assert_lands_on_the_ramp(stage);
    stage_close(stage);
}

TEST(a_snapshot) {
    struct stage stage = open_scene();
    uint8_t bytes[4096];
    amble_snapshot *snapshot = amble_snapshot_create(NULL, NULL);
    assert_ok(amble_snapshot_decode(snapshot, bytes, read_bytes(FOLDER "snapshot.bin", bytes, sizeof bytes), NULL));
    assert_ok(amble_simulation_restore(stage.simulation, snapshot, NULL));
    assert_all_goes_on(stage);
    amble_snapshot_destroy(snapshot);
    stage_close(stage);
}

RUN(T(a_scene_and_a_recording), T(the_library_knows_its_release), T(a_state), T(a_snapshot))
