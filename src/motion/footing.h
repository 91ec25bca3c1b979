// What the foot may rest on.
#ifndef AMB_MOTION_FOOTING_H
#define AMB_MOTION_FOOTING_H

#include "motion/motion.h"

// What the lowered foot met. `distance` has become the rise that each asks for.
struct candidates {
    struct contact items[MOST_CONTACTS];
    int count;
    vec3 foot; // The place in question.
};

struct footing {
    struct contact contact; // Its `face` is the flattest that meets there.
    float rise;             // From where the foot was tried.
    bool climbing, on_riser;
};

enum footing_verdict {
    FOOTING_FOUND,
    FOOTING_REFUSED, // Only something that it may not climb. The footing has the highest such.
    FOOTING_LEDGE,   // Only an edge that does not hold it. The footing has that edge.
    FOOTING_NOTHING,
};

// For a level shift along the ground.
enum footing_verdict amb_find_footing(struct motion *motion, vec3 shift, struct footing *footing);

// Ground that the foot has reached by the end of a move through the air, or is no more than `below` short of.
bool amb_find_landing(struct motion *motion, vec3 move, float below, struct footing *footing);

#endif
