// Traps, honestly both ways; exits; and a search's own limits.
#include "explore.h"

// A walled room, with a square pit from x = 2.
static struct yard room_with_pit(uint32_t kind, double width, double depth) {
    struct yard yard = yard_open(60, NULL);
    yard.desc.kind = kind;
    wall_in(&yard, 0.7, -width / 2, 2.7 + width, width / 2 + 0.7);
    yard_box(&yard, -1, -9, -3, 2, 0, 3);
    yard_box(&yard, 2 + width, -9, -3, 9, 0, 3);
    yard_box(&yard, 2, -9, width / 2, 2 + width, 0, 3);
    yard_box(&yard, 2, -9, -3, 2 + width, -depth, 3);
    return yard;
}

static int count_traps(struct yard *yard, double x, amble_reach_desc desc, amble_mark *trap) {
    yard_enter(yard, x, 0, 0);
    amble_reach *reach = explore(yard, desc);
    assert_true(amble_reach_get_view(reach).finished);
    int count = marks_of(reach, AMBLE_MARK_TRAP, trap);
    if (count > 0) {
        amble_point end = follow(yard, reach, trap->last).feet;
        assert_memory_equal(&end, &trap->to, sizeof end);
        assert_int_not_equal(amble_reach_place(reach, trap->last).trap, AMBLE_REACH_NONE);
        assert_int_equal(amble_reach_place(reach, trap->first).trap, AMBLE_REACH_NONE);
    }
    amble_reach_destroy(reach);
    yard_close(yard);
    return count;
}

// The default jump gains 1.27 m. The narrow pit has room for one place, which shares its cell with the rim.
TABLE(a_pit_is_a_trap_if_it_is_deeper_than_a_jump, 8) {
    uint32_t kind = (uint32_t)PICK(AMBLE_KIND_2D, AMBLE_KIND_3D);
    double width = PICK(0.7, 1.2);
    double depth = PICK(1.2, 1.5);
    struct yard yard = room_with_pit(kind, width, depth);
    amble_mark trap = {0};
    assert_int_equal(count_traps(&yard, 1.21, small_search(), &trap), depth > 1.3);
    if (depth > 1.3) {
        assert_near(trap.to.y, -depth, 0.01);
        assert_within(trap.area, 0.01, 1.6 * width * (kind == AMBLE_KIND_2D ? 1 : width) + 0.3);
    }
}

// These are shallower than a cell is wide.
TABLE(without_a_jump_a_pit_need_only_be_deeper_than_a_step, 4) {
    double depth = PICK(0.28, 0.36);
    struct yard yard = room_with_pit(AMBLE_KIND_3D, 1.2, depth);
    yard.desc.jump_speed = 0;
    amble_reach_desc desc = small_search();
    desc.cell = (float)PICK(0, 1.5);
    amble_mark trap = {0};
    assert_int_equal(count_traps(&yard, 1.5, desc, &trap), depth > 0.3);
}

// The one way out is a stone that is smaller than a cell, wherever the grid falls.
TABLE(a_narrow_way_out_is_a_way_out, 4) {
    struct yard yard = room_with_pit((uint32_t)PICK(AMBLE_KIND_2D, AMBLE_KIND_3D), 2, 2.2);
    yard_box(&yard, 2, -9, -0.15, 2.4, -1.1, 0.15);
    amble_mark trap = {0};
    assert_int_equal(count_traps(&yard, PICK(1.5, 1.17), small_search(), &trap), 0);
}

// It drops into a yard behind a thin fence, and cells straddle the fence. A gate barely wider than itself may lead
// back.
TABLE(a_fence_parts_the_places_of_one_cell, 4) {
    struct yard yard = yard_open(60, NULL);
    bool has_gate = PICK(0, 1) != 0;
    amble_reach_desc desc = small_search();
    desc.cell = (float)PICK(0, 2);
    double x = -0.05;
    yard.desc.jump_speed = 0;
    wall_in(&yard, -0.4, -1.5, 3.6, 1.2);
    yard_box(&yard, -1, -1, -2, 6, 0, 3);
    yard_box(&yard, 2.2, 0, has_gate ? -0.6 : -1.3, 2.25, 1, 3);
    yard_box(&yard, 2.2, 0, -2, 2.25, 1, -1.3);
    for (int step = 0; step < 4; step++) {
        yard_box(&yard, 0.2 + 0.5 * step, 0, 0.4, 2.2, 0.25 * (step + 1), 3);
    }
    amble_mark trap = {0};
    assert_int_equal(count_traps(&yard, x, desc, &trap), !has_gate);
}

TEST(a_start_in_the_air_is_where_it_lands) {
    struct yard yard = room_with_pit(AMBLE_KIND_3D, 2, 0.5);
    yard_enter(&yard, 1.5, 5, 0);
    amble_reach *reach = explore(&yard, small_search());
    amble_mark mark;
    assert_int_equal(marks_of(reach, AMBLE_MARK_TRAP, &mark), 0);
    assert_near(amble_reach_get_view(reach).area, 10.8, 2.2);
    amble_reach_destroy(reach);
    yard_close(&yard);
}

