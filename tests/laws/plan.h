// A small world and what is done in it, as plain data that can be turned, mirrored, scaled, shaken or sent aboard.
#ifndef AMB_TESTS_LAWS_PLAN_H
#define AMB_TESTS_LAWS_PLAN_H

#include "scene/text.h"
#include "soak/dice.h"
#include "soak/exact.h"

#include <amble/character_desc.h>

enum {
    PLAN_MOST_SOLIDS = 32,
    PLAN_MOST_WALKERS = 5,
    PLAN_MOST_CUES = 160,
    BEATS = 30, // In a second. Every rate is a multiple, so that a cue comes at the same time at each.
};

// A scene's object. All the built-in meshes are their own mirror images in Z.
struct solid {
    const char *mesh, *shape;
    xyz at, size;
    xyz rotate; // Degrees.
    xyz velocity;
    const char *flag; // A key of its body that is true, or NULL.
};

struct walker {
    amble_character_desc desc;
    xyz feet;
};

// An intent, from one beat on.
struct cue {
    uint32_t beat, walker;
    xyz move;
    bool jump, run, crouch;
    bool upside_down; // Its gravity is reversed.
};

struct plan {
    struct solid solids[PLAN_MOST_SOLIDS];
    struct walker walkers[PLAN_MOST_WALKERS];
    struct cue cues[PLAN_MOST_CUES];
    uint32_t solid_count, walker_count, cue_count;
    uint32_t rate, beats;
};

// How a plan is set down in the world: mirrored, then scaled, then turned, and then sent along.
struct setting {
    bool mirrored;
    double scale;
    xyz turn; // Degrees, as a scene has them.
    xyz velocity;
};

#define PLAIN_SETTING ((struct setting){.scale = 1})

// Adds the text of a scene, with its inputs.
void plan_write(const struct plan *plan, const struct setting *setting, struct text *text);

// Where a point of the world is in the plan, so many seconds in.
xyz setting_undo(const struct setting *setting, xyz point, double seconds);

// Moves each start by up to one distance, and each solid but the first, which is stood on, by up to the other.
void plan_shake(struct plan *plan, double starts, double solids, struct dice *dice);

// Within a cube, or a square across Z if the plan is in 2D.
xyz plan_random_vector(const struct plan *plan, double most, struct dice *dice);

static inline bool plan_is_2d(const struct plan *plan) {
    return plan->walkers[0].desc.kind == AMBLE_KIND_2D;
}

// Solids that move come last.
static inline bool plan_is_all_fixed(const struct plan *plan) {
    return plan->walker_count == 1 && xyz_length(plan->solids[plan->solid_count - 1].velocity) == 0;
}

// Multiplies every length, speed, acceleration and force.
void scale_character(amble_character_desc *desc, double factor);

#endif
