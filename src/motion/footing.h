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
    bool is_plain; // It was the first thing met, and needed no look at the rest.
    bool is_first; // Its round foot came down on this from well above, and met nothing on the way.
    bool is_open;  // And it is known to touch nothing else there but ground.
};

enum footing_verdict {
    FOOTING_FOUND,
    FOOTING_REFUSED, // Only something that it may not climb. The footing has the highest such.
    FOOTING_LEDGE,   // Only an edge that does not hold it. The footing has that edge.
    FOOTING_NOTHING,
};

// For a level shift along the ground.
enum footing_verdict amb_find_footing(struct motion *motion, vec3 shift, enum hunch hunch, struct footing *footing);

// What it touches within the tolerance, once it has moved by `offset` to rest on a footing that `is_first`. That is
// nothing, if it is only the ground under its sole.
int amb_touch_from_footing(struct motion *motion, const struct footing *footing, vec3 offset, enum hunch hunch,
                           struct contact contacts[MOST_CONTACTS]);

// Ground that the foot has reached by the end of a move through the air, or is no more than `below` short of.
bool amb_find_landing(struct motion *motion, vec3 move, float below, struct footing *footing);

// Whether the foot would meet one-way ground in that search. No touch shows that, since such ground is not solid.
bool amb_is_over_one_way(struct motion *motion, vec3 move, float below);

#endif
