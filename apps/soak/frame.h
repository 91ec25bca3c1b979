// Follows a character in the frame of what it stands on, or last did. There a train is judged as a station is.
#ifndef AMB_SOAK_FRAME_H
#define AMB_SOAK_FRAME_H

#include "sighting.h"

// Zeroed, it is the fixed world's.
struct frame {
    uint32_t part;
    xyz velocity; // Of the frame, at the feet.
    xyz moved;    // By the character in it, on the last tick.
    xyz place;    // The sum of those moves.

    bool crowded; // Something is near that moves in the frame, or might.

    // Since it last stood, nothing but its ground has moved near it, and gravity has pulled straight down.
    bool alone;
    // Likewise, and its ground has kept one velocity and no other character has come near: all round it is fixed.
    bool calm;
};

// One tick of one character, as each check is given it.
struct tick_seen {
    const struct scenery *scenery;
    const struct figure *figure;
    const struct sighting *last, *now;
    const struct frame *frame;
    double dt;
};

static inline struct survey survey_of(const struct tick_seen *tick, const struct sighting *sighting, bool rigid_only) {
    return (struct survey){tick->scenery, sighting->poses, tick->figure->layers, rigid_only};
}

void frame_follow(struct frame *frame, const struct tick_seen *tick);

#endif
