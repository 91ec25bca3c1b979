// One tick, or one command, as the modes see it.
#ifndef AMB_MODES_TICK_H
#define AMB_MODES_TICK_H

#include "modes/state.h"
#include "movers/mover.h"

// A tick gives each kind of event once: Amble's, of which a game's callback can give any, and a few of the game's own.
#define TICK_OWN_EVENTS 4
#define TICK_EVENTS (AMBLE_EVENT_GRABBED + 1 + TICK_OWN_EVENTS)

// What a tick leaves behind besides the state.
struct outcome {
    uint32_t event_count;
    struct touches touches;
    amble_event events[TICK_EVENTS];
};

struct tick {
    struct motion motion;
    const amble_character_desc *desc;
    const struct mover *mover;
    struct character_state *state;
    struct outcome *outcome;
    struct own_data *data;
    float dt; // For the mode's step, without what a dash has taken of it.

    // Whether another character is in the way of one with these feet.
    bool (*is_taken)(const amble_character *character, amble_point feet);
    const amble_character *character;
    void (*scale_desc)(amble_character_desc *desc, double factor);

    uint32_t buttons;   // The intent's flags, once holds and limits have had their say.
    float wish_up;      // The part of its move along up, which the motion's `wish` lacks.
    vec3 added_motion;  // Root motion. It is in the motion's `eased` too.
    bool kicked_off;    // A wall, at speeds that this tick does not steer.
    bool pressing_wall; // Airborne, and moving toward one that is near.

    uint32_t own_buttons; // The game's, likewise.
    float own_speed;      // What the game's callback gave a full move, or AMBLE_NONE.
    bool own_moved;       // The game's mode has moved it.
};

void amb_tick_event(struct tick *tick, amble_event_type type, float value, amble_surface other);

// Gives an event for an incident of the motion, if it has happened, and clears it.
void amb_tick_tell(struct tick *tick, amble_event_type type, struct incident *incident);

// Hands a move to the mover, unless it floats or stands on another character.
void amb_move(struct tick *tick, vec3 move);

// Changes its height, with its feet where they are.
void amb_tick_crouch(struct tick *tick, bool crouching);

#endif
