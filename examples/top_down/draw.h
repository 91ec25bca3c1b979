// The picture: the level, the people in it, and the score.
#ifndef TOP_DOWN_DRAW_H
#define TOP_DOWN_DRAW_H

#include "game.h"

#include <SDL.h>

// `share` is how far the frame is from the tick before to the last.
void draw_game(SDL_Renderer *renderer, const struct game *game, float share);

#endif
