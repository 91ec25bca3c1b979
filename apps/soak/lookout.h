// Takes sightings of the characters in a simulation.
#ifndef AMB_SOAK_LOOKOUT_H
#define AMB_SOAK_LOOKOUT_H

#include "sighting.h"

#include <amble/simulation.h>

enum {
    LOOKOUT_MOST_CHARACTERS = 8,
};

struct lookout {
    const struct scenery *scenery;
    amble_simulation *simulation;
    amble_pose *poses; // Room for two sets of the scenery's, which are used in turn.
    uint32_t count;
    amble_entity characters[LOOKOUT_MOST_CHARACTERS];
    struct sighting sightings[LOOKOUT_MOST_CHARACTERS];
};

// Fills `sightings`, and takes the simulation's events.
void lookout_look(struct lookout *lookout);

#endif
