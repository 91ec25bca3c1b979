// The checker: watches one character tick by tick, and says when it is where or how it should not be.
#ifndef AMB_SOAK_JUDGE_H
#define AMB_SOAK_JUDGE_H

#include "height.h"
#include "readbacks.h"
#include "rest.h"
#include "side.h"
#include "stuck.h"

struct judge {
    const struct scenery *scenery;
    struct figure figure;
    struct sighting last;
    struct frame frame;
    struct side_watch side;
    struct stuck_watch stuck;
    struct rest_watch rest;
    struct height_watch height;
    struct readback_watch readbacks;
};

// Starts watching, or starts again after a teleport.
void judge_begin(struct judge *judge, const struct scenery *scenery, const struct figure *figure,
                 const struct sighting *first);

// A fault that goes on is given once. Of several on one tick it gives the gravest.
struct verdict judge_tick(struct judge *judge, const struct sighting *now, double dt);

#endif
