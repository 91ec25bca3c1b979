// Moves of the game's own: a hook, modes, data that rolls back, and looking ahead. docs/moves.md is the guide.
//
// The callbacks run inside a character's tick, on the workers. A tick may be run again, or on a copy. So they change
// nothing but the tick and its `data`, and call nothing of Amble's but the amble_tick_ functions. A number that is not
// finite or is out of range fails the tick, or the command that ran an exit. So does a call in the wrong place.
// In a world that has units of the game's own, a tick and those functions are in them.
#ifndef AMBLE_MOVES_H
#define AMBLE_MOVES_H

#include <amble/character.h>

#define AMBLE_DATA_BYTES 256
#define AMBLE_MAX_OWN_MODES 32

// A character during its tick. What carries it has moved it already, and its velocity is within that frame.
// The library owns this and may append members. It lasts for one callback, and each call below brings it up to date.
typedef struct amble_tick {
    uint32_t size;
    float dt; // 0 when a command ends a mode.
    uint64_t tag;
    amble_point feet;
    amble_point grip; // While `gripping`: the point that it grabbed, where that is now.
    const amble_character_desc *desc;
    void *data; // AMBLE_DATA_BYTES of the game's.
    amble_mode mode;
    amble_vec3 up, forward;
    amble_vec3 ground_normal; // Of what it stands or slides on, or zero.
    float water_depth;        // At the feet.
    amble_bool grounded, gripping;
    amble_bool jump, run, sneak; // Held. While a hold is on it, there is no move and no button.
    uint32_t buttons;            // Those of the game's that are held,
    uint32_t pressed;            // and that have gone down since the last tick.

    // A callback may change these. The first two last, and the others are for this tick alone.
    uint32_t
        own_mode; // The game's mode that it is in, or 0 for the built-in ones. It passes when the callback returns.
    amble_vec3 velocity; // Any upward part leaves the ground, and a gain in that leaves a ladder or a hang.
    amble_vec3 move;     // The way that it is steered: across up, and at most 1 long.
    float speed;         // Of a full move.
    float gravity;       // Its strength, against up.
    amble_bool jump_pressed;
    amble_bool crouch;
    float move_up; // The part of its move along up, from -1 to 1: what climbs a region.

    // These two are only to be read.
    amble_vec3 carried; // The velocity of what carries it, or what it kept of that on leaving.
    float dash_left;    // Seconds.
} amble_tick;

typedef void amble_tick_hook(void *user, amble_tick *tick);

// Calls `hook` on every tick of every character that is not seated or carried, before its mode's step. It changes what
// the character wants, and the mode then steers, jumps and moves as usual. NULL stops that.
AMBLE_API void amble_world_set_hook(amble_world *world, amble_tick_hook *hook, void *user);

// A mode of the game's own. A character that is in it reads as AMBLE_MODE_CUSTOM. A launch, a dash, a drive, a
// teleport and boarding end it.
typedef struct amble_mode_desc {
    uint32_t size;
    uint32_t number;        // From 1 to AMBLE_MAX_OWN_MODES. States hold it, so it must be the same on every machine.
    amble_tick_hook *enter; // May be NULL. It may pass on at once, and then `exit` is called and `step` is not.
    amble_tick_hook *step;  // If it passes to another mode before it has moved, that one takes this tick.
    amble_tick_hook *exit;  // May be NULL. It cannot choose the next mode.
    void *user;
} amble_mode_desc;

static inline amble_mode_desc amble_default_mode(uint32_t number, amble_tick_hook *step) {
    amble_mode_desc desc = {sizeof desc, number, NULL, step, NULL, NULL};
    return desc;
}

// Replaces any that has its number.
AMBLE_API amble_status amble_world_add_mode(amble_world *world, const amble_mode_desc *desc, amble_error *error);

// For a mode's step. On the ground, a distance with no upward part is walked, with steps and slopes. Any other is
// flown, and may land. What stands in the way takes its part out of `velocity`.
AMBLE_API void amble_tick_move(amble_tick *tick, amble_vec3 distance);

// For a mode's enter or step: takes hold of what a probe found, or lets go with NULL. That point then carries it as
// ground would, and `velocity` is measured against the point. Meanwhile it flies and never lands: a floor is one more
// wall, though `grounded` tells of it. Leaving the mode lets go.
AMBLE_API void amble_tick_grab(amble_tick *tick, const amble_foothold *hold);

// For the hook: as amble_character_dash(), from this tick on. With no seconds it ends any dash, and keeps this
// velocity.
AMBLE_API void amble_tick_dash(amble_tick *tick, amble_vec3 velocity, float seconds);

// Probes. Each returns whether it found something, and its last argument may be NULL. They see bodies that are solid to
// it, and no characters.

// A ray that starts at an offset from the feet. Each of the two is at most 250 m long.
AMBLE_API bool amble_tick_probe(amble_tick *tick, amble_vec3 offset, amble_vec3 translation, amble_foothold *hit);

// The nearest wall within `range` of its side that faces against `way`; zero takes any. `range` is at most its height.
AMBLE_API bool amble_tick_find_wall(amble_tick *tick, amble_vec3 way, float range, amble_foothold *wall);

// The top of a ledge just beside it along `way`, within `height` of its feet, that it has room to pull itself onto.
AMBLE_API bool amble_tick_find_ledge(amble_tick *tick, amble_vec3 way, float height, amble_foothold *top);

// Gives an event at its feet: one of Amble's, or the game's own from AMBLE_EVENT_OWN up. A tick gives each type once,
// and at most four of the game's.
AMBLE_API void amble_tick_event(amble_tick *tick, amble_event_type type, float value);

// The game's data

// AMBLE_DATA_BYTES that start as zeros, aligned for a double. Keep pointers out of them. An amble_state has no room
// for them, but a simulation's snapshot and the next two calls carry them.
AMBLE_API void *amble_character_data(amble_character *character);

#define AMBLE_CHARACTER_BYTES (AMBLE_STATE_BYTES + AMBLE_DATA_BYTES + 8)

// Its state and its data, for a rollback, a file or the network. Returns how many bytes it used: zeros at the end of
// the data take none, and with no data they are those of amble_state_encode().
AMBLE_API size_t amble_character_encode(const amble_character *character, uint8_t bytes[AMBLE_CHARACTER_BYTES]);

// Restores both, and calls no mode's enter or exit.
AMBLE_API amble_status amble_character_decode(amble_character *character, const uint8_t *bytes, size_t count,
                                              amble_error *error);

// Looking ahead

#define AMBLE_MAX_TICKS_AHEAD 3600

// Where so many `ticks` of `dt` would take it, with the hook and its modes. It changes nothing and gives no event.
// Each tick takes the next intent, and the last holds; with none, its own does. `path` gets its feet and rotation after
// each tick. `landing` gets the first `landed` event, or zeros. Either may be NULL.
// Call it between steps. Kinematic bodies are taken to move on as they did in the last, dynamic ones to stay, and
// other characters only to ride.
AMBLE_API amble_status amble_character_look_ahead(const amble_character *character, const amble_intent *intents,
                                                  uint32_t intent_count, float dt, uint32_t ticks, amble_pose *path,
                                                  amble_event *landing, amble_error *error);

#endif
