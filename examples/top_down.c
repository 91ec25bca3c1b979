// A game seen from above: take the gems without crossing a guard's gaze, and leave by the door. The arrows move, space
// rolls, and R starts again. The level and its rules are in top_down/game.c.
#include "top_down/draw.h"
#include "window.h"

#include <stdio.h>

// For --demo: it makes for each of these in turn, and waits at one that has a time until then, to roll on. It is seen
// once.
static amble_vec2 demo_move(const struct game *game, int tick, int *leg, bool *roll) {
    static const struct {
        amble_vec2 goal;
        int until;
    } route[] = {{{88, 136}, 0},   {{100, 80}, 0},  {{168, 80}, 0},   {{88, 100}, 0},   {{104, 80}, 0},
                 {{140, 80}, 290}, {{236, 80}, 0},  {{280, 78}, 570}, {{280, 40}, 755}, {{280, 78}, 0},
                 {{240, 80}, 0},   {{246, 146}, 0}, {{242, 120}, 0},  {{312, 120}, 0}};
    const int last = sizeof route / sizeof route[0] - 1;
    amble_vec2 at = game->hero.view.centre;
    amble_vec2 way = {(route[*leg].goal.x - at.x) / 4, (route[*leg].goal.y - at.y) / 4};
    bool there = way.x * way.x + way.y * way.y < 1 && tick >= route[*leg].until;
    *roll = there && route[*leg].until > 0;
    *leg += *leg < last && (*leg == 2 ? game->times_seen > 0 : there);
    return *roll ? (amble_vec2){route[*leg].goal.x - at.x, route[*leg].goal.y - at.y} : way;
}

int main(int argc, char **argv) {
    struct window window;
    if (!window_open(&window, "Amble: top-down", argc, argv)) {
        return 1;
    }
    window.demo_ticks = 7;
    struct game game;
    amble_error error;
    bool good = game_open(&game, &error);
    bool was_held = false;
    for (int tick = 0, leg = 0; good && window_next_frame(&window);) {
        while (good && window_next_tick(&window)) {
            amble_vec2 move = {axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT), axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN)};
            bool roll = held(SDL_SCANCODE_SPACE) && !was_held;
            was_held = held(SDL_SCANCODE_SPACE);
            move = window.demo ? demo_move(&game, tick++, &leg, &roll) : move;
            good = game_tick(&game, move, roll, TICK, &error);
        }
        draw_game(window.renderer, &game, window.due / TICK);
        if (good && held(SDL_SCANCODE_R)) {
            game_close(&game);
            good = game_open(&game, &error);
        }
    }
    if (good) {
        printf("%s with %d gems. Times seen: %d\n", game.won ? "Out" : "Still inside", game.gems, game.times_seen);
    } else {
        SDL_Log("%s", error.message);
    }
    game_close(&game);
    window_close(&window);
    return good && (!window.demo || (game.won && game.gems == GEMS && game.times_seen == 1)) ? 0 : 1;
}
