// The tallest ledge and the widest gap that a character clears, found by making it try them.
#ifndef AMB_PLAYGROUND_GYM_H
#define AMB_PLAYGROUND_GYM_H

#include "chore.h"

#include <amble/character_desc.h>

struct entrant {
    amble_character_desc desc;
    float gravity; // The world's, where it stands.
    float dt;
};

// In metres: from a straight run-up, with its coyote time, air jumps and mantle, but no wall jump. Each is AMBLE_NONE
// where there is no answer, as for a character that does not come down.
struct feats {
    float ledge;
    float gap;
    float walking_gap; // Without run held.
};

// Keeps up with a character as it is tuned. Starts as zeros.
struct gym {
    struct feats feats;
    bool current; // They are those of the last entrant.
    struct chore chore;
    struct entrant entrant;
    struct feats coming;
};

// A new entrant gives up the trials under way.
void gym_update(struct gym *gym, const struct entrant *entrant, bool wait);
void gym_close(struct gym *gym);

#endif
