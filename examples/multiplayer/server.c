#include "server.h"

#include <string.h>

// Metres from where the server has a player, within which it believes a muzzle.
#define TRUSTED 5.0

void server_hear(struct server *server, int player, const struct report *report) {
    struct seat *seat = &server->seats[player];
    if (report->acknowledged > seat->acknowledged && report->acknowledged <= server->tick) {
        seat->acknowledged = report->acknowledged;
    }
    for (const struct input *input = report->inputs; input < report->inputs + RESENT; input++) {
        if (input->tick > 0 && input->tick > seat->inputs[input->tick % HISTORY].tick) {
            seat->inputs[input->tick % HISTORY] = *input;
        }
    }
}

static bool is_remembered(const struct server *server, int tick) {
    return tick >= 0 && tick <= server->tick && tick > server->tick - HISTORY;
}

// The shooter saw the level as it was before the shot's tick, and the others as they were some time before that.
static uint64_t judge(struct server *server, int player, const struct input *input) {
    struct game *game = &server->game;
    if (!is_remembered(server, input->glance.from) || !is_remembered(server, input->glance.to)) {
        return 0;
    }
    bool late = input->tick <= server->tick;
    if (late) {
        amble_world_restore(game->world, game->history[(input->tick - 1) % HISTORY], NULL);
    }
    amble_query query = amble_default_query(input->muzzle);
    query.from = game->history[input->glance.from % HISTORY];
    query.to = game->history[input->glance.to % HISTORY];
    query.share = input->glance.share;
    amble_point at = amble_character_view(game->players[player]).centre;
    amble_point off = {input->muzzle.x - at.x, input->muzzle.y - at.y, input->muzzle.z - at.z};
    bool honest = off.x * off.x + off.y * off.y + off.z * off.z < TRUSTED * TRUSTED;
    uint64_t victim = honest ? game_shoot(game, query, player, input) : 0;
    if (late) {
        amble_world_restore(game->world, game->history[server->tick % HISTORY], NULL);
    }
    return victim;
}

static void judge_shots(struct server *server, int player) {
    for (int tick = server->tick + 1; tick > 0 && tick > server->tick - RESENT; tick--) {
        struct input *input = &server->seats[player].inputs[tick % HISTORY];
        if (input->tick == tick && input->shoot) {
            server->judged(player, tick, judge(server, player, input));
            input->shoot = false;
        }
    }
}

void server_tick(struct server *server) {
    for (int player = 0; player < PLAYERS; player++) {
        judge_shots(server, player);
    }
    int tick = ++server->tick;
    for (int player = 0; player < PLAYERS; player++) {
        // Where an input is late, the last one holds.
        struct seat *seat = &server->seats[player];
        if (seat->inputs[tick % HISTORY].tick == tick) {
            seat->last = seat->inputs[tick % HISTORY];
        }
        if (seat->last.tick != tick || game_touches_another(server->game.players[player])) {
            seat->disturbed = tick;
        }
        game_obey(server->game.players[player], &seat->last);
    }
    game_tick(&server->game, tick);
    for (int player = 0; player < PLAYERS; player++) {
        if (game_touches_another(server->game.players[player])) {
            server->seats[player].disturbed = tick;
        }
    }
}

size_t server_write(struct server *server, int player, uint8_t bytes[UPDATE_BYTES]) {
    const struct game *game = &server->game;
    const struct seat *seat = &server->seats[player];
    int baseline = is_remembered(server, seat->acknowledged) ? seat->acknowledged : 0;
    struct update_head head = {(uint16_t)server->tick, (uint16_t)baseline, (uint16_t)seat->disturbed};
    memcpy(bytes, &head, sizeof head);
    uint8_t *at = bytes + sizeof head;

    size_t length =
        amble_delta_encode(game->history[server->tick % HISTORY],
                           baseline > 0 ? game->history[baseline % HISTORY] : NULL, (uint64_t)player + 1, at + 2);
    at[0] = (uint8_t)length;
    at[1] = (uint8_t)(length >> 8);
    at += 2 + length;
    if (amble_character_view(game->players[player]).grounded && amble_character_gait(game->players[player]).moving) {
        server->walking_deltas++;
        server->walking_bytes += length;
    }

    for (int other = 0; other < PLAYERS; other++) {
        if (other != player) {
            *at = (uint8_t)amble_posture_encode(game->players[other], at + 1);
            at += 1 + *at;
        }
    }
    return (size_t)(at - bytes);
}
