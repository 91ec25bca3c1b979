#include "support/stage.h"

static const char *const engines[] = {ENGINES};

#define CRATE(name, at) BLOCK(name, at, "0.8, 0.8, 0.8", "body = {mass = 20}")

TABLE(it_stands_still_on_three_crates_for_a_minute, COUNT(engines)) {
    struct stage stage = stage_of(parse(FLOOR CRATE("a", "0, 0.4, 0") CRATE("b", "0, 1.2, 0") CRATE("c", "0, 2, 0")
                                            PERSON("hero", "0.05, 2.4, 0", "")),
                                  engines[row]);
    stage_play(stage, 120);
    amble_point first = stage_where(stage, "hero");
    amble_point last = first;
    for (int tick = 0; tick < 3600; tick++) {
        stage_play(stage, 1);
        amble_point feet = stage_where(stage, "hero");
        assert_true(amble_character_view(stage_view(stage, "hero").character).grounded);
        assert_near(feet.y, last.y, 5e-4);
        last = feet;
    }
    assert_near(last.y, first.y, 0.002);
    assert_near(last.y, 2.4, 0.03);
    assert_near(hypot(last.x - first.x, last.z - first.z), 0, 0.02);
    stage_close(stage);
}

TABLE(a_crate_pushed_against_a_wall_stops_both, COUNT(engines)) {
    struct stage stage = stage_of(parse(FLOOR BLOCK("wall", "4.5, 2, 0", "1, 4, 20", FIXED)
                                            CRATE("crate", "1.5, 0.4, 0") PERSON("hero", "0, 0, 0", "speed = 2")),
                                  engines[row]);
    stage_steer(stage, "hero", (amble_vec3){1, 0, 0}, false);
    stage_play(stage, 240);
    for (int tick = 0; tick < 240; tick++) {
        stage_play(stage, 1);
        assert_near(stage_where(stage, "crate").x, 3.6, 0.025);
        assert_near(stage_where(stage, "hero").x, 3.2 - REACH, 0.03);
    }
    stage_close(stage);
}

TABLE(a_heavy_crate_stays_and_a_low_one_is_stepped_on, COUNT(engines)) {
    struct stage stage = stage_of(parse(FLOOR BLOCK("low", "2, 0.1, 0", "2, 0.2, 2", "body = {mass = 30}")
                                            BLOCK("heavy", "6, 0.5, 0", "1, 1, 1", "body = {mass = 5000}")
                                                PERSON("hero", "0, 0, 0", "speed = 2")),
                                  engines[row]);
    stage_steer(stage, "hero", (amble_vec3){1, 0, 0}, false);
    stage_play(stage, 60);
    assert_near(stage_where(stage, "hero").y, 0.2, 0.01);
    stage_play(stage, 240);
    assert_near(stage_where(stage, "low").x, 2, 0.05);
    assert_near(stage_where(stage, "heavy").x, 6, 0.01);
    assert_near(stage_where(stage, "hero").x, 5.5 - REACH, 0.02);
    stage_close(stage);
}

static struct stage with_mover(const char *scene, int row) {
    static const char *const movers[] = {"kinematic", "pogo", "dynamic"};
    char text[2048];
    snprintf(text, sizeof text, "%smover = '%s'\n", scene, movers[row % 3]);
    return stage_of(parse(text), engines[row / 3]);
}

TABLE(every_mover_climbs_a_step_jumps_and_stops_at_a_wall, 3 * COUNT(engines) * 2) {
    const char *scenes[] = {FLOOR BLOCK("step", "6, 0.1, 0", "8, 0.2, 9", FIXED)
                                BLOCK("wall", "8.5, 2, 0", "1, 4, 9", FIXED) PERSON("hero", "0, 0, 0", ""),
                            FLOOR BLOCK("step", "6, 0.1, 0", "8, 0.2, 9", FIXED)
                                BLOCK("wall", "8.5, 2, 0", "1, 4, 9", FIXED) PERSON("hero", "0, 0, 0", "kind = '2d'")};
    struct stage stage = with_mover(scenes[row % 2], row / 2);
    stage_steer(stage, "hero", (amble_vec3){1, 0, 0}, false);
    stage_play(stage, 180);
    assert_near(stage_where(stage, "hero").x, 8 - REACH, 0.05);
    assert_near(stage_where(stage, "hero").y, 0.2, 0.03);
    stage_steer(stage, "hero", (amble_vec3){0}, true);
    stage_play(stage, 30);
    assert_near(stage_where(stage, "hero").y, 0.2 + 1.27, 0.12);
    stage_play(stage, 90);
    int counts[AMBLE_EVENT_EXITED + 1] = {0};
    for (amble_event event; amble_simulation_next_event(stage.simulation, &event);) {
        counts[event.type]++;
    }
    assert_true(counts[AMBLE_EVENT_JUMPED] == 1 && counts[AMBLE_EVENT_LANDED] == 1);
    stage_close(stage);
}

