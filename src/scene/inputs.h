// [[input]] entries as a list of commands, and the table that makes such a file a recording.
#ifndef AMB_SCENE_INPUTS_H
#define AMB_SCENE_INPUTS_H

#include "scene/arena.h"
#include "scene/place.h"

#include <amble/character_desc.h>

#define SCENE_RECORDING_VERSION 1
#define SCENE_MAX_TICKS 10000000u
#define SCENE_MAX_NUMBERS 7
#define SCENE_DEGREE (3.14159265358979323846 / 180)

enum scene_argument {
    SCENE_ARGUMENT_BOOL,      // numbers[0]
    SCENE_ARGUMENT_FLOATS,    // numbers: one alone, or an array
    SCENE_ARGUMENT_DOUBLES,   // likewise, at full width
    SCENE_ARGUMENT_TEXT,      // text
    SCENE_ARGUMENT_OBJECT,    // other
    SCENE_ARGUMENT_SETTINGS,  // settings
    SCENE_ARGUMENT_CHARACTER, // character
};

// Every command: its constant, key and argument, and the least and most numbers that it takes.
// Those of one entry act in this order. Those after REMOVE are for characters.
#define SCENE_COMMANDS(X)                                                                                              \
    X(SPAWN, "spawn", DOUBLES, 0, 7)                                                                                   \
    X(PLACE, "place", DOUBLES, 3, 7)                                                                                   \
    X(SEND, "send", DOUBLES, 3, 7)                                                                                     \
    X(VELOCITY, "velocity", DOUBLES, 3, 3)                                                                             \
    X(SPIN, "spin", DOUBLES, 3, 3)                                                                                     \
    X(IMPULSE, "impulse", DOUBLES, 3, 6)                                                                               \
    X(CHARACTER, "character", CHARACTER, 0, 0)                                                                         \
    X(REMOVE, "remove", BOOL, 1, 1)                                                                                    \
    X(RESET, "reset", DOUBLES, 3, 3)                                                                                   \
    X(SET, "set", SETTINGS, 0, 0)                                                                                      \
    X(LAYERS, "layers", DOUBLES, 2, 2)                                                                                 \
    X(MAP_CHANGED, "map_changed", BOOL, 1, 1)                                                                          \
    X(TELEPORT, "teleport", DOUBLES, 3, 3)                                                                             \
    X(TELEPORT_SAFELY, "teleport_safely", DOUBLES, 3, 3)                                                               \
    X(STAND_AT, "stand_at", DOUBLES, 3, 4)                                                                             \
    X(SHIFT, "shift", FLOATS, 3, 3)                                                                                    \
    X(STEP_OFF, "step_off", DOUBLES, 3, 3)                                                                             \
    X(BOARD, "board", OBJECT, 0, 0)                                                                                    \
    X(RESUME_SWIM, "resume_swim", FLOATS, 2, 2)                                                                        \
    X(HALT, "halt", BOOL, 1, 1)                                                                                        \
    X(CANCEL, "cancel", BOOL, 1, 1)                                                                                    \
    X(LAUNCH_SET, "launch_set", FLOATS, 3, 4)                                                                          \
    X(LAUNCH, "launch", FLOATS, 3, 4)                                                                                  \
    X(DASH, "dash", FLOATS, 4, 4)                                                                                      \
    X(DISPLACE, "displace", FLOATS, 3, 3)                                                                              \
    X(ADD_MOTION, "add_motion", FLOATS, 3, 3)                                                                          \
    X(DRIVE, "drive", FLOATS, 3, 3)                                                                                    \
    X(TURN, "turn", FLOATS, 3, 3)                                                                                      \
    X(WATCH, "watch", DOUBLES, 0, 3)                                                                                   \
    X(SIT, "sit", BOOL, 1, 1)                                                                                          \
    X(SIT_ON, "sit_on", DOUBLES, 3, 4)                                                                                 \
    X(HOLD, "hold", TEXT, 0, 0)                                                                                        \
    X(RELEASE, "release", TEXT, 0, 0)                                                                                  \
    X(PACE, "pace", FLOATS, 1, 1)                                                                                      \
    X(BREATH_LIMIT, "breath_limit", FLOATS, 1, 1)                                                                      \
    X(CLIMB_LIMIT, "climb_limit", FLOATS, 1, 1)                                                                        \
    X(STROKE_DRAG, "stroke_drag", FLOATS, 3, 3)                                                                        \
    X(SNEAKING, "sneaking", BOOL, 1, 1)                                                                                \
    X(SPENT, "spent", BOOL, 1, 1)                                                                                      \
    X(LIMP, "limp", BOOL, 1, 1)                                                                                        \
    X(NO_EYES, "no_eyes", BOOL, 1, 1)                                                                                  \
    X(MOVE, "move", FLOATS, 3, 3)                                                                                      \
    X(FACE, "face", FLOATS, 3, 3)                                                                                      \
    X(BUTTONS, "buttons", DOUBLES, 1, 1)                                                                               \
    X(JUMP, "jump", BOOL, 1, 1)                                                                                        \
    X(RUN, "run", BOOL, 1, 1)                                                                                          \
    X(SNEAK, "sneak", BOOL, 1, 1)                                                                                      \
    X(CROUCH, "crouch", BOOL, 1, 1)

#define SCENE_COMMAND_CONSTANT(constant, key, argument, least, most) SCENE_COMMAND_##constant,
enum scene_command_kind {
    SCENE_COMMANDS(SCENE_COMMAND_CONSTANT) SCENE_COMMAND_KINDS
};

struct scene_command_spelling {
    const char *key;
    enum scene_argument argument;
    uint32_t least, most;
};

extern const struct scene_command_spelling amb_command_spellings[SCENE_COMMAND_KINDS];

// A place has three numbers and a rotation four, so nothing between the least and the most makes sense.
static inline bool command_takes(const struct scene_command_spelling *spelling, uint32_t count) {
    return count == spelling->least || count == spelling->most || (count == 3 && spelling->most == SCENE_MAX_NUMBERS);
}

struct scene_object;

// What a command is for, such as "a kinematic body", if this object is not that. Otherwise NULL.
const char *amb_command_misfit(enum scene_command_kind kind, const struct scene_object *object, bool is_character);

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

struct scene_command {
    uint32_t tick;   // It acts on the step from this row of the trace to the next.
    uint32_t object; // An index into the scene's objects, or past them into the spawned copies.
    enum scene_command_kind kind;
    uint32_t count; // Of the numbers.
    struct scene_place place;
    union {
        double numbers[SCENE_MAX_NUMBERS];
        const char *text;
        uint32_t other;
        struct scene_settings settings;
        const amble_character_desc *character;
    };
};

// What a recording was made to show.
struct scene_fault {
    const char *what; // NULL if there is none.
    const char *character;
    uint32_t ticks; // That it takes up, at the recording's end.
};

// It is written after the entries, so that a file cut off anywhere is refused.
struct scene_recording {
    uint32_t version;
    const char *engine;
    uint32_t ticks;
    const uint64_t *fingerprints; // One for each row of the trace: ticks + 1.
    const char *release; // That made it. Only a recording that was read has this; one is written as this release's.
    bool in_metres; // For writing one of a scene that has other units, through which no number would keep its bits.
    struct scene_fault fault; // Only a recording that was read has this.
};

struct amble_inputs {
    struct arena arena; // Empty for a scene's own inputs, which live in the scene's.
    const char *path;
    struct scene_command *commands; // By tick, then in the file's order.
    uint32_t command_count;
    const struct scene_recording *recording; // NULL unless the file is one.
};

#endif
