// The game drives bodies, and makes characters, in a simulation.
#include "support/stage.h"

static const char *const engines[] = {ENGINES "level"};
#define DYNAMIC_ENGINES (COUNT(engines) - 1)

#define LIFT(rest) BLOCK("lift", "0, 0.25, 0", "4, 0.5, 4", "body = {kind = 'kinematic'}\n" rest)
#define MARK "[[object]]\nname = 'mark'\nat = [8, 0, 0]\n"
#define WEIGHTLESS "[physics]\ngravity = [0, 0, 0]\n"

static amble_entity find(struct stage stage, const char *name) {
    return amble_simulation_find(stage.simulation, name);
}

static void assert_replays(struct stage stage) {
    size_t length = 0;
    amble_error error = {0};
    const char *text = amble_simulation_recording(stage.simulation, &length, &error);
    amble_inputs *inputs = amble_inputs_parse(stage.scene, text, length, "take.toml", NULL, &error);
    assert_string_equal(error.message, "");
    struct stage again = stage_of(stage.scene, amble_simulation_get_view(stage.simulation).engine);
    uint64_t difference = 0;
    assert_ok(amble_simulation_replay(again.simulation, inputs, &difference, NULL));
    assert_int_equal(difference, AMBLE_NO_TICK);
    amble_simulation_destroy(again.simulation);
    amble_inputs_destroy(inputs);
}

TABLE(a_body_that_is_sent_takes_its_rider_along, COUNT(engines)) {
    struct stage stage = stage_of(parse(LIFT("") PERSON("hero", "1, 0.5, 0", "")), engines[row]);
    for (int tick = 1; tick <= 60; tick++) {
        double half_turn = acos(0) / 2 * tick / 60;
        amble_pose pose = {{tick * 0.1, 0.25 + tick * 0.05, 0}, {0, (float)sin(half_turn), 0, (float)cos(half_turn)}};
        assert_ok(amble_entity_send(stage.simulation, find(stage, "lift"), pose, NULL));
        stage_play(stage, 1);
        assert_true(amble_character_view(stage_view(stage, "hero").character).grounded);
    }
    assert_near(stage_view(stage, "lift").velocity.x, 6, 1e-3);
    assert_near(stage_view(stage, "lift").spin.y, acos(0), 1e-3);
    stage_play(stage, 30);
    assert_near(xyz_distance(stage_where(stage, "lift"), (xyz){6, 3.25, 0}), 0, 1e-9);
    assert_near(xyz_distance(stage_where(stage, "hero"), (xyz){6, 3.5, -1}), 0, 0.005);
    assert_near(stage_view(stage, "lift").spin.y, 0, 0);
    assert_replays(stage);
    stage_close(stage);
}

TABLE(a_kinematic_body_leaves_its_path_for_a_velocity, COUNT(engines)) {
    struct stage stage =
        stage_of(parse(LIFT("path = {to = [0, 4.25, 0], period = 4}") PERSON("hero", "1, 0.5, 0", "")), engines[row]);
    stage_play(stage, 30);
    assert_ok(amble_entity_set_velocity(stage.simulation, find(stage, "lift"), (amble_vec3){0, 0, 3},
                                        (amble_vec3){0, 3.14159265f, 0}, NULL));
    stage_play(stage, 60);
    assert_near(xyz_distance(stage_where(stage, "hero"), (xyz){-1, 1.5, 3}), 0, 0.005);
    assert_replays(stage);
    stage_close(stage);
}

// A cube of 12 kg and 1 m has an inertia of 2.
TABLE(a_dynamic_body_takes_a_velocity_and_an_impulse, DYNAMIC_ENGINES) {
    struct stage stage =
        stage_of(parse(WEIGHTLESS BLOCK("crate", "0, 3, 0", "1, 1, 1", "body = {mass = 12}")), engines[row]);
    amble_entity crate = find(stage, "crate");
    assert_ok(amble_entity_set_velocity(stage.simulation, crate, (amble_vec3){1, 0, 0}, (amble_vec3){0, 0, 2}, NULL));
    assert_ok(
        amble_entity_apply_impulse(stage.simulation, crate, (amble_vec3){6, 0, 0}, &(amble_point){0, 3.5, 0}, NULL));
    assert_ok(amble_entity_apply_impulse(stage.simulation, crate, (amble_vec3){0, 24, 0}, NULL, NULL));
    assert_near(stage_view(stage, "crate").velocity.x, 1.5, 1e-4);
    stage_play(stage, 60);
    assert_near(stage_view(stage, "crate").spin.z, 0.5, 0.01);
    assert_near(xyz_distance(stage_where(stage, "crate"), (xyz){1.5, 5, 0}), 0, 0.001);
    assert_replays(stage);
    stage_close(stage);
}

TABLE(a_plain_object_becomes_a_character, COUNT(engines)) {
    struct stage stage = stage_of(parse(FLOOR MARK), engines[row]);
    stage_play(stage, 3);
    amble_character_desc desc = amble_default_character();
    desc.kind = AMBLE_KIND_2D;
    assert_ok(amble_character_preset(&desc, "platformer", NULL));
    desc.speed = 2;
    desc.layers = (amble_layers){4, 6};
    assert_ok(amble_entity_add_character(stage.simulation, find(stage, "mark"), &desc, NULL));
    assert_int_equal(amble_entity_add_character(stage.simulation, find(stage, "mark"), NULL, NULL), AMBLE_INVALID);
    stage_steer(stage, "mark", (amble_vec3){1, 0, 0}, true);
    stage_play(stage, 120);
    assert_near(stage_where(stage, "mark").x, 11.95, 0.06);
    assert_replays(stage);
    assert_ok(amble_entity_remove(stage.simulation, find(stage, "mark"), NULL));
    assert_int_not_equal(amble_simulation_spawn(stage.simulation, "mark", NULL, NULL), 0);
    assert_null(stage_view(stage, "mark").character);
    stage_close(stage);
}

