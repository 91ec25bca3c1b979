// The checker: watches one character tick by tick, and says when it is where or how it should not be.
// docs/soak.md defines each fault.
#ifndef AMB_SOAK_JUDGE_H
#define AMB_SOAK_JUDGE_H

#include "room.h"

#include <amble/character.h>

#define DEEPEST_ALLOWED 0.01 // Metres into a surface.

enum footing {
    FOOTING_GROUND,
    FOOTING_NONE,  // Falling or sliding.
    FOOTING_OTHER, // Swimming, climbing and the like, where staying put is no fault.
};

// A character after a tick, and what it was asked to do during it.
struct sighting {
    xyz feet, up;
    xyz velocity; // With what carries it.
    enum footing footing;
    bool carried; // By moving ground, a conveyor or a current.
    bool crushed;
    double gravity; // Metres a second squared, with its own scale.
    xyz move;
    bool jump;
    const amble_pose *poses; // Of the scenery's parts. They must last until the next sighting has been judged.
};

struct sighting sighting_of(const amble_view *view, const amble_intent *intent, const amble_pose *poses,
                            double gravity);

enum fault_kind {
    FAULT_NONE,
    FAULT_THROUGH,
    FAULT_SANK,
    FAULT_HANGING,  // Neither standing nor getting anywhere.
    FAULT_FLOATING, // Standing on nothing.
    FAULT_BLOCKED,  // Not walking, though the way is clear.
    FAULT_PINNED,   // Not jumping, though there is room.
};

struct verdict {
    enum fault_kind kind;
    uint32_t object; // What it sank into or passed through, or SCENE_NONE.
    double depth;    // Of sinking.
    bool repeated;   // It was already sunk on the tick before.
};

// How long it has stayed near one place.
struct stay {
    xyz place;
    double seconds;
};

struct judge {
    const struct scenery *scenery;
    struct figure figure;
    struct sighting last;
    bool sunk;
    bool stuck;           // It has been reported, and has not left the place since.
    double crush_seconds; // Left for it to come out of what crushed it.
    double floating_seconds;
    struct stay still;   // Whatever it was asked.
    struct stay hanging; // Without footing.
    struct stay pushing; // On the ground, with one move held.
    uint32_t presses;    // Of jump, on the ground, while still.
};

// Starts watching, or starts again after a teleport.
void judge_begin(struct judge *judge, const struct scenery *scenery, const struct figure *figure,
                 const struct sighting *first);

struct verdict judge_tick(struct judge *judge, const struct sighting *now, double dt);

#endif
