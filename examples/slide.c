// A slide: a mode that walks, so that it keeps steps, slopes and platforms, and leaves jumping to the built-in modes.
#include "rehearsal.h"

enum {
    SLIDE = 1
};

static void decide(void *user, amble_tick *tick) {
    (void)user;
    if (tick->mode == AMBLE_MODE_GROUND && tick->crouch && length(tick->velocity) > 4) {
        tick->own_mode = SLIDE;
    }
}

static void start_sliding(void *user, amble_tick *tick) {
    (void)user;
    tick->velocity = scaled(tick->velocity, 9 / length(tick->velocity));
    amble_tick_event(tick, AMBLE_EVENT_OWN, 9);
}

static void slide(void *user, amble_tick *tick) {
    (void)user;
    float speed = length(tick->velocity);
    if (!tick->grounded || tick->jump_pressed || speed < 2) {
        tick->own_mode = 0;
        return;
    }
    tick->crouch = true; // Even if the button was only tapped.
    amble_vec3 before = tick->velocity;
    amble_vec3 downhill = across(tick->ground_normal, tick->up);
    tick->velocity = plus(plus(before, before, -4 * tick->dt / speed), downhill, tick->gravity * tick->dt);

    // By its mean velocity, so that the path is the same at any rate.
    amble_tick_move(tick, scaled(plus(before, tick->velocity, 1), 0.5f * tick->dt));
}

static amble_intent script(int tick) {
    amble_intent intent = amble_default_intent();
    intent.move.x = tick < 31 ? 1 : 0;
    intent.crouch = tick == 30;
    return intent;
}

int main(void) {
    struct stage stage = stage_open();
    stage_box(&stage, (amble_point){0, -0.5, 0}, (amble_vec3){30, 0.5f, 4});
    stage_box(&stage, (amble_point){6, 2.2, 0}, (amble_vec3){1, 1, 4});    // A beam to pass under,
    stage_box(&stage, (amble_point){19, 0, 0}, (amble_vec3){10, 0.2f, 4}); // and a kerb.

    amble_mode_desc mode = amble_default_mode(SLIDE, slide);
    mode.enter = start_sliding;
    amble_world_add_mode(stage.world, &mode, NULL);
    amble_world_set_hook(stage.world, decide, NULL);
    amble_character_desc desc = amble_default_character();
    desc.crouch_height = 1;
    return rehearse(&stage, &desc, script, 11) ? 0 : 1;
}
