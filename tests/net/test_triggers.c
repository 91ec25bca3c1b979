#include "train.h"

// The trigger events in the queue, as "+2-2".
static const char *comings_and_goings(amble_world *world) {
    static char text[256];
    size_t used = 0;
    text[0] = '\0';
    for (amble_event event; amble_world_next_event(world, &event) && used < sizeof text - 32;) {
        if (event.other.source == AMBLE_SOURCE_TRIGGERS) {
            used += (size_t)snprintf(text + used, sizeof text - used, "%c%d",
                                     event.type == AMBLE_EVENT_ENTERED ? '+' : '-', (int)event.other.body);
        }
    }
    return text;
}

static void run_for(struct yard *yard, int ticks, bool singly) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(singly ? amble_character_step(yard->hero, yard->dt, NULL)
                         : amble_world_step(yard->world, yard->dt, NULL));
    }
}

TABLE(a_thin_trigger_is_entered_and_left_once_at_any_speed, 8) {
    float speed = (float)PICK(1, 7, 60, 900);
    bool singly = PICK(0, 1) != 0;
    struct yard yard = yard_open(60, NULL);
    amble_level *triggers = amble_level_create(NULL, NULL);
    amble_body_desc bodies[] = {box_between(2, 0, -1, 2.01, 3, 1), box_between(2, 0, 0.31, 3, 3, 1),
                                box_between(2, 0, -1, 3, 3, 1)};
    bodies[2].layers.mask = 2;
    for (int i = 0; i < COUNT(bodies); i++) {
        amble_level_add(triggers, &bodies[i], NULL);
    }
    assert_ok(amble_world_set_triggers(yard.world, triggers, NULL));
    yard.desc.layers.membership = 1;
    yard_enter(&yard, 0, 0, 0);
    assert_ok(amble_character_dash(yard.hero, (amble_vec3){speed, 0, 0}, 5, NULL));
    run_for(&yard, (int)(240 / speed) + 2, singly);
    assert_string_equal(comings_and_goings(yard.world), "+1-1");
    assert_ok(amble_character_teleport(yard.hero, (amble_point){0, 0, 0}, NULL));
    run_for(&yard, 1, singly);
    assert_string_equal(comings_and_goings(yard.world), "");
    yard_close(&yard);
    amble_level_destroy(triggers);
}

TEST(the_set_is_in_order_and_capped_aloud_and_a_removed_trigger_is_left) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    amble_level *triggers = amble_level_create(NULL, NULL);
    amble_body_desc body = box_between(-9, -9, -9, 9, 9, 9);
    for (body.id = 9; body.id > 0; body.id--) {
        amble_level_add(triggers, &body, NULL);
    }
    assert_ok(amble_world_set_triggers(yard.world, triggers, NULL));
    yard_enter(&yard, 0, 0, 0);
    run_for(&yard, 200, false);
    assert_string_equal(comings_and_goings(yard.world), "+1+2+3+4+5+6+7+8");
    assert_int_equal(amble_character_view(yard.hero).dropped_touches, 1);
    assert_ok(amble_level_remove(triggers, 1, NULL));
    run_for(&yard, 1, false);
    assert_string_equal(comings_and_goings(yard.world), "-1+9");
    uint32_t count;
    const uint64_t *ids = amble_character_triggers(yard.hero, &count);
    assert_true(count == 8 && ids[0] == 2 && ids[7] == 9 && amble_character_view(yard.hero).dropped_touches == 0);
    assert_ok(amble_world_set_triggers(yard.world, NULL, NULL));
    amble_level_destroy(triggers);
    run_for(&yard, 1, false);
    amble_character_triggers(yard.hero, &count);
    assert_int_equal(count, 0);
    yard_close(&yard);
}

TEST(a_carried_character_is_swept_too) {
    struct yard yard = yard_open(60, NULL);
    amble_level *triggers = amble_level_create(NULL, NULL);
    amble_body_desc line = box_between(7.5, 0, -1, 7.51, 3, 1);
    amble_level_add(triggers, &line, NULL);
    assert_ok(amble_world_set_triggers(yard.world, triggers, NULL));
    yard_enter(&yard, 0, 0, 0);
    amble_character_board(yard.hero);
    for (int tick = 1; tick < 6; tick++) {
        assert_ok(amble_character_carry(yard.hero, (amble_pose){{3 * tick, 0, 0}, {0, 0, 0, 1}}, NULL));
        run_for(&yard, 1, false);
    }
    assert_string_equal(comings_and_goings(yard.world), "+1-1");
    yard_close(&yard);
    amble_level_destroy(triggers);
}

