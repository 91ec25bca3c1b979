// A game seen from above: take the gems without crossing the guard's gaze, and leave by the door. The arrows move, and
// space rolls. With no gravity and `floating`, every surface is a wall, alike in all directions.
#include "pixels.h"
#include "signs.h"
#include "window.h"

#include <stdio.h>

enum {
    COLUMNS = 20,
    ROWS = 12,
    TILE = 16,
    RADIUS = 6,
    GEMS = 3,
};

// clang-format off
static const char *const map[ROWS] = {
    "####################",
    "#a     #     #a   b#",
    "#      #     #   2 #",
    "#  dc  #     #     #",
    "#  ba              #",
    "#                  #",
    "#      #     #  ####",
    "#      #     #     E",
    "#    1 #     #  ####",
    "#c    d#     #c3####",
    "####################",
    "####################",
};
// clang-format on

// Each gem is a kind of its own, so that an event tells which was taken.
static const amble_tile_kind kinds[SIGN_KINDS] = {
    ['#'] = {.shape = AMBLE_TILE_SOLID},
    ['a'] = {.shape = AMBLE_TILE_RISES_LEFT, .flips = AMBLE_TILE_FLIP_Y},
    ['b'] = {.shape = AMBLE_TILE_RISES_RIGHT, .flips = AMBLE_TILE_FLIP_Y},
    ['c'] = {.shape = AMBLE_TILE_RISES_LEFT},
    ['d'] = {.shape = AMBLE_TILE_RISES_RIGHT},
    ['1'] = {.shape = AMBLE_TILE_SOLID, .trigger = true},
    ['2'] = {.shape = AMBLE_TILE_SOLID, .trigger = true},
    ['3'] = {.shape = AMBLE_TILE_SOLID, .trigger = true},
    ['E'] = {.shape = AMBLE_TILE_SOLID, .trigger = true},
};

// A character's position is its feet, which with no gravity are a radius toward -Y from its centre.
static const amble_vec2 start = {32, 120 - RADIUS};
static const amble_vec2 guard_post = {168, 32 - RADIUS};
static const amble_vec2 shut_door = {17.5f * TILE, 7.5f * TILE};

struct game {
    amble2_world *world;
    amble_character *hero, *guard;
    uint64_t door;
    float door_open; // 0 to 1.
    float pacing;    // The guard's way along Y.
    amble_vec2 gaze; // Where that ends.
    bool taken[GEMS];
    int gems, times_seen;
    bool won;
};

static amble_vec2 centre_of(const struct game *game, const amble_character *character) {
    return amble2_character_view(game->world, character).centre;
}

static bool open_game(struct game *game, amble_error *error) {
    *game = (struct game){amble2_world_create((amble_vec2){0, 0}, TILE, NULL, error), .pacing = 1};
    if (game->world == NULL || !add_signs(game->world, map, ROWS, TILE, kinds, error)) {
        return false;
    }
    amble2_body_desc door = amble2_default_body(shut_door);
    door.kind = AMBLE_BODY_KINEMATIC;
    game->door = amble2_add_box(game->world, &door, (amble_vec2){3, 0.5f * TILE}, error);

    amble_character_desc desc = amble2_default_character(game->world, NULL);
    desc.floating = true;
    desc.radius = RADIUS;
    desc.height = 2 * RADIUS; // A circle.
    desc.speed = 80;
    desc.acceleration = 800;
    game->hero = game->door != 0 ? amble2_character_create(game->world, &desc, start, error) : NULL;
    desc.speed = 45;
    game->guard = game->hero != NULL ? amble2_character_create(game->world, &desc, guard_post, error) : NULL;
    return game->guard != NULL;
}

// It paces between the walls, and sees along a ray.
static amble_status keep_guard(struct game *game, amble_error *error) {
    amble_world *world = amble2_world_3d(game->world);
    amble2_view view = amble2_character_view(game->world, game->guard);
    game->pacing = view.wall_normal.y * game->pacing < 0 ? -game->pacing : game->pacing;
    amble2_character_steer(game->guard, (amble_vec2){0, game->pacing}, 0, NULL);

    amble_query query = amble_default_query(amble2_to_point(game->world, view.centre));
    query.tag = amble_character_view(game->guard).tag;
    query.characters = true;
    amble_hit hit = {0};
    amble_status status =
        amble_cast_ray(world, &query, amble2_to_vector(game->world, (amble_vec2){0, 200 * game->pacing}), &hit, error);
    AMBLE_FROM_METRES(amble_world_units(world), &hit);
    game->gaze = (amble_vec2){view.centre.x + hit.point.x, view.centre.y + hit.point.y};
    if (status == AMBLE_OK && hit.surface.source == AMBLE_SOURCE_CHARACTERS) {
        game->times_seen++;
        status = amble_character_teleport(game->hero, amble2_to_point(game->world, start), error);
    }
    return status;
}

static void hear_events(struct game *game) {
    uint64_t hero = amble_character_view(game->hero).tag;
    for (amble_event event; amble_world_next_event(amble2_world_3d(game->world), &event);) {
        uint32_t sign = event.type == AMBLE_EVENT_ENTERED && event.tag == hero ? event.other.material : 0;
        game->won = game->won || sign == 'E';
        if (sign >= '1' && sign < '1' + GEMS && !game->taken[sign - '1']) {
            game->taken[sign - '1'] = true;
            game->gems++;
        }
    }
}

