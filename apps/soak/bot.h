// A seeded player. It changes its mind every second or so, whatever is in its way, and so presses into walls and
// corners. Left to itself its inputs follow from its seed alone, which lets a benchmark give them to any controller.
#ifndef AMB_SOAK_BOT_H
#define AMB_SOAK_BOT_H

#include "room.h"

#include <amble/character.h>

struct bot {
    struct dice dice;
    amble_intent intent;
    double seconds;      // Until it changes its mind.
    double turn;         // Radians a second.
    double jump_gap;     // The mean time between presses, or 0 for none.
    double jump_seconds; // Until jump is next pressed or let go.
};

struct bot bot_create(struct dice dice);

// Sets `intent` for the coming tick.
void bot_think(struct bot *bot, const struct figure *figure, xyz up, double dt);

// Has it hold one heading for a while, jumping again and again or not at all.
void bot_insist(struct bot *bot, xyz heading, bool jumping, double seconds);

#endif
