// With no gravity and `floating`, every surface is a wall, alike in all directions.
#include "game.h"

#include "../signs.h"

#include <math.h>

#define ROLL_SPEED 180.0f
#define ROLL_SECONDS 0.2f
#define SIGHT 200.0f
#define DOOR_SPEED 32.0f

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

// Each gem is a kind of its own, so that an event tells which was taken.
#define GEM {.trigger = true, .corner_count = 4, .corners = {{0.5f, 0.1f}, {0.9f, 0.5f}, {0.5f, 0.9f}, {0.1f, 0.5f}}}
// clang-format on

static const amble_tile_kind kinds[SIGN_KINDS] = {
    ['#'] = {.shape = AMBLE_TILE_SOLID},
    ['a'] = {.shape = AMBLE_TILE_RISES_LEFT, .flips = AMBLE_TILE_FLIP_Y},
    ['b'] = {.shape = AMBLE_TILE_RISES_RIGHT, .flips = AMBLE_TILE_FLIP_Y},
    ['c'] = {.shape = AMBLE_TILE_RISES_LEFT},
    ['d'] = {.shape = AMBLE_TILE_RISES_RIGHT},
    ['1'] = GEM,
    ['2'] = GEM,
    ['3'] = GEM,
    ['E'] = {.shape = AMBLE_TILE_SOLID, .trigger = true},
};

// A character's position is its feet, which with no gravity are a radius toward -Y from its centre.
static const amble_vec2 start = {32, 120 - RADIUS};
static const amble_vec2 shut_door = {17.5f * TILE, 7.5f * TILE};
static const struct {
    amble_vec2 feet, facing;
} posts[GUARDS] = {{{168, 32 - RADIUS}, {0, 1}}, {{270, 56 - RADIUS}, {-1, 0}}};

char game_sign(int column, int row) {
    return map[row][column];
}

static void look_at(const struct game *game, struct person *person) {
    person->last_centre = person->view.centre;
    person->view = amble2_character_view(game->world, person->character);
}

static bool add_person(struct game *game, struct person *person, amble_vec2 feet, float speed, amble_error *error) {
    amble_character_desc desc = amble2_default_character(game->world, NULL);
    desc.floating = true;
    desc.radius = RADIUS;
    desc.height = 2 * RADIUS; // A circle, which slips round the corners of a doorway.
    desc.speed = speed;
    desc.acceleration = 800;
    person->character = amble2_character_create(game->world, &desc, feet, error);
    if (person->character != NULL) {
        look_at(game, person);
        person->last_centre = person->view.centre;
    }
    return person->character != NULL;
}

bool game_open(struct game *game, amble_error *error) {
    *game = (struct game){amble2_world_create((amble_vec2){0, 0}, TILE, NULL, error), .hero.facing = {1, 0},
                          .door_at = shut_door};
    if (game->world == NULL || !add_signs(game->world, map, ROWS, TILE, kinds, error)) {
        return false;
    }
    amble2_body_desc door = amble2_default_body(shut_door);
    door.kind = AMBLE_BODY_KINEMATIC;
    game->door = amble2_add_box(game->world, &door, (amble_vec2){3, 0.5f * TILE}, error);
    bool good = game->door != 0 && add_person(game, &game->hero, start, 80, error);
    for (int i = 0; good && i < GUARDS; i++) {
        game->guards[i].facing = posts[i].facing;
        good = add_person(game, &game->guards[i], posts[i].feet, 45, error);
    }
    return good;
}

void game_close(struct game *game) {
    amble2_world_destroy(game->world);
}

// It paces between the walls, and sees along a ray.
static bool keep_guard(struct game *game, struct person *guard, amble_error *error) {
    amble_world *world = amble2_world_3d(game->world);
    look_at(game, guard);
    amble_vec2 way = guard->facing;
    bool turns = guard->view.wall_normal.x * way.x + guard->view.wall_normal.y * way.y < 0;
    guard->facing = way = turns ? (amble_vec2){-way.x, -way.y} : way;
    amble2_character_steer(guard->character, way, 0, NULL);

    amble_query query = amble_default_query(amble2_to_point(game->world, guard->view.centre));
    query.tag = amble_character_view(guard->character).tag;
    query.characters = true;
    amble_vec3 ray = amble2_to_vector(game->world, (amble_vec2){SIGHT * way.x, SIGHT * way.y});
    amble_hit hit;
    if (amble_cast_ray(world, &query, ray, &hit, error) != AMBLE_OK) {
        return false;
    }
    guard->gaze = SIGHT * hit.fraction;
    if (hit.surface.source != AMBLE_SOURCE_CHARACTERS) {
        return true;
    }
    game->times_seen++;
    game->alarm = 0.6f;
    bool good = amble_character_teleport(game->hero.character, amble2_to_point(game->world, start), error) == AMBLE_OK;
    look_at(game, &game->hero);
    game->hero.last_centre = game->hero.view.centre;
    return good;
}

static void hear_events(struct game *game) {
    uint64_t hero = amble_character_view(game->hero.character).tag;
    for (amble_event event; amble_world_next_event(amble2_world_3d(game->world), &event);) {
        uint32_t sign = event.type == AMBLE_EVENT_ENTERED && event.tag == hero ? event.other.material : 0;
        game->won = game->won || sign == 'E';
        if (sign >= '1' && sign < '1' + GEMS && !game->taken[sign - '1']) {
            game->taken[sign - '1'] = true;
            game->gems++;
        }
    }
}

static bool steer_hero(struct game *game, amble_vec2 move, bool roll, amble_error *error) {
    struct person *hero = &game->hero;
    float length = sqrtf(move.x * move.x + move.y * move.y);
    hero->facing = length > 0 ? (amble_vec2){move.x / length, move.y / length} : hero->facing;
    if (roll && amble_character_view(hero->character).dash_left == 0) {
        amble_vec2 velocity = {ROLL_SPEED * hero->facing.x, ROLL_SPEED * hero->facing.y};
        amble_character_dash(hero->character, amble2_to_vector(game->world, velocity), ROLL_SECONDS, NULL);
    }
    return amble2_character_steer(hero->character, move, 0, error) == AMBLE_OK;
}

bool game_tick(struct game *game, amble_vec2 move, bool roll, float dt, amble_error *error) {
    game->seconds += game->won ? 0 : dt;
    game->alarm = fmaxf(game->alarm - dt, 0);
    game->door_at.y = fminf(game->door_at.y + (game->gems == GEMS ? DOOR_SPEED * dt : 0), shut_door.y + TILE);
    bool good = steer_hero(game, game->won ? (amble_vec2){0, 0} : move, roll && !game->won, error) &&
                amble2_move(game->world, game->door, game->door_at, 0, error) == AMBLE_OK &&
                amble2_world_step(game->world, dt, error) == AMBLE_OK;
    look_at(game, &game->hero);
    for (int i = 0; good && i < GUARDS; i++) {
        good = keep_guard(game, &game->guards[i], error);
    }
    hear_events(game);
    return good;
}
