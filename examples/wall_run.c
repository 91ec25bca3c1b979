// A wall run: a mode that grabs the wall, so that a moving one carries it, and a timer that rolls back.
#include "rehearsal.h"

enum {
    WALL_RUN = 1
};

struct runner {
    float seconds; // On walls, since it last stood.
};

static void decide(void *user, amble_tick *tick) {
    (void)user;
    struct runner *runner = tick->data;
    runner->seconds = tick->mode == AMBLE_MODE_GROUND ? 0 : runner->seconds;
    amble_foothold wall;
    if (tick->mode == AMBLE_MODE_AIR && runner->seconds == 0 && dot(tick->velocity, tick->up) < 1 &&
        length(tick->move) > 0 && amble_tick_find_wall(tick, tick->move, 0.1f, &wall)) {
        tick->own_mode = WALL_RUN;
    }
}

static void start_running(void *user, amble_tick *tick) {
    (void)user;
    amble_tick_event(tick, AMBLE_EVENT_OWN, length(tick->velocity));
}

static void run_along_wall(void *user, amble_tick *tick) {
    (void)user;
    struct runner *runner = tick->data;
    runner->seconds += tick->dt;
    amble_foothold wall;
    if (runner->seconds > 2 || tick->grounded || !amble_tick_find_wall(tick, (amble_vec3){0, 0, 0}, 0.2f, &wall)) {
        tick->own_mode = 0;
        return;
    }
    amble_tick_grab(tick, &wall);
    tick->velocity = scaled(across(tick->move, wall.normal), 8);
    if (tick->jump_pressed) {
        tick->velocity = plus(plus(tick->velocity, wall.normal, 3), tick->up, tick->desc->jump_speed);
        tick->jump_pressed = false; // Or the air, which takes this tick, would answer it too.
        tick->own_mode = 0;
        amble_tick_event(tick, AMBLE_EVENT_WALL_JUMPED, tick->desc->jump_speed);
        return;
    }
    amble_tick_move(tick, scaled(tick->velocity, tick->dt));
}

static amble_intent script(int tick) {
    amble_intent intent = amble_default_intent();
    intent.move = (amble_vec3){1, 0, tick > 30 && tick < 150 ? 0.3f : 0};
    intent.jump = tick == 35 || tick == 150;
    return intent;
}

int main(void) {
    struct stage stage = stage_open();
    stage_box(&stage, (amble_point){0, -0.5, 0}, (amble_vec3){3.5f, 0.5f, 4});
    stage_box(&stage, (amble_point){27, -0.5, 0}, (amble_vec3){10, 0.5f, 4});
    stage_box(&stage, (amble_point){10, 2, 1}, (amble_vec3){9, 3, 0.2f});

    amble_mode_desc mode = amble_default_mode(WALL_RUN, run_along_wall);
    mode.enter = start_running;
    amble_world_add_mode(stage.world, &mode, NULL);
    amble_world_set_hook(stage.world, decide, NULL);
    return rehearse(&stage, NULL, script, 17) ? 0 : 1; // Over a gap of 13.5 m.
}
