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

// A number that looks random, and is always the same for one place: for stars and specks.
static inline uint32_t speckle(int x, int y) {
    uint32_t bits = (uint32_t)x * 0x9E3779B1U + (uint32_t)y * 0x85EBCA77U;
    return (bits ^ bits >> 15) * 0x2C1B3C6DU >> 16;
}

// Capitals and digits of 3 by 5 pixels, centred on `x`. Each octal digit of a shape is one row.
static inline void write_text(SDL_Renderer *renderer, uint32_t colour, float x, float y, float size, const char *text) {
    static const char signs[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.";
    static const uint16_t shapes[] = {025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
                                      055655, 044447, 057755, 065555, 025552, 065644, 025573, 065655, 034216, 072222,
                                      055557, 055552, 055775, 055255, 055222, 071247, 075557, 026227, 071747, 071317,
                                      055711, 074717, 074757, 071111, 075757, 075717, 000002};
    x -= size * (2 * (float)SDL_strlen(text) - 0.5f);
    for (int i = 0; text[i] != '\0'; i++) {
        const char *sign = SDL_strchr(signs, text[i]);
        for (int dot = 0; sign != NULL && dot < 15; dot++) {
            int row = dot / 3;
            if ((shapes[sign - signs] >> (14 - dot) & 1) != 0) {
                fill(renderer, colour, x + size * (float)(4 * i + dot % 3), y + size * (float)row, size, size);
            }
        }
    }
}

static inline void write_banner(SDL_Renderer *renderer, const char *title) {
    fill(renderer, 0x10131C, 0, 70, 320, 38);
    write_text(renderer, 0xFFD34E, 160, 76, 3, title);
    write_text(renderer, 0xC9D3E3, 160, 97, 1, "R STARTS AGAIN");
}

// Where to draw something that the last tick took from one place to another.
static inline amble_vec2 blend(amble_vec2 from, amble_vec2 to, float share) {
    return (amble_vec2){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

#endif
