// Which moves are tried from a place, at each stage. They follow from the character's description and from dice, whose
// seed is the place's number.
#ifndef AMB_REACH_TACTICS_H
#define AMB_REACH_TACTICS_H

#include "math/trig.h"
#include "reach/atlas.h"
#include "reach/trial.h"

// Along a wall or a heading.
#define TACTICS_MOST_PROBES 32.0f

// Ground of up to so many places is a perch, which plain jumps would miss.
#define TACTICS_PERCH 24u

struct tactics {
    struct trial trial;
    const amble_character_desc *desc;
    const struct place *place;
    struct cell cell;
    vec3 up, ahead, aside; // In the world.
    uint64_t dice;
    float top_speed, careful_speed;
    float careful_pace;            // The share of a full move that gives that.
    uint32_t run_up, rise, coyote; // Ticks.
};

// From 0 to under 1.
static inline float roll(struct tactics *tactics) {
    tactics->dice = key_with(tactics->dice, 0);
    return (float)(tactics->dice >> 40) / 16777216.0f;
}

static inline uint16_t roll_ticks(struct tactics *tactics, uint32_t most) {
    return (uint16_t)(roll(tactics) * (float)(most + 1));
}

// In eighths of a turn. A 2D character has only the nearer of two.
static inline vec3 heading(const struct tactics *tactics, float eighths) {
    struct sin_cos turn = amb_sin_cos_degrees(45.0 * (double)eighths);
    return v3_unit(v3_along(v3_scale(tactics->ahead, (float)turn.cos), tactics->aside, (float)turn.sin));
}

static inline int heading_step(const struct tactics *tactics) {
    return v3_is_zero(tactics->aside) ? HEADINGS / 2 : 1;
}

static inline vec3 any_heading(struct tactics *tactics) {
    return heading(tactics, (float)HEADINGS * roll(tactics));
}

// Which of four it is, in a pattern that repeats every two cells.
static inline int quarter_of(const struct tactics *tactics) {
    const struct cell *cell = &tactics->cell;
    return (int)((cell->index[(cell->upright + 1) % 3] & 1) + 2 * (cell->index[(cell->upright + 2) % 3] & 1));
}

static inline uint32_t floor_size(const amble_reach *reach, uint32_t place) {
    return place_at(reach, amb_region_of(reach, place))->region_size;
}

static inline struct move jump_at(const struct tactics *tactics, vec3 way, uint32_t tick) {
    struct move move = move_along(way, tactics->desc->run_speed > tactics->desc->speed ? MOVE_RUNS : 0);
    move.jump = (uint16_t)tick;
    // Where it cannot jump, this is a short run.
    move.go = (uint16_t)(tick + 2);
    return move;
}

// Which of the even leaps to try.
enum {
    LEAP_LAST_MOMENT = 1 << 0, // Off a brink, these three:
    LEAP_AT_EDGE = 1 << 1,
    LEAP_DROP = 1 << 2,
    LEAP_UP = 1 << 3, // At a wall, or in the open.
    LEAP_RUN_AT_WALL = 1 << 4,
    LEAP_ALL = (1 << 5) - 1,
};

// walks.c
void amb_try_walks(struct tactics *tactics, struct errand *errand);

// leaps.c
void amb_try_jump(struct tactics *tactics, struct move move);
struct going amb_run_up_along(struct tactics *tactics, vec3 way);
void amb_try_leaps_along(struct tactics *tactics, vec3 way, uint32_t leaps);
void amb_try_uneven_leap(struct tactics *tactics, vec3 way);
void amb_try_own_moves(struct tactics *tactics, vec3 way);
void amb_try_wall_jumps(struct tactics *tactics, uint32_t uneven);
bool amb_leaps_are_worth_it(const amble_reach *reach, const struct place *place);
void amb_try_leaps(struct tactics *tactics);

// aims.c
void amb_jump_to(struct tactics *tactics, vec3 spot);
void amb_try_perches_along(struct tactics *tactics, vec3 way);
void amb_aim_at_goals(struct tactics *tactics, bool jumping);

#endif
