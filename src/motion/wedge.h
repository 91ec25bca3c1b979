// Standing between steep faces that hold it up.
#ifndef AMB_MOTION_WEDGE_H
#define AMB_MOTION_WEDGE_H

#include "motion/motion.h"

bool amb_find_wedge(const struct motion *motion, const struct contact *contacts, int count, bool stopped, vec3 *crease);
void amb_take_wedge(struct motion *motion, const struct contact *contacts, int count);

#endif
