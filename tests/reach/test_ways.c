// Each way of getting about. Every case has a twin without that way, in which the goal is out of reach.
#include "explore.h"

// A corridor along X, in 2D or 3D, with a floor from `x0` to `x1`.
static struct yard corridor(int *row, double x0, double x1) {
    struct yard yard = yard_open(60, NULL);
    yard.desc.kind = (uint32_t)pick(row, (const double[]){AMBLE_KIND_2D, AMBLE_KIND_3D}, 2);
    yard.desc.platforming = yard.desc.kind == AMBLE_KIND_3D;
    yard_box(&yard, x0, -1, -0.5, x1, 0, 0.5);
    return yard;
}

static amble_reach_desc along_corridor(double x1) {
    return search_within((amble_bounds){{-1.5, -0.3, -0.6}, {x1, 30, 0.6}});
}

static void expect_way(struct yard *yard, bool exists, double x0, double x1, double y) {
    yard_enter(yard, 0, 0, 0);
    assert_near(stands_in(yard, along_corridor(x1), (amble_bounds){{x0, y - 0.05, -1}, {x1, y + 0.05, 1}}), exists, 0);
    yard_close(yard);
}

TABLE(air_jumps_go_higher_and_farther, 8) {
    struct yard yard = corridor(&row, -1, 1);
    bool is_gap = PICK(0, 1) != 0;
    yard.desc.air_jumps = (uint32_t)PICK(0, 1);
    yard_box(&yard, is_gap ? 11 : 1, -1, -0.5, 14, is_gap ? 0 : 2.4, 0.5);
    expect_way(&yard, yard.desc.air_jumps > 0, is_gap ? 11 : 1, 14, is_gap ? 0 : 2.4);
}

TABLE(wall_jumps_climb_a_chimney, 4) {
    struct yard yard = corridor(&row, -1, 1);
    yard.desc.wall_jump[0] = yard.desc.wall_jump[1] = (float)PICK(0, 5);
    yard.desc.wall_jump_lock = 0.3f;
    yard_box(&yard, -2, 0, -0.5, -1, 6, 0.5);
    yard_box(&yard, 1, 0, -0.5, 2, 5, 0.5);
    expect_way(&yard, yard.desc.wall_jump[0] > 0, 1, 2, 5);
}

TABLE(it_climbs_ladders_and_regions, 12) {
    struct yard yard = corridor(&row, -1, 1);
    double sort = PICK(0, 1, 2);
    yard.desc.climb_speed = (float)PICK(0, 2);
    yard_box(&yard, 1.1, 0, -0.5, 3, 5, 0.5);
    // The last hangs over its head.
    amble_body_desc ladder = box_between(sort == 0 ? 1 : 0.4, sort == 2 ? 2.2 : 0, -0.3, 1.1, 5, 0.3);
    ladder.flags = sort == 0 ? AMBLE_BODY_LADDER : AMBLE_BODY_CLIMBABLE;
    yard_add(&yard, ladder);
    expect_way(&yard, yard.desc.climb_speed > 0, 2, 3, 5);
}

TABLE(it_crouches_under_a_beam, 4) {
    struct yard yard = corridor(&row, -1, 4);
    yard.desc.crouch_height = (float)PICK(-1, 1);
    yard_box(&yard, 1, 1.1, -9, 3, 9, 9);
    expect_way(&yard, yard.desc.crouch_height > 0, 3.2, 4, 0);
}

TABLE(it_dives_under_a_wall, 4) {
    struct yard yard = corridor(&row, -1, 1);
    yard.desc.dive_depth = (float)PICK(0, 6);
    wall_in(&yard, -1, -0.5, 9, 0.5);
    yard_box(&yard, 1, -6, -1, 7, -5, 1);
    yard_box(&yard, 3.5, -2.5, -1, 4.5, 12, 1);
    yard_box(&yard, 7, -6, -1, 9, -0.1, 1);
    yard_box(&yard, -1, -6, -1, 1, -0.1, 1);
    amble_world_set_waters(yard.world, &(amble_water){{{4, -3, 0}, {0, 0, 0, 1}}, .half = {3.5f, 3, 1}}, 1, NULL);
    yard_enter(&yard, 0, 0, 0);
    assert_int_equal(gets_into(&yard, amble_default_reach(), (amble_bounds){{7.5, -0.2, -1}, {9, 0, 1}}),
                     yard.desc.dive_depth > 0);
    yard_close(&yard);
}

