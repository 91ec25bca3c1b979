// Standing on a `standable` character: the mount. Its head is a dome, and the ground's normal is the place on that.
#ifndef AMB_MOTION_MOUNT_H
#define AMB_MOTION_MOUNT_H

#include "motion/motion.h"

// Keeps its place on the mount and walks from there, or leaves it.
void amb_walk_on_mount(struct motion *motion, vec3 move);

// After a move through the air: stands on the mount, if it came down on that.
void amb_land_on_mount(struct motion *motion);

#endif
