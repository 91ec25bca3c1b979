// The game's hook, modes and data, and looking ahead.
#include "support/clutter.h"
#include "support/train.h"

#include <math.h>

static void look_about(void *user, amble_tick *tick) {
    (void)user;
    amble_foothold found;
    uint32_t *counts = tick->data;
    counts[0] += amble_tick_find_wall(tick, tick->move, 0.5f, &found);
    counts[1] += amble_tick_probe(tick, tick->up, (amble_vec3){20, 0, 3}, &found);
    counts[2] += amble_tick_find_ledge(tick, tick->move, 1.5f, &found);
    counts[3] += amble_tick_find_wall(tick, tick->move, 0.5f, NULL);
    counts[4] += amble_tick_probe(tick, tick->up, (amble_vec3){20, 0, 3}, NULL);
    counts[5] += amble_tick_find_ledge(tick, tick->move, 1.5f, NULL);
}

TEST(a_hook_that_only_looks_changes_no_bit) {
    struct yard yards[2];
    for (int i = 0; i < 2; i++) {
        yards[i] = yard_open(60, NULL);
        add_clutter(&yards[i], 5, true);
        yard_enter(&yards[i], 0, 3, 0);
    }
    amble_world_set_hook(yards[1].world, look_about, NULL);
    for (int tick = 0; tick < 900; tick++) {
        for (int i = 0; i < 2; i++) {
            yards[i].intent = seeded_intent(3, tick);
            yard_play(&yards[i], 1.0 / 60);
        }
        amble_state plain = state_of(yards[0].hero);
        assert_state(yards[1].hero, plain);
    }
    const uint32_t *counts = amble_character_data(yards[1].hero);
    assert_true(counts[0] > 0 && counts[1] > 800 && counts[2] > 0);
    assert_memory_equal(counts, counts + 3, 3 * sizeof *counts);
    yard_close(&yards[0]);
    yard_close(&yards[1]);
}

static void hurry(void *user, amble_tick *tick) {
    (void)user;
    tick->move = (amble_vec3){1, 0, 0};
    tick->speed = 8;
    tick->gravity *= 0.5f;
}

static void add_stairs(struct yard *yard, double speed) {
    for (int i = 1; i <= 6; i++) {
        train_box(yard, speed, box_between(1 + 0.4 * i, 0, -9, 8, 0.2 * i, 9));
    }
}

TABLE(a_hook_keeps_steps_platforms_and_jumps, 2 * 2) {
    double rate = PICK(30, 240);
    double speed = PICK(0, 12);
    struct yard yard = train_open(rate, speed, NULL);
    add_stairs(&yard, speed);
    yard_enter(&yard, 0, 0, 0);
    amble_world_set_hook(yard.world, hurry, NULL);
    struct outing outing = yard_play(&yard, 0.8);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND], outing.ticks);
    assert_near(train_x(&yard, speed, yard.hero), 8 * 0.8 - 64.0 / 120, 2e-3);
    yard.intent.jump = true;
    assert_near(yard_play(&yard, 2).top, 1.2 + 25 / 9.81, 0.01);
    yard_close(&yard);
}

static void leap_back(void *user, amble_tick *tick) {
    (void)user;
    tick->velocity = (tick->pressed & 1) != 0 ? v3(-3, 5, 0) : v3_scale(tick->velocity, 0.99f);
}

TABLE(a_hook_leaps_from_a_ledge_or_a_ladder_and_a_drag_does_not, 2 * 2) {
    double speed = PICK(0, 12);
    bool ladder = PICK(0, 1) > 0;
    struct yard yard = train_open(60, speed, NULL);
    amble_body_desc wall = box_between(0.5, 0, -9, 4, ladder ? 9 : 2.4, 9);
    wall.flags = ladder ? AMBLE_BODY_LADDER : 0;
    train_box(&yard, speed, wall);
    yard.desc.mantle_height = 1.8f;
    yard.desc.ledge_hang = true;
    yard.desc.air_braking = 0;
    yard_enter(&yard, 0, 0, 0);
    amble_world_set_hook(yard.world, leap_back, NULL);
    yard.intent.jump = !ladder;
    yard_walk(&yard, 0, 1, 1);
    struct outing held = yard_walk(&yard, 0, 1, 0.5);
    assert_int_equal(held.modes[ladder ? AMBLE_MODE_CLIMB : AMBLE_MODE_HANG], held.ticks);
    yard.intent.buttons = 1;
    struct outing leap = yard_walk(&yard, 0, 0, 0.2);
    assert_int_equal(leap.modes[AMBLE_MODE_AIR], leap.ticks);
    assert_near(train_x(&yard, speed, yard.hero), 0.5 - REACH - 0.57, 0.02);
    assert_near(leap.end.feet.y - held.end.feet.y, 0.76, 0.02);
    yard_close(&yard);
}

