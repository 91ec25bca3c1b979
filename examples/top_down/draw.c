#include "draw.h"

#include "../pixels.h"

enum {
    FLOOR = 0x1E2333,
    OTHER_FLOOR = 0x222839,
    WALL = 0x4A5578,
    MORTAR = 0x3D4766,
    GRASS = 0x3F8F6B,
    WOOD = 0xB98A54,
    GOLD = 0xFFD34E,
    HERO = 0x55B0F2,
    GUARD = 0xF2644B,
    GAZE = 0x8F3A3A,
    WHITE = 0xF2F5FA,
};

static void draw_disc(SDL_Renderer *renderer, uint32_t colour, amble_vec2 centre, int radius) {
    for (int row = -radius; row < radius; row++) {
        float y = (float)row + 0.5f;
        float half = SDL_roundf(SDL_sqrtf((float)(radius * radius) - y * y));
        fill(renderer, colour, centre.x - half, centre.y + (float)row, 2 * half, 1);
    }
}

static void draw_gem(SDL_Renderer *renderer, uint32_t colour, float x, float y) {
    for (int row = -4; row <= 4; row++) {
        float half = (float)(5 - SDL_abs(row));
        fill(renderer, colour, x - half, y + (float)row, 2 * half, 1);
    }
}

static void draw_tile(SDL_Renderer *renderer, const struct game *game, int column, int row) {
    char sign = game_sign(column, row);
    float x = (float)(column * TILE);
    float y = (float)(row * TILE);
    if (sign == '#') {
        fill(renderer, MORTAR, x, y, TILE, TILE);
        fill(renderer, WALL, x, y, 15, 7);
        fill(renderer, WALL, x, y + 8, 7, 7);
        fill(renderer, WALL, x + 8, y + 8, 8, 7);
    } else if (sign == 'E') {
        fill(renderer, GRASS, x, y, TILE, TILE);
    } else if (sign >= '1' && sign < '1' + GEMS && !game->taken[sign - '1']) {
        draw_gem(renderer, GOLD, x + 0.5f * TILE, y + 7 + SDL_roundf(SDL_sinf(4 * game->seconds + x)));
    }
    for (int i = 0; i < TILE && sign >= 'a' && sign <= 'd'; i++) {
        float width = (float)(sign <= 'b' ? TILE - i : i + 1);
        fill(renderer, i % 8 == 7 ? MORTAR : WALL, x + (sign == 'a' || sign == 'c' ? 0 : TILE - width), y + (float)i,
             width, 1);
    }
}

static void draw_person(SDL_Renderer *renderer, const struct person *person, uint32_t colour, float share) {
    amble_vec2 at = blend(person->last_centre, person->view.centre, share);
    amble_vec2 way = person->facing;
    amble_vec2 seen = {person->view.centre.x + way.x * person->gaze, person->view.centre.y + way.y * person->gaze};
    if (person->gaze > 0) {
        fill(renderer, GAZE, SDL_min(at.x, seen.x) - 0.5f, SDL_min(at.y, seen.y) - 0.5f, SDL_fabsf(seen.x - at.x) + 1,
             SDL_fabsf(seen.y - at.y) + 1);
    }
    bool rolls = amble_character_view(person->character).dash_left > 0;
    draw_disc(renderer, rolls ? WHITE : colour, at, RADIUS);
    for (int side = -2; side <= 2; side += 4) {
        fill(renderer, WHITE, at.x + 3 * way.x - (float)side * way.y - 1, at.y + 3 * way.y + (float)side * way.x - 1, 2,
             2);
    }
}

static void draw_score(SDL_Renderer *renderer, const struct game *game) {
    char text[64];
    fill(renderer, FLOOR, 0, 165, COLUMNS * TILE, 15);
    for (int i = 0; i < GEMS; i++) {
        draw_gem(renderer, i < game->gems ? GOLD : MORTAR, (float)(12 + 13 * i), 172);
    }
    const char *hint = game->gems < GEMS ? "TAKE THE GEMS UNSEEN  SPACE ROLLS" : "THE DOOR IS OPEN";
    write_text(renderer, game->alarm > 0 ? GUARD : WHITE, 140, 170, 1, game->alarm > 0 ? "YOU WERE SEEN" : hint);
    SDL_snprintf(text, sizeof text, "SEEN %d  TIME %5.1f", game->times_seen, (double)game->seconds);
    write_text(renderer, GOLD, 276, 170, 1, text);
    if (game->won) {
        SDL_snprintf(text, sizeof text, "OUT IN %.2f", (double)game->seconds);
        write_banner(renderer, text);
    }
}

void draw_game(SDL_Renderer *renderer, const struct game *game, float share) {
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            uint32_t colour = (row + column) % 2 == 0 ? FLOOR : OTHER_FLOOR;
            fill(renderer, colour, (float)(column * TILE), (float)(row * TILE), TILE, TILE);
        }
    }
    fill(renderer, WOOD, game->door_at.x - 3, game->door_at.y - 0.5f * TILE, 6, TILE);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        draw_tile(renderer, game, i % COLUMNS, i / COLUMNS);
    }
    for (int i = 0; i < GUARDS; i++) {
        draw_person(renderer, &game->guards[i], GUARD, share);
    }
    draw_person(renderer, &game->hero, game->alarm > 0 ? GAZE : HERO, share);
    draw_score(renderer, game);
}