TABLE(it_goes_up_and_down_through_one_way_floors, 8) {
    struct yard yard = corridor(&row, -0.5, 0.5);
    bool down = PICK(0, 1) != 0;
    bool one_way = PICK(0, 1) != 0;
    yard.desc.height = 0.9f;
    wall_in(&yard, -0.5, -0.5, 0.5, 0.5);
    amble_body_desc shelf = box_between(-1, 1.1, -1, 1, 1.2, 1);
    shelf.flags = one_way ? AMBLE_BODY_ONE_WAY : 0;
    yard_add(&yard, shelf);
    yard_enter(&yard, 0, down ? 1.2 : 0, 0);
    assert_int_equal(
        stands_in(&yard, along_corridor(2), (amble_bounds){{-1, down ? -0.1 : 1.1, -1}, {1, down ? 0.1 : 1.3, 1}}),
        one_way);
    yard_close(&yard);
}

// A full jump would go over the stone, or into the roof and fall short.
TABLE(it_lands_on_a_small_stone, 2) {
    struct yard yard = corridor(&row, -1, 1);
    assert_ok(amble_character_preset(&yard.desc, "platformer", NULL));
    yard_box(&yard, 4, -1, -0.3, 4.6, 0, 0.3);
    yard_box(&yard, 11, -1, -0.5, 13, 0, 0.5);
    expect_way(&yard, true, 11, 13, 0);
}

// Nothing on the floor hints at it.
TEST(it_finds_a_shelf_over_open_ground) {
    struct yard yard = yard_open(60, NULL);
    assert_ok(amble_character_preset(&yard.desc, "platformer", NULL));
    yard_box(&yard, -4, -1, -4, 4, 0, 4);
    wall_in(&yard, -4, -4, 4, 4);
    yard_box(&yard, 1, 1.9, 0, 2, 2.1, 1);
    yard_enter(&yard, 0, 0, 0);
    amble_reach *reach = explore(&yard, small_search());
    amble_mark link = {0};
    assert_true(marks_of(reach, AMBLE_MARK_JUMP, &link) > 0);
    assert_true(marks_of(reach, AMBLE_MARK_DROP, &link) > 0);
    assert_near(link.from.y, 2.1, 0.01);
    assert_near(follow(&yard, reach, link.last).feet.y, 0, 0.01);
    assert_near(amble_reach_get_view(reach).area, 8 * 8, 9);
    assert_int_equal(marks_of(reach, AMBLE_MARK_EXIT, &link), 0);
    amble_reach_destroy(reach);
    yard_close(&yard);
}

TABLE(a_gap_has_a_link_each_way, 6) {
    struct yard yard = corridor(&row, -0.5, 0.5);
    yard_box(&yard, 2.5, -1, -0.5, 3.5, PICK(0, 0.5, 1), 0.5);
    yard_enter(&yard, 0, 0, 0);
    amble_reach *reach = explore(&yard, along_corridor(4));
    int there = 0;
    int back = 0;
    for (uint32_t i = 0; i < amble_reach_get_view(reach).marks; i++) {
        amble_mark mark = amble_reach_mark(reach, i);
        there += mark.kind > AMBLE_MARK_EXIT && mark.from.x < 1 && mark.to.x > 2;
        back += mark.kind > AMBLE_MARK_EXIT && mark.from.x > 2 && mark.to.x < 1;
    }
    assert_int_equal(there, 1);
    assert_int_equal(back, 1);
    amble_reach_destroy(reach);
    yard_close(&yard);
}

// It steps off, and turns back in the air. Nothing shows from above.
TEST(it_finds_a_shelf_under_a_brink) {
    struct yard yard = yard_open(60, NULL);
    wall_in(&yard, -4, -3, 9, 3);
    yard_box(&yard, -4, -0.2, -3, 1, 0, 3);
    yard_box(&yard, -4, -5, -0.5, 0.2, -4, 0.5);
    yard_enter(&yard, 0, 0, 0);
    assert_true(stands_in(&yard, search_within((amble_bounds){{-4, -4.2, -3}, {3, 9, 3}}),
                          (amble_bounds){{-4, -4.1, -1}, {1, -3.9, 1}}));
    yard_close(&yard);
}

