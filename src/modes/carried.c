// Aboard something that the game poses. It meets nothing, and only works out its velocity.
#include "modes/mode.h"

static void board(struct tick *tick) {
    struct character_state *state = tick->state;
    struct motion_state *own = &state->motion;
    amb_forget_ground(own);

    own->velocity = own->carried = own->wall_normal = own->ceiling_normal = v3_zero();
    own->step_offset = state->vertical_speed = state->landing = state->water_depth = 0.0f;
    motion_mark(own, MOTION_CRUSHED | MOTION_TOO_STEEP, false);
}

static void be_carried(struct tick *tick) {
    struct character_state *state = tick->state;
    vec3 moved = point_sub(state->motion.feet, state->anchor);
    state->motion.carried = v3_limit(v3_scale(moved, 1.0f / tick->dt), AMBLE_MAX_SPEED);
    state->anchor = state->motion.feet;
    state_mark(state, STATE_PRESSED | STATE_DISPLACED | STATE_DRIVEN, false);
    state->own_buttons &= STATE_OWN_HELD;
    state->added_motion = v3_zero();
}

const struct mode *amb_carried_mode(void) {
    static const struct mode mode = {.enter = board, .step = be_carried};
    return &mode;
}
