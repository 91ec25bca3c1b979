// Hanging from a ledge, until jump pulls it up or crouch lets go.
#include "modes/mantle.h"
#include "modes/mode.h"
#include "motion/ground.h"
#include "motion/ride.h"
#include "motion/slide.h"

static void hang(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    vec3 before = motion->moved;
    amb_slide(motion, amb_whole_move(motion, v3_zero()));
    motion->report.risen = along_up(motion, v3_sub(motion->moved, before));
    state->motion.velocity = v3_zero();

    // It looks a little higher than it grabs, so that rounding on a moving ledge never shakes it off.
    vec3 inward = v3_unit(across_up(motion, amb_carry_direction(&motion->carry, state->mantle_way)));
    struct ledge ledge;
    bool holds = amb_find_ledge(motion, inward, tick->desc->mantle_height + motion->build->lip + TOLERANCE, &ledge);
    if (!holds || (tick->buttons & STATE_CROUCH) != 0 || state_has(state, STATE_LIMP)) {
        amb_let_go(tick);
        state_mark(state, STATE_DROPPED, true);
        return;
    }
    amb_take_footing(motion, &(struct footing){.contact = ledge.top});
    state->mantle_way = ledge.way;
    if ((tick->buttons & STATE_PRESSED) != 0 && amb_ledge_has_room(motion, &ledge)) {
        amb_change_mode(tick, AMBLE_MODE_MANTLE);
    }
}

const struct mode *amb_hang_mode(void) {
    static const struct mode mode = {.step = hang};
    return &mode;
}