// A search that is stopped has jumped near the start, though there is floor that it has yet to walk.
TEST(it_does_what_is_near_first) {
    struct yard yard = yard_open(60, NULL);
    wall_in(&yard, -3, -0.33, 900, 0.33);
    yard_box(&yard, -1, -1, -1, 900, 0, 1);
    yard_box(&yard, -3, -1, -1, -1, 1, 1);
    yard_enter(&yard, 0, 0, 0);
    amble_reach_desc desc = amble_default_reach();
    desc.max_places = 300;
    amble_reach *reach = explore(&yard, desc);
    amble_mark link;
    assert_false(amble_reach_get_view(reach).finished);
    assert_true(marks_of(reach, AMBLE_MARK_JUMP, &link) > 0);
    amble_reach_destroy(reach);
    yard_close(&yard);
}

TEST(a_floating_character_goes_round_walls) {
    struct yard yard = yard_open(60, NULL);
    yard.desc.kind = AMBLE_KIND_2D;
    yard.desc.floating = true;
    yard.desc.height = 0.6f;
    const double walls[][4] = {{-2, -2, 6, -1}, {-2, 4, 6, 5}, {-2, -1, -1, 4}, {5, -1, 6, 4}, {2, -1, 2.2, 3}};
    for (int i = 0; i < COUNT(walls); i++) {
        yard_box(&yard, walls[i][0], walls[i][1], -1, walls[i][2], walls[i][3], 1);
    }
    yard_enter(&yard, 0, 0, 0);
    assert_true(gets_into(&yard, small_search(), (amble_bounds){{4, -1, -1}, {5, 0, 1}}));
    assert_false(gets_into(&yard, small_search(), (amble_bounds){{6, -1, -1}, {7, 0, 1}}));
    yard_close(&yard);
}

TEST(it_walks_round_a_planet) {
    struct yard yard = yard_open(60, NULL);
    amble_body_desc ball = amble_default_body_desc();
    ball.shape = AMBLE_SHAPE_SPHERE;
    ball.radius = 3;
    yard_add(&yard, ball);
    amble_world_set_gravity(yard.world, (amble_vec3){0, 0, 0}, NULL);
    amble_world_set_gravity_sources(yard.world, &(amble_gravity){ball.pose, .strength = 20, .radius = 30}, 1, NULL);
    yard.desc.jump_speed = 0;
    yard_enter(&yard, 0, 3, 0);
    amble_reach *reach = explore(&yard, amble_default_reach());
    amble_mark mark;
    assert_within(amble_reach_get_view(reach).area, 113, 150);
    assert_int_equal(marks_of(reach, AMBLE_MARK_TRAP, &mark), 0);
    follow(&yard, reach, amble_reach_get_view(reach).places - 1);
    amble_reach_destroy(reach);
    assert_true(gets_into(&yard, amble_default_reach(), (amble_bounds){{-0.3, -3.1, -0.3}, {0.3, -2.9, 0.3}}));
    yard_close(&yard);
}

// A gap of 4 m, in a game of centimetres with Z up.
TEST(it_works_in_a_games_own_units) {
    const amble_units cm = {100, AMBLE_UP_Z};
    struct yard yard = yard_open(60, NULL);
    amble_world_destroy(yard.world);
    yard.world = amble_units_world_create(cm, NULL, NULL);
    assert_ok(amble_world_add_source(yard.world, amble_level_source(yard.level), NULL));
    yard_box(&yard, -0.5, -1, -1, 0.5, 1, 0);
    yard_box(&yard, -0.5, 5, -1, 0.5, 7, 0.5);
    yard_enter(&yard, 0, 0, 0);
    amble_reach_desc desc = amble_default_reach();
    desc.bounds = (amble_bounds){{-60, -110, -30}, {60, 710, 900}};
    assert_ok(AMBLE_TO_METRES(cm, &desc.bounds));
    amble_reach *reach = explore(&yard, desc);
    amble_mark link = {0};
    assert_int_equal(marks_of(reach, AMBLE_MARK_JUMP, &link), 2);
    amble_place first = amble_reach_place(reach, link.first);
    assert_ok(AMBLE_FROM_METRES(cm, &link));
    assert_ok(AMBLE_FROM_METRES(cm, &first));
    assert_near(fabs(link.to.z - link.from.z), 50, 1);
    assert_memory_equal(&first.at, &link.from, sizeof first.at);
    assert_near(amble_reach_get_view(reach).area, 4, 1);
    amble_reach_destroy(reach);
    yard_close(&yard);
}

