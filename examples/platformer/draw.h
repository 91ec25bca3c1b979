// The picture: the level, the hero, and sparks for what happens.
#ifndef PLATFORMER_DRAW_H
#define PLATFORMER_DRAW_H

#include "game.h"

#include <SDL.h>

enum {
    MOST_SPARKS = 96,
};

struct sparks {
    struct spark {
        amble_vec2 at, velocity;
        float life; // Seconds.
        uint32_t colour;
    } items[MOST_SPARKS];
    int next;
    float squash; // The share by which the hero is drawn flatter, after a landing; negative after a jump.
};

void sparks_hear(struct sparks *sparks, const amble_event *event);
void sparks_tick(struct sparks *sparks, const struct game *game, float dt);

// `share` is how far the frame is from the tick before to the last.
void draw_game(SDL_Renderer *renderer, const struct game *game, const struct sparks *sparks, float share);

#endif
