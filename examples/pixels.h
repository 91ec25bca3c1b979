// What the 2D examples share: drawing on a screen of 320 by 180 pixels.
#ifndef EXAMPLES_PIXELS_H
#define EXAMPLES_PIXELS_H

#include <amble/amble.h>

#include <SDL.h>

#define PIXEL 3.0f // In the window.

static inline void pick_colour(SDL_Renderer *renderer, uint32_t colour) {
    SDL_SetRenderDrawColor(renderer, (Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour, 255);
}

static inline void fill(SDL_Renderer *renderer, uint32_t colour, float x, float y, float width, float height) {
    if (width > 0 && height > 0) {
        pick_colour(renderer, colour);
        SDL_RenderFillRectF(renderer,
                            &(SDL_FRect){SDL_roundf(PIXEL * x), SDL_roundf(PIXEL * y), PIXEL * width, PIXEL * height});
    }
}

// Where to draw something that the last tick took from one place to another.
static inline amble_vec2 blend(amble_vec2 from, amble_vec2 to, float share) {
    return (amble_vec2){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

#endif