static void enter_first(void *user, amble_tick *tick) {
    (void)user;
    tick->own_mode = (tick->pressed & 1) != 0 ? 1 : tick->own_mode;
}

// Amble's own walking, jumping and falling, where gravity is along Y.
static void go_afoot(void *user, amble_tick *tick) {
    (void)user;
    const amble_character_desc *desc = tick->desc;
    float dt = tick->dt;
    if (tick->grounded && tick->jump_pressed) {
        tick->velocity.y = desc->jump_speed;
        amble_tick_event(tick, AMBLE_EVENT_JUMPED, desc->jump_speed);
    }
    bool stands = tick->grounded && tick->velocity.y == 0;
    vec3 old = v3(tick->velocity.x, 0, tick->velocity.z);
    vec3 change = v3_sub(v3_scale(tick->move, tick->speed), old);
    float acceleration = stands ? desc->acceleration : desc->air_acceleration;
    float seconds = fminf(v3_length(change) / acceleration, dt);
    change = v3_limit(change, acceleration * dt);
    vec3 move = v3_along(v3_scale(old, dt), change, dt - 0.5f * seconds);
    change.y = stands ? 0 : -tick->gravity * dt;
    move.y = (tick->velocity.y + 0.5f * change.y) * dt;
    tick->velocity = v3_add(tick->velocity, change);
    amble_tick_move(tick, move);
}

TABLE(going_afoot_written_as_a_mode_of_the_games_takes_the_same_path, 2 * 2) {
    double rate = PICK(30, 240);
    double speed = PICK(0, 12);
    struct yard yards[2];
    for (int i = 0; i < 2; i++) {
        yards[i] = train_open(rate, speed, NULL);
        add_stairs(&yards[i], speed);
        train_box(&yards[i], speed, box_between(17, 0, -30, 18, 4, 30));
        yard_enter(&yards[i], 0, 0, 0);
        yards[i].intent.buttons = 1;
    }
    amble_mode_desc mode = amble_default_mode(1, go_afoot);
    assert_ok(amble_world_add_mode(yards[1].world, &mode, NULL));
    amble_world_set_hook(yards[1].world, enter_first, NULL);
    int landings = 0;
    for (int tick = 0; tick < 6 * rate; tick++) {
        struct outing outings[2];
        for (int i = 0; i < 2; i++) {
            yards[i].intent.jump = tick == 3 * rate;
            outings[i] = yard_walk(&yards[i], 10, tick < 5 * rate, 1 / rate);
        }
        assert_near(v3_length(point_sub(outings[0].end.feet, outings[1].end.feet)), 0, 1e-3);
        assert_true(outings[1].end.mode == AMBLE_MODE_CUSTOM && outings[1].end.own_mode == 1);
        assert_int_equal(outings[0].end.grounded, outings[1].end.grounded);
        assert_int_equal(outings[0].events[AMBLE_EVENT_JUMPED], outings[1].events[AMBLE_EVENT_JUMPED]);
        assert_int_equal(outings[0].events[AMBLE_EVENT_LANDED], outings[1].events[AMBLE_EVENT_LANDED]);
        landings += outings[1].events[AMBLE_EVENT_LANDED];
    }
    assert_int_equal(landings, 2);
    assert_near(train_x(&yards[1], speed, yards[1].hero), 17 - REACH, 2e-3);
    yard_close(&yards[0]);
    yard_close(&yards[1]);
}

// Its data counts entries, steps and exits.
static void count_entry(void *user, amble_tick *tick) {
    (void)user;
    ((uint8_t *)tick->data)[0]++;
}

