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

RUN(T(an_oncoming_box_neither_overlaps_it_nor_passes_through), T(the_dynamic_mover_does_not_walk_up_a_steep_slope))
