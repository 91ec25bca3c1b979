// What a game does to a character and asks of it, and how it hears that its surroundings have changed.
#include "support/check.h"

static struct yard standing(void) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_enter(&yard, 0, 0, 0);
    yard_play(&yard, 1);
    return yard;
}

static void flood(struct yard *yard, double depth) {
    amble_water lake = {{{0, depth - 10, 0}, {0, 0, 0, 1}}, {50, 10, 50}, {0, 0, 0}};
    assert_ok(amble_world_set_waters(yard->world, &lake, 1, NULL));
}

TEST(one_at_rest_feels_a_change_of_gravity) {
    struct yard yard = standing();
    assert_ok(amble_world_set_gravity(yard.world, (amble_vec3){0, 9.81f, 0}, NULL));
    assert_within(yard_play(&yard, 2).end.feet.y, 10, 25);
    yard_close(&yard);
}

TEST(one_at_rest_feels_a_flood) {
    struct yard yard = standing();
    flood(&yard, 3);
    assert_int_equal(yard_play(&yard, 1).events[AMBLE_EVENT_STARTED_SWIMMING], 1);
    yard_close(&yard);
}

static void gather_trapdoor(void *user, const amble_gather *gather, amble_collector *collector) {
    (void)gather;
    amble_body body = amble_default_body();
    body.id = 1;
    if (*(const bool *)user && amble_collect_body(collector, &body)) {
        amble_collect_box(collector, (amble_vec3){0, -0.5f, 0}, (amble_vec3){5, 0.5f, 5});
    }
}

static uint64_t never_revised(void *user) {
    (void)user;
    return 1;
}

TEST(map_changed_shows_it_what_a_revision_does_not) {
    struct yard yard = yard_open(60, NULL);
    bool shut = true;
    amble_source trapdoor = amble_default_source();
    trapdoor.user = &shut;
    trapdoor.gather = gather_trapdoor;
    trapdoor.revision = never_revised;
    assert_ok(amble_world_add_source(yard.world, &trapdoor, NULL));
    yard_enter(&yard, 0, 0, 0);
    yard_play(&yard, 1);
    shut = false;
    assert_near(yard_play(&yard, 1).end.feet.y, 0, 1e-3);
    amble_character_map_changed(yard.hero);
    assert_near(yard_play(&yard, 1).end.feet.y, -9.81 / 2, 0.2);
    yard_close(&yard);
}

// A wall of 7 mm triangles at x = 2: more within reach than a world has room for.
static void gather_gravel(void *user, const amble_gather *gather, amble_collector *collector) {
    (void)user;
    amble_body body = amble_default_body();
    body.id = 1;
    if (gather->bounds.max.x < 2 || !amble_collect_body(collector, &body)) {
        return;
    }
    for (int i = 0; i < 20000; i++) {
        float z = 0.007f * (float)(i % 20 - 10);
        float y = 0.007f * (float)(i / 20 % 100);
        amble_collect_triangles(collector, (const amble_vec3[]){{2, y, z}, {2, y + 0.007f, z}, {2, y, z + 0.007f}}, 1);
    }
}

TEST(after_a_tick_that_overflows_it_can_walk_away) {
    struct yard yard = standing();
    amble_source gravel = amble_default_source();
    gravel.gather = gather_gravel;
    assert_ok(amble_world_add_source(yard.world, &gravel, NULL));
    assert_within(yard_walk(&yard, 0, 1, 1).end.feet.x, 0.5, 2 - REACH);
    assert_int_equal(yard.failure, AMBLE_OVERFLOW);
    yard.failure = AMBLE_OK;
    assert_within(yard_walk(&yard, 180, 1, 1).end.feet.x, -5, -2);
    assert_ok(yard.failure);
    yard_close(&yard);
}

TABLE(touches_that_it_has_no_room_for_are_counted, 2) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    int count = (int)PICK(8, 24);
    for (int i = 0; i < count; i++) {
        amble_body_desc post = amble_default_body_desc();
        double angle = 2 * acos(-1) * i / count;
        post.shape = AMBLE_SHAPE_SPHERE;
        post.radius = 0.02f;
        post.pose.position = (amble_point){(REACH + 0.02) * cos(angle), 1, (REACH + 0.02) * sin(angle)};
        yard_add(&yard, post);
    }
    yard_enter(&yard, 0, 0, 0);
    amble_view view = yard_play(&yard, (double)yard.dt).end;
    uint32_t listed = 0;
    amble_character_touches(yard.hero, &listed);
    assert_int_equal(listed, count < 16 ? count + 1 : 16);
    assert_int_equal(view.dropped_touches > 0, count > 16);
    yard_close(&yard);
}

TEST(halt_stops_it_dead) {
    struct yard yard = standing();
    double x = yard_walk(&yard, 0, 1, 1).end.feet.x;
    amble_character_halt(yard.hero);
    assert_ok(amble_world_step(yard.world, yard.dt, NULL));
    assert_near(amble_character_view(yard.hero).feet.x, x, 0);
    assert_near(amble_character_view(yard.hero).velocity.x, 0, 0);
    yard_close(&yard);
}

TEST(a_slope_blocks_past_max_climb) {
    struct yard yard = standing();
    for (int degrees = 2; degrees < 90; degrees += 4) {
        double angle = degrees * acos(-1) / 180;
        amble_vec3 normal = xyz_rounded((xyz){sin(angle), cos(angle), 0});
        assert_int_equal(amble_character_slope_blocks(yard.hero, normal), degrees > 45);
    }
    yard_close(&yard);
}

