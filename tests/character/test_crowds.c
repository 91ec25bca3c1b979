// Characters that meet: following, queueing, being thrown together, and standing on each other.
#include "support/check.h"

static amble_character *add_walker(struct yard *yard, double x, double z, float stick) {
    amble_character *other = amble_character_create(yard->world, &yard->desc, (amble_point){x, 0, z}, NULL);
    amble_character_steer(other, &(amble_intent){sizeof(amble_intent), .move = {stick, 0, 0}}, NULL);
    return other;
}

TABLE(it_keeps_pace_behind_slower_walkers, 3 * 2 * 2) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    double pace = PICK(1, 4.5);
    int between = (int)PICK(0, 3);
    yard_floor(&yard);
    amble_character *lead = add_walker(&yard, 0.7 * (between + 1), 0, (float)(pace / 5));
    for (int i = 1; i <= between; i++) {
        add_walker(&yard, 0.7 * i, 0, 1);
    }
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 1, 3);
    struct outing outing = yard_play(&yard, 1);
    assert_near(outing.slowest, pace, 0.02);
    assert_near(outing.end.velocity.x, pace, 0.02);
    assert_near(amble_character_view(lead).feet.x - outing.end.feet.x, 0.62 * (between + 1), 0.02);
    yard_close(&yard);
}

TEST(a_steady_walk_into_another_is_one_touch) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    add_walker(&yard, 2.03, 0, 0);
    yard_enter(&yard, 0, 0, 0);
    int changes = 0;
    bool touching = false;
    for (int tick = 0; tick < 120; tick++) {
        yard_walk(&yard, 0, 1, (double)yard.dt);
        uint32_t count = 0;
        const amble_touch *touches = amble_character_touches(yard.hero, &count);
        bool found = false;
        for (uint32_t i = 0; i < count; i++) {
            found |= touches[i].normal.x < -0.9f;
        }
        changes += found != touching;
        touching = found;
    }
    assert_int_equal(changes, 1);
    yard_close(&yard);
}

TABLE(one_blast_throws_two_alike, 3) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    yard_floor(&yard);
    amble_character *front = add_walker(&yard, 0.7, 0, 0);
    yard_enter(&yard, 0, 0, 0);
    assert_ok(amble_character_launch(front, (amble_vec3){12, 0, 0}, AMBLE_LAUNCH_ADD, 0.5f, NULL));
    assert_ok(amble_character_launch(yard.hero, (amble_vec3){12, 0, 0}, AMBLE_LAUNCH_ADD, 0.5f, NULL));
    double flight = yard_play(&yard, 2).end.feet.x;
    assert_near(flight, 7.2, 0.3);
    assert_near(amble_character_view(front).feet.x - 0.7, flight, 1e-3);
    yard_close(&yard);
}

TABLE(a_launch_carries_it_right_up_to_one_that_stands, 10) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    add_walker(&yard, 2 + 0.1 * row, 0, 0);
    yard_enter(&yard, 0, 0, 0);
    assert_ok(amble_character_launch(yard.hero, (amble_vec3){40, 0, 0}, AMBLE_LAUNCH_SET, 1, NULL));
    assert_near(yard_play(&yard, 1).end.feet.x, 2 + 0.1 * row - 0.62, 2e-3);
    yard_close(&yard);
}

TEST(it_stands_on_a_huddle_and_jumps_off) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    add_walker(&yard, 0.2, 0.346, 0);
    add_walker(&yard, 0.2, -0.346, 0);
    add_walker(&yard, -0.4, 0, 0);
    yard_enter(&yard, 0, 3, 0);
    amble_view rest = yard_play(&yard, 2).end;
    assert_true(rest.grounded);
    assert_within(rest.feet.y, 1.5, 1.8);
    yard.intent.jump = true;
    struct outing outing = yard_walk(&yard, 0, 1, 2);
    assert_int_equal(outing.events[AMBLE_EVENT_JUMPED], 1);
    assert_near(outing.end.feet.y, 0, 1e-3);
    yard_close(&yard);
}

TEST(a_queue_on_a_moving_deck_rests_against_a_bar) {
    struct yard yard = yard_open(60, NULL);
    amble_body_desc deck = box_between(-40, -1, -5, 9, 0, 5);
    deck.kind = AMBLE_BODY_KINEMATIC;
    deck.velocity.x = 2;
    yard_add(&yard, deck);
    yard_box(&yard, 3, 0.1, -9, 4, 3, 9);
    for (int i = 0; i < 3; i++) {
        add_walker(&yard, 2 - i, 0, 0);
    }
    yard_enter(&yard, -1, 0, 0);
    yard_play(&yard, 4);
    struct outing outing = yard_play(&yard, 1);
    assert_within(outing.path, 0, 0.005);
    assert_near(outing.end.feet.x, 3 - REACH - 3 * 0.62, 0.02);
    yard_close(&yard);
}

RUN(T(it_keeps_pace_behind_slower_walkers), T(a_steady_walk_into_another_is_one_touch), T(one_blast_throws_two_alike),
    T(a_launch_carries_it_right_up_to_one_that_stands), T(it_stands_on_a_huddle_and_jumps_off),
    T(a_queue_on_a_moving_deck_rests_against_a_bar))