// One just behind it goes with the train, and so is never met. One ahead does too, and is walked into. A gantry over
// the line is passed in a tick.
TABLE(aboard_a_train_it_meets_only_what_it_reaches_even_if_each_tick_is_rolled_back, 2) {
    struct yard yard = yard_open(20, NULL);
    amble_level *triggers = amble_level_create(NULL, NULL);
    amble_body_desc bodies[] = {box_between(-9, -1, -2, 9, 0, 2), box_between(-0.5, 0, -2, -0.4, 2, 2),
                                box_between(2, 0, -2, 9, 2, 2), box_between(9, 0, -2, 9.01, 2, 2)};
    for (int i = 0; i < COUNT(bodies); i++) {
        bodies[i].kind = i < 3 ? AMBLE_BODY_KINEMATIC : AMBLE_BODY_FIXED;
        bodies[i].velocity.x = i < 3 ? 40 : 0;
        amble_level_add(i == 0 ? yard.level : triggers, &bodies[i], NULL);
    }
    assert_ok(amble_world_set_triggers(yard.world, triggers, NULL));
    yard_enter(&yard, 0, 0, 0);
    amble_checkpoint *checkpoint = amble_checkpoint_create(yard.world, NULL);
    for (int tick = 0; tick < 30; tick++) {
        yard.intent.move.x = tick >= 10 ? 1 : 0;
        assert_ok(amble_character_steer(yard.hero, &yard.intent, NULL));
        assert_ok(amble_world_save(yard.world, checkpoint, NULL));
        for (int again = 0; again <= row; again++) {
            assert_ok(again > 0 ? amble_world_restore(yard.world, checkpoint, NULL) : AMBLE_OK);
            assert_ok(amble_level_step(yard.level, yard.dt, NULL));
            assert_ok(amble_level_step(triggers, yard.dt, NULL));
            run_for(&yard, 1, false);
        }
    }
    assert_string_equal(comings_and_goings(yard.world), "+3-3+2");
    amble_checkpoint_destroy(checkpoint);
    yard_close(&yard);
    amble_level_destroy(triggers);
}

TEST(a_remote_character_is_in_none_and_no_level_is_both_solid_and_triggers) {
    struct yard yard = yard_open(60, NULL);
    amble_level *triggers = amble_level_create(NULL, NULL);
    amble_body_desc body = box_between(-9, -9, -9, 9, 9, 9);
    amble_level_add(triggers, &body, NULL);
    assert_ok(amble_world_set_triggers(yard.world, triggers, NULL));
    assert_int_equal(amble_world_set_triggers(yard.world, yard.level, NULL), AMBLE_INVALID);
    assert_int_equal(amble_world_add_source(yard.world, amble_level_source(triggers), NULL), AMBLE_INVALID);
    yard_enter(&yard, 0, 0, 0);
    run_for(&yard, 1, false);
    assert_string_equal(comings_and_goings(yard.world), "+1");
    const amble_posture posture = amble_default_posture();
    assert_ok(amble_character_pose(yard.hero, &posture, NULL, 0, NULL));
    run_for(&yard, 1, false);
    uint32_t count;
    amble_character_triggers(yard.hero, &count);
    assert_int_equal(count, 0);
    assert_ok(amble_character_pose(yard.hero, NULL, NULL, 0, NULL));
    run_for(&yard, 1, false);
    assert_string_equal(comings_and_goings(yard.world), "+1");
    yard_close(&yard);
    amble_level_destroy(triggers);
}

RUN(T(a_remote_character_is_in_none_and_no_level_is_both_solid_and_triggers), T(a_carried_character_is_swept_too),
    T(a_thin_trigger_is_entered_and_left_once_at_any_speed),
    T(the_set_is_in_order_and_capped_aloud_and_a_removed_trigger_is_left),
    T(aboard_a_train_it_meets_only_what_it_reaches_even_if_each_tick_is_rolled_back))
