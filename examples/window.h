// What the playable examples share: a window, a fixed-step clock, and boxes drawn in perspective.
// With --demo an example plays itself for a few seconds as fast as it can, and its exit status says how that went.
#ifndef EXAMPLES_WINDOW_H
#define EXAMPLES_WINDOW_H

#include <amble/amble.h>

#include <SDL.h>

enum {
    WINDOW_WIDTH = 960,
    WINDOW_HEIGHT = 540,
};

#define TICK (1.0f / 60)

struct window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    bool demo;
    int demo_ticks; // In each of its frames.
    int frame;
    Uint64 clock;
    float seconds; // In the last frame.
    float due;     // Seconds that ticks have yet to cover.
};

static inline bool window_open(struct window *window, const char *title, int argc, char **argv) {
    *window = (struct window){.demo = argc > 1 && SDL_strcmp(argv[1], "--demo") == 0, .demo_ticks = 1};
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, window->demo ? "0" : "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(WINDOW_WIDTH, WINDOW_HEIGHT, 0, &window->handle, &window->renderer) != 0) {
        SDL_Log("There is no window: %s", SDL_GetError());
        return false;
    }
    SDL_SetWindowTitle(window->handle, title);
    window->clock = SDL_GetTicks64();
    return true;
}

static inline void window_close(struct window *window) {
    SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->handle);
    SDL_Quit();
}

static inline bool held(SDL_Scancode key) {
    return SDL_GetKeyboardState(NULL)[key] != 0;
}

static inline float axis(SDL_Scancode less, SDL_Scancode more) {
    return (float)(held(more) - held(less));
}

// Shows the last frame and starts the next. False when it is time to stop.
static inline bool window_next_frame(struct window *window) {
    SDL_RenderPresent(window->renderer);
    SDL_SetRenderDrawColor(window->renderer, 24, 28, 40, 255);
    SDL_RenderClear(window->renderer);
    bool quit = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        quit = quit || event.type == SDL_QUIT;
    }
    Uint64 now = SDL_GetTicks64();
    window->seconds =
        window->demo ? (float)window->demo_ticks * TICK : SDL_min((float)(now - window->clock) / 1000, 0.1f);
    window->clock = now;
    window->due += window->seconds;
    return !quit && !held(SDL_SCANCODE_ESCAPE) && !(window->demo && window->frame++ == 180);
}

static inline bool window_next_tick(struct window *window) {
    bool due = window->due >= TICK;
    window->due -= due ? TICK : 0;
    return due;
}

// Where to draw something that the last tick took from one place to another.
static inline amble_point window_between(const struct window *window, amble_point from, amble_point to) {
    double share = (double)(window->due / TICK);
    return (amble_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                         from.z + (to.z - from.z) * share};
}

static inline amble_vec3 as_seen(const amble_camera *camera, amble_point point) {
    amble_vec3 v = {(float)(point.x - camera->position.x), (float)(point.y - camera->position.y),
                    (float)(point.z - camera->position.z)};
    const amble_vec3 axes[3] = {camera->right, camera->up, camera->forward};
    float along[3];
    for (int i = 0; i < 3; i++) {
        along[i] = v.x * axes[i].x + v.y * axes[i].y + v.z * axes[i].z;
    }
    return (amble_vec3){along[0], along[1], along[2]};
}

static inline void draw_line(const struct window *window, const amble_camera *camera, amble_point from,
                             amble_point to) {
    const float nearest = 0.1f;
    amble_vec3 ends[2] = {as_seen(camera, from), as_seen(camera, to)};
    if (ends[0].z < nearest && ends[1].z < nearest) {
        return;
    }
    SDL_FPoint points[2];
    for (int i = 0; i < 2; i++) {
        amble_vec3 a = ends[i];
        amble_vec3 b = ends[1 - i];
        float cut = a.z < nearest ? (nearest - a.z) / (b.z - a.z) : 0;
        float scale = 0.8f * WINDOW_HEIGHT / SDL_max(a.z, nearest);
        points[i] = (SDL_FPoint){0.5f * WINDOW_WIDTH + (a.x + (b.x - a.x) * cut) * scale,
                                 0.5f * WINDOW_HEIGHT - (a.y + (b.y - a.y) * cut) * scale};
    }
    SDL_RenderDrawLinesF(window->renderer, points, 2);
}

// One that is not turned.
static inline void draw_box(const struct window *window, const amble_camera *camera, amble_point centre,
                            amble_vec3 half) {
    amble_point corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] =
            (amble_point){centre.x + (double)(i & 1 ? half.x : -half.x), centre.y + (double)(i & 2 ? half.y : -half.y),
                          centre.z + (double)(i & 4 ? half.z : -half.z)};
        for (int bit = 1; bit <= i; bit *= 2) {
            if ((i & bit) != 0) {
                draw_line(window, camera, corners[i - bit], corners[i]);
            }
        }
    }
}

static inline uint64_t add_box(amble_level *level, amble_body_kind kind, amble_point centre, amble_vec3 half) {
    amble_body_desc box = amble_default_body_desc();
    box.kind = kind;
    box.pose.position = centre;
    box.half = half;
    return amble_level_add(level, &box, NULL);
}

// A level of boxes, from none of which has been removed, on a grid of metres.
static inline void draw_level(const struct window *window, const amble_camera *camera, const amble_level *level) {
    SDL_SetRenderDrawColor(window->renderer, 48, 58, 76, 255);
    for (int i = -15; i <= 15; i++) {
        draw_line(window, camera, (amble_point){i, 0, -15}, (amble_point){i, 0, 15});
        draw_line(window, camera, (amble_point){-15, 0, i}, (amble_point){15, 0, i});
    }
    SDL_SetRenderDrawColor(window->renderer, 150, 200, 230, 255);
    amble_body_desc box = amble_default_body_desc();
    for (uint64_t id = 1; amble_level_describe(level, id, &box, NULL) == AMBLE_OK; id++) {
        draw_box(window, camera, box.pose.position, box.half);
    }
}

#endif
