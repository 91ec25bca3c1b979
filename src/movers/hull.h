// A dynamic mover's body, where it is a convex shape of the game's. The engine collides it; this senses round it, by
// its edges and corners and by the largest ball about its middle.
#ifndef AMB_MOVERS_HULL_H
#define AMB_MOVERS_HULL_H

#include "motion/motion.h"
#include "query/solve.h"

#include <amble/dynamic.h>

#define HULL_TRIANGLES (2 * AMBLE_MAX_BODY_CORNERS - 4)
#define HULL_EDGES (3 * AMBLE_MAX_BODY_CORNERS - 6)

// The corners and the middles of the edges, at most.
#define HULL_PROBES (AMBLE_MAX_BODY_CORNERS + HULL_EDGES)

// About the feet, with +Y up.
struct hull {
    uint32_t corner_count, triangle_count;
    vec3 corners[AMBLE_MAX_BODY_CORNERS];
    uint32_t indices[3 * HULL_TRIANGLES];
    vec3 middle;
    float inner, outer; // The radii about the middle of a ball within it, and of one round it.
    float clearance;    // From the feet to its underside.
};

// It stops just short of a surface, where no engine pushes back, and takes back what its frame has carried it in by.
static inline struct half_space hull_plane(const struct motion *motion, vec3 normal, float gap) {
    float carried_in = max_f(-v3_dot(normal, motion->carry.move), 0.0f);
    // A steep face is a wall to it, or its drive would push it up that.
    bool steep = along_up(motion, normal) > 0.0f && !is_walkable(motion, normal) && motion->stance == STANCE_STANDING;
    vec3 way_out = steep ? across_up(motion, normal) : in_plane(motion, normal);
    return (struct half_space){v3_unit(way_out), min_f(TOLERANCE - gap, carried_in)};
}

// It turns with up, and not with yaw.
amble_quat amb_hull_rotation(vec3 axis, vec3 plane);

// Notes the walls and ceilings that are within its skin. Gives planes for the fixed ones, and returns how many.
int amb_hull_feel(struct motion *motion, struct half_space *planes, int capacity);

// Adds a plane for the first fixed thing that each corner would meet on a move, and returns the new count.
int amb_hull_cast(struct motion *motion, vec3 move, struct half_space *planes, int count, int capacity);

// Small spheres that rest on its underside from within, for the spring to cast down. Returns how many.
int amb_hull_soles(const struct motion *motion, vec3 centres[HULL_PROBES], float *radius);

// The move, without what would take its underside through one-way ground that is under its feet.
vec3 amb_hull_fall(struct motion *motion, vec3 move);

#endif
