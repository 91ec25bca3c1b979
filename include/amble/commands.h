// What a game can do to a character beyond steering it, and what it can ask on a character's behalf.
// Each command acts at once. One that is refused returns the reason and changes nothing.
#ifndef AMBLE_COMMANDS_H
#define AMBLE_COMMANDS_H

#include <amble/character.h>

// Placing it

// Puts it down elsewhere, at rest, as if it were new there. Its intent, condition, holds and breath stay.
AMBLE_API amble_status amble_character_teleport(amble_character *character, amble_point feet, amble_error *error);

// The same, onto the highest ground under a point, within `depth` metres. AMBLE_NOT_FOUND if there is none.
AMBLE_API amble_status amble_character_stand_at(amble_character *character, amble_point above, float depth,
                                                amble_error *error);

// The same, onto a safe spot near a point. AMBLE_NO_ROOM if there is none.
AMBLE_API amble_status amble_character_teleport_safely(amble_character *character, amble_point near,
                                                       amble_error *error);

// Moves it without a sweep and keeps all else, as through a portal or when the game's origin moves.
AMBLE_API amble_status amble_character_shift(amble_character *character, amble_vec3 offset, amble_error *error);

// Teleports it, and also forgets its intent, condition, holds and lost breath.
AMBLE_API amble_status amble_character_reset(amble_character *character, amble_point feet, amble_error *error);

// Has it look afresh for its ground and the geometry round it, after a change that a source's revision does not show.
AMBLE_API void amble_character_map_changed(amble_character *character);

// Moving it

enum {
    AMBLE_LAUNCH_ADD = 0,
    AMBLE_LAUNCH_SET = 1,
};

// Adds to its velocity or sets it, and ignores its move for `lock` seconds. Any upward part leaves the ground.
AMBLE_API amble_status amble_character_launch(amble_character *character, amble_vec3 velocity, uint32_t how, float lock,
                                              amble_error *error);

// Exactly this velocity for so many seconds, on top of what carries it, with no gravity, steering or jumping. On the
// ground a level one follows steps and slopes. Afterward it keeps no more speed than its move asks for; a launch ends
// it sooner, and adds to its whole speed.
AMBLE_API amble_status amble_character_dash(amble_character *character, amble_vec3 velocity, float seconds,
                                            amble_error *error);

// Ends a dash and a lock, as if their time had run out.
AMBLE_API void amble_character_cancel(amble_character *character);

// Takes away its own velocity, its move and its dash. What carries it, or last did, goes on doing so.
AMBLE_API void amble_character_halt(amble_character *character);

// Root motion: on the next tick it goes this far across up in place of its move, with steps and slopes as usual.
// Afterward it keeps no more speed than its move asks for.
AMBLE_API amble_status amble_character_displace(amble_character *character, amble_vec3 distance, amble_error *error);

// Root motion, whole: on the next tick it goes this far on top of whatever else it does, in any mode. Calls add up,
// its velocity stays as it is, and any upward part leaves the ground.
AMBLE_API amble_status amble_character_add_motion(amble_character *character, amble_vec3 distance, amble_error *error);

// On the next tick it has this velocity on top of what carries it, with no gravity, steering or jumping. On the ground,
// one that does not rise takes steps and slopes. For a mode of the game's own, see moves.h.
AMBLE_API amble_status amble_character_drive(amble_character *character, amble_vec3 velocity, amble_error *error);

// Turns it now.
AMBLE_API amble_status amble_character_face(amble_character *character, amble_vec3 way, amble_error *error);

// Has it keep turning toward a point, unless its intent gives a way to face. NULL stops that.
AMBLE_API amble_status amble_character_watch(amble_character *character, const amble_point *point, amble_error *error);

// Puts it back into a swim, as from a saved game: its feet this far under the surface, with so many seconds of air.
AMBLE_API amble_status amble_character_resume_swim(amble_character *character, float depth, float breath,
                                                   amble_error *error);

