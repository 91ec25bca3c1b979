// Loose bodies that come at a character, and the dynamic mover on ground that it may not climb.
#include "support/stage.h"

static const char *const engines[] = {ENGINES};

TABLE(an_oncoming_box_neither_overlaps_it_nor_passes_through, 3 * COUNT(engines)) {
    char text[1024];
    snprintf(text, sizeof text,
             FLOOR PERSON("hero", "0, 0, 0", "")
                 BLOCK("box", "-3, 0.9, 0", "1, 1, 1", "body = {mass = 200, velocity = [%g, 0, 0]}"),
             PICK(6, 15, 40));
    struct stage stage = stage_of(parse(text), engines[row]);
    for (int tick = 0; tick < 40; tick++) {
        stage_play(stage, 1);
        assert_within(stage_where(stage, "hero").x - stage_where(stage, "box").x, 0.5 + 0.3 - 0.02, 99);
    }
    assert_within(stage_where(stage, "hero").x, 0.05, 30);
    stage_close(stage);
}

TABLE(a_light_box_on_its_head_neither_shoves_nor_crushes_it, 2 * COUNT(engines)) {
    char text[1024];
    snprintf(text, sizeof text,
             FLOOR PERSON("hero", "0, 0, 0", "") BLOCK("box", "%g, 3, 0", "0.4, 0.4, 0.4", "body = {mass = 1}"),
             PICK(0, 0.25));
    struct stage stage = stage_of(parse(text), engines[row]);
    for (int tick = 0; tick < 120; tick++) {
        stage_play(stage, 1);
        assert_near(xyz_distance(stage_where(stage, "hero"), (xyz){0, 0, 0}), 0, 0.02);
        assert_false(amble_character_view(stage_view(stage, "hero").character).crushed);
    }
    assert_within(stage_where(stage, "box").y, 0.19, 2.05);
    stage_close(stage);
}

TABLE(a_jammed_crate_stops_its_legs_too, 2 * COUNT(engines)) {
    char text[1024];
    snprintf(text, sizeof text,
             FLOOR PERSON("hero", "0, 0, 0", "") BLOCK("wall", "4.5, 2, 0", "1, 4, 20", FIXED)
                 BLOCK("crate", "1.5, 0.5, 0", "1, 1, 1", "body = {mass = %g}"),
             PICK(1, 20));
    struct stage stage = stage_of(parse(text), engines[row]);
    stage_steer(stage, "hero", (amble_vec3){1, 0, 0}, false);
    stage_play(stage, 180);
    for (int tick = 0; tick < 120; tick++) {
        stage_play(stage, 1);
        amble_view view = amble_character_view(stage_view(stage, "hero").character);
        assert_near(view.feet.x, 3 - REACH, 0.06);
        assert_near(view.velocity.x, 0, 0.1);
    }
    stage_close(stage);
}

TABLE(a_ball_underfoot_does_not_fling_it, 2 * 2 * COUNT(engines)) {
    char text[1024];
    double mass = PICK(0.4, 10);
    snprintf(text, sizeof text,
             FLOOR PERSON("hero", "0, 0, 0", "mover = '%s'")
                 BLOCK("ball", "1, 0.11, 0.03", "0.22, 0.22, 0.22", "body = {mass = %g, shape = 'sphere'}"),
             PICK(0, 1) == 0 ? "kinematic" : "pogo", mass);
    struct stage stage = stage_of(parse(text), engines[row]);
    stage_steer(stage, "hero", (amble_vec3){0.26f, 0, 0}, false);
    stage_play(stage, 300);
    assert_near(xyz_distance(stage_where(stage, "hero"), (xyz){6.5, 0, 0}), 0, 0.6);
    stage_close(stage);
}

TABLE(the_dynamic_mover_does_not_walk_up_a_steep_slope, 2 * COUNT(engines)) {
    char text[1024];
    snprintf(text, sizeof text,
             FLOOR BLOCK("slope", "3, 0, 0", "40, 1, 20", "rotate = [0, 0, %g]\n" FIXED)
                 PERSON("hero", "0, 0, 0", "mover = 'dynamic'"),
             PICK(50, 60));
    struct stage stage = stage_of(parse(text), engines[row]);
    stage_steer(stage, "hero", (amble_vec3){1, 0, 0}, false);
    for (int tick = 0; tick < 300; tick++) {
        stage_play(stage, 1);
        assert_within(stage_where(stage, "hero").y, -0.1, 1.3);
    }
    assert_within(stage_where(stage, "hero").x, 1.5, 3.5);
    stage_close(stage);
}

RUN(T(a_light_box_on_its_head_neither_shoves_nor_crushes_it), T(a_jammed_crate_stops_its_legs_too),
    T(a_ball_underfoot_does_not_fling_it), T(an_oncoming_box_neither_overlaps_it_nor_passes_through),
    T(the_dynamic_mover_does_not_walk_up_a_steep_slope))