static bool play_tick(struct game *game, amble_vec2 move, bool roll, amble_error *error) {
    float length = SDL_sqrtf(move.x * move.x + move.y * move.y);
    if (roll && length > 0 && amble_character_view(game->hero).dash_left == 0) {
        amble_vec2 velocity = {180 * move.x / length, 180 * move.y / length};
        amble_character_dash(game->hero, amble2_to_vector(game->world, velocity), 0.2f, NULL);
    }
    game->door_open = game->gems == GEMS ? SDL_min(game->door_open + 2 * TICK, 1) : 0;
    amble_vec2 door = {shut_door.x, shut_door.y + TILE * game->door_open};
    bool good = amble2_character_steer(game->hero, game->won ? (amble_vec2){0, 0} : move, 0, error) == AMBLE_OK &&
                amble2_move(game->world, game->door, door, 0, error) == AMBLE_OK &&
                amble2_world_step(game->world, TICK, error) == AMBLE_OK && keep_guard(game, error) == AMBLE_OK;
    hear_events(game);
    return good;
}

static void draw_disc(SDL_Renderer *renderer, uint32_t colour, amble_vec2 centre, int radius) {
    for (int row = -radius; row < radius; row++) {
        float y = (float)row + 0.5f;
        float half = SDL_roundf(SDL_sqrtf((float)(radius * radius) - y * y));
        fill(renderer, colour, centre.x - half, centre.y + (float)row, 2 * half, 1);
    }
}

static void draw_tile(SDL_Renderer *renderer, const struct game *game, int column, int row) {
    char sign = map[row][column];
    amble_vec2 corner = {(float)(column * TILE), (float)(row * TILE)};
    if (sign == '#' || sign == 'E') {
        fill(renderer, sign == 'E' ? 0x3F8F6B : 0x4A5578, corner.x, corner.y, TILE, TILE);
    } else if (sign >= '1' && sign < '1' + GEMS && !game->taken[sign - '1']) {
        draw_disc(renderer, 0xFFD34E, (amble_vec2){corner.x + 0.5f * TILE, corner.y + 0.5f * TILE}, 4);
    }
    for (int i = 0; i < TILE && sign >= 'a' && sign <= 'd'; i++) {
        float width = (float)(sign <= 'b' ? TILE - i : i + 1);
        fill(renderer, 0x4A5578, corner.x + (sign == 'a' || sign == 'c' ? 0 : TILE - width), corner.y + (float)i, width,
             1);
    }
}

static void draw(SDL_Renderer *renderer, const struct game *game) {
    fill(renderer, 0xB98A54, shut_door.x - 3, shut_door.y + TILE * (game->door_open - 0.5f), 6, TILE);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        draw_tile(renderer, game, i % COLUMNS, i / COLUMNS);
    }
    amble_vec2 guard = centre_of(game, game->guard);
    fill(renderer, 0x8F3A3A, guard.x - 0.5f, SDL_min(guard.y, game->gaze.y), 1, SDL_fabsf(game->gaze.y - guard.y));
    draw_disc(renderer, 0xF2644B, guard, RADIUS);
    draw_disc(renderer, game->won ? 0xFFD34E : 0x55B0F2, centre_of(game, game->hero), RADIUS);
}

// For --demo: it makes for each of these in turn, and waits at one that has a time until then. It is seen once.
static amble_vec2 demo_move(const struct game *game, int tick, int *leg, bool *roll) {
    static const struct {
        amble_vec2 goal;
        int until;
    } route[] = {{{88, 136}, 0}, {{100, 80}, 0}, {{168, 80}, 0}, {{88, 100}, 0},  {{104, 80}, 0},  {{140, 80}, 290},
                 {{236, 80}, 0}, {{280, 40}, 0}, {{240, 80}, 0}, {{246, 146}, 0}, {{242, 120}, 0}, {{312, 120}, 0}};
    const int last = sizeof route / sizeof route[0] - 1;
    amble_vec2 at = centre_of(game, game->hero);
    amble_vec2 way = {(route[*leg].goal.x - at.x) / 4, (route[*leg].goal.y - at.y) / 4};
    bool there = way.x * way.x + way.y * way.y < 1 && tick >= route[*leg].until;
    *roll = there && route[*leg].until > 0;
    *leg += *leg < last && (*leg == 2 ? game->times_seen > 0 : there);
    return *roll ? (amble_vec2){1, 0} : way;
}

int main(int argc, char **argv) {
    struct window window;
    if (!window_open(&window, "Amble: the arrows move and space rolls. Take the gems, unseen", argc, argv)) {
        return 1;
    }
    window.demo_ticks = 5;
    struct game game;
    amble_error error;
    bool good = open_game(&game, &error);
    bool was_held = false;
    for (int tick = 0, leg = 0; good && window_next_frame(&window);) {
        while (good && window_next_tick(&window)) {
            amble_vec2 move = {axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT), axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN)};
            bool roll = held(SDL_SCANCODE_SPACE) && !was_held;
            was_held = held(SDL_SCANCODE_SPACE);
            move = window.demo ? demo_move(&game, tick++, &leg, &roll) : move;
            good = play_tick(&game, move, roll, &error);
        }
        draw(window.renderer, &game);
    }
    if (good) {
        printf("%s with %d gems. Times seen: %d\n", game.won ? "Out" : "Still inside", game.gems, game.times_seen);
    } else {
        SDL_Log("%s", error.message);
    }
    amble2_world_destroy(game.world);
    window_close(&window);
    return good && (!window.demo || (game.won && game.gems == GEMS && game.times_seen == 1)) ? 0 : 1;
}
