// Debug drawing: what a character is, touches and sees, as lines for the game to draw.
#ifndef AMBLE_DRAW_H
#define AMBLE_DRAW_H

#include <amble/character.h>

enum {
    AMBLE_DRAW_CAPSULE = 1 << 0,
    AMBLE_DRAW_CONTACTS = 1 << 1, // The planes that it touched on its last tick.
    AMBLE_DRAW_GROUND = 1 << 2,   // The ground's normal, from the point that supports it.
    AMBLE_DRAW_GATHERED = 1 << 3, // The primitives within its reach.
    AMBLE_DRAW_JUMP = 1 << 4,     // The arc of a full jump at full speed, the way that it faces.
};

// `kind` is one of the bits above.
typedef void amble_draw_line(void *user, uint32_t kind, amble_point from, amble_point to);

AMBLE_API void amble_character_draw(const amble_character *character, uint32_t kinds, amble_draw_line *line,
                                    void *user);

// A full jump on level ground, at the speed of a full move, or of a run while that is held. Zeros where there is no
// gravity.
typedef struct amble_jump_arc {
    float height, reach; // Metres.
    float seconds;
} amble_jump_arc;

AMBLE_API amble_jump_arc amble_character_jump_arc(const amble_character *character);

#endif
