#include "draw.h"

#include "../pixels.h"

enum {
    FAR_HILL = 0x1D2233,
    NEAR_HILL = 0x222A3E,
    STAR = 0x5A668A,
    ROCK = 0x3D4A68,
    CRACK = 0x333E59,
    MOSS = 0x79B8A4,
    WOOD = 0xB98A54,
    STEEL = 0xC9D3E3,
    FRESH = 0xF2644B,
    SPENT = 0x55B0F2,
    GOLD = 0xFFD34E,
    SKIN = 0xFFE2C0,
};

static void add_spark(struct sparks *sparks, struct spark spark) {
    sparks->items[sparks->next] = spark;
    sparks->next = (sparks->next + 1) % MOST_SPARKS;
}

static void burst(struct sparks *sparks, amble_point at, int count, float speed, uint32_t colour) {
    for (int i = 0; i < count; i++) {
        float angle = 3.14159f * ((float)i + 0.5f) / (float)count;
        amble_vec2 velocity = {speed * SDL_cosf(angle), -0.6f * speed * SDL_sinf(angle)};
        add_spark(sparks,
                  (struct spark){{(float)at.x, (float)at.y - 1}, velocity, 0.15f + 0.02f * (float)count, colour});
    }
}

void sparks_hear(struct sparks *sparks, const amble_event *event) {
    if (event->type == AMBLE_EVENT_LANDED) {
        sparks->squash = event->value / 600;
    } else if (event->type == AMBLE_EVENT_JUMPED || event->type == AMBLE_EVENT_WALL_JUMPED) {
        sparks->squash = -0.3f;
    }
    uint32_t entered = event->type == AMBLE_EVENT_ENTERED ? event->other.material : 0;
    if (entered != 0) {
        burst(sparks, event->at, entered == 'P' ? 8 : 24, 60, entered == '^' ? FRESH : GOLD);
    } else if (event->type == AMBLE_EVENT_LANDED || event->type == AMBLE_EVENT_JUMPED ||
               event->type == AMBLE_EVENT_WALL_JUMPED) {
        burst(sparks, event->at, 4, 0.2f * event->value, STEEL);
    }
}

void sparks_tick(struct sparks *sparks, const struct game *game, float dt) {
    const struct hero *hero = amble_character_data(game->hero);
    sparks->squash -= sparks->squash * SDL_min(10 * dt, 1);
    if (hero->dashing) {
        add_spark(sparks, (struct spark){game->last_view.centre, {0, 0}, 0.3f, SPENT});
    }
    for (struct spark *spark = sparks->items; spark < sparks->items + MOST_SPARKS; spark++) {
        spark->life = SDL_max(spark->life - dt, 0);
        spark->at.x += spark->life > 0 ? spark->velocity.x * dt : 0;
        spark->at.y += spark->life > 0 ? spark->velocity.y * dt : 0;
    }
}

static void draw_sky(SDL_Renderer *renderer) {
    for (int column = 0; column < COLUMNS * TILE; column++) {
        float x = (float)column;
        fill(renderer, STAR, x, (float)(speckle(column, 0) % 600), 1, 1);
        fill(renderer, FAR_HILL, x, SDL_roundf(56 + 0.7f * (float)SDL_abs((column + 20) % 110 - 55)), 1, 180);
        fill(renderer, NEAR_HILL, x, SDL_roundf(132 + 0.5f * (float)SDL_abs(column % 76 - 38)), 1, 180);
    }
}