// What it is capable of just now

typedef struct amble_condition {
    uint32_t size;
    float pace;      // 1: a factor on every speed.
    float breath;    // AMBLE_NONE takes the description's,
    float max_climb; // as here, in degrees.
    amble_vec3
        stroke_drag;     // Strokes this way lose a share of their speed: its length, up to 1. Over 0.55 is a current.
    amble_bool sneaking; // Whatever its intent says.
    amble_bool spent;    // Neither runs nor jumps.
    amble_bool limp;     // Has no control, and floats in water.
    amble_bool no_eyes;  // Refuses the camera's first person.
} amble_condition;

AMBLE_API void amble_character_read_condition(const amble_character *character, amble_condition *condition,
                                              uint32_t size);

static inline amble_condition amble_character_condition(const amble_character *character) {
    amble_condition condition;
    amble_character_read_condition(character, &condition, sizeof condition);
    return condition;
}

AMBLE_API amble_status amble_character_set_condition(amble_character *character, const amble_condition *condition,
                                                     amble_error *error);

#define AMBLE_MAX_HOLDS 8

// While any reason holds it, its intent is ignored and gravity still acts. One release undoes any number of holds for
// the same reason. Reasons are told apart by a 32-bit hash.
AMBLE_API amble_status amble_character_hold(amble_character *character, const char *reason, amble_error *error);
AMBLE_API void amble_character_release(amble_character *character, const char *reason);

// Sitting and riding

// Both can be AMBLE_RIDING, AMBLE_AIRBORNE, AMBLE_STEEP or AMBLE_WET. A move or a jump stands it up again. A seat that
// is taken from moving ground moves with that.
AMBLE_API amble_status amble_character_sit(amble_character *character, amble_error *error);
AMBLE_API amble_status amble_character_sit_on(amble_character *character, amble_point seat, float yaw,
                                              amble_error *error);

// From a seat, onto a safe spot. AMBLE_NO_ROOM if there is none.
AMBLE_API amble_status amble_character_stand_up(amble_character *character, amble_error *error);

// Aboard, it meets nothing and takes the pose that it is given: its feet, with +Y up and +Z forward.
AMBLE_API void amble_character_board(amble_character *character);
AMBLE_API amble_status amble_character_carry(amble_character *character, amble_pose pose, amble_error *error);

// Its intent as it was last given, for the carrier to act on. `intent->size` must be set.
AMBLE_API void amble_character_read_intent(const amble_character *character, amble_intent *intent);

// Onto a safe spot near a point. AMBLE_NO_ROOM if there is none.
AMBLE_API amble_status amble_character_step_off(amble_character *character, amble_point near, amble_error *error);

// Asking. These change nothing.

// Where it can be put down within 3 m of a point and 1.5 m of its height: clear of every body and character, in water
// no deeper than `max_water`, on ground that it can walk off. AMBLE_NO_ROOM if there is no such place.
AMBLE_API amble_status amble_character_find_safe_spot(const amble_character *character, amble_point near,
                                                      float max_water, amble_point *feet, amble_error *error);

// What it would stand on if it were lowered from a point by up to `depth` metres. `foothold->at` gets its feet.
// AMBLE_NOT_FOUND if nothing is there, and AMBLE_STEEP if it would slide.
AMBLE_API amble_status amble_character_find_ground(const amble_character *character, amble_point above, float depth,
                                                   amble_foothold *foothold, amble_error *error);

// Whether something would stop it or turn it aside if it walked `ahead` from here: a rise too tall or too steep, or a
// wall. A drop does not, nor do other characters. AMBLE_AIRBORNE unless it stands or swims.
AMBLE_API amble_status amble_character_rise_blocks(const amble_character *character, amble_vec3 ahead,
                                                   amble_bool *blocks, amble_error *error);

// Whether a slope with this normal is too steep for it just now.
AMBLE_API bool amble_character_slope_blocks(const amble_character *character, amble_vec3 normal);

#endif
