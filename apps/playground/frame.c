// What one frame does: it plays, sees to the work in the background, and draws.
#include "playground.h"

#include "gui.h"

#include <math.h>

void frame_click(struct playground *playground) {
    if (reach_overlay_pick(playground) != NULL) {
        timeline_play_route(&playground->game);
    } else {
        SDL_SetRelativeMouseMode(playground->picture.lens.flat == 0);
    }
}

void frame_play(struct playground *playground, float seconds) {
    struct game *game = &playground->game;
    const bool *pressed = playground->actions.pressed;
    playground->panels ^= pressed[ACTION_PANELS];
    playground->overlays ^= pressed[ACTION_REACH] ? DRAW_REACH : 0;
    game->paused = (game->paused != pressed[ACTION_PAUSE]) || pressed[ACTION_STEP] || pressed[ACTION_STEP_BACK];
    if (pressed[ACTION_RESTART]) {
        game_restart(game);
    }
    if (pressed[ACTION_STEP_BACK] && game_tick(game) > 0) {
        timeline_go_to(game, game_tick(game) - 1);
    } else if (pressed[ACTION_STEP]) {
        view_steer(playground);
        timeline_step(game);
    } else if (!game->paused) {
        view_steer(playground);
        timeline_advance(game, (double)(seconds * game->pace));
    }
}

void frame_measure(struct playground *playground, bool wait) {
    struct game *game = &playground->game;
    if ((playground->overlays & DRAW_REACH) != 0) {
        game_chart(game, wait);
    } else if (game->chart != NULL && chart_view(game->chart).searching) {
        chart_let_go(game->chart);
    }
    if (game->player != 0 && playground->panels) {
        struct entrant entrant = {game->tuned[game->player - 1], tuning_gravity(game) / game->scene->units.per_metre,
                                  (float)(1 / game->scene->rate)};
        gym_update(&playground->gym, &entrant, wait);
    }
}

static void follow_load(struct playground *playground) {
    if (playground->drawn_load != playground->game.loads) {
        renderer_forget_meshes(playground->renderer);
        playground->legend = legend_of(playground->game.scene);
        playground->drawn_load = playground->game.loads;
    }
}

void frame_draw(struct playground *playground, float seconds, SDL_Point pixels) {
    const struct game *game = &playground->game;
    playground->picture.aspect = (float)pixels.x / (float)pixels.y;
    gui_begin_frame(!SDL_GetRelativeMouseMode());
    if (playground->panels) {
        show_panels(playground);
    }
    follow_load(playground);
    view_update(playground, seconds);
    playground->picture.seconds = (float)fmod((double)game_tick(game) / game->scene->rate, 3600);
    props_list(&playground->picture, game, playground->camera.first_person ? game_watched(game).entity : 0);
    show_grids(playground);
    show_reach_overlay(playground);
    show_overlays(playground);
    renderer_draw(playground->renderer, &playground->picture, pixels.x, pixels.y);
    gui_draw();
}
