// The dynamic mover when something presses on it: a crusher, another character, a fast body, or a seat that moves.
#include "support/stage.h"

#include <amble/commands.h>

static const char *const engines[] = {ENGINES};

#define HERO(at) PERSON("hero", at, "mover = 'dynamic'")
#define MOVING(velocity) "body = {kind = 'kinematic', velocity = [" velocity "]}"
#define THIN_WALL BLOCK("wall", "1.05, 2, 0", "0.1, 4, 20", FIXED)

static amble_view hero_view(struct stage stage) {
    return amble_character_view(stage_view(stage, "hero").character);
}

// The spring, 0.3 m long, may close fully.
static const struct {
    const char *text;
    double highest;
} crushes[] = {
    {FLOOR HERO("0, 0, 0") THIN_WALL BLOCK("ram", "-2, 2, 0", "1, 4, 20", MOVING("2, 0, 0")), 0.05},
    {FLOOR HERO("0, 0, 0") THIN_WALL BLOCK("ram", "-4, 2, 0", "4, 4, 20", MOVING("30, 0, 0")), 0.05},
    {FLOOR HERO("0, 0, 0") BLOCK("ram", "0, 3, 0", "9, 1, 9", MOVING("0, -1, 0")), 0.35},
    {FLOOR HERO("0, 0.01, 0") BLOCK("ram", "0, -0.04, 0", "4, 0.1, 4", MOVING("0, 1.5, 0"))
         BLOCK("ceiling", "0, 3, 0", "9, 0.1, 9", FIXED),
     1.15},
};

TABLE(a_crush_is_reported_and_leaves_it_on_its_side, COUNT(crushes) * COUNT(engines)) {
    int which = row % COUNT(crushes);
    struct stage stage = stage_of(parse(crushes[which].text), engines[row / COUNT(crushes)]);
    bool crushed = false;
    for (int tick = 0; tick < 300; tick++) {
        stage_play(stage, 1);
        crushed = crushed || hero_view(stage).crushed;
        assert_within(stage_where(stage, "hero").x, -0.5, 0.7);
        assert_within(stage_where(stage, "hero").y, -0.32, crushes[which].highest);
    }
    assert_true(crushed);
    assert_false(hero_view(stage).crushed);
    assert_near(stage_where(stage, "hero").y, 0, 0.01);
    stage_close(stage);
}

TABLE(a_heavy_body_does_not_drive_it_through_a_wall, 3 * COUNT(engines)) {
    char text[1024];
    snprintf(text, sizeof text,
             FLOOR HERO("0, 0, 0")
                 THIN_WALL BLOCK("ram", "-3, 1.1, 0", "2, 2, 2", "body = {mass = 20000, velocity = [%g, 0, 0]}"),
             PICK(8, 20, 60));
    struct stage stage = stage_of(parse(text), engines[row]);
    for (int tick = 0; tick < 90; tick++) {
        stage_play(stage, 1);
        assert_within(stage_where(stage, "hero").x, -30, 0.8);
    }
    stage_close(stage);
}

TABLE(a_fast_body_does_not_pass_through_it, 4 * COUNT(engines)) {
    char text[1024];
    double mass = PICK(1, 200);
    snprintf(text, sizeof text,
             FLOOR HERO("0, 0, 0")
                 BLOCK("box", "-5, 1, 0", "1, 1, 1", "body = {mass = %g, gravity_scale = 0, velocity = [%g, 0, 0]}"),
             mass, PICK(15, 40));
    struct stage stage = stage_of(parse(text), engines[row]);
    for (int tick = 0; tick < 40; tick++) {
        stage_play(stage, 1);
        assert_within(stage_where(stage, "hero").x - stage_where(stage, "box").x, 0.5, 99);
    }
    stage_close(stage);
}

TABLE(one_that_is_followed_keeps_its_own_pace, 6 * COUNT(engines)) {
    char text[1024];
    int rate = (int)PICK(30, 60, 144);
    float pace = (float)PICK(0, 0.4);
    snprintf(text, sizeof text,
             "[physics]\nrate = %d\n" FLOOR HERO("0, 0, 0") PERSON("second", "-0.8, 0, 0", "mover = 'dynamic'")
                 PERSON("third", "-1.6, 0, 0", "mover = 'dynamic'"),
             rate);
    struct stage stage = stage_of(parse(text), engines[row]);
    stage_steer(stage, "hero", (amble_vec3){pace, 0, 0}, false);
    stage_steer(stage, "second", (amble_vec3){1, 0, 0}, false);
    stage_steer(stage, "third", (amble_vec3){1, 0, 0}, false);
    stage_play(stage, 4 * rate);
    assert_near(stage_where(stage, "hero").x, pace > 0 ? 7.967 : 0, 0.002);
    // Their bodies, skins and all, are just clear of each other.
    assert_within(stage_where(stage, "hero").x - stage_where(stage, "second").x, 0.64, 0.645);
    stage_close(stage);
}

TABLE(seated_it_keeps_up_with_its_seat, COUNT(engines)) {
    struct stage stage = stage_of(parse(BLOCK("deck", "0, -0.5, 0", "30, 1, 4", MOVING("5, 0, 0")) HERO("0, 0, 0")
                                            BLOCK("bench", "1, 0.25, 0", "0.5, 0.5, 1", MOVING("5, 0, 0"))),
                                  engines[row]);
    stage_play(stage, 30);
    amble_point seat = {stage_where(stage, "bench").x, 0.5, 0};
    assert_ok(amble_character_sit_on(stage_view(stage, "hero").character, seat, 0, NULL));
    stage_play(stage, 60);
    assert_int_equal(hero_view(stage).mode, AMBLE_MODE_SIT);
    assert_near(stage_where(stage, "hero").x, stage_where(stage, "bench").x, 1e-4);
    stage_close(stage);
}

RUN(T(a_crush_is_reported_and_leaves_it_on_its_side), T(a_heavy_body_does_not_drive_it_through_a_wall),
    T(a_fast_body_does_not_pass_through_it), T(one_that_is_followed_keeps_its_own_pace),
    T(seated_it_keeps_up_with_its_seat))
