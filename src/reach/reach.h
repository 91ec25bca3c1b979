// A search's own data.
//
// Places form a tree. Each holds one real moment, and the move that led there from its parent's, so each has a route.
// A move that ends in a cell that has a place like its end adds only an edge. Edges tell what leads back to the start.
#ifndef AMB_REACH_REACH_H
#define AMB_REACH_REACH_H

#include "geometry/box_tree.h"
#include "reach/pile.h"
#include "reach/pilot.h"
#include "reach/scout.h"

#define NO_PLACE AMBLE_REACH_NONE
#define REACH_MOST_WORKERS 1024u

// Square to the grid or between two that are. The even ones are square, and in 2D there are only 0 and 4.
#define HEADINGS 8

enum {
    PLACE_IS_END = 1 << 0,  // Nothing goes on from it.
    PLACE_IS_HOME = 1 << 1, // It leads back to the start.
    PLACE_WAS_PRESSED = 1 << 2,
    PLACE_IS_SPARE = 1 << 3, // Another has its cell, and its area.
    PLACE_HAD_TURN = 1 << 4, // Shifted by a stage.
};

// What the walks from a place met beside it, as a bit for each heading.
struct outlook {
    uint8_t closed; // A wall or a brink.
    uint8_t brinks;
    uint8_t inviting; // A brink, or a wall that it may get onto or up.
    bool is_roofed;   // Something is over its head that it may get onto.
};

struct place {
    amble_point at; // In its vehicle's frame.
    const uint32_t *packed;
    struct move move;
    uint32_t parent;
    uint32_t next_in_column;
    uint32_t last_edge;   // Of those that lead here.
    uint32_t region;      // Another place that a walk joins it to, or itself if it stands for them all.
    uint32_t region_size; // If it does.
    union {
        uint32_t trap_size; // In places, or 0 if it leads back to the start.
        uint32_t trap;      // Its mark, once the search has finished.
    };
    float area;
    uint16_t vehicle; // In the search's list, from 1.
    uint8_t standing;
    uint8_t flags;
    struct outlook outlook;
};

struct edge {
    uint32_t from, previous;
};

// A move that may become a link.
struct crossing {
    uint32_t first, to, last; // Where it starts, the place that it leads to, and its own end.
    uint32_t kind;
    float cost;
    bool is_short_cut;
};

struct vehicle {
    amble_surface body;
    amble_pose first_pose;
};

// What a move came to.
struct finding {
    enum {
        FINDING_PLACE,
        FINDING_EXIT,
        FINDING_GOAL,
    } kind;
    uint32_t goal;
    uint32_t known; // The place that a walk came to, if the worker knew it. Then `moment` is not set.
    bool has_flown;
    bool from_brink; // It left the ground unasked, and did not only jump.
    amble_point last_stood;
    struct bearing bearing;
    struct move move;
    struct moment moment;
};

struct worker_notes {
    struct finding *findings;
    uint32_t count, capacity;
};

// What a search is doing with a place.
enum stage {
    STAGE_WALK,
    STAGE_LEAP,
    STAGE_WAIT,  // For the bodies that move.
    STAGE_PRESS, // Many more moves, from what looks like a trap.
};

// One place's turn in a batch.
struct errand {
    uint32_t place;
    uint32_t tries; // When it is pressed.

    uint32_t worker, first_finding, last_finding;
    struct outlook outlook;
    float cover; // The share of its cell that is ground.
    amble_error failure;
};

struct amble_reach {
    amble_reach_desc desc; // With its `cell` worked out. Its lists last only while it searches.
    struct moment start;
    amble_point start_at; // The middle of a cell.
    bool is_2d, has_bounds;
    bool leaps_everywhere; // It cannot tell from the geometry where a jump might lead.
    float range, sky;      // More than the farthest that a jump goes, and than the highest ledge that it gains.

    struct scout *scouts;
    struct worker_notes *notes;
    uint32_t scout_count;

    struct pile places, words, edges, marks, crossings;
    struct roster columns; // The last place in each.
    struct roster busy;    // Blocks that have something to jump onto, or a brink.
    struct roster marked;  // Blocks that have a mark.
    struct roster crossed; // Crossings, by their blocks and regions.
    struct vehicle *vehicles;
    uint32_t vehicle_count, vehicle_capacity;
    uint32_t *goal_places; // With room for one more, which a scene's quest takes.
    uint32_t unmet_goals;
    struct box_tree goal_tree;

    uint32_t next[STAGE_PRESS]; // The first place that each stage has yet to see.
    double detour; // Places that add more than this to the way to the goal, or back to the start, wait for the others.
    bool has_put_off;
    double area;
    bool finished, stopped, exhausted;

    // For a search of a scene.
    void *owner;
    void (*release_owner)(void *owner);
};

static inline struct place *place_at(const amble_reach *reach, uint32_t index) {
    return pile_at(&reach->places, index);
}

static inline void place_moment(const amble_reach *reach, const struct place *place, struct moment *moment) {
    amb_moment_unpack(moment, &reach->start, place->packed);
}

// Where a link may start or end.
static inline bool is_foothold(enum standing standing) {
    return standing == STANDING_ON_GROUND || standing == STANDING_AFLOAT || standing == STANDING_UNDER_WATER;
}

// The sorts of block in `busy`.
enum {
    BUSY_NEAR,  // Anything inviting,
    BUSY_ABOVE, // and what takes a jump.
};

static inline double busy_block(const amble_reach *reach, int sort) {
    return (double)reach->range / (sort == BUSY_NEAR ? 1.0 : 3.0);
}

// reach.c
float amb_default_cell(const amble_character_desc *desc);

// search.c
amble_status amb_search(amble_reach *reach, amble_error *error);

// tactics.c
bool amb_has_errand(const amble_reach *reach, enum stage stage, const struct place *place);
void amb_run_errand(const amble_reach *reach, enum stage stage, struct errand *errand);

// marks.c
amble_mark *amb_add_mark(amble_reach *reach, uint32_t kind);
uint32_t amb_foothold_before(const amble_reach *reach, uint32_t index); // The last on the way, this one included.
void amb_mark_exit(amble_reach *reach, uint32_t from, const struct finding *finding);

// links.c
void amb_note_crossing(amble_reach *reach, uint32_t from, uint32_t to, const struct finding *finding);
void amb_mark_links(amble_reach *reach);

// traps.c. This sets each place's `trap_size`, or its `trap` and the marks.
void amb_find_traps(amble_reach *reach, bool marking);

#endif
