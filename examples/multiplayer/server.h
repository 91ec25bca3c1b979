// The server: it plays everyone's inputs, judges their shots, and tells each client what came of them.
#ifndef MULTIPLAYER_SERVER_H
#define MULTIPLAYER_SERVER_H

#include "game.h"

#define UPDATE_BYTES (sizeof(struct update_head) + 2 + AMBLE_DELTA_BYTES + PLAYERS * (size_t)(1 + AMBLE_POSTURE_BYTES))

struct seat {
    struct input inputs[HISTORY];
    struct input last;
    int acknowledged, disturbed;
};

struct server {
    struct game game;
    int tick;
    struct seat seats[PLAYERS];
    void (*judged)(int player, int tick, uint64_t victim);
    size_t walking_deltas, walking_bytes;
};

void server_hear(struct server *server, int player, const struct report *report);
void server_tick(struct server *server);
size_t server_write(struct server *server, int player, uint8_t bytes[UPDATE_BYTES]);

#endif
