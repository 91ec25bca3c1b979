// Gaps and ledges: a search finds what a finely searched single jump clears, and no more.
#include "explore.h"
#include "math/bounds.h"
#include "math/pose.h"

#define RUNWAY 5.0 // Metres.

struct course {
    const char *preset;
    uint32_t kind;
    bool is_gap;
    double degrees; // By which it is turned from the search's grid.
};

static amble_quat turn_of(const struct course *course) {
    return amb_quat_from_spin(v3(0, (float)course->degrees * AMB_DEGREE, 0), 1);
}

static uint64_t add_turned(struct yard *yard, const struct course *course, amble_body_desc body) {
    amble_pose turn = {.rotation = turn_of(course)};
    body.pose = (amble_pose){amb_pose_to_world(&turn, body.pose.position), turn.rotation};
    return yard_add(yard, body);
}

// The runway ends at x = 0. Returns the body beyond.
static uint64_t build(struct yard *yard, const struct course *course, double size) {
    *yard = yard_open(60, NULL);
    yard->desc.kind = course->kind;
    if (course->preset != NULL) {
        assert_ok(amble_character_preset(&yard->desc, course->preset, NULL));
    }
    add_turned(yard, course, box_between(-RUNWAY, -9, -0.6, 0, 0, 0.6));
    uint64_t beyond = add_turned(
        yard, course, course->is_gap ? box_between(size, -9, -1, size + 3, 0, 1) : box_between(0, -9, -1, 3, size, 1));
    amble_point start =
        amb_pose_to_world(&(amble_pose){.rotation = turn_of(course)}, (amble_point){0.5 - RUNWAY, 0, 0});
    yard_enter(yard, start.x, start.y, start.z);
    return beyond;
}

// It runs straight. Hanging, it presses jump again.
static amble_view run_on(struct yard *yard, bool jump) {
    amble_character_steer(yard->hero, &(amble_intent){sizeof(amble_intent), {1, 0, 0}, .jump = jump, .run = true},
                          NULL);
    amble_world_step(yard->world, yard->dt, NULL);
    return amble_character_view(yard->hero);
}

static double lowest_catch(const struct yard *yard) {
    return -0.5 - (double)yard->desc.mantle_height;
}

// Holds jump from now on.
static bool clears(struct yard *yard, uint64_t beyond) {
    bool jump = true;
    amble_view view = run_on(yard, jump);
    for (int tick = 0; tick < 100 && view.feet.y > lowest_catch(yard) && !view.grounded; tick++) {
        jump = view.mode != AMBLE_MODE_HANG || !jump;
        view = run_on(yard, jump);
    }
    return view.grounded && view.ground.body == beyond;
}

// Every tick of take-off, from starts that are a third of a tick's run apart.
static bool any_jump_clears(const struct course *course, double size) {
    struct yard yard;
    uint64_t beyond = build(&yard, course, size);
    double stride = (double)max_f(yard.desc.speed, yard.desc.run_speed) / 60;
    int at_edge = (int)((RUNWAY - 0.5) / stride);
    bool cleared = false;
    for (int i = 0; i < 3 && !cleared; i++) {
        assert_ok(amble_character_reset(yard.hero, (amble_point){0.5 - RUNWAY + stride * i / 3, 0, 0}, NULL));
        for (int tick = 0; tick <= at_edge + 16 && !cleared; tick++) {
            if (tick >= (course->is_gap ? at_edge : 0)) {
                amble_state before = state_of(yard.hero);
                cleared = clears(&yard, beyond);
                assert_ok(amble_character_restore(yard.hero, &before, NULL));
            }
            run_on(&yard, false);
        }
    }
    yard_close(&yard);
    return cleared;
}

static bool stands_on(void *user, uint32_t worker, uint32_t goal, const amble_character *character) {
    return is_standing(user, worker, goal, character) &&
           amble_character_view(character).ground.body == *(uint64_t *)user;
}

static bool search_clears(const struct course *course, double size) {
    struct yard yard;
    uint64_t beyond = build(&yard, course, size);
    amble_bounds way = {{-RUNWAY, lowest_catch(&yard), -0.7}, {course->is_gap ? size + 3 : 3, 9, 0.7}};
    amble_reach_desc desc = search_within(amb_bounds_to_world(&(amble_pose){.rotation = turn_of(course)}, way));
    desc.judge = stands_on;
    desc.user = &beyond;
    // The goal's box is far too wide to aim at.
    bool cleared = gets_into(&yard, desc, (amble_bounds){{-30, -1, -30}, {90, 9, 90}});
    yard_close(&yard);
    return cleared;
}

TABLE(it_finds_the_jumps_that_can_be_made, 10) {
    // The widest gap and the tallest ledge of the default character, and of each preset.
    static const double limits[] = {5.87, 1.41, 7.94, 1.43, 7.94, 2.45, 7.94, 1.24, 9.42, 3.13};
    const char *preset = row / 2 == 0 ? NULL : amble_preset_name((uint32_t)row / 2 - 1);
    struct course course = {preset, AMBLE_KIND_3D, row % 2 == 0, 0};
    double most = limits[row];
    assert_near(any_jump_clears(&course, 0.99 * most), true, 0);
    assert_near(any_jump_clears(&course, 1.01 * most), false, 0);
    course.degrees = 22;
    assert_near(search_clears(&course, 0.95 * most), true, 0);
    course.degrees = 0;
    course.kind = AMBLE_KIND_2D;
    assert_near(search_clears(&course, 0.95 * most), true, 0);
    assert_near(search_clears(&course, 1.03 * most), false, 0);
}

RUN(T(it_finds_the_jumps_that_can_be_made))
