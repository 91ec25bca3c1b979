// A precision platformer in one screen: reach the flag. The arrows move and climb, space jumps, X dashes, C holds a
// wall, and R starts again. The moves are in platformer/moves.c, and the level in platformer/game.c.
#include "platformer/demo.h"
#include "platformer/draw.h"
#include "window.h"

static struct controls read_keys(void) {
    amble_vec2 move = {axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT), axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN)};
    return (struct controls){move, held(SDL_SCANCODE_SPACE), held(SDL_SCANCODE_X), held(SDL_SCANCODE_C)};
}

int main(int argc, char **argv) {
    struct window window;
    if (!window_open(&window, "Amble: platformer", argc, argv)) {
        return 1;
    }
    window.demo_ticks = 8;
    struct game game;
    struct sparks sparks = {0};
    struct demo demo = {0};
    amble_error error;
    bool good = game_open(&game, &error);
    while (good && window_next_frame(&window)) {
        while (good && window_next_tick(&window)) {
            good = game_tick(&game, window.demo ? demo_controls(&demo, &game) : read_keys(), TICK, &error);
            sparks_tick(&sparks, &game, TICK);
            for (amble_event event; game_next_event(&game, &event);) {
                sparks_hear(&sparks, &event);
                demo_hear(&demo, &event);
            }
        }
        draw_game(window.renderer, &game, &sparks, window.due / TICK);
        if (good && held(SDL_SCANCODE_R)) {
            game_close(&game);
            good = game_open(&game, &error);
        }
    }
    if (!good) {
        SDL_Log("%s", error.message);
    }
    good = good && (!window.demo || demo_passed(&demo, &game));
    game_close(&game);
    window_close(&window);
    return good ? 0 : 1;
}
