// [[input]] entries as a list of commands, and the header that makes such a file a recording.
#ifndef AMB_SCENE_INPUTS_H
#define AMB_SCENE_INPUTS_H

#include "scene/arena.h"
#include "scene/place.h"

#include <amble/character_desc.h>

#define SCENE_RECORDING_VERSION 1
#define SCENE_MAX_TICKS 10000000u

// How a command's argument is spelled, and which member of scene_command holds it.
enum scene_argument {
    SCENE_ARGUMENT_BOOL,     // flag
    SCENE_ARGUMENT_NUMBER,   // number
    SCENE_ARGUMENT_VECTOR,   // vector: [x, y, z]
    SCENE_ARGUMENT_POINT,    // point: [x, y, z]
    SCENE_ARGUMENT_TEXT,     // text
    SCENE_ARGUMENT_OBJECT,   // other: an object's name
    SCENE_ARGUMENT_SETTINGS, // settings: { key = value, ... }
    SCENE_ARGUMENT_LAYERS,   // layers: [membership, mask]
    SCENE_ARGUMENT_LAUNCH,   // launch: [x, y, z], or { velocity = [x, y, z], replace = true, lock = 0.2 }
};

// Every command: its constant, its key, its argument. Those of one entry act in this order.
#define SCENE_COMMANDS(X)                                                                                              \
    X(SET, "set", SETTINGS)                                                                                            \
    X(LAYERS, "layers", LAYERS)                                                                                        \
    X(TELEPORT, "teleport", POINT)                                                                                     \
    X(STEP_OFF, "step_off", POINT)                                                                                     \
    X(BOARD, "board", OBJECT)                                                                                          \
    X(LAUNCH, "launch", LAUNCH)                                                                                        \
    X(SIT, "sit", BOOL)                                                                                                \
    X(HOLD, "hold", TEXT)                                                                                              \
    X(RELEASE, "release", TEXT)                                                                                        \
    X(SPENT, "spent", BOOL)                                                                                            \
    X(MOVE, "move", VECTOR)                                                                                            \
    X(FACE, "face", VECTOR)                                                                                            \
    X(JUMP, "jump", BOOL)                                                                                              \
    X(RUN, "run", BOOL)                                                                                                \
    X(SNEAK, "sneak", BOOL)                                                                                            \
    X(CROUCH, "crouch", BOOL)

#define SCENE_COMMAND_CONSTANT(constant, key, argument) SCENE_COMMAND_##constant,
enum scene_command_kind {
    SCENE_COMMANDS(SCENE_COMMAND_CONSTANT) SCENE_COMMAND_KINDS
};

struct scene_command_spelling {
    const char *key;
    enum scene_argument argument;
};

extern const struct scene_command_spelling amb_command_spellings[SCENE_COMMAND_KINDS];

// One field of a description, as the bytes to put at its offset. Only a pair uses the second word.
struct scene_setting {
    const amble_field *field;
    uint32_t bits[2];
};

struct scene_settings {
    const struct scene_setting *items;
    uint32_t count;
};

void amb_settings_apply(struct scene_settings settings, amble_character_desc *desc);

struct scene_launch {
    amble_vec3 velocity;
    bool replace; // AMBLE_LAUNCH_SET.
    float lock;
};

struct scene_command {
    uint32_t tick;   // It acts on the step from this row of the trace to the next.
    uint32_t object; // A character, as an index into the scene's objects.
    enum scene_command_kind kind;
    struct scene_place place;
    union {
        bool flag;
        float number;
        amble_vec3 vector;
        amble_point point;
        const char *text;
        uint32_t other;
        struct scene_settings settings;
        amble_layers layers;
        struct scene_launch launch;
    };
};

// [recording]
// version = 1
// engine = "level"
// ticks = 2
// fingerprints = ["00c0ffee00c0ffee", "…", "…"]   # one for each row of the trace: ticks + 1
//
// Write the table last, after the entries, so that a file cut off anywhere is refused.
struct scene_recording {
    uint32_t version;
    const char *engine;
    uint32_t ticks;
    const uint64_t *fingerprints; // ticks + 1 of them.
};

struct amble_inputs {
    struct arena arena; // Empty for a scene's own inputs, which live in the scene's.
    const char *path;
    struct scene_command *commands; // By tick, then in the file's order.
    uint32_t command_count;
    const struct scene_recording *recording; // NULL unless the file is one.
};

#endif
