// Searching a yard, and holding the search to its word.
#ifndef AMB_TESTS_REACH_EXPLORE_H
#define AMB_TESTS_REACH_EXPLORE_H

#include "support/check.h"

// Most ticks go on falling off the map, so each test keeps its bounds tight.
static inline amble_reach_desc search_within(amble_bounds bounds) {
    amble_reach_desc desc = amble_default_reach();
    desc.bounds = bounds;
    return desc;
}

static inline amble_reach_desc small_search(void) {
    return search_within((amble_bounds){{-40, -3, -40}, {40, 30, 40}});
}

static inline amble_reach *explore(const struct yard *yard, amble_reach_desc desc) {
    amble_error error = {0};
    desc.dt = yard->dt;
    amble_reach *reach = amble_reach_create(yard->hero, &desc, &error);
    assert_string_equal(error.message, "");
    return reach;
}

static inline void steer_hero(void *user, const amble_intent *intent, amble_point feet) {
    struct yard *yard = user;
    assert_ok(amble_character_steer(yard->hero, intent, NULL));
    assert_ok(amble_level_step(yard->level, yard->dt, NULL));
    assert_ok(amble_world_step(yard->world, yard->dt, NULL));
    amble_point real = amble_character_view(yard->hero).feet;
    assert_memory_equal(&real, &feet, sizeof feet);
}

// Takes the real character to a place, by way of every tick that was promised, and then puts it back.
static inline amble_view follow(struct yard *yard, amble_reach *reach, uint32_t place) {
    amble_state start = state_of(yard->hero);
    assert_ok(amble_reach_route(reach, 0, place, steer_hero, yard, NULL));
    amble_view end = amble_character_view(yard->hero);
    assert_ok(amble_character_restore(yard->hero, &start, NULL));
    return end;
}

// Whether it gets its feet into a box. A yes is proved.
static inline bool gets_into(struct yard *yard, amble_reach_desc desc, amble_bounds goal) {
    desc.goals = &goal;
    desc.goal_count = 1;
    desc.until = 0;
    amble_reach *reach = explore(yard, desc);
    uint32_t place = amble_reach_goal(reach, 0);
    if (place != AMBLE_REACH_NONE) {
        amble_point end = follow(yard, reach, place).feet;
        assert_within(end.x, goal.min.x, goal.max.x);
        assert_within(end.y, goal.min.y, goal.max.y);
        assert_within(end.z, goal.min.z, goal.max.z);
    }
    amble_reach_destroy(reach);
    return place != AMBLE_REACH_NONE;
}

static inline bool is_standing(void *user, uint32_t worker, uint32_t goal, const amble_character *character) {
    (void)user, (void)worker, (void)goal;
    return amble_character_view(character).grounded;
}

// Whether it comes to stand within a box.
static inline bool stands_in(struct yard *yard, amble_reach_desc desc, amble_bounds goal) {
    desc.judge = is_standing;
    return gets_into(yard, desc, goal);
}

// How many marks there are of a kind, and the last of them.
static inline int marks_of(const amble_reach *reach, uint32_t kind, amble_mark *last) {
    int count = 0;
    for (uint32_t i = 0; i < amble_reach_get_view(reach).marks; i++) {
        if (amble_reach_mark(reach, i).kind == kind) {
            *last = amble_reach_mark(reach, i);
            count++;
        }
    }
    return count;
}

// Four walls too tall to matter, round a space.
static inline void wall_in(struct yard *yard, double x0, double z0, double x1, double z1) {
    yard_box(yard, x0 - 1, -9, z0 - 1, x0, 12, z1 + 1);
    yard_box(yard, x1, -9, z0 - 1, x1 + 1, 12, z1 + 1);
    yard_box(yard, x0, -9, z0 - 1, x1, 12, z0);
    yard_box(yard, x0, -9, z1, x1, 12, z1 + 1);
}

#endif
