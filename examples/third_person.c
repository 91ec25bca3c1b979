// A small game: fetch the four coins. WASD moves, the mouse looks and space jumps; hold into a ledge to pull up.
#include "window.h"

enum {
    COINS = 4,
};

static const amble_point coins[COINS] = {{0, 1.4, 4}, {6, 3, 6}, {-6, 5.5, 6}, {-9, 1, -8}};

struct game {
    amble_level *level;
    amble_world *world;
    amble_character *hero;
    uint64_t lift;
    bool taken[COINS];
    int score;
    double seconds;
    amble_point before; // The hero's feet, a tick ago.
};

static bool start(struct game *game, amble_error *error) {
    game->level = amble_level_create(NULL, error);
    game->world = game->level != NULL ? amble_world_create(NULL, error) : NULL;
    if (game->world == NULL ||
        amble_world_add_source(game->world, amble_level_source(game->level), error) != AMBLE_OK) {
        return false;
    }
    add_box(game->level, AMBLE_BODY_FIXED, (amble_point){0, -0.5, 0}, (amble_vec3){15, 0.5f, 15});
    add_box(game->level, AMBLE_BODY_FIXED, (amble_point){0, 0.2, 4}, (amble_vec3){2, 0.2f, 2});
    add_box(game->level, AMBLE_BODY_FIXED, (amble_point){6, 1, 6}, (amble_vec3){1.5f, 1, 1.5f});
    game->lift = add_box(game->level, AMBLE_BODY_KINEMATIC, (amble_point){-6, 0.1, 6}, (amble_vec3){1.5f, 0.1f, 1.5f});

    amble_character_desc desc = amble_default_character();
    amble_character_preset(&desc, "explorer", NULL);
    desc.mantle_height = 1.2f;
    game->hero = amble_character_create(game->world, &desc, game->before, error);
    return game->hero != NULL;
}

static bool tick(struct game *game, amble_error *error) {
    game->seconds += (double)TICK;
    amble_pose lift = {{-6, 2.1 - 2 * SDL_cos(0.7 * game->seconds), 6}, {0, 0, 0, 1}};
    amble_level_move(game->level, game->lift, lift, NULL);
    amble_level_step(game->level, TICK, NULL);

    amble_view view = amble_character_view(game->hero);
    game->before = view.feet;
    for (int i = 0; i < COINS; i++) {
        amble_point gap = {coins[i].x - view.centre.x, coins[i].y - view.centre.y, coins[i].z - view.centre.z};
        if (!game->taken[i] && gap.x * gap.x + gap.y * gap.y + gap.z * gap.z < 0.8) {
            game->taken[i] = true;
            SDL_Log("%d of %d, after %.1f s", ++game->score, COINS, game->seconds);
        }
    }
    if (view.feet.y < -20) {
        amble_character_teleport_safely(game->hero, (amble_point){0, 0, 0}, NULL);
    }
    return amble_world_step(game->world, TICK, error) == AMBLE_OK;
}

static void draw(const struct game *game, const struct window *window, const amble_camera *camera, amble_point feet) {
    draw_level(window, camera, game->level);
    SDL_SetRenderDrawColor(window->renderer, 250, 210, 60, 255);
    for (int i = 0; i < COINS; i++) {
        if (!game->taken[i]) {
            draw_box(window, camera, coins[i], (amble_vec3){0.2f, 0.2f, 0.2f});
        }
    }
    feet.y += 0.9 + (double)amble_character_gait(game->hero).step_offset;
    SDL_SetRenderDrawColor(window->renderer, 250, 130, 90, 255);
    draw_box(window, camera, feet, (amble_vec3){0.25f, 0.9f, 0.25f});
}

int main(int argc, char **argv) {
    struct window window;
    if (!window_open(&window, "Amble: fetch the coins", argc, argv)) {
        return 1;
    }
    SDL_SetRelativeMouseMode(SDL_TRUE);
    struct game game = {0};
    amble_error error = {AMBLE_OK, ""};
    amble_camera camera = amble_default_camera();
    for (bool going = start(&game, &error); going && game.score < COINS && window_next_frame(&window);) {
        int right = 0;
        int down = 0;
        SDL_GetRelativeMouseState(&right, &down);
        amble_camera_look(&camera, 0.003f * (float)right, -0.003f * (float)down);
        amble_vec3 move = amble_camera_move(&camera, axis(SDL_SCANCODE_A, SDL_SCANCODE_D),
                                            window.demo ? 1 : axis(SDL_SCANCODE_S, SDL_SCANCODE_W));
        amble_character_steer(game.hero,
                              &(amble_intent){sizeof(amble_intent), move, .jump = held(SDL_SCANCODE_SPACE),
                                              .run = held(SDL_SCANCODE_LSHIFT)},
                              NULL);
        while (going && window_next_tick(&window)) {
            going = tick(&game, &error);
        }
        amble_point feet = window_between(&window, game.before, amble_character_view(game.hero).feet);
        going = going && amble_camera_update(&camera, game.hero, &feet, window.seconds, &error) == AMBLE_OK;
        draw(&game, &window, &camera, feet);
    }
    if (error.status != AMBLE_OK) {
        SDL_Log("%s", error.message);
    }
    amble_world_destroy(game.world);
    amble_level_destroy(game.level);
    window_close(&window);
    return error.status == AMBLE_OK && (!window.demo || game.score == 1) ? 0 : 1;
}
