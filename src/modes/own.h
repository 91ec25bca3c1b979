// The game's hook and its modes. own.c runs them, and services.c is what they can call.
#ifndef AMB_MODES_OWN_H
#define AMB_MODES_OWN_H

#include "modes/tick.h"

#include <amble/moves.h>
#include <amble/units.h>

// Metres from its feet. Past this it loses its grip, since a state holds no farther support.
#define OWN_FARTHEST_GRIP 900.0f

enum own_phase {
    OWN_HOOK,
    OWN_ENTER,
    OWN_STEP,
    OWN_EXIT,
};

// One callback.
struct own_call {
    amble_tick shown; // First, so that a service finds the rest from it.
    amble_tick given; // As it was before the game changed it.
    struct tick *tick;
    enum own_phase phase;
    amble_units units; // Those two are in these, as is `desc`.
    const amble_character_desc *desc;
};

// Acts on what the game has changed, all but `own_mode`.
void amb_take_changes(struct own_call *call);
void amb_show_tick(struct own_call *call);

// Fails the tick unless `sound`, which it returns.
bool amb_own_check(const struct own_call *call, bool sound, const char *fault);

// Takes the point that it has grabbed along with its body, or lets go if that is gone.
void amb_carry_grip(struct tick *tick);

void amb_ask_hook(struct tick *tick);
void amb_own_move(struct tick *tick, vec3 distance);
void amb_step_own_mode(struct tick *tick);
void amb_exit_own_mode(struct tick *tick);

// Goes afoot from the game's mode, or from being driven.
void amb_leave_custom_mode(struct tick *tick);

#endif