static void draw_tile(SDL_Renderer *renderer, const struct game *game, int column, int row) {
    float x = (float)(column * TILE);
    float y = (float)(row * TILE);
    char sign = game_sign(column, row);
    if (sign == '#') {
        bool bare = row > 0 && SDL_strchr("#<>^", game_sign(column, row - 1)) == NULL;
        fill(renderer, ROCK, x, y, TILE, TILE);
        fill(renderer, CRACK, x + (float)(speckle(column, row) % 5), y + 2 + (float)(speckle(row, column) % 5), 3, 1);
        fill(renderer, MOSS, x, y, TILE, bare ? 1 : 0);
    } else if (sign == '-') {
        fill(renderer, WOOD, x, y, TILE, 2);
    } else if (sign == 'H') {
        fill(renderer, WOOD, x, y, 1, TILE);
        fill(renderer, WOOD, x + 7, y, 1, TILE);
        fill(renderer, WOOD, x, y, TILE, 1);
        fill(renderer, WOOD, x, y + 4, TILE, 1);
    } else if (sign == 'P' || sign == 'F') {
        bool lit = sign == 'F' || (game->post.x == x + 0.5f * TILE && game->post.y == y + TILE);
        float height = sign == 'F' ? 16 : 8;
        fill(renderer, STEEL, x + 2, y + TILE - height, 1, height);
        fill(renderer, lit ? GOLD : ROCK, x + 3, y + TILE - height, height / 2, 3 * height / 8);
    }
    for (int i = 0; i < TILE && (sign == '<' || sign == '>'); i++) {
        float drop = (float)(sign == '>' ? i : TILE - 1 - i);
        fill(renderer, ROCK, x + (float)i, y + drop, 1, TILE - drop);
        fill(renderer, MOSS, x + (float)i, y + drop, 1, 1);
    }
    for (int i = 0; i < TILE && sign == '^'; i++) {
        static const float heights[] = {2, 5, 2, 0};
        fill(renderer, STEEL, x + (float)i, y + TILE - heights[i % 4], 1, heights[i % 4]);
    }
}

// Its colour tells whether it has a dash, and the bar over it how long it can hold a wall.
static void draw_hero(SDL_Renderer *renderer, const struct game *game, float squash, float share) {
    const struct hero *hero = amble_character_data(game->hero);
    amble_vec2 feet = blend(game->last_view.feet, game->view.feet, share);
    float half = SDL_roundf(game->view.radius * (1 + squash));
    float height = SDL_roundf(game->view.height * (1 - squash));
    float top = feet.y - height;
    bool striding = game->view.grounded && game->view.velocity.x != 0 && (int)(feet.x / 5) % 2 == 0;
    fill(renderer, hero->dash_spent ? SPENT : FRESH, feet.x - half, top, 2 * half, height - 2);
    fill(renderer, STEEL, feet.x - (striding ? 2 : half), feet.y - 2, 2, 2);
    fill(renderer, STEEL, feet.x + (striding ? 0 : half - 2), feet.y - 2, 2, 2);
    fill(renderer, SKIN, feet.x + (hero->faces_left ? -half : half - 5), top + 2, 5, 3);
    fill(renderer, ROCK, feet.x + (hero->faces_left ? 1 - half : half - 2), top + 3, 1, 1);
    if (hero->tired > 0 && hero->tired < 1) {
        fill(renderer, GOLD, feet.x - half, top - 3, 2 * half * (1 - hero->tired), 1);
    }
}

static void draw_score(SDL_Renderer *renderer, const struct game *game) {
    char text[64];
    write_text(renderer, STEEL, 96, 1, 1, "ARROWS MOVE  SPACE JUMPS  X DASHES  C CLINGS");
    SDL_snprintf(text, sizeof text, "DEATHS %d  TIME %5.1f", game->deaths, (double)game->seconds);
    write_text(renderer, GOLD, 272, 1, 1, text);
    if (game->won) {
        SDL_snprintf(text, sizeof text, "CLEAR IN %.2f", (double)game->seconds);
        write_banner(renderer, text);
    }
}

void draw_game(SDL_Renderer *renderer, const struct game *game, const struct sparks *sparks, float share) {
    draw_sky(renderer);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        draw_tile(renderer, game, i % COLUMNS, i / COLUMNS);
    }
    amble_vec2 lift = blend(game->last_lift_at, game->lift_at, share);
    fill(renderer, WOOD, lift.x - 0.5f * LIFT_WIDTH, lift.y - 0.5f * LIFT_HEIGHT, LIFT_WIDTH, LIFT_HEIGHT);
    fill(renderer, game->lift_clock > 0 ? GOLD : ROCK, lift.x - 2, lift.y - 2, 4, 4);
    for (const struct spark *spark = sparks->items; spark < sparks->items + MOST_SPARKS; spark++) {
        float size = SDL_min(10 * spark->life, 2);
        fill(renderer, spark->colour, spark->at.x - size / 2, spark->at.y - size / 2, size, size);
    }
    draw_hero(renderer, game, sparks->squash, share);
    draw_score(renderer, game);
}
