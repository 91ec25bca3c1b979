// A posture's packet: a number with a bit for each field that differs from the default, and then those fields. A real
// number goes as the count of steps from its default, with the sign in the lowest bit.
#include "base/bytes.h"
#include "base/error.h"
#include "character/remote.h"
#include "net/packet.h"
#include "world/spot.h"

// Steps in a metre a second, and in a phase, a second or a metre of water. Each is finer than an animation can show.
#define POSTURE_SPEED_STEPS 32.0
#define POSTURE_GAIT_STEPS 64.0

enum posture_kind {
    POSTURE_WIDE,
    POSTURE_WHOLE,
    POSTURE_SWITCH, // Its bit says all.
    POSTURE_DOUBLE,
    POSTURE_FLOAT,
};

struct posture_field {
    size_t offset;
    enum posture_kind kind;
    double steps;
};

#define SENT(kind, member, steps)                                                                                      \
    { offsetof(amble_posture, member), POSTURE_##kind, steps }

// Fields keep their places for good. The commonest are first, so that the bits of a walk fit in two bytes.
static const struct posture_field posture_fields[] = {
    SENT(WIDE, tag, 0),
    SENT(DOUBLE, feet.x, SPOT_STEPS),
    SENT(DOUBLE, feet.y, SPOT_STEPS),
    SENT(DOUBLE, feet.z, SPOT_STEPS),
    SENT(FLOAT, forward.x, SPOT_STEPS),
    SENT(FLOAT, forward.z, SPOT_STEPS),
    SENT(FLOAT, velocity.x, POSTURE_SPEED_STEPS),
    SENT(FLOAT, velocity.z, POSTURE_SPEED_STEPS),
    SENT(FLOAT, stride_phase, POSTURE_GAIT_STEPS),
    SENT(WIDE, frame.body, 0),
    SENT(SWITCH, running, 0),
    SENT(FLOAT, landing, POSTURE_SPEED_STEPS),
    SENT(FLOAT, vertical_speed, POSTURE_SPEED_STEPS),
    SENT(FLOAT, step_offset, SPOT_STEPS),
    SENT(WHOLE, mode, 0),
    SENT(SWITCH, grounded, 0),
    SENT(FLOAT, velocity.y, POSTURE_SPEED_STEPS),
    SENT(SWITCH, crouching, 0),
    SENT(SWITCH, sneaking, 0),
    SENT(FLOAT, dash_left, POSTURE_GAIT_STEPS),
    SENT(WHOLE, frame.source, 0),
    SENT(WHOLE, own_mode, 0),
    SENT(FLOAT, forward.y, SPOT_STEPS),
    SENT(FLOAT, up.x, SPOT_STEPS),
    SENT(FLOAT, up.y, SPOT_STEPS),
    SENT(FLOAT, up.z, SPOT_STEPS),
    SENT(FLOAT, swim_phase, POSTURE_GAIT_STEPS),
    SENT(FLOAT, water_depth, POSTURE_GAIT_STEPS),
    SENT(FLOAT, sit_progress, POSTURE_GAIT_STEPS),
    SENT(SWITCH, on_seat, 0),
};

#define POSTURE_FIELDS (sizeof posture_fields / sizeof posture_fields[0])

// No number but the two ids is over 2^42, so each takes at most this many bytes.
#define POSTURE_LONGEST_NUMBER 7

_Static_assert(1 + (POSTURE_FIELDS - 1) * POSTURE_LONGEST_NUMBER + PACKET_LONGEST_NUMBER + PACKET_LONGEST_NUMBER +
                       PACKET_CHECKSUM <=
                   AMBLE_POSTURE_BYTES,
               "a posture of every field fits");

static double real_field(const amble_posture *posture, const struct posture_field *field) {
    const void *at = (const char *)posture + field->offset;
    return field->kind == POSTURE_DOUBLE ? *(const double *)at : (double)*(const float *)at;
}

// 0 if it is the default.
static uint64_t number_for_field(const amble_posture *posture, const amble_posture *standard,
                                 const struct posture_field *field) {
    const void *at = (const char *)posture + field->offset;
    const void *usual = (const char *)standard + field->offset;
    if (field->kind == POSTURE_WIDE) {
        return *(const uint64_t *)at;
    }
    if (field->kind == POSTURE_WHOLE || field->kind == POSTURE_SWITCH) {
        return *(const uint32_t *)at ^ *(const uint32_t *)usual;
    }
    int64_t steps = floor_d((real_field(posture, field) - real_field(standard, field)) * field->steps + 0.5);
    return steps < 0 ? 2 * (uint64_t)-steps - 1 : 2 * (uint64_t)steps;
}

// The field holds its default.
static void add_to_field(amble_posture *posture, const struct posture_field *field, uint64_t number) {
    void *at = (char *)posture + field->offset;
    int64_t steps = number % 2 == 1 ? -(int64_t)(number / 2) - 1 : (int64_t)(number / 2);
    if (field->kind == POSTURE_WIDE) {
        *(uint64_t *)at = number;
    } else if (field->kind == POSTURE_DOUBLE) {
        *(double *)at += (double)steps / field->steps;
    } else if (field->kind == POSTURE_FLOAT) {
        *(float *)at += (float)((double)steps / field->steps);
    } else {
        *(uint32_t *)at ^= (uint32_t)number;
    }
}

size_t amble_posture_encode(const amble_character *character, uint8_t bytes[AMBLE_POSTURE_BYTES]) {
    const amble_posture posture = amb_posture_of(character);
    const amble_posture standard = amble_default_posture();
    uint64_t numbers[POSTURE_FIELDS];
    uint64_t present = 0;
    for (size_t i = 0; i < POSTURE_FIELDS; i++) {
        numbers[i] = number_for_field(&posture, &standard, &posture_fields[i]);
        present |= (uint64_t)(numbers[i] != 0) << i;
    }
    uint8_t *at = amb_packet_put(amb_packet_begin(bytes, PACKET_POSTURE), present);
    for (size_t i = 0; i < POSTURE_FIELDS; i++) {
        at = numbers[i] != 0 && posture_fields[i].kind != POSTURE_SWITCH ? amb_packet_put(at, numbers[i]) : at;
    }
    return amb_packet_end(bytes, at, BYTES_HASH_START);
}

amble_status amble_posture_decode(amble_posture *posture, const uint8_t *bytes, size_t count, amble_error *error) {
    amble_posture read = amble_default_posture();
    if (posture->size < AMB_FIRST_SIZE(amble_posture)) {
        return amb_fail(error, AMBLE_INVALID, "the posture's size is not set: start from amble_default_posture()");
    }
    struct packet_reader reader;
    amble_status status = amb_packet_open(&reader, bytes, count, PACKET_POSTURE, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (!amb_packet_is_whole(&reader, BYTES_HASH_START)) {
        return amb_fail(error, AMBLE_INVALID, "the posture is damaged: its checksum does not match");
    }
    uint64_t present = amb_packet_get(&reader);
    if (present >> POSTURE_FIELDS != 0) {
        return amb_fail(error, AMBLE_UNSUPPORTED, "the posture has a field from a later version");
    }
    for (size_t i = 0; i < POSTURE_FIELDS; i++) {
        if ((present >> i & 1) != 0) {
            add_to_field(&read, &posture_fields[i],
                         posture_fields[i].kind == POSTURE_SWITCH ? 1 : amb_packet_get(&reader));
        }
    }
    if (!reader.sound || reader.at != reader.end) {
        return amb_fail(error, AMBLE_INVALID, "the posture is damaged: its fields do not fill it");
    }
    status = amb_posture_check(&read, error);
    if (status == AMBLE_OK) {
        amb_write_sized(posture, posture->size, &read, sizeof read);
    }
    return status;
}
