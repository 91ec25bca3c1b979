// What a box's flat sole may rest on. It has no round edge to roll over things, so it is at full height on whatever any
// of it is over, and a step is a jump in that height. On a steep face it is judged as the round foot is.
#ifndef AMB_MOTION_SOLE_H
#define AMB_MOTION_SOLE_H

#include "motion/footing.h"

// Of all that hold the sole as high as the one at `index`, gives `footing` the ground nearest to its axis. False if
// that is a steep face.
bool amb_read_sole(const struct motion *motion, const struct candidates *found, int index, struct footing *footing);

// For a level shift along the ground.
enum footing_verdict amb_judge_sole(struct motion *motion, vec3 shift, struct footing *footing);

// How far a shift takes its axis out over a ledge that it would fall from, past where that was and past `perch`.
vec3 amb_sole_overhang(struct motion *motion, vec3 shift, const struct footing *footing);

// At the end of a move through the air.
bool amb_sole_lands(struct motion *motion, vec3 move, struct footing *footing);

#endif