TABLE(every_mover_tips_a_see_saw, 3 * COUNT(engines)) {
    struct stage stage =
        with_mover(FLOOR BLOCK("plank", "0, 1, 0", "6, 0.1, 2",
                               "body = {mass = 40, damping = [0, 2]}\nhinge = {axis = [0, 0, 1], limits = [-12, 12]}")
                       PERSON("hero", "2, 1.05, 0", ""),
                   row);
    stage_play(stage, 180);
    assert_near(2 * asin((double)stage_view(stage, "plank").pose.rotation.z), -0.21, 0.02);
    assert_near(stage_where(stage, "hero").y, 0.62, 0.1);
    stage_close(stage);
}

TABLE(a_heavy_ball_knocks_the_dynamic_mover_over_a_ledge, COUNT(engines)) {
    struct stage stage = stage_of(
        parse(BLOCK("deck", "-5, -0.5, 0", "11, 1, 9", FIXED)
                  BLOCK("ball", "-5, 1, 0", "2, 2, 2", "body = {shape = 'sphere', mass = 2000, velocity = [8, 0, 0]}")
                      PERSON("hero", "0, 0, 0", "mover = 'dynamic'")),
        engines[row]);
    stage_play(stage, 150);
    assert_within(stage_where(stage, "hero").y, -50, -3);
    stage_close(stage);
}

TABLE(a_stand_in_is_met_but_is_not_infinitely_strong, COUNT(engines)) {
    struct stage stage =
        stage_of(parse("[physics]\ngravity = [0, 0, 0]\n" BLOCK(
                     "ball", "-3, 0.9, 0", "1, 1, 1", "body = {shape = 'sphere', mass = 80, velocity = [6, 0, 0]}")
                           PERSON("hero", "0, 0, 0", "air_acceleration = 0")),
                 engines[row]);
    stage_play(stage, 60);
    assert_within(stage_view(stage, "ball").velocity.x, 0.5, 4);
    assert_within(stage_where(stage, "hero").x - stage_where(stage, "ball").x, 0.75, 3);
    stage_close(stage);
}

static void remove_one(void *user, amble_simulation *simulation, const amble_contact *contact) {
    if (contact->other == 2 &&
        amble_entity_remove(simulation, *(const bool *)user ? contact->entity : contact->other, NULL) == AMBLE_OK) {
        amble_simulation_spawn(simulation, "floor", &(amble_pose){{0, -90, 0}, {0, 0, 0, 1}}, NULL);
    }
}

TABLE(a_callback_may_remove_the_ground_or_the_character, 3 * COUNT(engines) * 2) {
    bool itself = row % 2 == 0;
    struct stage stage = with_mover(FLOOR CRATE("crate", "0, 0.4, 0") PERSON("hero", "0, 0.8, 0", ""), row / 2);
    stage_play(stage, 30);
    amble_entity_listen(stage.simulation, 3, remove_one, &itself, NULL);
    stage_play(stage, 3);
    assert_int_equal(amble_simulation_find(stage.simulation, itself ? "hero" : "crate"), 0);
    stage_play(stage, 90);
    assert_near(stage_where(stage, itself ? "crate" : "hero").y, itself ? 0.4 : 0, 0.03);
    stage_close(stage);
}

