// The geometry of two characters.
#ifndef AMB_MOTION_PAIR_H
#define AMB_MOTION_PAIR_H

#include "world/world.h"

struct separation {
    vec3 normal; // From the other toward itself. Zero if their axes cross.
    float gap;
    float share; // Of its own axis, where two capsules are nearest.
    vec3 point;  // With a box: its own nearest point, from its foot.
};

// Whether the other is an obstacle to it, by their layers and the game's filter.
bool amb_would_meet(const amble_world *world, const struct presence *self, const struct presence *other);

// False if they are more than `range` apart.
bool amb_separation_within(const struct presence *self, const struct presence *other, float range,
                           struct separation *now);

// With itself moved by `shift`.
struct separation amb_separation_at(const struct presence *self, const struct presence *other, vec3 shift);

// The plane between them where their paths meet or pass, with its gap as it is at `start`. The plane there would stop
// one that only means to go by.
struct separation amb_separation_ahead(const struct presence *self, const struct presence *other, struct separation now,
                                       vec3 start, vec3 closing);

#endif
