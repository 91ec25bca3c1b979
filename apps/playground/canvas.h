// Lines and labels over the scene, at places in the world.
#ifndef AMB_PLAYGROUND_CANVAS_H
#define AMB_PLAYGROUND_CANVAS_H

#include "gui.h"
#include "playground.h"

static inline SDL_FPoint canvas_point(const struct playground *playground, struct spot spot) {
    SDL_FPoint size = playground->size;
    return (SDL_FPoint){0.5f * (size.x + spot.x * size.y), 0.5f * (size.y - spot.y * size.y)};
}

static inline struct spot canvas_spot(const struct playground *playground, SDL_FPoint point) {
    SDL_FPoint size = playground->size;
    return (struct spot){(2 * point.x - size.x) / size.y, (size.y - 2 * point.y) / size.y};
}

static inline void canvas_line(const struct playground *playground, amble_point from, amble_point to, uint32_t colour,
                               float width) {
    struct spot ends[2];
    if (lens_see_line(&playground->picture.lens, from, to, ends)) {
        gui_line(canvas_point(playground, ends[0]), canvas_point(playground, ends[1]), colour, width);
    }
}

static inline void canvas_dot(const struct playground *playground, amble_point at, uint32_t colour, float radius) {
    struct spot spot;
    if (lens_see(&playground->picture.lens, at, &spot)) {
        gui_dot(canvas_point(playground, spot), colour, radius);
    }
}

// So many points above its place.
static inline void canvas_label(const struct playground *playground, amble_point at, float rise, uint32_t colour,
                                const char *text) {
    struct spot spot;
    if (lens_see(&playground->picture.lens, at, &spot)) {
        SDL_FPoint point = canvas_point(playground, spot);
        gui_label((SDL_FPoint){point.x, point.y - rise}, colour, text);
    }
}

#endif
