// A server and 16 predicting clients in one process, over a network that delays and loses packets. Bots walk, jump,
// dash and shoot, on the ground, a lift and a train. It fails if any figure that docs/networking.md promises is missed.
#include "client.h"
#include "server.h"

#include <math.h>
#include <stdio.h>

enum {
    TICKS = 30 * RATE,
    DELAY = 3,        // Ticks each way: a round trip of 100 ms.
    LEAD = DELAY + 1, // By which clients run ahead of the server, so that their inputs are there in time.
    BEHIND = LEAD + DELAY + 2 * SEND_EVERY, // By which they show the others, so that a lost update is bridged.
    LOSS_PERCENT = 5,
    UDP_HEADERS = 28, // Bytes.
};

// What is on its way, by the time at which it was sent.
struct wire {
    struct report reports[DELAY];
    bool has_report[DELAY];
    uint8_t updates[DELAY][UPDATE_BYTES];
    size_t lengths[DELAY];
    size_t bytes_sent;
};

static struct server server;
static struct client clients[PLAYERS];
static struct wire wires[PLAYERS];
static uint64_t victims_seen[PLAYERS][TICKS + 1];
static int shots, hits_seen, hits_aboard, hits_upheld, hits_unseen;

// From 0 to 1.
static double chance(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (double)(state >> 40) / (1 << 24);
}

static bool gets_through(void) {
    return 100 * chance() >= LOSS_PERCENT;
}

static void note_verdict(int player, int tick, uint64_t victim) {
    hits_upheld += victim != 0 && victim == victims_seen[player][tick];
    hits_unseen += victim != 0 && victim != victims_seen[player][tick];
}

// Loosely, so that many shots graze or miss.
static void take_aim(struct client *client, struct input *input) {
    int target = (client->player + 1 + (int)(chance() * (PLAYERS - 1))) % PLAYERS;
    amble_point at = amble_character_view(client->game.players[target]).centre;
    at.x += chance() - 0.5;
    at.z += chance() - 0.5;
    amble_point muzzle = amble_character_view(client->game.players[client->player]).centre;
    input->shoot = true;
    input->muzzle = muzzle;
    input->aim = (amble_vec3){2 * (float)(at.x - muzzle.x), 2 * (float)(at.y - muzzle.y), 2 * (float)(at.z - muzzle.z)};
    uint64_t victim = game_shoot(&client->game, amble_default_query(muzzle), client->player, input);
    victims_seen[client->player][client->tick + 1] = victim;
    shots++;
    hits_seen += victim != 0;
    hits_aboard += victim != 0 && amble_character_view(client->game.players[victim - 1]).ground.body == TRAIN;
}

// Twice a second it heads for some place near the middle of its home.
static struct input play_bot(struct client *client, struct glance glance) {
    struct input input = {.move = client->inputs[client->tick % HISTORY].move, .glance = glance};
    if ((client->tick + client->player) % (RATE / 2) == 0) {
        amble_point home = game_deck(game_home(client->player), client->tick);
        amble_point feet = amble_character_view(client->game.players[client->player]).feet;
        double x = home.x + 8 * chance() - 4 - feet.x;
        double z = home.z + 8 * chance() - 4 - feet.z;
        double length = sqrt(x * x + z * z) + 1e-9;
        input.move = (amble_vec3){(float)(x / length), 0, (float)(z / length)};
        input.dash = chance() < 0.1;
        input.jump = chance() < 0.1;
    }
    if (glance.from > 0 && client->tick < TICKS - RATE && chance() < 0.1) {
        take_aim(client, &input);
    }
    return input;
}

static void run_tick(int now) {
    int slot = now % DELAY;
    for (int player = 0; player < PLAYERS; player++) {
        struct wire *wire = &wires[player];
        struct client *client = &clients[player];
        if (wire->has_report[slot]) {
            server_hear(&server, player, &wire->reports[slot]);
        }
        client_hear(client, wire->updates[slot], wire->lengths[slot]);
        struct glance glance = client_show(client, now - BEHIND + chance());
        wire->reports[slot] = client_tick(client, play_bot(client, glance));
        wire->has_report[slot] = gets_through();
        wire->lengths[slot] = 0;
    }
    if (now > LEAD) {
        server_tick(&server);
    }
    for (int player = 0; player < PLAYERS && now > LEAD && server.tick % SEND_EVERY == 0; player++) {
        size_t length = server_write(&server, player, wires[player].updates[slot]);
        wires[player].bytes_sent += length + UDP_HEADERS;
        wires[player].lengths[slot] = gets_through() ? length : 0;
    }
}

static bool print_figures(void) {
    struct tally clean = {0};
    struct tally disturbed = {0};
    double kilobits = 0;
    for (int player = 0; player < PLAYERS; player++) {
        clean.updates += clients[player].clean.updates;
        clean.mispredicted += clients[player].clean.mispredicted;
        disturbed.updates += clients[player].disturbed.updates;
        disturbed.mispredicted += clients[player].disturbed.mispredicted;
        kilobits = fmax(kilobits, 8e-3 * (double)wires[player].bytes_sent * RATE / server.tick);
    }
    double delta = (double)server.walking_bytes / (double)server.walking_deltas;
    printf("inputs in time, nobody touched: %d of %d updates mispredicted\n", clean.mispredicted, clean.updates);
    printf("the rest: %d of %d, which is %.1f%% of all\n", disturbed.mispredicted, disturbed.updates,
           100.0 * disturbed.mispredicted / (clean.updates + disturbed.updates));
    printf("at most %.1f kbit/s to a client, with UDP's headers; a walker's delta averages %.1f bytes\n", kilobits,
           delta);
    printf("of %d shots %d hit on screen, %d of them aboard the train; the server upheld %d, and added %d\n", shots,
           hits_seen, hits_aboard, hits_upheld, hits_unseen);
    return clean.mispredicted == 0 && clean.updates > disturbed.updates && disturbed.mispredicted > 0 &&
           kilobits < 100 && delta < 48 && hits_aboard > 0 && hits_upheld == hits_seen && hits_unseen == 0;
}

int main(void) {
    game_open(&server.game, false);
    server.judged = note_verdict;
    for (int player = 0; player < PLAYERS; player++) {
        clients[player].player = player;
        game_open(&clients[player].game, player % 2 == 1);
    }
    for (int now = 1; now <= TICKS; now++) {
        run_tick(now);
    }
    bool kept = print_figures();
    for (int player = 0; player < PLAYERS; player++) {
        game_close(&clients[player].game);
    }
    game_close(&server.game);
    return kept ? 0 : 1;
}