static void count_step(void *user, amble_tick *tick) {
    (void)user;
    ((uint8_t *)tick->data)[1]++;
    tick->own_mode = (tick->buttons & 2) != 0 ? 0 : 1;
}

static void count_exit(void *user, amble_tick *tick) {
    (void)user;
    ((uint8_t *)tick->data)[2]++;
}

static struct yard open_counting(void) {
    struct yard yard = train_open(60, 0, NULL);
    amble_mode_desc mode = {sizeof mode, 1, count_entry, count_step, count_exit, NULL};
    assert_ok(amble_world_add_mode(yard.world, &mode, NULL));
    amble_world_set_hook(yard.world, enter_first, NULL);
    yard_enter(&yard, 0, 0, 0);
    yard.intent.buttons = 1;
    assert_int_equal(yard_play(&yard, 0.1).end.own_mode, 1);
    return yard;
}

TABLE(a_mode_is_entered_once_and_left_once_whatever_ends_it, 7) {
    struct yard yard = open_counting();
    const amble_vec3 east = {1, 0, 0};
    amble_point spot;
    assert_ok(amble_character_find_safe_spot(yard.hero, (amble_point){1, 0, 0}, 0, &spot, NULL));
    yard.intent.buttons = row == 0 ? 2 : 0;
    assert_ok(row == 1 ? amble_character_launch(yard.hero, east, AMBLE_LAUNCH_ADD, 0, NULL) : AMBLE_OK);
    assert_ok(row == 2 ? amble_character_dash(yard.hero, east, 1, NULL) : AMBLE_OK);
    assert_ok(row == 3 ? amble_character_drive(yard.hero, east, NULL) : AMBLE_OK);
    assert_ok(row == 4 ? amble_character_teleport(yard.hero, spot, NULL) : AMBLE_OK);
    assert_ok(row == 5 ? amble_character_reset(yard.hero, spot, NULL) : AMBLE_OK);
    if (row == 6) {
        amble_character_board(yard.hero);
    }
    struct outing outing = yard_play(&yard, 0.1);
    assert_true(outing.end.own_mode == 0 && outing.end.mode == (row == 6 ? AMBLE_MODE_CARRIED : AMBLE_MODE_GROUND));
    assert_memory_equal(amble_character_data(yard.hero), ((const uint8_t[]){1, row == 0 ? 7 : 6, 1}), 3);
    yard_close(&yard);
}

static void pass_on(void *user, amble_tick *tick) {
    tick->own_mode = *(const uint32_t *)user;
}

TABLE(an_enter_may_refuse_or_pass_to_another_mode, 2) {
    uint32_t next = (uint32_t)PICK(0, 2);
    struct yard yard = train_open(60, 0, NULL);
    amble_mode_desc first = {sizeof first, 1, pass_on, count_step, count_exit, &next};
    amble_mode_desc second = {sizeof second, 2, count_entry, go_afoot, NULL, NULL};
    assert_ok(amble_world_add_mode(yard.world, &first, NULL));
    assert_ok(amble_world_add_mode(yard.world, &second, NULL));
    amble_world_set_hook(yard.world, enter_first, NULL);
    yard_enter(&yard, 0, 0, 0);
    yard.intent.buttons = 1;
    struct outing outing = yard_walk(&yard, 0, 1, 1.0 / 60);
    assert_true(outing.end.own_mode == next && outing.end.grounded);
    assert_near(outing.end.velocity.x, 1, 1e-4);
    assert_memory_equal(amble_character_data(yard.hero), ((const uint8_t[]){next != 0, 0, 1}), 3);
    yard_close(&yard);
}

