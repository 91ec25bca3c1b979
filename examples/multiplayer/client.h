// A client: it predicts its own player, and shows the others a little in the past.
#ifndef MULTIPLAYER_CLIENT_H
#define MULTIPLAYER_CLIENT_H

#include "game.h"

struct sighting {
    int tick;
    amble_posture postures[PLAYERS];
};

struct tally {
    int updates, mispredicted;
};

struct client {
    struct game game;
    int player, tick, acknowledged;
    struct input inputs[HISTORY];
    struct sighting sightings[HISTORY];
    bool touched[HISTORY];
    struct tally clean, disturbed;
};

void client_hear(struct client *client, const uint8_t *bytes, size_t count);

// Puts the others where they were at the server's tick `shown`. The world is then what the player sees.
struct glance client_show(struct client *client, double shown);

struct report client_tick(struct client *client, struct input input);

#endif
