// What the server and the clients share: the level, the rules of a tick, and the messages.
#ifndef MULTIPLAYER_GAME_H
#define MULTIPLAYER_GAME_H

#include <amble/amble.h>

enum {
    PLAYERS = 16,   // Their tags count from 1.
    RATE = 60,      // Ticks a second,
    SEND_EVERY = 3, // and between two updates from the server.
    HISTORY = 64,   // Ticks that either side can go back.
    RESENT = 8,     // Inputs in each message, so that a lost one costs nothing.
};

// The ids of the bodies.
enum {
    FLOOR = 1,
    LIFT,
    TRAIN,
};

// The two updates that a client showed the others between.
struct glance {
    int from, to;
    float share;
};

struct input {
    int tick;
    amble_vec3 move;
    bool jump, dash, shoot;
    amble_point muzzle;
    amble_vec3 aim;
    struct glance glance;
};

// To the server. A real game would pack it.
struct report {
    int acknowledged; // The tick of the last update that it had, or 0.
    struct input inputs[RESENT];
};

// To a client: these three numbers, its own delta and everyone else's posture, each after its length.
struct update_head {
    uint16_t tick, baseline;
    uint16_t disturbed; // For the figures: the last tick on which its input was late, or it touched someone.
};

struct game {
    amble_level *level;
    amble_world *world;
    amble_character *players[PLAYERS];
    amble_checkpoint *history[HISTORY]; // After each tick.
};

// Ends the program if a call has failed.
void require(bool done, const amble_error *error);

// With `backward` it loads all in the opposite order, which makes no difference.
void game_open(struct game *game, bool backward);
void game_close(struct game *game);

// The middle of a body's top after a tick.
amble_point game_deck(uint64_t body, int tick);
uint64_t game_home(int player);

void game_obey(amble_character *player, const struct input *input);
void game_tick(struct game *game, int tick);

// For the figures: whether it met another on its last tick, or stands in one.
bool game_touches_another(const amble_character *player);

// The tag of the player that a shot hits, or 0.
uint64_t game_shoot(struct game *game, amble_query query, int player, const struct input *input);

#endif
