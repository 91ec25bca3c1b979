// The level and its rules: a guard's gaze sends the hero back to the start, and the gems open the door.
#ifndef TOP_DOWN_GAME_H
#define TOP_DOWN_GAME_H

#include <amble/amble.h>

enum {
    COLUMNS = 20,
    ROWS = 12,
    TILE = 16,
    RADIUS = 6,
    GEMS = 3,
    GUARDS = 2,
};

struct person {
    amble_character *character;
    amble2_view view;
    amble_vec2 last_centre;
    amble_vec2 facing; // Of length 1.
    float gaze;        // How far a guard sees.
};

struct game {
    amble2_world *world;
    struct person hero, guards[GUARDS];
    uint64_t door;
    amble_vec2 door_at;
    bool taken[GEMS];
    int gems, times_seen;
    float seconds;
    float alarm; // Seconds for which it still shows.
    bool won;
};

// The sign at a place in the level's drawing, which is also its tile's value.
char game_sign(int column, int row);

bool game_open(struct game *game, amble_error *error);
void game_close(struct game *game);
bool game_tick(struct game *game, amble_vec2 move, bool roll, float dt, amble_error *error);

#endif
