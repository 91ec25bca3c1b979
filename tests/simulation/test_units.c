// A scene in centimetres with Z up is the plain one, turned a quarter about X and scaled.
#include "scene/scene.h"
#include "support/stage.h"

#include <amble/editor.h>

#define WEDGE_MESH "v 0 0 -1\nv 2 0.5 -1\nv 2 0.5 2\nv 0 0 2\nf 1 2 3 4\n"
#define TURNED_WEDGE_MESH "v 0 100 0\nv 200 100 50\nv 200 -200 50\nv 0 -200 0\nf 1 2 3 4\n"

static const char plain_text[] =
    "mesh.ramp.file = 'plain.obj'\n"
    "object = [\n"
    "{name = 'floor', mesh = 'block', at = [0, -0.5, 0], scale = [24, 1, 20], body = {kind = 'fixed'}},\n"
    "{name = 'ramp', mesh = 'ramp', at = [1, 0, 0], body = {kind = 'fixed', shape = 'mesh'}},\n"
    "{name = 'wedge', mesh = 'wedge', at = [4, 0.25, 0], scale = [2, 0.5, 3], rotate = [0, 180, 0],"
    " body = {kind = 'fixed', shape = 'hull'}},\n"
    "{name = 'post', mesh = 'cylinder', at = [6, 1, 0.5], scale = [0.8, 2, 0.8], body = {kind = 'fixed', shape = "
    "'cylinder'}},\n"
    "{name = 'belt', at = [8, 0, 0], body = {kind = 'fixed', half = [0.5, 0.1, 3], offset = [0, 0.1, 1],"
    " surface_velocity = [0, 0, 2]}},\n"
    "{name = 'lift', mesh = 'block', at = [10, 0, 0], scale = [1, 0.2, 6], body = {kind = 'kinematic'},"
    " path = {to = [10, 0.2, 0.5], period = 2}},\n"
    "{name = 'wind', at = [11.5, 1, 0], scale = [1, 4, 9], gravity = {vector = [0, 4, 0]}},\n"
    "{name = 'lake', at = [32, -3, 0], scale = [40, 5, 80], water = {current = [0, 0, 0.3]}},\n"
    "{name = 'player', character = {preset = 'explorer', height = 2.1, wall_slide = 'none', platforming = true}},\n"
    "{name = 'doll', mesh = 'capsule', at = [-3, 0, 2], scale = [0.5, 1.5, 0.5], character = {}}]\n"
    "input = [{object = 'player', move = [1, 0, 0]}, {tick = 30, object = 'player', set = {speed = 4}},\n"
    "{tick = 10, object = 'doll', teleport = [-4, 1, 3], launch = [1, 3, -2, 0.5]},\n"
    "{tick = 100, object = 'doll', set = {air_speed = 0.5, lock_braking = 9}, dash = [0, 4, 2, 0.25]},\n"
    "{tick = 120, object = 'doll', add_motion = [-0.5, 0, -0.25]},\n"
    "{tick = 200, object = 'post', place = [-3, 1, 1.2, 0, 0, 0, 1]}, {tick = 200, object = 'doll', move = [0.1, 0, "
    "-1]}]\n";

static const char turned_text[] =
    "physics = {up = 'Z', per_metre = 100}\n"
    "mesh.ramp.file = 'turned.obj'\n"
    "object = [\n"
    "{name = 'floor', mesh = 'block', at = [0, 0, -50], scale = [2400, 2000, 100], body = {kind = 'fixed'}},\n"
    "{name = 'ramp', mesh = 'ramp', at = [100, 0, 0], body = {kind = 'fixed', shape = 'mesh'}},\n"
    "{name = 'wedge', mesh = 'wedge', at = [400, 0, 25], scale = [200, 300, 50], rotate = [0, 0, 180],"
    " body = {kind = 'fixed', shape = 'hull'}},\n"
    "{name = 'post', mesh = 'cylinder', at = [600, -50, 100], scale = [80, 80, 200], body = {kind = 'fixed', shape = "
    "'cylinder'}},\n"
    "{name = 'belt', at = [800, 0, 0], body = {kind = 'fixed', half = [50, 300, 10], offset = [0, -100, 10],"
    " surface_velocity = [0, -200, 0]}},\n"
    "{name = 'lift', mesh = 'block', at = [1000, 0, 0], scale = [100, 600, 20], body = {kind = 'kinematic'},"
    " path = {to = [1000, -50, 20], period = 2}},\n"
    "{name = 'wind', at = [1150, 0, 100], scale = [100, 900, 400], gravity = {vector = [0, 0, 400]}},\n"
    "{name = 'lake', at = [3200, 0, -300], scale = [4000, 8000, 500], water = {current = [0, -30, 0]}},\n"
    "{name = 'player', character = {preset = 'explorer', height = 210, wall_slide = 'none', platforming = true}},\n"
    "{name = 'doll', mesh = 'capsule', at = [-300, -200, 0], scale = [50, 50, 150], character = {}}]\n"
    "input = [{object = 'player', move = [1, 0, 0]}, {tick = 30, object = 'player', set = {speed = 400}},\n"
    "{tick = 10, object = 'doll', teleport = [-400, -300, 100], launch = [100, 200, 300, 0.5]},\n"
    "{tick = 100, object = 'doll', set = {air_speed = 50, lock_braking = 900}, dash = [0, -200, 400, 0.25]},\n"
    "{tick = 120, object = 'doll', add_motion = [-50, 25, 0]},\n"
    "{tick = 200, object = 'post', place = [-300, -120, 100, 0, 0, 0, 1]}, {tick = 200, object = 'doll', move = [0.1, "
    "1, 0]}]\n";