TABLE(a_hole_is_an_exit_and_no_trap, 2) {
    struct yard yard = yard_open(60, NULL);
    wall_in(&yard, 0.9, -0.5, 3, 0.5);
    yard_box(&yard, -1, -1, -1, 2, 0, 1);
    yard_enter(&yard, 1.5, 0, 0);
    amble_reach *reach = explore(&yard, row == 0 ? small_search() : amble_default_reach());
    amble_mark mark = {0};
    assert_int_equal(marks_of(reach, AMBLE_MARK_TRAP, &mark), 0);
    assert_int_equal(marks_of(reach, AMBLE_MARK_EXIT, &mark), 1);
    assert_near(mark.from.x, 2, 0.1);
    assert_true(follow(&yard, reach, mark.last).feet.y < -3);
    amble_reach_destroy(reach);
    yard_close(&yard);
}

static bool stop_soon(void *user, const amble_reach_view *view) {
    ++*(int *)user;
    return view->places < 30;
}

TABLE(one_that_is_stopped_claims_no_traps, 2) {
    struct yard yard = room_with_pit(AMBLE_KIND_3D, 2, 3);
    yard_enter(&yard, 1.5, 0, 0);
    amble_state before = state_of(yard.hero);
    int calls = 0;
    amble_reach_desc desc = small_search();
    desc.progress = row == 0 ? stop_soon : NULL;
    desc.progress_user = &calls;
    desc.max_places = row == 0 ? desc.max_places : 30;
    amble_reach *reach = explore(&yard, desc);
    amble_mark mark;
    assert_false(amble_reach_get_view(reach).finished);
    assert_int_equal(calls > 0, row == 0);
    assert_int_equal(marks_of(reach, AMBLE_MARK_TRAP, &mark), 0);
    assert_state(yard.hero, before);
    assert_false(amble_world_next_event(yard.world, &(amble_event){0}));
    follow(&yard, reach, amble_reach_get_view(reach).places - 1);
    amble_reach_destroy(reach);
    yard_close(&yard);
}

TEST(it_survives_each_allocation_failing) {
    struct yard yard = room_with_pit(AMBLE_KIND_2D, 0.7, 3);
    yard.desc.jump_speed = 0;
    yard_enter(&yard, 1.5, 0, 0);
    amble_reach *reach = NULL;
    for (int failing = 1; reach == NULL; failing++) {
        struct ledger ledger = {.failing = failing};
        amble_reach_desc desc = small_search();
        desc.allocator = ledger_allocator(&ledger);
        desc.cell = 1;
        amble_error error = {0};
        reach = amble_reach_create(yard.hero, &desc, &error);
        assert_int_equal(error.status, ledger.made >= failing ? AMBLE_NO_MEMORY : AMBLE_OK);
        amble_reach_destroy(reach);
        assert_int_equal(ledger.live, 0);
    }
    yard_close(&yard);
}

TABLE(a_bad_description_is_refused_by_name, 6) {
    static const char *const names[] = {"cell", "effort", "until", "move 0", "path 0", "dt"};
    struct yard yard = room_with_pit(AMBLE_KIND_3D, 2, 3);
    yard_enter(&yard, 1.5, 0, 0);
    amble_reach_desc desc = small_search();
    desc.cell = row == 0 ? NAN : 0;
    desc.effort = row != 1;
    desc.until = row == 2 ? 0 : desc.until;
    desc.moves = &(amble_reach_move){&(amble_intent){0}, 1, 0};
    desc.move_count = row == 3;
    desc.paths = &(amble_reach_path){.period = 0};
    desc.path_count = row == 4;
    desc.dt = row == 5 ? 0 : desc.dt;
    amble_error error;
    assert_null(amble_reach_create(yard.hero, &desc, &error));
    assert_contains(error.message, names[row]);
    yard_close(&yard);
}

TEST(a_route_through_a_changed_world_is_refused) {
    struct yard yard = room_with_pit(AMBLE_KIND_2D, 0.7, 3);
    yard_enter(&yard, 1.5, 0, 0);
    amble_reach *reach = explore(&yard, small_search());
    amble_mark trap = {0};
    assert_int_equal(marks_of(reach, AMBLE_MARK_TRAP, &trap), 1);
    yard_box(&yard, 1, -1, -3, 5, 0, 3);
    assert_int_equal(amble_reach_route(reach, 0, trap.last, steer_hero, &yard, NULL), AMBLE_INVALID);
    amble_reach_destroy(reach);
    yard_close(&yard);
}

RUN(T(a_pit_is_a_trap_if_it_is_deeper_than_a_jump), T(without_a_jump_a_pit_need_only_be_deeper_than_a_step),
    T(a_narrow_way_out_is_a_way_out), T(a_fence_parts_the_places_of_one_cell), T(a_start_in_the_air_is_where_it_lands),
    T(a_hole_is_an_exit_and_no_trap), T(one_that_is_stopped_claims_no_traps), T(it_survives_each_allocation_failing),
    T(a_bad_description_is_refused_by_name), T(a_route_through_a_changed_world_is_refused))
