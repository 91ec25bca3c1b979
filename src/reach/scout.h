// A worker's copy of the character, in a copy of its world. It can be put into any state, at any time.
#ifndef AMB_REACH_SCOUT_H
#define AMB_REACH_SCOUT_H

#include "character/character.h"
#include "world/world.h"

#include <amble/reach.h>

// All that the next tick depends on. The state's count of ticks tells the time.
struct moment {
    struct character_state state;
    struct own_data data;
};

#define MOMENT_WORDS (sizeof(struct moment) / sizeof(uint32_t))
#define PACKED_HEAD (MOMENT_WORDS / 32)
#define PACKED_MOST (PACKED_HEAD + MOMENT_WORDS)

// A moment as the words in which it differs from `base`, after a bit for each. Returns how many words that is.
uint32_t amb_moment_pack(const struct moment *moment, const struct moment *base, uint32_t packed[PACKED_MOST]);
void amb_moment_unpack(struct moment *moment, const struct moment *base, const uint32_t *packed);

// What it is doing, as far as a search cares.
enum standing {
    STANDING_IN_FLIGHT,
    STANDING_ON_GROUND,
    STANDING_AFLOAT,
    STANDING_UNDER_WATER,
    STANDING_ON_LADDER,
    STANDING_WEIGHTLESS,
    STANDING_AT_WALL, // In flight, with a wall to jump off.
};

// Where it is. On a body that moves, `at`, `up` and `normal` are in that body's frame.
struct bearing {
    amble_point feet, at;
    amble_surface vehicle;
    amble_quat turn; // Of that frame.
    vec3 up, normal; // Of the ground, or of the wall.
    enum standing standing;
    uint32_t tick;
};

struct scout_source {
    const struct scout *scout;
    amble_source real;
};

// It points into itself, and borrows the lists of the real world.
struct scout {
    amble_world world;
    amble_character character;
    struct scout_source sources[AMBLE_MAX_SOURCES];
    const amble_reach_desc *desc;
    uint32_t worker;
    uint64_t first_tick, ticks_run;
    bool sees_only_moving;
    amble_error failure; // The first, after which it takes no tick.
};

bool amb_scout_open(struct scout *scout, const amble_character *character, const amble_reach_desc *desc,
                    uint32_t worker);
void amb_scout_close(struct scout *scout);

static inline void scout_save(const struct scout *scout, struct moment *moment) {
    moment->state = scout->character.state;
    moment->data = scout->character.data;
}

static inline void scout_load(struct scout *scout, const struct moment *moment) {
    scout->character.state = moment->state;
    scout->character.data = moment->data;
}

static inline uint32_t scout_tick(const struct scout *scout) {
    return (uint32_t)(scout->character.state.ticks - scout->first_tick);
}

// Never STANDING_AT_WALL, which is for the search to say.
enum standing amb_scout_standing(const struct scout *scout);

// False if the tick failed.
bool amb_scout_step(struct scout *scout, const amble_intent *intent);

// Puts the bodies where they are at a tick, for the calls below. A step leaves them so.
void amb_scout_set_time(const struct scout *scout, uint32_t tick);

struct bearing amb_scout_bearing(const struct scout *scout);

// Where a body is at tick 0.
amble_pose amb_scout_first_pose(const struct scout *scout, amble_surface body);

// The traits of the first body that a ball meets on its way, solid or not. 0 if there is none.
uint32_t amb_scout_probe(struct scout *scout, amble_point from, float radius, vec3 way, uint32_t without);

// The same, with the contact. Its point is measured from `from`.
bool amb_scout_sweep(struct scout *scout, amble_point from, float radius, vec3 way, uint32_t without,
                     struct contact *contact);

// The way to the nearest point of a kinematic body within `range`, but for the one that it stands on. Or zero.
vec3 amb_scout_find_mover(struct scout *scout, float range);

#endif
