// What stops the dynamic mover on the ground.
#include "support/stage.h"

static const char *const engines[] = {ENGINES};

#define WALKER PERSON("hero", "0, 0, 0", "mover = 'dynamic'") "[[input]]\nobject = 'hero'\nmove = [1, 0, 0]\n"

static const struct {
    const char *scene;
    double height;
} walks[] = {
    {FLOOR BLOCK("step", "22, 0, 0", "40, 0.6, 9", FIXED) WALKER, 0.3},
    {FLOOR BLOCK("step", "22, 0, 0", "40, 0.8, 9", FIXED) WALKER, 0},
};

TABLE(it_takes_max_step_and_not_a_third_more, COUNT(engines) * COUNT(walks)) {
    struct stage stage = stage_of(parse(walks[row % COUNT(walks)].scene), engines[row / COUNT(walks)]);
    stage_play(stage, 120);
    assert_near(stage_where(stage, "hero").y, walks[row % COUNT(walks)].height, 0.01);
    stage_close(stage);
}

RUN(T(it_takes_max_step_and_not_a_third_more))
