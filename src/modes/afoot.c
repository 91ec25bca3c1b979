// On the ground, in the air, or sliding down something steep. One that floats is in the air.
#include "modes/jump.h"
#include "modes/mode.h"
#include "modes/steer.h"

static void go_afoot(struct tick *tick) {
    if (MOSTLY(!tick->desc->floating)) {
        amb_jump(tick);
    }
    amb_move(tick, amb_steer(tick));
    amb_follow_stance(tick);
}

const struct mode *amb_afoot_mode(void) {
    static const struct mode mode = {.step = go_afoot};
    return &mode;
}
