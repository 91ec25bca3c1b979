// One tick, or one command, as the modes see it.
#ifndef AMB_MODES_TICK_H
#define AMB_MODES_TICK_H

#include "modes/state.h"
#include "movers/mover.h"

// A tick gives each kind of event once, and there are fewer kinds that can come together.
#define TICK_EVENTS 10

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
    float dt;

    // Whether another character is in the way of one with these feet.
    bool (*is_taken)(const amble_character *character, amble_point feet);
    const amble_character *character;

    uint32_t buttons;   // The intent's flags, once holds and limits have had their say.
    bool kicked_off;    // A wall, at speeds that this tick does not steer.
    bool pressing_wall; // Airborne, and moving toward one that is near.
};

void amb_tick_event(struct tick *tick, amble_event_type type, float value, amble_surface other);

// Gives an event for an incident of the motion, if it has happened, and clears it.
void amb_tick_tell(struct tick *tick, amble_event_type type, struct incident *incident);

// Changes its height, with its feet where they are.
void amb_tick_crouch(struct tick *tick, bool crouching);

#endif
