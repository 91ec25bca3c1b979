// Where a character is on what it rides. A client places remote characters by these, and a server places those of its
// checkpoints by the same sums, so the two agree to the bit about what a shot hit.
#ifndef AMB_WORLD_SPOT_H
#define AMB_WORLD_SPOT_H

#include "world/world.h"

// A spot is rounded to this many steps in a metre, and in a unit vector.
#define SPOT_STEPS 1024.0

struct spot {
    amble_surface frame; // Zeros for the world's.
    amble_point feet;
    vec3 up;
};

// Where a frame is now. False if its body is gone.
bool amb_frame_pose(const amble_world *world, amble_surface frame, amble_pose *pose);

// Two spots, and the one between them in the world as it is now.
struct blend {
    amble_quat turns[2]; // Of their frames.
    float share;         // That was used: 0 or 1 across a teleport.
    int nearer;          // The one that gives whatever cannot be mixed.
    amble_point feet;
    vec3 up;
};

bool amb_blend_spots(const amble_world *world, const struct spot *from, const struct spot *to, float share,
                     struct blend *blend);

// Of two vectors that are given in the spots' frames.
vec3 amb_blend_vectors(const struct blend *blend, vec3 from, vec3 to);

#endif
