// The planes that stand for other characters and for dynamic bodies that are coming on.
#ifndef AMB_MOTION_BARRIERS_H
#define AMB_MOTION_BARRIERS_H

#include "motion/motion.h"

void amb_add_barrier(struct motion *motion, const struct barrier *barrier);

// A barrier that is coming on demands a move. Returns `move` with what each of those lacks.
vec3 amb_give_way(struct motion *motion, vec3 move);

// Adds those within the margin to a sorted list. On the ground, one overhead is no obstacle.
int amb_touch_barriers(const struct motion *motion, vec3 offset, float margin, struct contact contacts[MOST_CONTACTS],
                       int count);

static inline int with_barriers(const struct motion *motion, vec3 offset, float margin,
                                struct contact contacts[MOST_CONTACTS], int count) {
    return RARELY(motion->barrier_count > 0) ? amb_touch_barriers(motion, offset, margin, contacts, count) : count;
}

static inline int touch_all_after(struct motion *motion, vec3 offset, vec3 came, float margin,
                                  struct contact contacts[MOST_CONTACTS]) {
    return with_barriers(motion, offset, margin, contacts, amb_touch_after(motion, offset, came, margin, contacts));
}

static inline int touch_all(struct motion *motion, vec3 offset, float margin, struct contact contacts[MOST_CONTACTS]) {
    return touch_all_after(motion, offset, offset, margin, contacts);
}

#endif