TABLE(two_runs_in_one_process_agree, COUNT(engines)) {
    struct stage first = stage_of(amble_scene_load("tests/platforms/loose.toml", NULL, NULL), engines[row]);
    struct stage second = stage_of(amble_scene_load("tests/platforms/loose.toml", NULL, NULL), engines[row]);
    uint64_t alone = stage_play(first, 720);
    assert_int_equal(stage_play(second, 720), alone);
    assert_within(stage_where(second, "near crate").x, -1, 12); // Pushed from -3, and on into the others.
    assert_within(stage_where(second, "rider").y, 2.9, 3.3);
    stage_close(first);
    stage_close(second);
}

TABLE(a_key_that_the_engine_cannot_honour_gets_a_warning, COUNT(engines)) {
    amble_scene *scene = parse(BLOCK("shot", "0, 0, 0", "1, 1, 1", "body = {ccd = true}"));
    struct findings findings = {0};
    amble_simulation_desc desc = amble_default_simulation();
    desc.engine = engines[row];
    desc.report = note_finding;
    desc.report_user = &findings;
    struct stage stage = {scene, amble_simulation_create(scene, &desc, NULL)};
    assert_non_null(stage.simulation);
    bool lacks = strcmp(engines[row], "ode") == 0;
    assert_int_equal(findings.count, lacks);
    assert_contains(findings.text, lacks ? "test.toml:6:" : "");
    stage_close(stage);
}

// Each is found among the many, on both sides of the origin.
TABLE(many_stand_on_crates_on_pedestals, 2 * COUNT(engines)) {
    static char text[100000];
    int count = (int)PICK(0, 101);
    char *end = text + sprintf(text, "format = 1\n");
    for (int i = 0; i < count; i++) {
        int x = 3 * (i % 11) - 15;
        int z = 3 * (i / 11) - 15;
        end += sprintf(end, BLOCK("p%d", "%d, -0.5, %d", "1, 1, 1", FIXED), i, x, z);
        end += sprintf(end, CRATE("c%d", "%d, 0.5, %d"), i, x, z);
        end += sprintf(end, PERSON("h%d", "%d, 1.1, %d", ""), i, x, z);
    }
    struct stage stage = stage_of(parse(text), engines[row]);
    stage_play(stage, 45);
    assert_int_equal(amble_simulation_get_view(stage.simulation).tick, 45);
    for (int i = 0; i < count; i++) {
        sprintf(text, "h%d", i);
        assert_near(stage_where(stage, text).y, 0.8, 0.03);
    }
    stage_close(stage);
}

TABLE(a_mesh_with_no_area_is_taken, COUNT(engines)) {
    struct folder folder = folder_create();
    folder_write(&folder, "needle.obj", "v 2 0 0\nv 3 0 0\nv 3 0 1e-16\nf 1 2 3\n");
    const char *path = folder_write(&folder, "scene.toml",
                                    "[mesh.needle]\nfile = 'needle.obj'\n[[object]]\nname = 'needle'\nmesh = 'needle'\n"
                                    "body = {kind = 'fixed', shape = 'mesh'}\n" FLOOR PERSON("hero", "0, 0, 0", ""));
    struct stage stage = stage_of(amble_scene_load(path, NULL, NULL), engines[row]);
    stage_steer(stage, "hero", (amble_vec3){1, 0, 0}, false);
    stage_play(stage, 60);
    assert_near(xyz_distance(stage_where(stage, "hero"), (xyz){4.79, 0, 0}), 0, 0.01);
    stage_close(stage);
    folder_destroy(&folder);
}

RUN(T(a_mesh_with_no_area_is_taken), T(it_stands_still_on_three_crates_for_a_minute),
    T(many_stand_on_crates_on_pedestals), T(a_crate_pushed_against_a_wall_stops_both),
    T(a_heavy_crate_stays_and_a_low_one_is_stepped_on), T(every_mover_climbs_a_step_jumps_and_stops_at_a_wall),
    T(every_mover_tips_a_see_saw), T(a_heavy_ball_knocks_the_dynamic_mover_over_a_ledge),
    T(a_stand_in_is_met_but_is_not_infinitely_strong), T(a_callback_may_remove_the_ground_or_the_character),
    T(two_runs_in_one_process_agree), T(a_key_that_the_engine_cannot_honour_gets_a_warning))
