// What the checker is told of a character, and what it may answer. docs/soak.md defines each fault.
#ifndef AMB_SOAK_SIGHTING_H
#define AMB_SOAK_SIGHTING_H

#include "room.h"

enum footing {
    FOOTING_GROUND,
    FOOTING_NONE,  // Falling or sliding.
    FOOTING_OTHER, // Swimming, climbing, floating and the like, where staying put is no fault.
};

// A character after a tick, and what it was asked to do during it.
struct sighting {
    xyz feet, up;
    double lift;  // How far a spring keeps its capsule's underside above where the figure has it,
    double stoop; // and a crouch its top below.
    xyz velocity; // Its own.
    xyz carried;
    enum footing footing;
    uint32_t ground; // The part of the scenery that it stands on.
    xyz wall;        // Its normal, or zero.
    bool crushed, swims;
    bool jostled;                        // Another character is within reach.
    uint32_t jumps, landings, footfalls; // This tick's events.
    xyz gravity;                         // With its own scale, and in its plane.
    xyz move;
    bool jump, run, sneak, crouch;
    const amble_pose *poses; // Of the scenery's parts. They must last until the next sighting has been judged.
};

static inline struct segment sighting_axis(const struct sighting *sighting, const struct figure *figure) {
    struct segment axis = figure_axis(figure, sighting->feet, sighting->up);
    return (struct segment){xyz_along(axis.a, sighting->up, sighting->lift),
                            xyz_along(axis.b, sighting->up, -sighting->stoop)};
}

enum fault_kind {
    FAULT_NONE,
    FAULT_THROUGH,
    FAULT_SANK,

    FAULT_HANGING,  // Neither standing nor getting anywhere.
    FAULT_FLOATING, // Standing on nothing.
    FAULT_BLOCKED,  // Not walking, though the way is clear.
    FAULT_PINNED,   // Not jumping, though there is room.

    FAULT_CYCLES,
    FAULT_TREMBLES,
    FAULT_FLICKERS,
    FAULT_FREE_HEIGHT,
    FAULT_MISREPORTS,

    FAULT_KINDS
};

static inline bool fault_is_stuck(enum fault_kind kind) {
    return kind >= FAULT_HANGING && kind <= FAULT_PINNED;
}

const char *fault_name(enum fault_kind kind);

struct verdict {
    enum fault_kind kind;
    uint32_t object;    // What it sank into or passed through, or SCENE_NONE.
    double depth;       // Of sinking.
    const char *detail; // A few words on how it broke a law, or NULL.
    double seconds;     // How long the checker had watched it going wrong.
};

#endif
