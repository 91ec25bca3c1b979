#include "game.h"

#include <stdio.h>
#include <stdlib.h>

// Kept in each character's data, so it rolls back and goes in the deltas.
struct powers {
    uint32_t dash_wait; // Ticks.
};

void require(bool done, const amble_error *error) {
    if (!done) {
        (void)fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

// From 0 to 1 and back. The tick alone says where a body is, so none need be sent.
static double shuttle(int tick, int period) {
    return (double)amble_smoothstep((float)abs((tick + period / 2) % period - period / 2) * 2 / (float)period);
}

amble_point game_deck(uint64_t body, int tick) {
    if (body == LIFT) {
        return (amble_point){0, 0.1 + 5 * shuttle(tick, 8 * RATE), 16};
    }
    return body == TRAIN ? (amble_point){200 * shuttle(tick, 20 * RATE), 0.2, -20} : (amble_point){0, 0, 0};
}

uint64_t game_home(int player) {
    if (player < 2) {
        return LIFT;
    }
    return player < 7 ? TRAIN : FLOOR;
}

static void add_body(amble_level *level, uint64_t id) {
    static const amble_vec3 halves[] = {[FLOOR] = {500, 1, 500}, [LIFT] = {6, 1, 6}, [TRAIN] = {20, 1, 8}};
    amble_error error;
    amble_body_desc body = amble_default_body_desc();
    body.id = id;
    body.kind = id == FLOOR ? AMBLE_BODY_FIXED : AMBLE_BODY_KINEMATIC;
    body.pose.position = game_deck(id, 0);
    body.offset.y = -1;
    body.half = halves[id];
    require(amble_level_add(level, &body, &error) != 0, &error);
}

void game_open(struct game *game, bool backward) {
    amble_error error;
    game->level = amble_level_create(NULL, &error);
    game->world = amble_world_create(NULL, &error);
    require(game->level != NULL && game->world != NULL, &error);
    require(amble_world_add_source(game->world, amble_level_source(game->level), &error) == AMBLE_OK, &error);
    for (uint64_t id = FLOOR; id <= TRAIN; id++) {
        add_body(game->level, backward ? FLOOR + TRAIN - id : id);
    }
    for (int i = 0; i < PLAYERS; i++) {
        int player = backward ? PLAYERS - 1 - i : i;
        amble_character_desc desc = amble_default_character();
        desc.tag = (uint64_t)player + 1;
        amble_point feet = game_deck(game_home(player), 0);
        feet.x += player % 9 - 4;
        game->players[player] = amble_character_create(game->world, &desc, feet, &error);
        require(game->players[player] != NULL, &error);
    }
    for (int i = 0; i < HISTORY; i++) {
        game->history[i] = amble_checkpoint_create(game->world, &error);
        require(game->history[i] != NULL, &error);
    }
}

void game_close(struct game *game) {
    for (int i = 0; i < HISTORY; i++) {
        amble_checkpoint_destroy(game->history[i]);
    }
    amble_world_destroy(game->world);
    amble_level_destroy(game->level);
}

void game_obey(amble_character *player, const struct input *input) {
    amble_intent intent = amble_default_intent();
    intent.move = input->move;
    intent.jump = input->jump;
    amble_character_steer(player, &intent, NULL);
    struct powers *powers = amble_character_data(player);
    if (powers->dash_wait > 0) {
        powers->dash_wait--;
    } else if (input->dash) {
        amble_character_dash(player, (amble_vec3){14 * input->move.x, 0, 14 * input->move.z}, 0.2f, NULL);
        powers->dash_wait = RATE;
    }
}

void game_tick(struct game *game, int tick) {
    amble_error error;
    for (uint64_t id = LIFT; id <= TRAIN; id++) {
        amble_level_move(game->level, id, (amble_pose){game_deck(id, tick), {0, 0, 0, 1}}, NULL);
    }
    amble_level_step(game->level, 1.0f / RATE, NULL);
    require(amble_world_step(game->world, 1.0f / RATE, &error) == AMBLE_OK, &error);
    require(amble_world_save(game->world, game->history[tick % HISTORY], &error) == AMBLE_OK, &error);
}

bool game_touches_another(const amble_character *player) {
    uint32_t count;
    const amble_touch *touches = amble_character_touches(player, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (touches[i].surface.source == AMBLE_SOURCE_CHARACTERS) {
            return true;
        }
    }
    amble_view view = amble_character_view(player);
    amble_query query = amble_default_query(view.centre);
    query.tag = view.tag;
    query.characters = true;
    float half = view.height / 2 - view.radius;
    // In the air it gives way to one that the train is about to carry into it, and that counts too.
    float margin = view.clearance + (view.grounded ? 0.001f : 0.15f);
    amble_plane planes[PLAYERS + TRAIN];
    amble_collide(amble_character_world(player), &query, (amble_capsule){{0, -half, 0}, {0, half, 0}, view.radius},
                  margin, 0, planes, PLAYERS + TRAIN, &count, NULL);
    for (uint32_t i = 0; i < count; i++) {
        if (planes[i].surface.source == AMBLE_SOURCE_CHARACTERS) {
            return true;
        }
    }
    return false;
}

uint64_t game_shoot(struct game *game, amble_query query, int player, const struct input *input) {
    query.origin = input->muzzle;
    query.tag = (uint64_t)player + 1;
    query.characters = true;
    amble_hit hit;
    bool cast = amble_cast_ray(game->world, &query, input->aim, &hit, NULL) == AMBLE_OK;
    return cast && hit.surface.source == AMBLE_SOURCE_CHARACTERS ? hit.surface.body : 0;
}
