// How the hero moves, in pixels and with Y down: its keys, and what the game adds to them by a hook and a mode.
#ifndef PLATFORMER_MOVES_H
#define PLATFORMER_MOVES_H

#include <amble/amble.h>

// The game's own buttons, as a tick has them. amble2_character_steer() takes them 16 bits higher.
enum {
    BUTTON_DASH = 1 << 0,
    BUTTON_GRAB = 1 << 1,
};

enum {
    EVENT_DASHED = AMBLE_EVENT_OWN,
    EVENT_BOOSTED,
    EVENT_CLUNG,
};

// It lives in the character's data, so it rolls back with the rest. Zeros are a fresh hero.
struct hero {
    bool faces_left;
    bool dashing, dash_spent;
    float tired;      // 0 to 1. At 1 it cannot hold a wall.
    amble_vec3 boost; // The velocity that a lift last had,
    float boost_left; // and the seconds for which a jump still gets it.
};

amble_character *hero_create(amble2_world *world, amble_vec2 feet, amble_error *error);

#endif
