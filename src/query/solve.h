// The nearest point to a target that satisfies a set of planes, found exactly.
#ifndef AMB_QUERY_SOLVE_H
#define AMB_QUERY_SOLVE_H

#include "math/vec.h"

// Allows every x with dot(normal, x) >= offset. The normal is a unit vector.
struct half_space {
    vec3 normal;
    float offset;
};

struct solution {
    vec3 point;
    bool feasible; // If not, `point` satisfies only some of the planes.
    int active_count;
    int active[3]; // The planes that push.
};

// Ties go to the earlier plane, so a sorted list gives one answer.
struct solution amb_solve(const struct half_space *planes, int count, vec3 target);

#endif
