// The soak's checker must see the faults that are planted for it, and none in an honest walk.
#include "soak/judge.h"
#include "support/stage.h"

static const struct {
    xyz from, velocity, move;
    enum footing footing;
    bool jumps;
    enum fault_kind fault;
} acts[] = {
    {{-9, 0, 0}, {2, 0, 0}, {1, 0, 0}, FOOTING_GROUND, false, FAULT_NONE},
    {{4.67, 0, 0}, {0, 0, 0}, {1, 0, 0}, FOOTING_GROUND, false, FAULT_NONE},
    {{4, 0, 0}, {120, 0, 0}, {1, 0, 0}, FOOTING_GROUND, false, FAULT_THROUGH},
    {{0, 0, 0}, {0, -0.1, 0}, {0, 0, 0}, FOOTING_GROUND, false, FAULT_SANK},
    {{0, 2, 0}, {0, 0, 0}, {0, 0, 0}, FOOTING_NONE, false, FAULT_HANGING},
    {{0, 1, 0}, {0, 0, 0}, {0, 0, 0}, FOOTING_GROUND, false, FAULT_FLOATING},
    {{0, 0, 0}, {0, 0, 0}, {1, 0, 0}, FOOTING_GROUND, false, FAULT_BLOCKED},
    {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, FOOTING_GROUND, true, FAULT_PINNED},
};

TABLE(each_planted_fault_is_found, COUNT(acts)) {
    amble_scene *scene = parse(FLOOR BLOCK("wall", "5, 2, 0", "0.01, 4, 9", FIXED));
    struct scenery scenery;
    assert_ok(scenery_create(&scenery, scene->objects, scene->object_count, NULL));
    amble_character_desc desc = amble_default_character();
    struct figure figure = figure_of(&desc);
    struct sighting sighting = {.feet = acts[row].from,
                                .up = {0, 1, 0},
                                .velocity = acts[row].velocity,
                                .footing = acts[row].footing,
                                .gravity = 9.81,
                                .move = acts[row].move,
                                .poses = scenery.start_poses};
    struct judge judge;
    judge_begin(&judge, &scenery, &figure, &sighting);
    enum fault_kind found = FAULT_NONE;
    for (int tick = 0; tick < 360 && found == FAULT_NONE; tick++) {
        sighting.feet.x += sighting.velocity.x / 60;
        sighting.feet.y += sighting.velocity.y / 60;
        sighting.jump = acts[row].jumps && tick % 20 < 10;
        found = judge_tick(&judge, &sighting, 1.0 / 60).kind;
    }
    assert_int_equal(found, acts[row].fault);
    scenery_release(&scenery);
    amble_scene_destroy(scene);
}

RUN(T(each_planted_fault_is_found))
