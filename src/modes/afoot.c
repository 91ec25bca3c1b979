// On the ground, in the air, or sliding down something steep.
#include "modes/jump.h"
#include "modes/mode.h"
#include "modes/steer.h"

static void go_afoot(struct tick *tick) {
    amb_jump(tick);
    tick->mover->move(&tick->motion, amb_steer(tick));
    amb_follow_stance(tick);
}

const struct mode *amb_afoot_mode(void) {
    static const struct mode mode = {.step = go_afoot};
    return &mode;
}
