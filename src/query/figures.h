// The part of a query that sees characters.
#ifndef AMB_QUERY_FIGURES_H
#define AMB_QUERY_FIGURES_H

#include "world/world.h"

#include <amble/mover.h>

// Metres. A capsule's cast stops this near, and one that starts in touch may go this far in.
#define QUERY_TOUCHING 1e-4f
#define QUERY_GIVE 1e-3f

struct figure_cast {
    amble_capsule capsule;
    vec3 translation;
    bool is_mover; // It follows amble_cast_capsule()'s rules for soft things and overlaps, and not a sphere's.
};

// Replaces `hit` if a character is met sooner.
void amb_cast_at_figures(amble_world *world, const amble_query *query, const struct figure_cast *cast, amble_hit *hit);

// Sorts the characters within `margin` into a list of contacts, whose points are from the query's origin. The farthest
// fall off a full list. Returns its new length.
int amb_touch_figures(amble_world *world, const amble_query *query, amble_capsule capsule, float margin,
                      struct contact *contacts, int count, int capacity);

#endif
