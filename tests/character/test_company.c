// Characters that stand on, shove and dash at each other.
#include "support/train.h"

#include <math.h>

static amble_character *add_other(struct yard *yard, amble_character_desc desc, double x, double y) {
    amble_character *other = amble_character_create(yard->world, &desc, (amble_point){x, y, 0}, NULL);
    assert_non_null(other);
    return other;
}

static amble_character *mount_up(struct yard *yard) {
    amble_character_desc desc = amble_default_character();
    desc.standable = true;
    amble_character *mount = add_other(yard, desc, 0, 0);
    yard_enter(yard, -0.7, 0, 0);
    yard_play(yard, 0.1);
    amble_character_dash(yard->hero, (amble_vec3){0, 12.5f, 0}, 0.2f, NULL);
    yard_play(yard, 0.2);
    amble_character_dash(yard->hero, (amble_vec3){8, 0, 0}, 0.1f, NULL);
    struct outing outing = yard_play(yard, 1);
    assert_int_equal(outing.events[AMBLE_EVENT_LANDED], 1);
    assert_true(outing.end.ground.source == AMBLE_SOURCE_CHARACTERS && outing.end.grounded);
    return mount;
}

TABLE(a_rider_keeps_its_place_while_its_mount_runs_steps_jumps_and_dashes, 2 * 2 * 2) {
    double rate = PICK(30, 240);
    double speed = PICK(0, 12);
    struct yard yard = train_open(rate, speed, NULL);
    yard.desc.mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    train_box(&yard, speed, box_between(2, 0, -9, 30, 0.25, 9));
    amble_character *mount = mount_up(&yard);
    double aside = amble_character_view(yard.hero).feet.x - amble_character_view(mount).feet.x;
    assert_near(aside, 0.1, 0.03);
    amble_intent intent = amble_default_intent();
    for (int tick = 0; tick < 3 * rate; tick++) {
        intent.move.x = tick < 1.5 * rate ? 1 : -1;
        intent.jump = tick == rate;
        amble_character_steer(mount, &intent, NULL);
        if (tick == 2.5 * rate) {
            amble_character_dash(mount, (amble_vec3){0, 0, 25}, 0.2f, NULL);
        }
        amble_view rider = yard_play(&yard, 1 / rate).end;
        assert_true(rider.grounded);
        assert_near(rider.feet.x - amble_character_view(mount).feet.x, aside, 2e-3);
        assert_near(rider.feet.y - amble_character_view(mount).feet.y, 1.81, 0.01);
    }
    assert_within(amble_character_view(yard.hero).feet.z, 5, 5.4);
    yard_close(&yard);
}

TABLE(a_rider_comes_off_in_each_way, 5) {
    struct yard yard = train_open(60, 0, NULL);
    yard_box(&yard, 3, 2.5, -9, 4, 3, 9);
    amble_character *mount = mount_up(&yard);
    amble_character_desc desc = amble_default_character();
    if (row == 0) {
        yard.intent.move.z = 1;
    } else if (row == 1) {
        steer_along(mount, 1, 0); // Under a beam.
    } else if (row == 2) {
        amble_character_teleport(mount, (amble_point){-2, 0, 0}, NULL);
    } else if (row == 3) {
        amble_character_destroy(mount);
    } else {
        assert_ok(amble_character_configure(mount, &desc, NULL));
    }
    struct outing outing = yard_play(&yard, 3);
    assert_near(outing.end.feet.y, 0, 1e-3);
    assert_within(outing.end.feet.x, -0.1, row == 1 ? 3 : 2);
    yard_close(&yard);
}

TEST(a_rider_that_jumps_from_a_running_mount_comes_down_on_it) {
    struct yard yard = train_open(60, 0, NULL);
    steer_along(mount_up(&yard), 1, 0);
    yard_play(&yard, 0.5);
    yard.intent.jump = true;
    struct outing outing = yard_play(&yard, 2);
    assert_near(outing.top, 1.81 + 25 / 19.62, 0.02);
    assert_true(outing.events[AMBLE_EVENT_LANDED] == 1 && outing.end.ground.source == AMBLE_SOURCE_CHARACTERS);
    yard_close(&yard);
}

TABLE(stepped_alone_in_either_order_a_rider_stays_on, 2) {
    struct yard yard = train_open(60, 0, NULL);
    amble_character *pair[] = {mount_up(&yard), yard.hero};
    steer_along(pair[0], 1, 0);
    for (int tick = 0; tick < 120; tick++) {
        assert_ok(amble_character_step(pair[row], yard.dt, NULL));
        assert_ok(amble_character_step(pair[1 - row], yard.dt, NULL));
    }
    assert_near(amble_character_view(yard.hero).feet.x, 9.85, 0.1);
    assert_true(amble_character_view(yard.hero).grounded);
    yard_close(&yard);
}

