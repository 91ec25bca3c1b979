// A train that turns as it goes, over a floor, with a crowd aboard.
#ifndef AMB_TESTS_NET_TRAIN_H
#define AMB_TESTS_NET_TRAIN_H

#include "support/check.h"

enum {
    FLOOR = 70,
    TRAIN = 1,
    RIDERS = 20,
};

struct train {
    struct yard yard;
    amble_character *riders[RIDERS]; // By tag, from 1.
};

// `backward` loads it in the opposite order.
static inline struct train train_open(const amble_world_desc *world, bool backward) {
    struct train train = {.yard = yard_open(60, world)};
    amble_body_desc bodies[] = {box_between(-900, -3, -900, 900, -2, 900), box_between(-20, -1, -20, 20, 0, 20)};
    bodies[0].id = FLOOR;
    bodies[1].id = TRAIN;
    bodies[1].kind = AMBLE_BODY_KINEMATIC;
    bodies[1].velocity.x = 30;
    bodies[1].spin.y = 0.3f;
    for (int i = 0; i < 2; i++) {
        assert_int_equal(yard_add(&train.yard, bodies[i ^ backward]), bodies[i ^ backward].id);
    }
    for (int k = 0; k < RIDERS; k++) {
        int i = backward ? RIDERS - 1 - k : k;
        int row = i / 5;
        amble_character_desc desc = amble_default_character();
        desc.tag = (uint64_t)i + 1;
        train.riders[i] = amble_character_create(train.yard.world, &desc, (amble_point){i % 5 - 2, 0, row - 2}, NULL);
        assert_non_null(train.riders[i]);
    }
    return train;
}

static inline void train_coast(struct train *train) {
    assert_ok(amble_level_step(train->yard.level, train->yard.dt, NULL));
    assert_ok(amble_world_step(train->yard.world, train->yard.dt, NULL));
}

// They walk, jump, dash, grow and count, as the tick's number says.
static inline void train_play(struct train *train, int first, int end, bool singly) {
    for (int tick = first; tick < end; tick++) {
        assert_ok(amble_level_step(train->yard.level, train->yard.dt, NULL));
        for (int i = 0; i < RIDERS; i++) {
            amble_character *rider = train->riders[i];
            struct dice dice = dice_seeded((uint64_t)tick / 10, (uint64_t)i);
            amble_intent intent = amble_default_intent();
            intent.move = random_vector(&dice, 1);
            intent.jump = intent.move.y > 0.8f;
            assert_ok(amble_character_steer(rider, &intent, NULL));
            if ((tick + i) % 50 == 0) {
                amble_character_desc desc = {.size = sizeof desc};
                amble_character_describe(rider, &desc);
                desc.height += 0.01f;
                desc.max_climb -= 1;
                assert_ok(amble_character_configure(rider, &desc, NULL));
                assert_ok(
                    amble_character_dash(rider, (amble_vec3){9 * intent.move.x, 0, 9 * intent.move.z}, 0.1f, NULL));
                ((uint8_t *)amble_character_data(rider))[AMBLE_DATA_BYTES - 1 - i]++;
            }
            assert_ok(singly ? amble_character_step(rider, train->yard.dt, NULL) : AMBLE_OK);
        }
        assert_ok(singly ? AMBLE_OK : amble_world_step(train->yard.world, train->yard.dt, NULL));
    }
}

static inline void assert_same_character(amble_character *one, amble_character *other) {
    amble_state wanted = state_of(other);
    assert_state(one, wanted);
    assert_memory_equal(amble_character_data(one), amble_character_data(other), AMBLE_DATA_BYTES);
    amble_character_desc descs[2] = {{.size = sizeof descs[0]}, {.size = sizeof descs[0]}};
    amble_character_describe(one, &descs[0]);
    amble_character_describe(other, &descs[1]);
    assert_memory_equal(&descs[0], &descs[1], sizeof descs[0]);
}

static inline amble_posture posture_sent_by(const amble_character *character) {
    uint8_t bytes[AMBLE_POSTURE_BYTES];
    amble_posture posture = amble_default_posture();
    assert_ok(amble_posture_decode(&posture, bytes, amble_posture_encode(character, bytes), NULL));
    return posture;
}

static inline double distance_between(amble_point a, amble_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

#endif
