// A grappling hook: a button of the game's own, a probe, and a swing about a point that may be moving.
#include "rehearsal.h"

enum {
    SWING = 1,      // The mode,
    THROW = 1 << 0, // and its button.
};

struct rope {
    float length;
};

// Ahead and up, from the chest.
static bool aim(amble_tick *tick, amble_foothold *hit) {
    return amble_tick_probe(tick, scaled(tick->up, 1.4f), scaled(plus(tick->forward, tick->up, 1), 15), hit);
}

static void decide(void *user, amble_tick *tick) {
    (void)user;
    amble_foothold hit;
    if ((tick->pressed & THROW) != 0 && aim(tick, &hit)) {
        tick->own_mode = SWING;
    }
}

static void catch_hold(void *user, amble_tick *tick) {
    (void)user;
    struct rope *rope = tick->data;
    amble_foothold hit;
    if (aim(tick, &hit)) {
        amble_tick_grab(tick, &hit);
        rope->length = length(between(tick->feet, tick->grip));
        amble_tick_event(tick, AMBLE_EVENT_OWN, rope->length);
    }
}

// Its velocity is measured against the hook, so this is the same on a train.
static void swing(void *user, amble_tick *tick) {
    (void)user;
    struct rope *rope = tick->data;
    if ((tick->buttons & THROW) == 0 || !tick->gripping) {
        tick->own_mode = 0;
        return;
    }
    rope->length = fmaxf(rope->length - 1.5f * tick->dt, 3); // It reels in.
    amble_vec3 velocity = plus(tick->velocity, tick->up, -tick->gravity * tick->dt);
    amble_vec3 from_hook = between(tick->grip, tick->feet);
    amble_vec3 next = plus(from_hook, velocity, tick->dt);
    next = scaled(next, fminf(rope->length / length(next), 1));
    tick->velocity = scaled(plus(next, from_hook, -1), 1 / tick->dt);
    amble_tick_move(tick, plus(next, from_hook, -1));
}

static amble_intent script(int tick) {
    amble_intent intent = amble_default_intent();
    intent.move.x = 1;
    intent.buttons = tick >= 36 && tick < 140 ? THROW : 0;
    return intent;
}

int main(void) {
    struct stage stage = stage_open();
    stage_box(&stage, (amble_point){0, -0.5, 0}, (amble_vec3){3, 0.5f, 4});
    stage_box(&stage, (amble_point){27, -0.5, 0}, (amble_vec3){10, 0.5f, 4});
    stage_box(&stage, (amble_point){10, 9, 0}, (amble_vec3){2, 0.5f, 4}); // A beam over the gap.

    amble_mode_desc mode = amble_default_mode(SWING, swing);
    mode.enter = catch_hold;
    amble_world_add_mode(stage.world, &mode, NULL);
    amble_world_set_hook(stage.world, decide, NULL);
    return rehearse(&stage, NULL, script, 17) ? 0 : 1; // Over a gap of 14 m.
}
