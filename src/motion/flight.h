// Planning one stride through the air.
#ifndef AMB_MOTION_FLIGHT_H
#define AMB_MOTION_FLIGHT_H

#include "motion/blockers.h"
#include "motion/footing.h"

struct flight {
    vec3 stride;
    bool own;    // Its own move, which may land and is never deflected upward.
    float climb; // How much height the move may gain, if that is more than its own rise.
    vec3 delta;
    bool landed;
    struct footing footing;
    struct blockers blockers;
    struct contact contacts[MOST_CONTACTS];
    int contact_count;
};

// Given `stride`, `own` and `climb`, fills in the rest. False if no part of the stride can be taken.
bool amb_plan_flight(struct motion *motion, struct flight *flight);

// Describes staying put, with the planes that stopped it.
void amb_plan_to_stay(struct motion *motion, struct flight *flight);

#endif
