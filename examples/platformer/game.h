// The level and its rules: spikes send the hero back to the last post, and the flag ends the run.
#ifndef PLATFORMER_GAME_H
#define PLATFORMER_GAME_H

#include "moves.h"

enum {
    COLUMNS = 40,
    ROWS = 23,
    TILE = 8,
    LIFT_WIDTH = 32,
    LIFT_HEIGHT = 8,
};

struct controls {
    amble_vec2 move;
    bool jump, dash, grab;
};

struct game {
    amble2_world *world;
    amble_character *hero;
    amble2_view view, last_view;
    amble_vec2 post; // Where it comes back.
    uint64_t lift;
    amble_vec2 lift_at, last_lift_at;
    float lift_clock; // Seconds since it was set off, or 0 while it waits.
    float seconds;
    int deaths;
    bool won;
};

// The sign at a place in the level's drawing, which is also its tile's value.
char game_sign(int column, int row);

bool game_open(struct game *game, amble_error *error);
void game_close(struct game *game);
bool game_tick(struct game *game, struct controls controls, float dt, amble_error *error);

// Takes the next event, in pixels, and acts on it.
bool game_next_event(struct game *game, amble_event *event);

#endif
