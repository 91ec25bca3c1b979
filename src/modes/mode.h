// A mode decides a velocity, hands it to the mover, and says which mode comes next.
#ifndef AMB_MODES_MODE_H
#define AMB_MODES_MODE_H

#include "modes/tick.h"

// Several of the public modes can be one of these: air, ground and slide are all afoot.
struct mode {
    void (*enter)(struct tick *tick); // May be NULL, as may `exit`.
    void (*step)(struct tick *tick);
    void (*exit)(struct tick *tick);
};

const struct mode *amb_afoot_mode(void);
const struct mode *amb_swim_mode(void);
const struct mode *amb_sit_mode(void);
const struct mode *amb_carried_mode(void);
const struct mode *amb_climb_mode(void);
const struct mode *amb_mantle_mode(void);
const struct mode *amb_hang_mode(void);
const struct mode *amb_custom_mode(void);

const struct mode *amb_mode_of(amble_mode mode);
enum stance amb_stance_of(amble_mode mode);

// The only place where the mode changes. It runs the old one's exit and the new one's entry, which give their events.
void amb_change_mode(struct tick *tick, amble_mode mode);

// After a move: reports a landing.
void amb_note_landing(struct tick *tick);

// The same, and goes afoot if the motion has it standing, sliding or falling.
void amb_follow_stance(struct tick *tick);

// Goes afoot in the air, with its share of the ground's velocity.
void amb_let_go(struct tick *tick);

// The same, if it is on the ground. A custom mode goes on.
void amb_lift_off(struct tick *tick);

// As amb_let_go(), for a command too. Between ticks that velocity is not known, so the next tick reads it.
void amb_let_go_soon(struct tick *tick);

// For a remote character, which only looks the part: no mode is entered or left.
void amb_show_mode(struct character_state *state, amble_mode mode);

#endif
