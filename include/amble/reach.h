// Where a character can get to, and where it cannot get back from. A search tries moves with the real controller, so it
// can give the inputs that lead to whatever it finds. What it does not find may still be possible. docs/reach.md is the
// guide, and simulation.h searches a scene. All is in metres (see units.h), and the answer does not depend on the
// number of workers.
#ifndef AMBLE_REACH_H
#define AMBLE_REACH_H

#include <amble/character.h>

typedef struct amble_reach amble_reach;

// No place, goal or mark.
#define AMBLE_REACH_NONE UINT32_MAX

typedef struct amble_reach_view {
    uint32_t size;
    uint32_t places, marks;
    uint32_t waiting;    // Places that have moves still to try.
    uint64_t ticks;      // That it has run.
    double area;         // Square metres of ground, measured across up. For a 2D character that walks, metres.
    float cell;          // The resolution.
    amble_bool finished; // It ran out of moves to try. Only then are there traps among the marks.
} amble_reach_view;

// Called many times a second, on the thread that searches. Returning false stops it, with what it has found so far.
typedef bool amble_reach_progress(void *user, const amble_reach_view *view);

// A move of the game's own: an intent for each tick. In `move` and `face`, +Y is up and +Z is the heading that is being
// tried. After the last intent, that one's move holds until it lands.
typedef struct amble_reach_move {
    const amble_intent *intents;
    uint32_t count; // From 1 to 3600.
    uint32_t padding;
} amble_reach_move;

// The box that a kinematic body keeps within, and the seconds after which its motion repeats.
typedef struct amble_reach_path {
    amble_bounds bounds;
    double period;
} amble_reach_path;

// Gives the kinematic bodies of a worker's world the motion that they have from `tick` to the next, as the game does
// before it steps. Ticks count from the search's start, and come in any order. Called from that worker.
typedef void amble_reach_clock(void *user, uint32_t worker, uint32_t tick);

// Whether a character whose feet are within a goal's box has met that goal. Called from the workers.
typedef bool amble_reach_judge(void *user, uint32_t worker, uint32_t goal, const amble_character *character);

typedef struct amble_reach_desc {
    uint32_t size;
    float cell;          // How far apart places are. 0 is 5/3 of the radius, and half of that in 2D.
    uint32_t effort;     // 1. A factor, up to 100, on the number of uneven jumps that are tried.
    uint32_t max_places; // 6,000,000, at about 300 bytes each. The search stops there, unfinished.

    uint32_t workers; // 1. With `parallel_for`, how many may run at once.
    uint32_t move_count;
    amble_parallel_for *parallel_for;
    void *parallel_for_user;
    amble_reach_progress *progress; // May be NULL.
    void *progress_user;
    const amble_reach_move *moves;
    amble_allocator allocator; // The workers call it too.

    // amble_reach_scene() takes the rest from the scene.
    float dt;            // 1/60.
    uint32_t until;      // The search stops once this goal is met. AMBLE_REACH_NONE.
    amble_bounds bounds; // Whoever leaves these has left the map. With all zeros, whoever falls for 10 s has.
    uint32_t goal_count, path_count;
    const amble_bounds *goals;        // Boxes for the feet to get into.
    amble_reach_judge *judge;         // May be NULL.
    const amble_reach_path *paths;    // Near these, moves are tried at every moment of the period.
    amble_reach_clock *clock;         // With NULL, every body stands still. Dynamic ones always do.
    const amble_world *const *worlds; // One like the character's for each worker. A clock needs them for more than one.
    void *user;                       // For the judge and the clock.
} amble_reach_desc;

AMBLE_API void amble_reach_desc_init(amble_reach_desc *desc, uint32_t size);

static inline amble_reach_desc amble_default_reach(void) {
    amble_reach_desc desc;
    amble_reach_desc_init(&desc, sizeof desc);
    return desc;
}