TEST(its_bytes_carry_the_data_and_refuse_damage) {
    struct yard yard = open_counting();
    uint8_t *data = amble_character_data(yard.hero);
    uint8_t bytes[AMBLE_CHARACTER_BYTES];
    assert_int_equal(amble_character_encode(yard.hero, bytes), AMBLE_STATE_BYTES + 2 + 8);
    data[AMBLE_DATA_BYTES - 1] = 9;
    size_t count = amble_character_encode(yard.hero, bytes);
    assert_int_equal(count, AMBLE_CHARACTER_BYTES);
    amble_state saved = state_of(yard.hero);
    yard_play(&yard, 0.1);
    amble_error error;
    for (size_t at = 0; at < count; at++) {
        bytes[at] ^= 4;
        assert_int_not_equal(amble_character_decode(yard.hero, bytes, count, &error), AMBLE_OK);
        bytes[at] ^= 4;
        assert_int_not_equal(amble_character_decode(yard.hero, bytes, at, &error), AMBLE_OK);
        assert_contains(error.message, at < AMBLE_STATE_BYTES ? "state is cut off" : "data is cut off");
    }
    assert_int_equal(data[1], 12);
    assert_ok(amble_character_decode(yard.hero, bytes, count, NULL));
    assert_true(data[1] == 6 && data[AMBLE_DATA_BYTES - 1] == 9);
    assert_state(yard.hero, saved);
    amble_state_encode(&saved, bytes);
    assert_ok(amble_character_decode(yard.hero, bytes, AMBLE_STATE_BYTES, NULL));
    assert_int_equal(data[1], 0);
    yard_close(&yard);
}

static void misbehave(void *user, amble_tick *tick) {
    int how = *(const int *)user;
    amble_foothold hit;
    *(int *)tick->data = 1;
    tick->velocity.x = how == 0 ? NAN : 1;
    tick->speed = how == 1 ? -1 : 1;
    tick->gravity = how == 2 ? INFINITY : 1;
    tick->own_mode = how == 3 ? 40 : 0;
    amble_tick_probe(tick, tick->up, (amble_vec3){how == 4 ? 1e6f : 1, 0, 0}, &hit);
    for (uint32_t i = 0; i < (how == 5 ? 5U : 4U); i++) {
        amble_tick_event(tick, AMBLE_EVENT_OWN + i, 0);
    }
    if (how == 6) {
        amble_tick_move(tick, tick->up);
    }
}

TABLE(a_callback_that_misbehaves_fails_the_tick_and_nothing_changes, 7) {
    const char *const causes[] = {"velocity", "speed", "gravity", "own_mode", "probe", "four", "only a mode's step"};
    struct yard yard = train_open(60, 0, NULL);
    yard_enter(&yard, 0, 0, 0);
    amble_world_set_hook(yard.world, misbehave, &row);
    amble_state before = state_of(yard.hero);
    amble_error error;
    amble_event event;
    assert_int_not_equal(amble_world_step(yard.world, yard.dt, &error), AMBLE_OK);
    assert_contains(error.message, causes[row]);
    assert_state(yard.hero, before);
    assert_true(*(int *)amble_character_data(yard.hero) == 0 && !amble_world_next_event(yard.world, &event));
    yard_close(&yard);
}

static void cling(void *user, amble_tick *tick) {
    (void)user;
    amble_foothold hit;
    if (!tick->gripping && amble_tick_probe(tick, tick->up, (amble_vec3){0, 9, 0}, &hit)) {
        amble_tick_grab(tick, &hit);
    }
    tick->own_mode = tick->gripping;
}

TEST(a_grip_on_a_turning_body_carries_it_as_that_point_goes_until_the_body_is_gone) {
    struct yard yard = train_open(60, 0, NULL);
    amble_body_desc wheel = box_between(-5, 5, -5, 5, 6, 5);
    wheel.kind = AMBLE_BODY_KINEMATIC;
    wheel.spin.z = 0.25f;
    uint64_t body = yard_add(&yard, wheel);
    amble_mode_desc mode = amble_default_mode(1, cling);
    amble_world_add_mode(yard.world, &mode, NULL);
    amble_world_set_hook(yard.world, enter_first, NULL);
    yard_enter(&yard, 4, 0, 0);
    yard.intent.buttons = 1;
    struct outing outing = yard_play(&yard, 2);
    assert_near(outing.end.feet.x, 4 * cos(0.5) + 0.5 * sin(0.5), 0.02);
    assert_near(outing.end.feet.y, 4 * sin(0.5) + 0.5 - 0.5 * cos(0.5), 0.02);
    amble_level_remove(yard.level, body, NULL);
    outing = yard_play(&yard, 2);
    assert_true(outing.end.mode == AMBLE_MODE_GROUND && outing.events[AMBLE_EVENT_LANDED] == 1);
    yard_close(&yard);
}

