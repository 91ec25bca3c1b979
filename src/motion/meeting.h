// Other characters, as planes.
#ifndef AMB_MOTION_MEETING_H
#define AMB_MOTION_MEETING_H

#include "motion/motion.h"

struct meeting {
    struct motion *motion; // NULL only asks whether any other is in range.
    bool any;
    struct presence self;
    float travel; // The most that it can move on this tick.
    bool alone;   // The others stand still.
};

void amb_meet(void *user, const struct presence *other);
void amb_end_meeting(struct motion *motion);
bool amb_presences_overlap(const amble_world *world, const struct presence *self, const struct presence *other);

#endif
