// A search of a scene: the same on any number of threads, and each finding has a recording that replays.
#include "explore.h"
#include "soak/pool.h"

#include <amble/simulation.h>

static amble_reach *search(const amble_scene *scene, const amble_quest *quest, uint32_t workers) {
    struct pool *pool = pool_create(workers, NULL);
    amble_reach_desc desc = amble_default_reach();
    desc.cell = 1.5f;
    desc.workers = workers;
    desc.parallel_for = pool_run;
    desc.parallel_for_user = pool;
    amble_reach *reach = amble_reach_scene(scene, quest, &desc, NULL);
    pool_destroy(pool);
    assert_non_null(reach);
    return reach;
}

// Returns where the feet end.
static amble_point replay(const amble_scene *scene, amble_reach *reach, uint32_t place) {
    size_t length = 0;
    amble_error error = {0};
    const char *text = amble_reach_recording(reach, place, &length, &error);
    assert_string_equal(error.message, "");
    amble_inputs *recording = amble_inputs_parse(scene, text, length, "route", NULL, NULL);
    amble_simulation *simulation = amble_simulation_create(scene, NULL, NULL);
    uint64_t difference = 0;
    assert_ok(amble_simulation_replay(simulation, recording, &difference, NULL));
    assert_true(difference == AMBLE_NO_TICK);
    assert_int_equal(amble_simulation_get_view(simulation).tick, amble_reach_place(reach, place).ticks);
    amble_point feet = amble_entity_get_view(simulation, 1).pose.position;
    amble_simulation_destroy(simulation);
    amble_inputs_destroy(recording);
    return feet;
}

TEST(threads_change_nothing) {
    amble_scene *scene = amble_scene_load("tests/reach/lift.toml", NULL, NULL);
    amble_reach *one = search(scene, NULL, 1);
    amble_reach *three = search(scene, NULL, 3);
    amble_reach_view views[] = {amble_reach_get_view(one), amble_reach_get_view(three)};
    assert_memory_equal(&views[0], &views[1], sizeof views[0]);
    for (uint32_t i = 0; i < views[0].places; i++) {
        amble_place places[] = {amble_reach_place(one, i), amble_reach_place(three, i)};
        assert_memory_equal(&places[0], &places[1], sizeof places[0]);
    }
    for (uint32_t i = 0; i < views[0].marks; i++) {
        amble_mark marks[] = {amble_reach_mark(one, i), amble_reach_mark(three, i)};
        assert_memory_equal(&marks[0], &marks[1], sizeof marks[0]);
        amble_point end = replay(scene, three, marks[1].last);
        if (amble_reach_place(three, marks[1].last).vehicle.body == 0) {
            assert_memory_equal(&end, &marks[1].to, sizeof end);
        }
    }
    amble_mark trap = {0};
    assert_int_equal(marks_of(one, AMBLE_MARK_TRAP, &trap), 1);
    assert_near(trap.to.y, -3, 0.01);
    assert_near(replay(scene, one, amble_reach_goal(one, 5)).y, 5, 0.3);
    assert_int_equal(amble_reach_goal(one, 7), AMBLE_REACH_NONE);
    amble_reach_destroy(one);
    amble_reach_destroy(three);
    amble_scene_destroy(scene);
}

TEST(a_quest_has_its_own_character_and_start) {
    amble_scene *scene = amble_scene_load("tests/reach/lift.toml", NULL, NULL);
    amble_character_desc character = amble_default_character();
    character.jump_speed = 9;
    amble_quest quest = amble_default_quest();
    quest.character = &character;
    quest.from = &(amble_point){-2.5, -3, 0};
    quest.to_object = "floor";
    amble_reach *reach = search(scene, &quest, 2);
    assert_near(replay(scene, reach, amble_reach_goal(reach, 9)).y, 0, 0.1);
    amble_reach_destroy(reach);
    amble_scene_destroy(scene);
}

// Falling, its feet come within half a metre of the trigger's middle before any of it is in the trigger.
TEST(near_a_trigger_is_not_yet_in_it) {
    amble_scene *scene = amble_scene_load("tests/reach/lift.toml", NULL, NULL);
    amble_quest quest = amble_default_quest();
    quest.from = &(amble_point){5, 5.78, 0};
    quest.to_object = "exit";
    amble_reach *reach = search(scene, &quest, 1);
    assert_within(replay(scene, reach, amble_reach_goal(reach, 9)).y, 5, 5.6);
    amble_reach_destroy(reach);
    amble_scene_destroy(scene);
}

RUN(T(near_a_trigger_is_not_yet_in_it), T(threads_change_nothing), T(a_quest_has_its_own_character_and_start))
