// Other characters, as barriers. Two that move at once share the room between them, from one frozen picture. One that
// follows another waits for it. Neither needs an order or leaves anything to repair.
#ifndef AMB_MOTION_MEETING_H
#define AMB_MOTION_MEETING_H

#include "motion/motion.h"

struct meeting {
    const struct presence *self;
    struct motion *motion;    // NULL only asks whether any other is in range.
    const struct turn *turns; // NULL if the others stand still.
    bool may_wait;
    float burst; // A move that it turns out to make, past its `travel`. Or 0.

    bool any;
    uint32_t waits_for; // Starts as CROWD_NOBODY.
    int64_t eased[3];   // In whole units, so that the sum does not depend on the order.
};

// A crowd_visitor.
void amb_meet(void *user, const struct presence *other);
void amb_end_meeting(const struct meeting *meeting);

#endif
