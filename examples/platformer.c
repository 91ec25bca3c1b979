// A tile platformer in pixels, with Y down. The arrows move and space jumps; down and space drop through a shelf.
#include "window.h"

enum {
    COLUMNS = 30,
    ROWS = 17,
    TILE = 32,
};

// Each sign's place in this string is its AMBLE_TILE_ value.
static const char signs[] = " #-/\\";
static const char map[ROWS][COLUMNS + 1] = {
    "##############################",  "#                            #",  "#                            #",
    "#                            #",  "#                        #   #",  "#####            ---     #   #",
    "#                        #   #",  "#                        #   #",  "#                ---     #   #",
    "#                        #   #",  "#                        #   #",  "#                ---     #   #",
    "#                            #",  "#          /##\\              #", "#         /####\\             #",
    "#        /######\\            #", "##############################",
};

static void draw_tile(SDL_Renderer *renderer, int column, int row, amble_tile tile) {
    SDL_Rect square = {column * TILE, row * TILE, TILE, tile == AMBLE_TILE_ONE_WAY ? TILE / 4 : TILE};
    if (tile == AMBLE_TILE_SOLID || tile == AMBLE_TILE_ONE_WAY) {
        SDL_RenderFillRect(renderer, &square);
    }
    for (int x = 0; x < TILE && tile >= AMBLE_TILE_RISES_RIGHT; x++) {
        SDL_RenderDrawLine(renderer, square.x + x, square.y + (tile == AMBLE_TILE_RISES_LEFT ? x : TILE - x),
                           square.x + x, square.y + TILE);
    }
}

int main(int argc, char **argv) {
    struct window window;
    if (!window_open(&window, "Amble: platformer", argc, argv)) {
        return 1;
    }
    amble_tile tiles[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        tiles[i] = (amble_tile)(SDL_strchr(signs, map[i / COLUMNS][i % COLUMNS]) - signs);
    }
    const float metre = 48;
    amble2_world *world = amble2_world_create((amble_vec2){0, 9.81f * metre}, metre, NULL, NULL);
    amble2_add_tiles(world, (amble_vec2){0, 0}, TILE, COLUMNS, ROWS, tiles, NULL);
    amble2_body_desc lift = amble2_default_body((amble_vec2){360, 200});
    lift.kind = AMBLE_BODY_KINEMATIC;
    uint64_t lift_id = amble2_add_box(world, &lift, (amble_vec2){48, 8}, NULL);

    amble_character_desc desc = amble2_default_character(world, "platformer");
    desc.radius = 12;
    desc.height = 44;
    desc.wall_slide = 120;
    desc.wall_jump[0] = 320;
    desc.wall_jump[1] = 520;
    desc.wall_jump_lock = 0.15f;
    amble_character *hero = amble2_character_create(world, &desc, (amble_vec2){3 * TILE, 16 * TILE}, NULL);

    amble2_view view = amble2_character_view(world, hero);
    amble_vec2 before = view.feet;
    for (float time = 0; window_next_frame(&window);) {
        amble_vec2 move = {window.demo ? 1 : axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT), 0};
        amble2_character_steer(
            hero, move, (held(SDL_SCANCODE_SPACE) ? AMBLE2_JUMP : 0U) | (held(SDL_SCANCODE_DOWN) ? AMBLE2_CROUCH : 0U),
            NULL);
        while (window_next_tick(&window)) {
            time += TICK;
            lift.position.x = 360 + 130 * SDL_sinf(time);
            amble2_move(world, lift_id, lift.position, 0, NULL);
            amble2_world_step(world, TICK, NULL);
            before = view.feet;
            view = amble2_character_view(world, hero);
        }

        SDL_SetRenderDrawColor(window.renderer, 90, 130, 160, 255);
        for (int i = 0; i < ROWS * COLUMNS; i++) {
            draw_tile(window.renderer, i % COLUMNS, i / COLUMNS, tiles[i]);
        }
        SDL_RenderFillRectF(window.renderer, &(SDL_FRect){lift.position.x - 48, lift.position.y - 8, 96, 16});
        float share = window.due / TICK;
        amble_vec2 feet = {before.x + (view.feet.x - before.x) * share, before.y + (view.feet.y - before.y) * share};
        SDL_SetRenderDrawColor(window.renderer, 250, view.grounded ? 170 : 220, 60, 255);
        SDL_RenderFillRectF(window.renderer,
                            &(SDL_FRect){feet.x - view.radius, feet.y - view.height, 2 * view.radius, view.height});
    }
    amble2_world_destroy(world);
    window_close(&window);
    return !window.demo || (view.on_wall && view.feet.x > 28 * TILE) ? 0 : 1;
}
