// Standing between steep faces that hold it up, and walking along their groove.
#ifndef AMB_MOTION_WEDGE_H
#define AMB_MOTION_WEDGE_H

#include "motion/motion.h"

// Metres within which a face still holds it: a stride may end that far out of a groove that bends.
#define WEDGE_MARGIN (4.0f * TOLERANCE)

struct wedge {
    struct contact support; // The one that is most nearly under it.
    vec3 groove;            // The unit way along it, or zero in a pit.
};

// `stopped` says that it could not fall at all.
bool amb_find_wedge(const struct motion *motion, const struct contact *contacts, int count, bool stopped,
                    struct wedge *wedge);

// Stands there once it has moved by `delta`, with no velocity but along the groove.
void amb_take_wedge(struct motion *motion, const struct wedge *wedge, vec3 delta);

enum groove_verdict {
    GROOVE_NONE, // It is in no wedge.
    GROOVE_BLOCKED,
    GROOVE_WALKED,
};

// Takes the part of a level stride that goes along the groove that it is in, as on a slope of that gradient.
enum groove_verdict amb_walk_groove(struct motion *motion, vec3 stride);

#endif