// Its corner holds it, which a capsule's round foot cannot match.
TABLE(a_box_stands_on_its_corner, 4) {
    struct yard yard = corridor(&row, -1, 1);
    yard.desc.shape = (uint32_t)PICK(AMBLE_SHAPE_CAPSULE, AMBLE_SHAPE_BOX);
    yard.desc.jump_speed = 0;
    yard_enter(&yard, 0, 0, 0);
    assert_int_equal(stands_in(&yard, along_corridor(2), (amble_bounds){{1.2, -0.01, -1}, {2, 0.01, 1}}),
                     yard.desc.shape == AMBLE_SHAPE_BOX);
    yard_close(&yard);
}

static void rocket(void *user, amble_tick *tick) {
    (void)user;
    if ((tick->pressed & 1) != 0 && tick->grounded) {
        tick->velocity.y = 12;
    }
}

TABLE(a_game_adds_its_own_moves, 4) {
    struct yard yard = corridor(&row, -1, 1);
    const amble_intent intents[] = {{sizeof(amble_intent), .buttons = 1}, {sizeof(amble_intent), .move = {0, 0, 1}}};
    amble_reach_desc desc = along_corridor(1.5);
    desc.bounds.min.x = -12;
    desc.moves = &(amble_reach_move){intents, 2, 0};
    desc.move_count = (uint32_t)PICK(0, 1);
    amble_world_set_hook(yard.world, rocket, NULL);
    yard_box(&yard, -12, 0, -0.5, -1, 6, 0.5);
    yard_enter(&yard, 0, 0, 0);
    assert_int_equal(gets_into(&yard, desc, (amble_bounds){{-12, 5.9, -1}, {-1, 6.1, 1}}), desc.move_count);
    yard_close(&yard);
}

// To and fro over 4 s, from the near bank to the far one.
static void move_ferry(void *user, uint32_t worker, uint32_t tick) {
    (void)worker;
    amble_motion motion = {0};
    amble_pose *poses[] = {&motion.from, &motion.pose};
    for (uint32_t i = 0; i < 2; i++) {
        *poses[i] = (amble_pose){{8 + 20 * (1 - fabs((tick + i + 120) % 240 / 120.0 - 1)), -0.5, 0}, {0, 0, 0, 1}};
    }
    assert_ok(amble_level_set_motion(user, 2, &motion, NULL));
}

static void ignore_tick(void *user, const amble_intent *intent, amble_point feet) {
    (void)intent;
    *(amble_point *)user = feet;
}

TABLE(a_games_clock_moves_its_platforms, 4) {
    struct yard yard = corridor(&row, -1, 5);
    amble_body_desc ferry = box_between(26.5, -1, -1, 29.5, 0, 1);
    ferry.kind = AMBLE_BODY_KINEMATIC;
    ferry.velocity.x = -10; // Without a clock it must not go on carrying.
    assert_int_equal(yard_add(&yard, ferry), 2);
    yard_box(&yard, 31, -1, -0.5, 33, 0, 0.5);
    yard_enter(&yard, 0, 0, 0);
    amble_reach_desc desc = along_corridor(33);
    desc.cell = 1;
    desc.clock = PICK(0, 1) != 0 ? move_ferry : NULL;
    desc.user = yard.level;
    desc.paths = &(amble_reach_path){{{6.5, -1, -1}, {29.5, 0, 1}}, 4};
    desc.goals = &(amble_bounds){{31, -0.01, -1}, {33, 0.01, 1}};
    desc.path_count = desc.goal_count = 1;
    desc.until = 0;
    amble_reach *reach = explore(&yard, desc);
    amble_point end = {0};
    assert_near(amble_reach_route(reach, 0, amble_reach_goal(reach, 0), ignore_tick, &end, NULL),
                desc.clock != NULL ? AMBLE_OK : AMBLE_NOT_FOUND, 0);
    assert_int_equal(end.x >= 31, desc.clock != NULL);
    amble_reach_destroy(reach);
    yard_close(&yard);
}

RUN(T(air_jumps_go_higher_and_farther), T(wall_jumps_climb_a_chimney), T(it_climbs_ladders_and_regions),
    T(it_crouches_under_a_beam), T(it_dives_under_a_wall), T(it_goes_up_and_down_through_one_way_floors),
    T(it_lands_on_a_small_stone), T(it_finds_a_shelf_over_open_ground), T(a_gap_has_a_link_each_way),
    T(it_finds_a_shelf_under_a_brink), T(it_does_what_is_near_first), T(a_floating_character_goes_round_walls),
    T(it_walks_round_a_planet), T(it_works_in_a_games_own_units), T(a_box_stands_on_its_corner),
    T(a_game_adds_its_own_moves), T(a_games_clock_moves_its_platforms))
