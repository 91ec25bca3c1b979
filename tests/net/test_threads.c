#include "soak/pool.h"
#include "train.h"

TEST(remote_characters_and_rollback_keep_the_bits_on_the_workers) {
    amble_world_desc desc = amble_default_world();
    desc.workers = 3;
    desc.parallel_for = pool_run;
    desc.parallel_for_user = pool_create(desc.workers, NULL);
    struct train trains[] = {train_open(NULL, false), train_open(&desc, true)};
    for (int k = 0; k < 2; k++) {
        train_play(&trains[k], 0, 20, false);
        for (int i = 0; i < RIDERS; i += 3) {
            amble_posture posture = posture_sent_by(trains[k].riders[i]);
            assert_ok(amble_character_pose(trains[k].riders[i], &posture, NULL, 0, NULL));
        }
    }
    amble_checkpoint *checkpoint = amble_checkpoint_create(trains[1].yard.world, NULL);
    assert_ok(amble_character_pose(trains[1].riders[0], NULL, NULL, 0, NULL));
    train_play(&trains[1], 200, 210, false);
    assert_ok(amble_world_restore(trains[1].yard.world, checkpoint, NULL));
    train_play(&trains[0], 20, 80, false);
    train_play(&trains[1], 20, 80, false);
    for (int i = 0; i < RIDERS; i++) {
        assert_same_character(trains[1].riders[i], trains[0].riders[i]);
    }
    amble_checkpoint_destroy(checkpoint);
    yard_close(&trains[0].yard);
    yard_close(&trains[1].yard);
    pool_destroy(desc.parallel_for_user);
}

RUN(T(remote_characters_and_rollback_keep_the_bits_on_the_workers))