TABLE(a_drive_moves_it_with_no_word_of_the_water, 2) {
    struct yard yard = standing();
    flood(&yard, PICK(-1, 3));
    int events = 0;
    for (int tick = 0; tick < 60; tick++) {
        assert_ok(amble_character_drive(yard.hero, (amble_vec3){3, 0, -4}, NULL));
        struct outing outing = yard_play(&yard, (double)yard.dt);
        events += outing.events[AMBLE_EVENT_STARTED_SWIMMING] + outing.events[AMBLE_EVENT_LEFT_WATER];
    }
    assert_near(xyz_distance(amble_character_view(yard.hero).feet, (xyz){3, 0, -4}), 0, 1e-3);
    assert_within(events, 0, 1);
    yard_close(&yard);
}

TABLE(any_way_out_of_a_swim_leaves_the_water, 2) {
    struct yard yard = standing();
    flood(&yard, 3);
    assert_int_equal(yard_play(&yard, 4).end.mode, AMBLE_MODE_SWIM);
    if (row == 0) {
        assert_ok(amble_character_teleport(yard.hero, (amble_point){70, 0, 0}, NULL));
    } else {
        amble_character_board(yard.hero);
    }
    assert_int_equal(yard_play(&yard, 0.5).events[AMBLE_EVENT_LEFT_WATER], 1);
    yard_close(&yard);
}

TEST(pace_scales_a_dive) {
    double depths[2];
    for (int i = 0; i < 2; i++) {
        struct yard yard = standing();
        flood(&yard, 9);
        assert_ok(amble_character_resume_swim(yard.hero, 2, 40, NULL));
        amble_condition condition = amble_character_condition(yard.hero);
        condition.pace = i == 0 ? 1 : 0.5f;
        assert_ok(amble_character_set_condition(yard.hero, &condition, NULL));
        yard.intent.jump = true;
        double from = yard_play(&yard, 1).end.feet.y;
        depths[i] = from - yard_play(&yard, 0.5).end.feet.y;
        yard_close(&yard);
    }
    assert_within(depths[0], 0.3, 2);
    assert_near(depths[1], depths[0] / 2, 0.02);
}

TEST(a_shift_takes_the_watched_point_along) {
    struct yard yard = standing();
    assert_ok(amble_character_watch(yard.hero, &(amble_point){5, 0, 0}, NULL));
    assert_ok(amble_character_shift(yard.hero, (amble_vec3){20, 0, 0}, NULL));
    assert_near(yard_play(&yard, 1).end.forward.x, 1, 1e-4);
    yard_close(&yard);
}

TEST(sitting_on_a_cliff_is_refused_as_steep) {
    struct yard yard = yard_open(60, NULL);
    yard_ramp(&yard, -3, 60);
    yard_enter(&yard, 0, 3 * tangent(60) + REACH, 0);
    assert_int_equal(amble_character_sit(yard.hero, NULL), AMBLE_STEEP);
    yard_close(&yard);
}

TEST(it_finds_the_ground_that_it_stands_on_all_the_way_up_stairs) {
    struct yard yard = standing();
    for (int i = 0; i < 12; i++) {
        yard_box(&yard, 1 + 0.28 * i, 0, -5, 9, 0.18 * (i + 1), 5);
    }
    for (int tick = 0; tick < 150; tick++) {
        amble_point feet = yard_walk(&yard, 0, 0.4, (double)yard.dt).end.feet;
        amble_foothold foothold;
        assert_ok(amble_character_find_ground(yard.hero, (amble_point){feet.x, feet.y + 0.5, 0}, 2, &foothold, NULL));
        assert_near(foothold.at.y, feet.y, 2e-3);
    }
    assert_near(amble_character_view(yard.hero).feet.y, 12 * 0.18, 1e-3);
    yard_close(&yard);
}

TEST(a_soft_body_is_no_ground) {
    struct yard yard = standing();
    amble_body_desc bush = box_between(4, 0, -1, 6, 1, 1);
    bush.push_limit = 1;
    yard_add(&yard, bush);
    amble_foothold foothold;
    assert_ok(amble_character_find_ground(yard.hero, (amble_point){5, 3, 0}, 5, &foothold, NULL));
    assert_near(foothold.at.y, 0, 1e-3);
    assert_ok(amble_character_stand_at(yard.hero, (amble_point){5, 3, 0}, 5, NULL));
    assert_near(amble_character_view(yard.hero).feet.y, 0, 1e-3);
    yard_close(&yard);
}

RUN(T(one_at_rest_feels_a_change_of_gravity), T(one_at_rest_feels_a_flood),
    T(map_changed_shows_it_what_a_revision_does_not), T(after_a_tick_that_overflows_it_can_walk_away),
    T(touches_that_it_has_no_room_for_are_counted), T(halt_stops_it_dead), T(a_slope_blocks_past_max_climb),
    T(a_drive_moves_it_with_no_word_of_the_water), T(any_way_out_of_a_swim_leaves_the_water), T(pace_scales_a_dive),
    T(a_shift_takes_the_watched_point_along), T(sitting_on_a_cliff_is_refused_as_steep),
    T(it_finds_the_ground_that_it_stands_on_all_the_way_up_stairs), T(a_soft_body_is_no_ground))