TABLE(input_files_spell_them_all, DYNAMIC_ENGINES) {
    struct stage stage =
        stage_of(parse(WEIGHTLESS LIFT("") MARK BLOCK(
                     "crate", "0, 9, 0", "1, 1, 1",
                     "body = {mass = 12}") "[[input]]\nobject = 'lift'\nsend = [1, 0.25, 0]\nvelocity = [0, 0, 2]\n"
                                           "[[input]]\nobject = 'crate'\nvelocity = [1, 0, 0]\nspin = [0, 90, "
                                           "0]\nimpulse = [0, 12, 0]\n"
                                           "[[input]]\nobject = 'mark'\ncharacter = {preset = 'explorer'}\nset = "
                                           "{speed = 1}\nlaunch = [0, 2, 0]\n"),
                 engines[row]);
    stage_play(stage, 60);
    assert_near(xyz_distance(stage_where(stage, "lift"), (xyz){1, 0.25, 2 * 59.0 / 60}), 0, 1e-6);
    assert_near(xyz_distance(stage_where(stage, "crate"), (xyz){1, 10, 0}), 0, 0.001);
    assert_near(stage_view(stage, "crate").spin.y, acos(0), 0.001);
    assert_near(stage_where(stage, "mark").y, 2, 0.001);
    assert_replays(stage);
    stage_close(stage);
}

static amble_snapshot *save_through_bytes(struct stage stage) {
    uint8_t bytes[8192];
    amble_snapshot *snapshot = amble_snapshot_create(NULL, NULL);
    assert_ok(amble_simulation_save(stage.simulation, snapshot, NULL));
    assert_ok(amble_snapshot_decode(snapshot, bytes, amble_snapshot_encode(snapshot, bytes, sizeof bytes), NULL));
    return snapshot;
}

TEST(a_snapshot_holds_what_the_game_has_asked) {
    struct stage stage = stage_of(parse(FLOOR LIFT("") MARK PERSON("hero", "1, 0.5, 0", "")), NULL);
    amble_snapshot *before = save_through_bytes(stage);
    uint64_t undriven = stage_play(stage, 20);
    amble_entity lift = find(stage, "lift");
    assert_ok(amble_entity_add_character(stage.simulation, find(stage, "mark"), NULL, NULL));
    stage_steer(stage, "mark", (amble_vec3){0, 0, 1}, false);
    assert_ok(amble_entity_set_velocity(stage.simulation, lift, (amble_vec3){0, 1, 0}, (amble_vec3){0, 1, 0}, NULL));
    assert_ok(amble_entity_send(stage.simulation, lift, (amble_pose){{0.5, 0.25, 0}, {0, 0, 0, 1}}, NULL));
    amble_snapshot *after = save_through_bytes(stage);
    uint64_t driven = stage_play(stage, 20);

    assert_ok(amble_simulation_restore(stage.simulation, before, NULL));
    assert_null(stage_view(stage, "mark").character);
    assert_int_equal(stage_play(stage, 20), undriven);
    assert_ok(amble_simulation_restore(stage.simulation, after, NULL));
    assert_int_equal(stage_play(stage, 20), driven);
    amble_snapshot_destroy(before);
    amble_snapshot_destroy(after);
    stage_close(stage);
}

TEST(what_does_not_fit_is_refused_and_changes_nothing) {
    struct stage stage = stage_of(parse(FLOOR LIFT("") MARK), NULL);
    amble_simulation *simulation = stage.simulation;
    amble_entity lift = find(stage, "lift");
    const amble_vec3 some = {1, 0, 0};
    amble_error error;
    amble_entity_send(simulation, find(stage, "floor"), (amble_pose){.rotation.w = 1}, &error);
    assert_contains(error.message, "send is for a kinematic body, and \"floor\" is not one");
    amble_entity_send(simulation, lift, (amble_pose){{1e4, 0, 0}, {0, 0, 0, 1}}, &error);
    assert_contains(error.message, "place teleports");
    amble_entity_apply_impulse(simulation, lift, some, NULL, &error);
    assert_contains(error.message, "a dynamic body");
    amble_entity_set_velocity(simulation, lift, some, (amble_vec3){NAN, 0, 0}, &error);
    assert_contains(error.message, "spin");
    amble_entity_add_character(simulation, lift, NULL, &error);
    assert_contains(error.message, "already has a body");
    amble_character_desc desc = amble_default_character();
    desc.mover = AMBLE_MOVER_DYNAMIC;
    assert_int_equal(amble_entity_add_character(simulation, find(stage, "mark"), &desc, &error), AMBLE_UNSUPPORTED);
    stage_play(stage, 10);
    assert_near(xyz_distance(stage_where(stage, "lift"), (xyz){0, 0.25, 0}), 0, 0);

    const char text[] = "[[input]]\nobject = 'mark'\nvelocity = [1, 0, 0]";
    assert_null(amble_inputs_parse(stage.scene, text, strlen(text), "a.toml", NULL, &error));
    assert_contains(error.message, "a.toml:3:1: velocity is for a kinematic or dynamic body");
    stage_close(stage);
}

RUN(T(a_body_that_is_sent_takes_its_rider_along), T(a_kinematic_body_leaves_its_path_for_a_velocity),
    T(a_dynamic_body_takes_a_velocity_and_an_impulse), T(a_plain_object_becomes_a_character),
    T(input_files_spell_them_all), T(a_snapshot_holds_what_the_game_has_asked),
    T(what_does_not_fit_is_refused_and_changes_nothing))
