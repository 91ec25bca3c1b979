// A move is cut into strides, each short enough that the axis cannot reach a surface. A stride tries its end, turns
// what it overlaps there into planes, and tries the nearest point that they allow. Only a place that was tried and
// found clear is ever taken.
#ifndef AMB_MOTION_BLOCKERS_H
#define AMB_MOTION_BLOCKERS_H

#include "motion/motion.h"
#include "query/solve.h"

// All that one try can add, the three that held the last answer, and a cap.
#define BLOCKER_CAPACITY (MOST_CONTACTS + 4)

// The planes that stand in a stride's way.
struct blockers {
    int count;
    int added;                                  // In all. A try that adds none has nothing new to say.
    struct half_space planes[BLOCKER_CAPACITY]; // On the stride's whole move.
    struct contact contacts[BLOCKER_CAPACITY];
    struct solution solution;
};

static inline void blockers_clear(struct blockers *blockers) {
    blockers->count = blockers->added = blockers->solution.active_count = 0;
}

// The place `tried` overlaps by `depth`, and each metre along `way_out` takes that much off it.
void amb_blockers_add(struct blockers *blockers, const struct contact *contact, vec3 way_out, float depth, vec3 tried);

// False if the answer is no part of the move. That is how it comes to rest in a corner without trembling.
bool amb_blockers_solve(struct blockers *blockers, vec3 move, const struct half_space *cap);

#endif
