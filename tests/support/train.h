// A yard whose every box travels along X at one speed, which may be 0.
#ifndef AMB_TESTS_SUPPORT_TRAIN_H
#define AMB_TESTS_SUPPORT_TRAIN_H

#include "support/check.h"

static inline uint64_t train_box(struct yard *yard, double speed, amble_body_desc box) {
    box.kind = speed != 0 ? AMBLE_BODY_KINEMATIC : AMBLE_BODY_FIXED;
    box.velocity.x = (float)speed;
    return yard_add(yard, box);
}

static inline struct yard train_open(double rate, double speed, const amble_world_desc *desc) {
    struct yard yard = yard_open((int)rate, desc);
    train_box(&yard, speed, box_between(-90, -1, -90, 90, 0, 90));
    return yard;
}

// Along the train, for one that has been there from the start.
static inline double train_x(const struct yard *yard, double speed, const amble_character *character) {
    amble_view view = amble_character_view(character);
    return view.feet.x - speed * (double)yard->dt * (double)view.ticks;
}

static inline void steer_along(amble_character *character, float x, float z) {
    amble_intent intent = amble_default_intent();
    intent.move = (amble_vec3){x, 0, z};
    assert_ok(amble_character_steer(character, &intent, NULL));
}

#endif
