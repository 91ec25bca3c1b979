#include "support/stage.h"

TABLE(frames_of_any_length_give_the_same_ticks, 3) {
    double frame = PICK(1.0 / 144, 1.0 / 60, 0.05);
    struct stage stage = stage_of(amble_scene_load("scenes/rides.toml", NULL, NULL), NULL);
    double last = stage_view(stage, "player").draw_pose.position.x;
    for (int i = 1; i * frame < 0.55; i++) {
        assert_ok(amble_simulation_advance(stage.simulation, frame, NULL));
        double x = stage_view(stage, "player").draw_pose.position.x;
        if (i * frame > 0.25) {
            assert_near((x - last) / frame, 5, 0.01);
        }
        last = x;
    }
    struct stage stepped = stage_of(amble_scene_load("scenes/rides.toml", NULL, NULL), NULL);
    assert_int_equal(stage_play(stepped, (int)amble_simulation_get_view(stage.simulation).tick), stage_play(stage, 0));
    stage_close(stepped);
    stage_close(stage);
}

TEST(a_tap_between_ticks_jumps_and_a_long_frame_is_cut_short) {
    struct stage stage = stage_of(parse(FLOOR PERSON("hero", "0, 0, 0", "")), NULL);
    stage_steer(stage, "hero", (amble_vec3){0}, true);
    stage_steer(stage, "hero", (amble_vec3){0}, false);
    assert_ok(amble_simulation_advance(stage.simulation, 100, NULL));
    assert_int_equal(amble_simulation_get_view(stage.simulation).tick, 8);
    amble_event event;
    assert_true(amble_simulation_next_event(stage.simulation, &event));
    assert_int_equal(event.type, AMBLE_EVENT_JUMPED);
    assert_within(stage_where(stage, "hero").y, 0.5, 0.7);
    assert_int_equal(amble_simulation_advance(stage.simulation, (double)NAN, NULL), AMBLE_INVALID);
    stage_close(stage);
}

TEST(entities_are_spawned_listed_and_removed) {
    struct stage stage = stage_of(parse(FLOOR PERSON("hero", "0, 0, 0", "")), NULL);
    amble_entity copy = amble_simulation_spawn(stage.simulation, "hero", &(amble_pose){{5, 0, 0}, {0, 0, 0, 1}}, NULL);
    assert_int_equal(amble_simulation_find(stage.simulation, "hero#1"), copy);
    assert_int_equal(amble_simulation_next(stage.simulation, 2), copy);
    assert_ok(amble_entity_remove(stage.simulation, 1, NULL));
    assert_int_equal(amble_entity_remove(stage.simulation, 1, NULL), AMBLE_NOT_FOUND);
    assert_int_equal(amble_simulation_next(stage.simulation, 0), 2);
    stage_play(stage, 60);
    assert_within(stage_where(stage, "hero#1").y, -4.91, -4.74);
    assert_int_equal(amble_simulation_spawn(stage.simulation, "nobody", NULL, NULL), 0);
    stage_close(stage);
}

struct hearing {
    int phases[3];
    amble_entity other;
};

static void hear(void *user, amble_simulation *simulation, const amble_contact *contact) {
    (void)simulation;
    struct hearing *hearing = user;
    hearing->phases[contact->phase]++;
    hearing->other = contact->other;
}

TABLE(the_thinnest_trigger_reports_both_at_any_speed, 3) {
    float speed = (float)PICK(2, 50, 2000);
    struct stage stage =
        stage_of(parse("[physics]\ngravity = [0, 0, 0]\n" BLOCK("gate", "3, 1, 0", "0.001, 4, 4", "trigger = {}")
                           PERSON("hero", "0, 0, 0", "air_acceleration = 0")),
                 NULL);
    struct hearing hearing = {0};
    assert_ok(amble_entity_listen(stage.simulation, 1, hear, &hearing, NULL));
    assert_ok(
        amble_entity_command(stage.simulation, 2, "launch", (const double[]){(double)speed, 0, 0}, 3, NULL, NULL));
    stage_play(stage, 150);
    assert_true(hearing.phases[AMBLE_CONTACT_BEGIN] == 1 && hearing.phases[AMBLE_CONTACT_END] == 1 &&
                hearing.other == 2);
    assert_near(hearing.phases[AMBLE_CONTACT_STAY], 0.6 / (double)speed * 60, 2);
    amble_event first = {0};
    amble_event second = {0};
    assert_true(amble_simulation_next_event(stage.simulation, &first) &&
                amble_simulation_next_event(stage.simulation, &second));
    assert_true(first.type == AMBLE_EVENT_ENTERED && second.type == AMBLE_EVENT_EXITED);
    assert_int_equal(amble_simulation_entity_of(stage.simulation, first.other), 1);
    stage_close(stage);
}

TEST(the_ground_is_a_contact_that_begins_stays_and_ends) {
    struct stage stage = stage_of(parse(FLOOR PERSON("hero", "0, 0, 0", "")), NULL);
    struct hearing hearing = {0};
    amble_entity_listen(stage.simulation, 2, hear, &hearing, NULL);
    stage_play(stage, 100);
    stage_steer(stage, "hero", (amble_vec3){0}, true);
    stage_play(stage, 10);
    assert_true(hearing.phases[AMBLE_CONTACT_BEGIN] == 1 && hearing.phases[AMBLE_CONTACT_END] == 1 &&
                hearing.other == 1);
    assert_within(hearing.phases[AMBLE_CONTACT_STAY], 99, 100);
    stage_close(stage);
}

TEST(any_allocation_may_fail) {
    amble_scene *scene = amble_scene_load("scenes/island.toml", NULL, NULL);
    bool failed = true;
    for (int failing = 1; failed; failing++) {
        struct ledger ledger = {.failing = failing};
        amble_world_desc world = amble_default_world();
        world.allocator = ledger_allocator(&ledger);
        amble_simulation_desc desc = amble_default_simulation();
        desc.world = &world;
        desc.record = true;
        amble_error error = {0};
        amble_simulation *simulation = amble_simulation_create(scene, &desc, &error);
        amble_snapshot *snapshot = amble_snapshot_create(&world.allocator, &error);
        if (simulation != NULL && snapshot != NULL) {
            amble_simulation_spawn(simulation, "player", NULL, &error);
            amble_simulation_advance(simulation, 0.1, &error);
            if (amble_simulation_save(simulation, snapshot, &error) == AMBLE_OK) {
                amble_simulation_restore(simulation, snapshot, &error);
            }
            amble_simulation_recording(simulation, &(size_t){0}, &error);
        }
        amble_snapshot_destroy(snapshot);
        amble_simulation_destroy(simulation);
        failed = ledger.made >= failing;
        assert_int_equal(error.status, failed ? AMBLE_NO_MEMORY : AMBLE_OK);
        assert_int_equal(ledger.live, 0);
    }
    amble_scene_destroy(scene);
}

RUN(T(frames_of_any_length_give_the_same_ticks), T(a_tap_between_ticks_jumps_and_a_long_frame_is_cut_short),
    T(entities_are_spawned_listed_and_removed), T(the_thinnest_trigger_reports_both_at_any_speed),
    T(the_ground_is_a_contact_that_begins_stays_and_ends), T(any_allocation_may_fail))
