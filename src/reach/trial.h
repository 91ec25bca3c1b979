// Trying moves from one moment, and noting what they come to. A trial changes nothing but its scout and its notes.
#ifndef AMB_REACH_TRIAL_H
#define AMB_REACH_TRIAL_H

#include "reach/reach.h"

struct trial {
    const amble_reach *reach;
    struct scout *scout;
    struct worker_notes *notes;
    uint32_t place;
    struct moment origin; // Where each move starts: the place's moment, after `wait` ticks.
    struct bearing bearing;
    uint32_t wait;

    // Of the move that is being tried.
    struct move move;
    struct pilot pilot;
    amble_point last_stood;
    bool from_brink;
    uint32_t last_goal;
};

// How a walk or a run-up ended.
struct going {
    enum {
        GOING_OPEN,
        GOING_WALL,
        GOING_BRINK,
    } end;
    uint32_t ticks; // Of a run-up.
    float distance; // To where it last stood.
    vec3 wall;      // The normal of the one that a run-up met, or zero.
};

static inline uint32_t trial_ticks(const struct trial *trial, float seconds) {
    return (uint32_t)clamp_f(seconds / trial->reach->desc.dt, 0.0f, 0.25f * MOVE_NEVER) + 1;
}

void amb_trial_open(struct trial *trial, const amble_reach *reach, uint32_t worker, uint32_t place);

// Notes the goals that the origin itself meets.
void amb_trial_look_round(struct trial *trial);

// Moves the origin on in time. False if it does not come through that standing.
bool amb_trial_wait(struct trial *trial, uint32_t ticks);

// Plays a move to its end.
void amb_try_move(struct trial *trial, struct move move);

// Goes straight on until it comes to a known place, and stops, on a copy, in each new cell on the way.
struct going amb_try_walk(struct trial *trial, struct move move, float speed);

// Finds how far a run gets within so many ticks, and notes no place.
struct going amb_try_run_up(struct trial *trial, struct move move, uint32_t ticks);

#endif