TABLE(two_go_on_at_the_shovers_share_of_their_mass_until_a_wall, 3 * 2 * 3) {
    double rate = PICK(30, 60, 240);
    double speed = PICK(0, 12);
    struct yard yard = train_open(rate, speed, NULL);
    train_box(&yard, speed, box_between(16, 0, -9, 17, 3, 9));
    yard.desc.kind = AMBLE_KIND_2D;
    amble_character_desc desc = yard.desc;
    desc.mass = (float)PICK(5, 80, 320);
    amble_character *other = add_other(&yard, desc, 1, 0);
    yard.desc.shove = true;
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 1, 1);
    double before = train_x(&yard, speed, other);
    yard_walk(&yard, 0, 1, 1);
    assert_near(train_x(&yard, speed, other) - before, 5 * 80 / (80 + (double)desc.mass), 0.01);
    yard_walk(&yard, 0, 1, 15);
    assert_near(train_x(&yard, speed, other), 16 - REACH, 2e-3);
    assert_near(train_x(&yard, speed, yard.hero), 16 - REACH - 0.62, 3e-3);
    yard_close(&yard);
}

TABLE(one_that_walks_against_a_shove_holds_it_back_only_by_shoving_too, 2) {
    struct yard yard = train_open(60, 0, NULL);
    yard.desc.kind = AMBLE_KIND_2D;
    amble_character_desc desc = yard.desc;
    desc.mass = 20;
    desc.shove = row == 1;
    amble_character *other = add_other(&yard, desc, 1, 0);
    steer_along(other, -1, 0);
    yard.desc.shove = true;
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 1, 1);
    assert_near(yard_walk(&yard, 0, 1, 1).path, row == 1 ? 3 : 4, 0.01);
    yard_close(&yard);
}

TABLE(floating_characters_shove_alike_in_every_direction, 4) {
    struct yard yard = yard_open(60, NULL);
    amble_vec3 way = ((const amble_vec3[]){{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}})[row];
    yard.desc.floating = true;
    yard.desc.height = 0.6f;
    add_other(&yard, yard.desc, (double)way.x, (double)way.y);
    yard.desc.shove = true;
    yard_enter(&yard, 0, 0, 0);
    yard.intent.move = way;
    yard_play(&yard, 1);
    assert_near(yard_play(&yard, 1).path, 2.5, 0.01);
    yard_close(&yard);
}

// Both leap at once, at a speed that nothing in their states foretells.
static void leap(void *user, amble_tick *tick) {
    if ((tick->pressed & 1) != 0) {
        tick->velocity.x = tick->tag == 1 ? *(const float *)user : -*(const float *)user;
    }
}

TABLE(no_dash_hook_or_root_motion_takes_one_into_another, 3 * 3 * 2) {
    int how = (int)PICK(0, 1, 2);
    float fast = (float)PICK(30, 100, 400);
    double speed = PICK(0, 12);
    struct yard yard = train_open(60, speed, NULL);
    yard.desc.kind = AMBLE_KIND_2D;
    yard_enter(&yard, 0, 0, 0);
    amble_character *pair[] = {yard.hero, add_other(&yard, yard.desc, 1.4, 0)};
    amble_world_set_hook(yard.world, how == 0 ? leap : NULL, &fast);
    yard.intent.buttons = 1;
    for (int i = 0; i < 2; i++) {
        amble_vec3 velocity = {i == 0 ? fast : -fast, 0, 0};
        amble_character_steer(pair[i], &yard.intent, NULL);
        if (how == 1) {
            amble_character_dash(pair[i], velocity, 0.1f, NULL);
        } else if (how == 2) {
            amble_character_add_motion(pair[i], (amble_vec3){velocity.x / 60, 0, 0}, NULL);
        }
    }
    for (int tick = 0; tick < 10; tick++) {
        yard_play(&yard, 1.0 / 60);
        assert_near(train_x(&yard, speed, pair[1]) - train_x(&yard, speed, pair[0]), 0.62, 3e-3);
    }
    yard_close(&yard);
}

RUN(T(a_rider_keeps_its_place_while_its_mount_runs_steps_jumps_and_dashes), T(a_rider_comes_off_in_each_way),
    T(a_rider_that_jumps_from_a_running_mount_comes_down_on_it), T(stepped_alone_in_either_order_a_rider_stays_on),
    T(two_go_on_at_the_shovers_share_of_their_mass_until_a_wall),
    T(one_that_walks_against_a_shove_holds_it_back_only_by_shoving_too),
    T(floating_characters_shove_alike_in_every_direction), T(no_dash_hook_or_root_motion_takes_one_into_another))
