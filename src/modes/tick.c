#include "modes/tick.h"

#include "motion/drift.h"
#include "motion/mount.h"

static void add_event(struct tick *tick, amble_event_type type, const struct incident *incident) {
    struct outcome *outcome = tick->outcome;
    for (uint32_t i = 0; i < outcome->event_count; i++) {
        if (outcome->events[i].type == type) {
            return;
        }
    }
    if (outcome->event_count < TICK_EVENTS) {
        outcome->events[outcome->event_count++] =
            (amble_event){type, incident->value, tick->state->ticks, tick->desc->tag, incident->at, incident->other};
    }
}

void amb_tick_event(struct tick *tick, amble_event_type type, float value, amble_surface other) {
    add_event(tick, type, &(struct incident){true, value, tick->state->motion.feet, other});
}

void amb_tick_tell(struct tick *tick, amble_event_type type, struct incident *incident) {
    if (incident->happened) {
        add_event(tick, type, incident);
        incident->happened = false;
    }
}

void amb_move(struct tick *tick, vec3 move) {
    struct motion *motion = &tick->motion;
    if (RARELY(tick->desc->floating)) {
        motion->stance = STANCE_FALLING;
        amb_drift(motion, move);
    } else if (RARELY(motion->stance == STANCE_STANDING && mount_of(motion->state) != 0)) {
        amb_walk_on_mount(motion, move);
    } else {
        tick->mover->move(motion, move);
        if (RARELY(motion->mount.tag != 0 && motion->stance == STANCE_FALLING)) {
            amb_land_on_mount(motion);
        }
    }
}

void amb_tick_crouch(struct tick *tick, bool crouching) {
    state_mark(tick->state, STATE_CROUCHING, crouching);
    tick->motion.height = character_height(tick->desc, tick->state);
    amb_locate(&tick->motion);
}
