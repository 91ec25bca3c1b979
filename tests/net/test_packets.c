#include "train.h"

struct link {
    struct train server, client;
    amble_checkpoint *baseline, *truth, *guess;
};

// The two agree at the baseline, and then the client guesses wrong.
static struct link link_open(void) {
    struct link link = {.server = train_open(NULL, false), .client = train_open(NULL, true)};
    train_play(&link.server, 0, 30, false);
    link.baseline = amble_checkpoint_create(link.server.yard.world, NULL);
    train_play(&link.server, 30, 90, false);
    train_play(&link.client, 300, 390, false);
    link.truth = amble_checkpoint_create(link.server.yard.world, NULL);
    link.guess = amble_checkpoint_create(link.client.yard.world, NULL);
    return link;
}

static void link_close(struct link *link) {
    amble_checkpoint_destroy(link->baseline);
    amble_checkpoint_destroy(link->truth);
    amble_checkpoint_destroy(link->guess);
    yard_close(&link->server.yard);
    yard_close(&link->client.yard);
}

TABLE(a_delta_carries_state_description_and_data_to_the_bit, 2) {
    struct link link = link_open();
    const amble_checkpoint *baseline = row == 0 ? link.baseline : NULL;
    uint8_t bytes[AMBLE_DELTA_BYTES];
    for (uint64_t tag = 1; tag <= RIDERS; tag++) {
        size_t count = amble_delta_encode(link.truth, baseline, tag, bytes);
        for (int again = 0; again < 2; again++) {
            amble_bool differed;
            assert_ok(amble_delta_apply(link.guess, baseline, bytes, count, &differed, NULL));
            assert_int_equal(differed, !again);
        }
    }
    assert_int_equal(amble_delta_encode(link.truth, baseline, RIDERS + 1, bytes), 0);
    assert_ok(amble_world_restore(link.client.yard.world, link.guess, NULL));
    train_play(&link.server, 90, 120, false);
    train_play(&link.client, 90, 120, false);
    for (int i = 0; i < RIDERS; i++) {
        assert_same_character(link.client.riders[i], link.server.riders[i]);
    }
    link_close(&link);
}

