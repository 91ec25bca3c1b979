#include "modes/mode.h"

#include "modes/dash.h"
#include "motion/ground.h"

static const struct {
    const struct mode *(*mode)(void);
    enum stance stance;
} mode_table[] = {
    [AMBLE_MODE_AIR] = {amb_afoot_mode, STANCE_FALLING},       [AMBLE_MODE_GROUND] = {amb_afoot_mode, STANCE_STANDING},
    [AMBLE_MODE_SLIDE] = {amb_afoot_mode, STANCE_SLIDING},     [AMBLE_MODE_SWIM] = {amb_swim_mode, STANCE_AFLOAT},
    [AMBLE_MODE_DIVE] = {amb_swim_mode, STANCE_AFLOAT},        [AMBLE_MODE_SIT] = {amb_sit_mode, STANCE_STANDING},
    [AMBLE_MODE_CARRIED] = {amb_carried_mode, STANCE_STEERED}, [AMBLE_MODE_CLIMB] = {amb_climb_mode, STANCE_STEERED},
    [AMBLE_MODE_MANTLE] = {amb_mantle_mode, STANCE_STEERED},   [AMBLE_MODE_CUSTOM] = {amb_custom_mode, STANCE_STEERED},
    [AMBLE_MODE_HANG] = {amb_hang_mode, STANCE_STEERED},
};

const struct mode *amb_mode_of(amble_mode mode) {
    return mode_table[mode].mode();
}

enum stance amb_stance_of(amble_mode mode) {
    return mode_table[mode].stance;
}

void amb_change_mode(struct tick *tick, amble_mode mode) {
    tick->motion.stance = mode_table[mode].stance;
    if (mode == tick->state->mode) {
        return;
    }
    const struct mode *from = amb_mode_of(tick->state->mode);
    const struct mode *to = amb_mode_of(mode);
    if (from != to && from->exit != NULL) {
        from->exit(tick);
    }
    if (to != amb_afoot_mode() && to != amb_swim_mode()) {
        amb_stop_dash(tick->state);
    }
    tick->state->mode = mode;
    if (from != to && to->enter != NULL) {
        to->enter(tick);
    }
}

void amb_note_landing(struct tick *tick) {
    struct character_state *state = tick->state;
    struct incident *landed = &tick->motion.report.landed;
    if (MOSTLY(!landed->happened)) {
        return;
    }
    state->air_jumps_spent = 0;
    state_mark(state, STATE_CUTTABLE, false);
    // One that was put down, or driven there, did not fall.
    landed->happened = !state_has(state, STATE_UNSETTLED) && (state->mode != AMBLE_MODE_CUSTOM || state->own_mode != 0);
    state->landing = landed->happened ? landed->value : state->landing;
    amb_tick_tell(tick, AMBLE_EVENT_LANDED, landed);
}

void amb_follow_stance(struct tick *tick) {
    static const amble_mode afoot[] = {
        [STANCE_FALLING] = AMBLE_MODE_AIR, [STANCE_STANDING] = AMBLE_MODE_GROUND, [STANCE_SLIDING] = AMBLE_MODE_SLIDE};
    struct motion *motion = &tick->motion;
    amb_note_landing(tick);
    if (RARELY(motion->stance != mode_table[tick->state->mode].stance)) {
        amb_change_mode(tick, afoot[motion->stance]);
    }
}

void amb_let_go(struct tick *tick) {
    amb_leave_ground(&tick->motion);
    amb_change_mode(tick, AMBLE_MODE_AIR);
}

void amb_lift_off(struct tick *tick) {
    const struct character_state *state = tick->state;
    if (state->mode == AMBLE_MODE_GROUND || (state->mode == AMBLE_MODE_SIT && !state_has(state, STATE_ON_SEAT))) {
        amb_let_go(tick);
    } else if (state->mode == AMBLE_MODE_CUSTOM && has_footing(&tick->motion)) {
        amb_leave_ground(&tick->motion);
    }
}

void amb_let_go_soon(struct tick *tick) {
    struct motion_state *own = tick->motion.state;
    amble_surface ground = own->ground;
    bool waits = motion_has(own, MOTION_GROUND_MOVES) && tick->dt == 0.0f;
    amb_let_go(tick);
    if (waits) {
        own->ground = ground;
        motion_mark(own, MOTION_GROUND_MOVES | MOTION_LEAVING, true);
    }
}

void amb_show_mode(struct character_state *state, amble_mode mode) {
    state->mode = mode;
}