static struct stage open_scene(struct folder *folder, const char *text) {
    folder_write(folder, "plain.obj", WEDGE_MESH);
    folder_write(folder, "turned.obj", TURNED_WEDGE_MESH);
    amble_error error = {0};
    amble_scene *scene = amble_scene_load(folder_write(folder, "scene.toml", text), NULL, &error);
    assert_string_equal(error.message, "");
    return stage_of(scene, NULL);
}

TEST(it_gives_the_turned_motion_and_a_recording_that_replays) {
    static const char *const names[] = {"player", "doll", "lift"};
    struct folder folder = folder_create();
    struct stage plain = open_scene(&folder, plain_text);
    struct stage turned = open_scene(&folder, turned_text);
    for (int tick = 0; tick < 360; tick++) {
        for (int i = 0; i < COUNT(names); i++) {
            xyz at = stage_where(plain, names[i]);
            assert_within(xyz_distance(stage_where(turned, names[i]), (xyz){at.x, -at.z, at.y}), 0, 0.005);
        }
        stage_play(plain, 1);
        stage_play(turned, 1);
    }
    assert_int_equal(amble_character_view(stage_view(turned, "player").character).mode, AMBLE_MODE_SWIM);

    size_t length = 0;
    const char *text = amble_simulation_recording(turned.simulation, &length, NULL);
    amble_inputs *recording = amble_inputs_parse(turned.scene, text, length, "take.toml", NULL, NULL);
    amble_simulation *again = amble_simulation_create(turned.scene, NULL, NULL);
    uint64_t difference = 0;
    assert_ok(amble_simulation_replay(again, recording, &difference, NULL));
    assert_true(difference == AMBLE_NO_TICK);
    amble_simulation_destroy(again);
    amble_inputs_destroy(recording);
    stage_close(plain);
    stage_close(turned);
    folder_destroy(&folder);
}

TEST(an_edit_is_written_in_the_files_units) {
    struct folder folder = folder_create();
    stage_close(open_scene(&folder, turned_text));
    amble_editor *editor = amble_editor_open(folder.file, NULL, NULL);
    amble_character_desc desc = amble_default_character();
    desc.height = 1.75f;
    assert_ok(amble_editor_set_field(editor, "player", amble_character_field_named("height"), &desc, NULL));
    assert_ok(amble_editor_keep(editor, NULL));
    assert_contains(read_file(folder.file), "height = 175");
    amble_editor_close(editor);
    folder_destroy(&folder);
}

#define IN_CENTIMETRES "physics.per_metre = 100\n[[object]]\nname = 'ogre'\n"

static void blow(void *user, amble_tick *tick) {
    *(float *)user = tick->speed;
    tick->velocity = (amble_vec3){0, 120, 0};
    tick->gravity = 0;
}

TEST(its_worlds_hook_and_errors_are_in_its_units) {
    struct stage stage = stage_of(parse(IN_CENTIMETRES "character = {preset = 'explorer', speed = 250}"), NULL);
    float speed = 0;
    amble_world_set_hook(amble_simulation_world(stage.simulation), blow, &speed);
    stage_play(stage, 60);
    assert_near(speed, 250, 1e-3);
    assert_near(stage_where(stage, "ogre").y, 1.2, 1e-4);
    amble_error error;
    amble_character_stand_at(stage_view(stage, "ogre").character, (amble_point){0, 0, 0}, 0.5f, &error);
    assert_contains(error.message, "within 50 units");
    stage_close(stage);
}

static const char *const refusals[][2] = {
    {IN_CENTIMETRES "character = {radius = 30, height = 30000}", "height is 30000, but must be from 2 to 20000\n"},
    {IN_CENTIMETRES "character = {radius = 30, height = 50}",
     "height is 50, but must be at least two radii (60), for \"ogre\"\n"},
    {IN_CENTIMETRES "body = {velocity = [1e6, 0, 0]}", "must be from -500000 to 500000\n"},
    {"physics.up = 'x'", "up must be \"y\" or \"z\"\n"},
    {"physics.per_metre = 0", "per_metre is 0, but must be from 0.001 to 10000\n"},
    {"[[object]]\nname = 'slab'\nmesh = 'block'\nscale = [2, 0.5, 2]\n[object.character]",
     "height is 0.5, but must be at least two radii (2), for \"slab\"\n"},
};

TABLE(a_refusal_is_one_finding_in_the_files_units, COUNT(refusals)) {
    struct findings findings = {0};
    amble_scene_options options = amble_default_scene_options();
    options.report = note_finding;
    options.report_user = &findings;
    assert_null(amble_scene_parse(refusals[row][0], strlen(refusals[row][0]), "test.toml", &options, NULL));
    assert_contains(findings.text, refusals[row][1]);
    assert_int_equal(findings.count, 1);
}

RUN(T(it_gives_the_turned_motion_and_a_recording_that_replays), T(an_edit_is_written_in_the_files_units),
    T(its_worlds_hook_and_errors_are_in_its_units), T(a_refusal_is_one_finding_in_the_files_units))
