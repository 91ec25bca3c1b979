#include "train.h"

TABLE(a_world_that_goes_back_at_every_tick_ends_as_one_that_never_did, 2) {
    bool singly = row == 1;
    struct ledger ledger = {0};
    amble_world_desc desc = amble_default_world();
    desc.allocator = ledger_allocator(&ledger);
    struct train straight = train_open(NULL, false);
    struct train rolled = train_open(&desc, true);
    amble_checkpoint *checkpoint = amble_checkpoint_create(rolled.yard.world, NULL);
    int made = ledger.made;
    train_play(&straight, 0, 120, singly);
    for (int tick = 0; tick < 120; tick++) {
        assert_ok(amble_world_save(rolled.yard.world, checkpoint, NULL));
        train_play(&rolled, tick + 500, tick + 503, singly);
        assert_ok(amble_world_restore(rolled.yard.world, checkpoint, NULL));
        train_play(&rolled, tick, tick + 1, singly);
    }
    assert_int_equal(ledger.made, made);
    for (int i = 0; i < RIDERS; i++) {
        assert_same_character(rolled.riders[i], straight.riders[i]);
    }
    int count = 0;
    amble_event event;
    for (amble_event wanted; amble_world_next_event(straight.yard.world, &wanted); count++) {
        assert_true(amble_world_next_event(rolled.yard.world, &event));
        assert_memory_equal(&event, &wanted, sizeof event);
    }
    assert_true(count > RIDERS && !amble_world_next_event(rolled.yard.world, &event));
    amble_checkpoint_destroy(checkpoint);
    yard_close(&straight.yard);
    yard_close(&rolled.yard);
    assert_int_equal(ledger.live, 0);
}

TEST(it_restores_a_world_that_was_loaded_in_another_order) {
    struct train first = train_open(NULL, false);
    struct train second = train_open(NULL, true);
    train_play(&first, 0, 60, false);
    amble_checkpoint *checkpoint = amble_checkpoint_create(first.yard.world, NULL);
    assert_ok(amble_world_restore(second.yard.world, checkpoint, NULL));
    train_play(&first, 60, 90, false);
    train_play(&second, 60, 90, false);
    for (int i = 0; i < RIDERS; i++) {
        assert_same_character(second.riders[i], first.riders[i]);
    }
    amble_checkpoint_destroy(checkpoint);
    yard_close(&first.yard);
    yard_close(&second.yard);
}

TEST(what_has_come_or_gone_is_passed_over_and_another_mover_is_refused) {
    struct train train = train_open(NULL, false);
    amble_world *world = train.yard.world;
    amble_checkpoint *checkpoint = amble_checkpoint_create(world, NULL);
    amble_state first = state_of(train.riders[0]);
    train_play(&train, 0, 10, false);
    amble_character_destroy(train.riders[3]);
    amble_character_desc desc = amble_default_character();
    desc.tag = 4;
    desc.mover = AMBLE_MOVER_POGO;
    amble_character *impostor = amble_character_create(world, &desc, (amble_point){50, 0, 0}, NULL);
    amble_state later = state_of(train.riders[0]);
    amble_error error;
    assert_int_equal(amble_world_restore(world, checkpoint, &error), AMBLE_INVALID);
    assert_contains(error.message, "character 4");
    assert_state(train.riders[0], later);

    amble_character_destroy(impostor);
    desc.tag = 99;
    amble_character *newcomer = amble_character_create(world, &desc, (amble_point){50, 0, 0}, NULL);
    amble_state its = state_of(newcomer);
    assert_ok(amble_level_remove(train.yard.level, TRAIN, NULL));
    assert_ok(amble_world_restore(world, checkpoint, NULL));
    assert_state(train.riders[0], first);
    assert_state(newcomer, its);
    amble_checkpoint_destroy(checkpoint);
    yard_close(&train.yard);
}

TABLE(a_checkpoint_that_finds_no_memory_leaks_none, 4) {
    struct ledger ledger = {0};
    amble_world_desc desc = amble_default_world();
    desc.allocator = ledger_allocator(&ledger);
    struct train train = train_open(&desc, false);
    ledger.failing = ledger.made + row + 1;
    amble_error error;
    assert_null(amble_checkpoint_create(train.yard.world, &error));
    assert_int_equal(error.status, AMBLE_NO_MEMORY);
    yard_close(&train.yard);
    assert_int_equal(ledger.live, 0);
}

// Chosen ids are small, so that they fall among the level's own.
TEST(chosen_ids_and_the_levels_own_never_clash) {
    amble_level *level = amble_level_create(NULL, NULL);
    uint64_t ids[300] = {0};
    struct dice dice = dice_seeded(5, 0);
    for (int turn = 0; turn < 5000; turn++) {
        int i = (int)dice_between(&dice, 0, COUNT(ids));
        amble_body_desc body = amble_default_body_desc();
        if (ids[i] != 0) {
            assert_ok(amble_level_describe(level, ids[i], &body, NULL));
            assert_int_equal(body.material, i);
            assert_ok(amble_level_configure(level, ids[i], &body, NULL));
            body.id = ids[i] + 1;
            assert_int_equal(amble_level_configure(level, ids[i], &body, NULL), AMBLE_INVALID);
            assert_ok(amble_level_remove(level, ids[i], NULL));
            assert_int_equal(amble_level_remove(level, ids[i], NULL), AMBLE_NOT_FOUND);
            ids[i] = 0;
            continue;
        }
        body.material = (uint32_t)i;
        body.id = turn % 2 == 0 ? 0 : (uint64_t)dice_between(&dice, 1, 400);
        bool taken = false;
        for (int k = 0; k < COUNT(ids); k++) {
            taken = taken || (body.id != 0 && ids[k] == body.id);
        }
        ids[i] = amble_level_add(level, &body, NULL);
        assert_true(taken ? ids[i] == 0 : ids[i] != 0 && (body.id == 0 || ids[i] == body.id));
    }
    amble_level_destroy(level);
}

RUN(T(a_world_that_goes_back_at_every_tick_ends_as_one_that_never_did),
    T(it_restores_a_world_that_was_loaded_in_another_order),
    T(what_has_come_or_gone_is_passed_over_and_another_mover_is_refused),
    T(a_checkpoint_that_finds_no_memory_leaks_none), T(chosen_ids_and_the_levels_own_never_clash))