// Searches from a character's present state, on copies of it that meet no other character, and returns when it is done.
// NULL takes the defaults. Nothing else may change the worlds or their sources meanwhile. They and the moves must last
// for as long as routes are asked for. The dynamic mover is AMBLE_UNSUPPORTED.
AMBLE_API amble_reach *amble_reach_create(const amble_character *character, const amble_reach_desc *desc,
                                          amble_error *error);
AMBLE_API void amble_reach_destroy(amble_reach *reach);

AMBLE_API void amble_reach_read(const amble_reach *reach, amble_reach_view *view, uint32_t size);

static inline amble_reach_view amble_reach_get_view(const amble_reach *reach) {
    amble_reach_view view;
    amble_reach_read(reach, &view, sizeof view);
    return view;
}

// Places are numbered from 0, which is the start.

enum {
    AMBLE_PLACE_MOMENT =
        0, // One that it only passes through: a wall to jump off, or the end of a mark or of a goal's way.
    AMBLE_PLACE_GROUND = 1, // For a `floating` character, anywhere.
    AMBLE_PLACE_WATER = 2,
    AMBLE_PLACE_CLIMB = 3,
};

typedef struct amble_place {
    uint32_t size;
    uint32_t kind;
    amble_point at;        // The feet. On a body that moves, as that stands at tick 0.
    amble_surface vehicle; // That body, or zeros.
    amble_vec3 up;
    uint32_t ticks; // That its route takes.
    uint32_t trap;  // The mark of the trap that it is in, or AMBLE_REACH_NONE.
    uint32_t padding;
} amble_place;

// Zeros past the last.
AMBLE_API void amble_reach_read_place(const amble_reach *reach, uint32_t index, amble_place *place, uint32_t size);

static inline amble_place amble_reach_place(const amble_reach *reach, uint32_t index) {
    amble_place place;
    amble_reach_read_place(reach, index, &place, sizeof place);
    return place;
}

// The place at which a goal was first met, or AMBLE_REACH_NONE.
AMBLE_API uint32_t amble_reach_goal(const amble_reach *reach, uint32_t goal);

// Marks are numbered from 0.

enum {
    AMBLE_MARK_TRAP = 0, // Places from which no way back to the start was found.
    AMBLE_MARK_EXIT = 1, // A way off the map. Those along one edge are some metres apart.

    // Links, for a navigation mesh: ways between places that are not a walk.
    AMBLE_MARK_JUMP = 2,
    AMBLE_MARK_DROP = 3,
    AMBLE_MARK_CLIMB = 4, // By a ladder, or out of water.
    AMBLE_MARK_OWN = 5,   // By a move of the game's.
};

typedef struct amble_mark {
    uint32_t size;
    uint32_t kind;
    amble_point from; // Where the way in, out or across starts: for an exit, where it last stood or jumped.
    amble_point to;   // Where that ends.
    uint32_t first;   // The places for amble_reach_route(): it starts at rest in this one,
    uint32_t last;    // and ends in this.
    double area;      // Of a trap.
} amble_mark;

// Zeros past the last.
AMBLE_API void amble_reach_read_mark(const amble_reach *reach, uint32_t index, amble_mark *mark, uint32_t size);

static inline amble_mark amble_reach_mark(const amble_reach *reach, uint32_t index) {
    amble_mark mark;
    amble_reach_read_mark(reach, index, &mark, sizeof mark);
    return mark;
}

// Routes

// Hears one tick's intent, and where that tick leaves the feet.
typedef void amble_reach_follower(void *user, const amble_intent *intent, amble_point feet);

// Gives the inputs that lead to `last`, tick by tick. `first` is 0, or another place on the way. Steered so from the
// same state, the character goes the same way to the bit. The clock is called as worker 0.
AMBLE_API amble_status amble_reach_route(amble_reach *reach, uint32_t first, uint32_t last,
                                         amble_reach_follower *follower, void *user, amble_error *error);

#endif
