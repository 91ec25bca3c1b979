#include "game.h"

#include "../signs.h"

// The lift waits for a rider, gathers itself, shoots up, stays, and sinks back. These are seconds from its start.
#define LIFT_GOES 0.3f
#define LIFT_ARRIVES 0.55f
#define LIFT_SINKS 1.5f
#define LIFT_IS_HOME 2.5f
#define LIFT_RISE 32.0f

static const amble_vec2 lift_home = {24, 124};
static const amble_vec2 start = {20, 168};

// clang-format off
static const char *const map[ROWS] = {
    "########################################",
    "#                                      #",
    "#                                      #",
    "#                                      #",
    "#      P                             F #",
    "#    ######^^^####^^^^^^^#####^^^#######",
    "#    ###################################",
    "#                                      #",
    "#                                      #",
    "#                                      #",
    "#                     ####             #",
    "#                     ####             #",
    "#             ----    ####             #",
    "#                     ####             #",
    "#      P   ^^^^^^^^^^^####^^^     P    #",
    "#    ################################H##",
    "######                               H #",
    "#                                    H #",
    "#                                    H #",
    "#                                    H #",
    "#     <##>                           H #",
    "##############^^^####^^^^^^^^###########",
    "########################################",
};
// clang-format on

static const amble_tile_kind kinds[SIGN_KINDS] = {
    ['#'] = {.shape = AMBLE_TILE_SOLID},
    ['-'] = {.shape = AMBLE_TILE_ONE_WAY},
    ['<'] = {.shape = AMBLE_TILE_RISES_RIGHT},
    ['>'] = {.shape = AMBLE_TILE_RISES_LEFT},
    ['H'] = {.shape = AMBLE_TILE_SOLID, .flags = AMBLE_BODY_CLIMBABLE},
    ['P'] = {.shape = AMBLE_TILE_SOLID, .trigger = true},
    ['F'] = {.shape = AMBLE_TILE_SOLID, .trigger = true},
    // Smaller than they are drawn, so that a graze is forgiven.
    ['^'] = {.trigger = true, .corner_count = 4, .corners = {{0.2f, 0.6f}, {0.8f, 0.6f}, {0.8f, 1}, {0.2f, 1}}},
};

char game_sign(int column, int row) {
    return map[row][column];
}

bool game_open(struct game *game, amble_error *error) {
    *game = (struct game){amble2_world_create((amble_vec2){0, 900}, TILE, NULL, error), .post = start,
                          .lift_at = lift_home, .last_lift_at = lift_home};
    if (game->world == NULL || !add_signs(game->world, map, ROWS, TILE, kinds, error)) {
        return false;
    }
    amble2_body_desc lift = amble2_default_body(lift_home);
    lift.kind = AMBLE_BODY_KINEMATIC;
    game->lift = amble2_add_box(game->world, &lift, (amble_vec2){0.5f * LIFT_WIDTH, 0.5f * LIFT_HEIGHT}, error);
    game->hero = game->lift != 0 ? hero_create(game->world, start, error) : NULL;
    if (game->hero != NULL) {
        game->view = game->last_view = amble2_character_view(game->world, game->hero);
    }
    return game->hero != NULL;
}

void game_close(struct game *game) {
    amble2_world_destroy(game->world);
}

static float share_of(float clock, float from, float to) {
    float share = (clock - from) / (to - from);
    share = share < 1 ? share : 1;
    return share > 0 ? share : 0;
}

static amble_status move_lift(struct game *game, float dt, amble_error *error) {
    bool ridden = game->view.ground.source == 0 && game->view.ground.body == game->lift;
    float clock = ridden || game->lift_clock > 0 ? game->lift_clock + dt : 0;
    game->lift_clock = clock < LIFT_IS_HOME ? clock : 0;
    game->last_lift_at = game->lift_at;
    game->lift_at.y = lift_home.y - LIFT_RISE * (share_of(clock, LIFT_GOES, LIFT_ARRIVES) -
                                                 share_of(clock, LIFT_SINKS, LIFT_IS_HOME));
    return amble2_move(game->world, game->lift, game->lift_at, 0, error);
}

bool game_tick(struct game *game, struct controls controls, float dt, amble_error *error) {
    uint32_t own = (controls.dash ? BUTTON_DASH : 0U) | (controls.grab ? BUTTON_GRAB : 0U);
    // Jump with crouch drops through a shelf.
    uint32_t buttons = (controls.jump ? AMBLE2_JUMP : 0U) | (controls.move.y > 0 ? AMBLE2_CROUCH : 0U) | own << 16;
    bool good = amble2_character_steer(game->hero, controls.move, buttons, error) == AMBLE_OK &&
                move_lift(game, dt, error) == AMBLE_OK && amble2_world_step(game->world, dt, error) == AMBLE_OK;
    game->last_view = game->view;
    game->view = amble2_character_view(game->world, game->hero);
    game->seconds += game->won ? 0 : dt;
    return good;
}

static void come_back(struct game *game) {
    game->deaths++;
    amble_character_teleport(game->hero, amble2_to_point(game->world, game->post), NULL);
    *(struct hero *)amble_character_data(game->hero) = (struct hero){0};
    game->view = game->last_view = amble2_character_view(game->world, game->hero);
}

// The foot of the post that the hero has touched.
static amble_vec2 post_near(amble_point feet, amble_vec2 otherwise) {
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int row = i / COLUMNS;
        amble_vec2 foot = {TILE * ((float)(i % COLUMNS) + 0.5f), TILE * (float)(row + 1)};
        double x = feet.x - (double)foot.x;
        double y = feet.y - (double)foot.y;
        if (game_sign(i % COLUMNS, row) == 'P' && x * x + y * y < 9 * TILE * TILE) {
            return foot;
        }
    }
    return otherwise;
}

bool game_next_event(struct game *game, amble_event *event) {
    amble_world *world = amble2_world_3d(game->world);
    if (!amble_world_next_event(world, event)) {
        return false;
    }
    AMBLE_FROM_METRES(amble_world_units(world), event);
    uint32_t entered = event->type == AMBLE_EVENT_ENTERED ? event->other.material : 0;
    if (entered == '^' || event->type == AMBLE_EVENT_CRUSHED) {
        come_back(game);
    } else if (entered == 'P') {
        game->post = post_near(event->at, game->post);
    } else if (entered == 'F') {
        game->won = true;
    }
    return true;
}
