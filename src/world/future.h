// A world as it will be some ticks from now, if its kinematic bodies keep their motion.
#ifndef AMB_WORLD_FUTURE_H
#define AMB_WORLD_FUTURE_H

#include "world/world.h"

struct future_source {
    const struct future *future;
    const amble_source *real;
};

// It points into itself, and borrows all the memory of the real world.
struct future {
    amble_world world;
    struct future_source sources[AMBLE_MAX_SOURCES];
    uint32_t ticks;  // That have gone by when the one in question begins.
    float own_speed; // Of what carries whoever asks.
};

void amb_future_open(struct future *future, const amble_world *world, float own_speed);

#endif
