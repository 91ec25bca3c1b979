// Any bytes are refused with a reason and change nothing, or are a delta or a posture that plays on.
#include "fuzz.h"

#include "base/bytes.h"
#include "net/packet.h"
#include "support/yard.h"

// The input is laid over a true packet, and gets a true checksum, so that the fuzzer reaches all that lies behind.
static size_t spoil(uint8_t *packet, size_t count, const uint8_t *data, size_t size) {
    count -= PACKET_CHECKSUM;
    for (size_t i = 0; i + 1 < size; i += 2) {
        packet[data[i] % count] ^= data[i + 1];
    }
    return amb_packet_end(packet, packet + count, BYTES_HASH_START);
}

static void try_packet(struct yard *yard, amble_checkpoint *checkpoint, const uint8_t *bytes, size_t count) {
    uint8_t before[AMBLE_DELTA_BYTES];
    uint8_t after[AMBLE_DELTA_BYTES];
    amble_error error = {0};
    amble_posture posture = amble_default_posture();
    size_t length = amble_delta_encode(checkpoint, NULL, 1, before);
    if (amble_delta_apply(checkpoint, NULL, bytes, count, NULL, &error) == AMBLE_OK) {
        REQUIRE(amble_world_restore(yard->world, checkpoint, NULL) == AMBLE_OK);
    } else {
        require_reason(&error);
        REQUIRE(amble_delta_encode(checkpoint, NULL, 1, after) == length && memcmp(before, after, length) == 0);
    }
    error = (amble_error){0};
    if (amble_posture_decode(&posture, bytes, count, &error) != AMBLE_OK ||
        amble_character_pose(yard->hero, &posture, NULL, 0, &error) != AMBLE_OK) {
        require_reason(&error);
    }
    for (int i = 0; i < 3; i++) {
        amble_level_step(yard->level, yard->dt, NULL);
        amble_world_step(yard->world, yard->dt, NULL);
    }
    amble_point feet = amble_character_view(yard->hero).feet;
    REQUIRE(isfinite(feet.x + feet.y + feet.z) && amble_posture_encode(yard->hero, after) <= AMBLE_POSTURE_BYTES);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct yard yard = yard_open(60, NULL);
    amble_body_desc deck = box_between(-9, -1, -9, 9, 0, 9);
    deck.kind = AMBLE_BODY_KINEMATIC;
    deck.spin.y = 1;
    yard_add(&yard, deck);
    yard_enter(&yard, 1, 0, 0);
    yard_walk(&yard, 30, 1, 0.1);
    amble_checkpoint *checkpoint = amble_checkpoint_create(yard.world, NULL);
    uint8_t packet[AMBLE_DELTA_BYTES];
    size_t few = size % 16;
    try_packet(&yard, checkpoint, data, size);
    try_packet(&yard, checkpoint, packet, spoil(packet, amble_delta_encode(checkpoint, NULL, 1, packet), data, few));
    try_packet(&yard, checkpoint, packet, spoil(packet, amble_posture_encode(yard.hero, packet), data, few));
    if (size > 0 && size + PACKET_CHECKSUM <= sizeof packet) {
        memcpy(packet, data, size);
        try_packet(&yard, checkpoint, packet, amb_packet_end(packet, packet + size, BYTES_HASH_START));
    }
    amble_checkpoint_destroy(checkpoint);
    yard_close(&yard);
    return 0;
}
