// Dashing and looking ahead, on each engine and with each mover.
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

RUN(T(it_dashes_aboard_and_foresees_the_wall_that_stops_it))
