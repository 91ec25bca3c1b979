// Strides of a shape that its spring holds over the ground. The move is level, and the spring is a thin leg that stops
// at what it may not climb.
#ifndef AMB_MOVERS_HOVER_H
#define AMB_MOVERS_HOVER_H

#include "motion/motion.h"

// Of the shape's radius: the ball at the spring's end. A ray would fall through cracks.
#define SPRING_PROBE_SHARE 0.5f

// A level move, which follows the slope that it stands on, and a rise besides.
void amb_hover(struct motion *motion, vec3 move, float rise);

// The spring's move along up. Only walls turn it aside: slid off anything else, it would walk back on, for ever.
void amb_bob(struct motion *motion, float rise);

// A box's sole also rests on a ridge between steep faces.
static inline bool holds_leg(const struct motion *motion, const struct contact *hit) {
    return is_walkable(motion, hit->face) ||
           (motion->shape.box != NULL && motion->hull == NULL && is_walkable(motion, hit->normal));
}

// What the spring's end meets on its way down from the shape, were that moved by `offset`, to `below` the feet. That is
// a ball under a capsule, and all of a box's sole. A greater `distance` is lower.
int amb_lower_leg(struct motion *motion, vec3 offset, float below, struct contact hits[MOST_CONTACTS]);

#endif
