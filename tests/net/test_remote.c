#include "train.h"

TEST(a_posed_character_reads_as_the_one_that_sent_its_posture) {
    struct train server = train_open(NULL, false);
    struct train client = train_open(NULL, true);
    int airborne = 0;
    for (int tick = 0; tick < 100; tick++) {
        train_play(&server, tick, tick + 1, false);
        train_coast(&client);
        for (int i = 0; i < RIDERS; i++) {
            amble_posture posture = posture_sent_by(server.riders[i]);
            assert_ok(amble_character_pose(client.riders[i], &posture, NULL, 0, NULL));
            amble_view real = amble_character_view(server.riders[i]);
            amble_view shown = amble_character_view(client.riders[i]);
            assert_within(distance_between(real.feet, shown.feet), 0, 1e-3);
            assert_near(amble_angle_wrap(shown.yaw - real.yaw), 0, 2e-3);
            assert_near(shown.velocity.x, real.velocity.x, 0.03);
            assert_near(shown.dash_left, real.dash_left, 0.01);
            assert_true(shown.mode == real.mode && shown.grounded == real.grounded);
            float lag = amble_character_gait(client.riders[i]).stride_phase -
                        amble_character_gait(server.riders[i]).stride_phase;
            assert_near(remainder((double)lag, 1), 0, 0.01);
            airborne += !real.grounded && posture.frame.body == TRAIN;
        }
    }
    assert_true(airborne > 100);
    yard_close(&server.yard);
    yard_close(&client.yard);
}

// Half a second late, on a train at 30 m/s, on its feet and in a jump.
TABLE(a_remote_rider_keeps_its_place_on_the_train, 2) {
    struct train train = train_open(NULL, false);
    amble_character *rider = train.riders[0];
    train_coast(&train);
    if (row == 1) {
        assert_ok(amble_character_launch(rider, (amble_vec3){0, 5, 0}, 0, 0, NULL));
        train_coast(&train);
        train_coast(&train);
    }
    amble_posture posture = posture_sent_by(rider);
    assert_true(posture.frame.body == TRAIN && posture.grounded == (row == 0));
    for (int tick = 0; tick < 60; tick++) {
        if (tick == 30) {
            assert_ok(amble_character_pose(rider, &posture, NULL, 0, NULL));
        }
        train_coast(&train);
    }
    assert_within(distance_between(posture_sent_by(rider).feet, posture.feet), 0, 2e-3);
    assert_near(amble_character_view(rider).carried.x, 30, 1);
    yard_close(&train.yard);
}

TABLE(a_remote_character_is_an_obstacle_that_nothing_moves_until_it_is_set_down, 2) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard.desc.shove = true;
    yard_enter(&yard, 0, 0, 0);
    amble_character *other = amble_character_create(yard.world, NULL, (amble_point){9, 0, 9}, NULL);
    amble_posture ends[] = {amble_default_posture(), amble_default_posture()};
    ends[0].feet = (amble_point){1, 0.5, 0};
    ends[1].feet = (amble_point){5, 0.5, 0};
    ends[0].velocity.x = 5;
    assert_ok(amble_character_pose(other, &ends[0], &ends[1], 0.25f, NULL));
    yard.intent.move.x = 1;
    assert_ok(amble_character_steer(yard.hero, &yard.intent, NULL));
    for (int tick = 0; tick < 60; tick++) {
        assert_ok(row == 0 ? amble_world_step(yard.world, yard.dt, NULL)
                           : amble_character_step(yard.hero, yard.dt, NULL));
    }
    assert_near(amble_character_view(yard.hero).feet.x, 2 - 0.62, 2e-3);
    assert_true(distance_between(amble_character_view(other).feet, (amble_point){2, 0.5, 0}) == 0);
    assert_ok(amble_character_pose(other, NULL, NULL, 0, NULL));
    yard_walk(&yard, 0, 0, 1);
    assert_true(amble_character_view(other).grounded && amble_character_view(other).feet.y < 0.01);
    yard_close(&yard);
}

TEST(a_character_rides_a_remote_one_that_it_stands_on) {
    struct yard yard = yard_open(60, NULL);
    yard.desc.standable = true;
    amble_character *mount = amble_character_create(yard.world, &yard.desc, (amble_point){0, 0, 0}, NULL);
    yard_enter(&yard, 0, 2, 0);
    amble_posture posture = amble_default_posture();
    for (int tick = 0; tick < 120; tick++) {
        posture.feet.x += tick >= 60 ? 0.05 : 0;
        assert_ok(amble_character_pose(mount, &posture, NULL, 0, NULL));
        assert_ok(amble_world_step(yard.world, yard.dt, NULL));
    }
    assert_int_equal(amble_character_view(yard.hero).ground.source, AMBLE_SOURCE_CHARACTERS);
    assert_near(amble_character_view(yard.hero).feet.x, 3, 0.06);
    yard_close(&yard);
}

TEST(a_teleport_is_not_crossed_and_a_bad_posture_is_refused) {
    struct yard yard = yard_open(60, NULL);
    yard_enter(&yard, 0, 0, 0);
    amble_posture ends[] = {amble_default_posture(), amble_default_posture()};
    ends[1].feet.x = 50;
    assert_ok(amble_character_pose(yard.hero, &ends[0], &ends[1], 0.6f, NULL));
    assert_near(amble_character_view(yard.hero).feet.x, 50, 0);
    amble_state before = state_of(yard.hero);
    assert_int_equal(amble_character_pose(yard.hero, &ends[0], NULL, NAN, NULL), AMBLE_INVALID);
    assert_int_equal(amble_character_pose(yard.hero, NULL, &ends[1], 1, NULL), AMBLE_INVALID);
    ends[0].tag = 2;
    assert_int_equal(amble_character_pose(yard.hero, &ends[0], &ends[1], 0, NULL), AMBLE_INVALID);
    ends[0].frame.body = 5;
    assert_int_equal(amble_character_pose(yard.hero, &ends[0], NULL, 0, NULL), AMBLE_NOT_FOUND);
    ends[1].up.y = 0;
    amble_error error;
    assert_int_equal(amble_character_pose(yard.hero, &ends[1], NULL, 0, &error), AMBLE_INVALID);
    assert_contains(error.message, "up and forward");
    assert_state(yard.hero, before);
    yard_close(&yard);
}

RUN(T(a_character_rides_a_remote_one_that_it_stands_on), T(a_posed_character_reads_as_the_one_that_sent_its_posture),
    T(a_remote_rider_keeps_its_place_on_the_train),
    T(a_remote_character_is_an_obstacle_that_nothing_moves_until_it_is_set_down),
    T(a_teleport_is_not_crossed_and_a_bad_posture_is_refused))