TEST(a_wrong_baseline_a_flipped_bit_or_a_cut_is_refused_and_changes_nothing) {
    struct link link = link_open();
    uint8_t bytes[AMBLE_DELTA_BYTES];
    size_t count = amble_delta_encode(link.truth, link.baseline, 7, bytes);
    amble_state before = state_of(link.client.riders[6]);
    amble_error error;
    assert_int_equal(amble_delta_apply(link.guess, link.truth, bytes, count, NULL, &error), AMBLE_INVALID);
    assert_contains(error.message, "baseline");
    assert_int_equal(amble_delta_apply(link.guess, NULL, bytes, count, NULL, NULL), AMBLE_INVALID);
    for (size_t bit = 0; bit < 8 * count; bit++) {
        assert_int_not_equal(amble_delta_apply(link.guess, link.baseline, bytes, bit / 8, NULL, NULL), AMBLE_OK);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_not_equal(amble_delta_apply(link.guess, link.baseline, bytes, count, NULL, NULL), AMBLE_OK);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_ok(amble_world_restore(link.client.yard.world, link.guess, NULL));
    assert_state(link.client.riders[6], before);

    const amble_posture blank = amble_default_posture();
    amble_posture posture = blank;
    assert_int_equal(amble_posture_decode(&posture, bytes, count, &error), AMBLE_INVALID);
    assert_contains(error.message, "not a posture");
    count = amble_posture_encode(link.server.riders[6], bytes);
    for (size_t bit = 0; bit < 8 * count; bit++) {
        assert_int_not_equal(amble_posture_decode(&posture, bytes, bit / 8, NULL), AMBLE_OK);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_not_equal(amble_posture_decode(&posture, bytes, count, NULL), AMBLE_OK);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    bytes[0]++;
    assert_int_equal(amble_posture_decode(&posture, bytes, count, &error), AMBLE_UNSUPPORTED);
    assert_contains(error.message, "later version");
    assert_memory_equal(&posture, &blank, sizeof blank);
    link_close(&link);
}

TEST(a_newcomer_needs_a_place_in_the_checkpoint_and_no_baseline) {
    struct link link = link_open();
    amble_character_desc desc = amble_default_character();
    desc.tag = RIDERS + 1;
    amble_character *told = amble_character_create(link.client.yard.world, &desc, (amble_point){9, 9, 9}, NULL);
    desc.height = 1.5f;
    amble_character *real = amble_character_create(link.server.yard.world, &desc, (amble_point){0, 9, 0}, NULL);
    assert_ok(amble_world_save(link.server.yard.world, link.truth, NULL));
    uint8_t bytes[AMBLE_DELTA_BYTES];
    size_t count = amble_delta_encode(link.truth, link.baseline, desc.tag, bytes);
    amble_error error;
    assert_int_equal(amble_delta_apply(link.guess, NULL, bytes, count, NULL, &error), AMBLE_NOT_FOUND);
    assert_contains(error.message, "then save");
    assert_ok(amble_world_save(link.client.yard.world, link.guess, NULL));
    assert_ok(amble_world_save(link.client.yard.world, link.baseline, NULL));
    assert_ok(amble_delta_apply(link.guess, link.baseline, bytes, count, NULL, NULL));
    assert_ok(amble_world_restore(link.client.yard.world, link.guess, NULL));
    assert_same_character(told, real);
    link_close(&link);
}

// Never change these: they are what the first version wrote.
TEST(stored_packets_still_read) {
    static const uint8_t posture_bytes[] = {0xb1, 0x8f, 0x80, 0x07, 0x01, 0x80, 0x18, 0x80, 0x20, 0xff,
                                            0xc3, 0x25, 0x01, 0x80, 0x02, 0xbb, 0xa3, 0x31, 0x2e};
    static const uint8_t delta_bytes[] = {0xd1, 0x01, 0x31, 0xf8, 0x3f, 0x38, 0x40, 0x2a, 0xc4, 0x72, 0xc0, 0x51, 0x80,
                                          0x40, 0xd1, 0x01, 0x80, 0x3f, 0xc0, 0x03, 0x01, 0x48, 0x40, 0xf9, 0x04, 0x80,
                                          0x3f, 0x51, 0x80, 0x3f, 0xb1, 0x09, 0x80, 0x3f, 0x11, 0x80, 0xbf, 0x11, 0x80,
                                          0xbf, 0x11, 0xfa, 0x44, 0x11, 0xfa, 0x44, 0x11, 0xfa, 0x44, 0xe8, 0x07, 0x4d,
                                          0xd2, 0x10, 0x9a, 0x99, 0x19, 0xc5, 0x27, 0x09, 0x0b};
    struct yard yard = yard_open(60, NULL);
    yard_enter(&yard, 0, 0, 0);
    amble_posture posture = amble_default_posture();
    assert_ok(amble_posture_decode(&posture, posture_bytes, sizeof posture_bytes, NULL));
    assert_true(posture.tag == 1 && posture.feet.x == 1.5 && posture.feet.z == -300.25 && posture.velocity.y == 4);
    assert_true(posture.mode == AMBLE_MODE_AIR && !posture.grounded && posture.up.y == 1);
    amble_checkpoint *checkpoint = amble_checkpoint_create(yard.world, NULL);
    assert_ok(amble_delta_apply(checkpoint, NULL, delta_bytes, sizeof delta_bytes, NULL, NULL));
    assert_ok(amble_world_restore(yard.world, checkpoint, NULL));
    amble_view view = amble_character_view(yard.hero);
    assert_true(view.feet.x == 1.5 && view.feet.z == -300.25 && view.velocity.y == 4 && view.radius == 0.25f);
    assert_int_equal(((uint8_t *)amble_character_data(yard.hero))[9], 77);
    amble_checkpoint_destroy(checkpoint);
    yard_close(&yard);
}

RUN(T(a_newcomer_needs_a_place_in_the_checkpoint_and_no_baseline),
    T(a_delta_carries_state_description_and_data_to_the_bit),
    T(a_wrong_baseline_a_flipped_bit_or_a_cut_is_refused_and_changes_nothing), T(stored_packets_still_read))
