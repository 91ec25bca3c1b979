// The part of a world that queries need. It is a world's first member, so the toolkit knows nothing of characters.
#ifndef AMB_MOVER_SPACE_H
#define AMB_MOVER_SPACE_H

#include "geometry/neighbourhood.h"

#include <amble/world.h>

struct space {
    struct source_list sources;
    struct neighbourhood *near; // The calling thread's.
};

static inline struct space *space_of(amble_world *world) {
    return (struct space *)world;
}

#endif
