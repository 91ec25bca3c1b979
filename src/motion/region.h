// Sensing climbable regions. Each is a one-way body too, and those that touch act as one. Heights are along up from the
// feet, and all is measured from the axis, so that the character's shape does not matter.
#ifndef AMB_MOTION_REGION_H
#define AMB_MOTION_REGION_H

#include "motion/motion.h"

struct span {
    float low, high;
};

// The nearest region within a radius of this part of the axis, and no more than `slack` over or under it.
bool amb_find_region(struct motion *motion, struct span span, float slack, struct contact *region);

// Whether it is on a region's top that another region stands on, and so is no ground.
bool amb_is_covered(struct motion *motion, const struct contact *contact);

// As amb_shape_lower() with the motion's `ground`, without what is covered.
int amb_lower_to_ground(struct motion *motion, const struct shape *shape, const struct lowering *lowering,
                        struct contact *contacts, int capacity);

// The walls round a part of the axis that the character is to climb along, such as those of a hatch.
struct opening {
    vec3 shift;  // The move across up that clears them.
    vec3 across; // The wished move across up, without what leads into them.
};

// False if a floor or a ceiling is across the axis there, or the walls are too close together.
bool amb_find_opening(struct motion *motion, struct span span, vec3 across, struct opening *opening);

#endif
