// Dashing, looking ahead and climbable regions, on each engine and with each mover.
#include "support/stage.h"

#include <amble/moves.h>

static const char *const engines[] = {ENGINES};

#define DECK BLOCK("deck", "0, -0.5, 0", "60, 1, 20", "body = {kind = 'kinematic', velocity = [12, 0, 0]}")
#define WALL BLOCK("wall", "6.5, 2, 0", "1, 4, 20", "body = {kind = 'kinematic', velocity = [12, 0, 0]}")

TABLE(it_dashes_aboard_and_foresees_the_wall_that_stops_it, COUNT(engines) * 2) {
    bool dynamic = PICK(0, 1) > 0;
    if (dynamic && strcmp(engines[row], "level") == 0) {
        return;
    }
    struct stage stage = stage_of(parse(dynamic ? DECK WALL PERSON("hero", "0, 0, 0", "mover = 'dynamic'")
                                                : DECK WALL PERSON("hero", "0, 0, 0", "")),
                                  engines[row]);
    double tolerance = dynamic ? 0.05 : 2e-3;
    amble_character *hero = stage_view(stage, "hero").character;
    stage_play(stage, 30);
    double start = stage_where(stage, "hero").x - stage_where(stage, "deck").x;
    assert_ok(amble_character_dash(hero, (amble_vec3){15, 0, 0}, 0.2f, NULL));
    stage_play(stage, 30);
    assert_near(stage_where(stage, "hero").x - stage_where(stage, "deck").x, start + 3, tolerance);

    stage_steer(stage, "hero", (amble_vec3){1, 0, 0}, false);
    amble_pose path[60];
    assert_ok(amble_character_look_ahead(hero, NULL, 0, 1.0f / 60, 60, path, NULL, NULL));
    for (int i = 0; i < 60; i++) {
        stage_play(stage, 1);
        assert_near(stage_where(stage, "hero").x, path[i].position.x, tolerance);
    }
    assert_near(path[59].position.x - stage_where(stage, "deck").x, 6 - REACH, tolerance);
    stage_close(stage);
}

#define RUNGS(name, y)                                                                                                 \
    BLOCK(name, "0, " y ", 0", "1, 1, 1", "body = {kind = 'kinematic', velocity = [12, 0, 0], climbable = true}")

#define CLIMBER(keys) DECK RUNGS("low", "0.5") RUNGS("high", "1.5") PERSON("hero", "0, 0, 0", keys)

TABLE(it_climbs_a_region_aboard_and_comes_back_down, COUNT(engines) * 3) {
    static const char *const scenes[] = {CLIMBER(""), CLIMBER("mover = 'dynamic'"),
                                         CLIMBER("mover = 'dynamic'\nshape = 'box'")};
    int scene = (int)PICK(0, 1, 2);
    if (scene > 0 && strcmp(engines[row], "level") == 0) {
        return;
    }
    struct stage stage = stage_of(parse(scenes[scene]), engines[row]);
    for (int way = 1; way >= -1; way -= 2) {
        stage_steer(stage, "hero", (amble_vec3){0, (float)way, 0}, false);
        stage_play(stage, 31);
        assert_near(stage_where(stage, "hero").y, 1, 0.05);
        stage_play(stage, 90);
        assert_true(amble_character_view(stage_view(stage, "hero").character).grounded);
        assert_near(stage_where(stage, "hero").y, 1 + way, 0.01);
        assert_near(stage_where(stage, "hero").x, stage_where(stage, "deck").x, 0.05);
    }
    stage_close(stage);
}

TABLE(a_crate_falls_through_a_region, COUNT(engines)) {
    if (strcmp(engines[row], "level") == 0) {
        return;
    }
    struct stage stage =
        stage_of(parse(FLOOR BLOCK("vines", "0, 1, 0", "3, 2, 3", "body = {kind = 'fixed', climbable = true}")
                           BLOCK("crate", "0, 3, 0", "1, 1, 1", "body = {kind = 'dynamic'}")),
                 engines[row]);
    stage_play(stage, 90);
    assert_near(stage_where(stage, "crate").y, 0.5, 0.05);
    stage_close(stage);
}

RUN(T(it_dashes_aboard_and_foresees_the_wall_that_stops_it), T(it_climbs_a_region_aboard_and_comes_back_down),
    T(a_crate_falls_through_a_region))