// From a train or from the ground, over a gap and onto a turning ferry that has yet to come.
TABLE(looking_ahead_gives_the_path_and_the_landing_and_changes_nothing, 2 * 2) {
    double speed = PICK(0, -6);
    struct yard yard = yard_open(60, NULL);
    train_box(&yard, speed, box_between(-9, -1, -9, 2, 0, 9));
    amble_body_desc ferry = box_between(4 + 2 * speed, -1, 15, 14 + 2 * speed, -0.5, 25);
    ferry.kind = AMBLE_BODY_KINEMATIC;
    ferry.velocity.z = -10;
    ferry.spin.y = 0.2f;
    uint64_t goal = yard_add(&yard, ferry);
    amble_world_set_hook(yard.world, PICK(0, 1) > 0 ? look_about : NULL, NULL);
    yard_enter(&yard, 0, 0, 0);
    yard_play(&yard, 0.5);
    amble_intent intents[] = {yard.intent, yard.intent, yard.intent};
    intents[1].move.x = intents[2].move.x = 1;
    intents[2].jump = true;
    uint8_t before[AMBLE_CHARACTER_BYTES] = {0};
    uint8_t after[AMBLE_CHARACTER_BYTES] = {0};
    amble_character_encode(yard.hero, before);
    amble_intent script[25];
    for (int i = 0; i < 25; i++) {
        script[i] = intents[(i > 0) + (i == 24)];
    }
    amble_pose path[100];
    amble_event landing;
    amble_event event;
    assert_ok(amble_character_look_ahead(yard.hero, script, 25, yard.dt, 100, path, &landing, NULL));
    amble_character_encode(yard.hero, after);
    assert_memory_equal(before, after, sizeof before);
    assert_false(amble_world_next_event(yard.world, &event));
    assert_int_equal(landing.other.body, goal);
    for (int i = 0; i < 100; i++) {
        yard.intent = script[i < 25 ? i : 24];
        struct outing outing = yard_play(&yard, 1.0 / 60);
        assert_near(v3_length(point_sub(outing.end.feet, path[i].position)), 0, 1e-3);
        assert_near(outing.end.rotation.y, path[i].rotation.y, 1e-3);
        assert_int_equal(outing.events[AMBLE_EVENT_LANDED], outing.end.ticks == landing.tick);
    }
    assert_int_equal(amble_character_look_ahead(yard.hero, NULL, 0, 0, 1, path, NULL, NULL), AMBLE_INVALID);
    yard_close(&yard);
}

TABLE(looking_ahead_meets_another_passenger, 2) {
    double speed = PICK(0, 12);
    struct yard yard = train_open(60, speed, NULL);
    yard_enter(&yard, 0, 0, 0);
    amble_character_create(yard.world, NULL, (amble_point){3, 0, 0}, NULL);
    yard_walk(&yard, 0, 1, 0.1);
    amble_pose path[60];
    amble_event landing;
    assert_ok(amble_character_look_ahead(yard.hero, NULL, 0, yard.dt, 60, path, &landing, NULL));
    assert_near(path[59].position.x - 1.1 * speed, 3 - 0.62, 2e-3);
    assert_int_equal(landing.tick, 0);
    yard_close(&yard);
}

RUN(T(a_hook_that_only_looks_changes_no_bit), T(a_hook_keeps_steps_platforms_and_jumps),
    T(a_hook_leaps_from_a_ledge_or_a_ladder_and_a_drag_does_not), T(an_enter_may_refuse_or_pass_to_another_mode),
    T(going_afoot_written_as_a_mode_of_the_games_takes_the_same_path),
    T(a_mode_is_entered_once_and_left_once_whatever_ends_it), T(its_bytes_carry_the_data_and_refuse_damage),
    T(a_callback_that_misbehaves_fails_the_tick_and_nothing_changes),
    T(a_grip_on_a_turning_body_carries_it_as_that_point_goes_until_the_body_is_gone),
    T(looking_ahead_gives_the_path_and_the_landing_and_changes_nothing), T(looking_ahead_meets_another_passenger))
