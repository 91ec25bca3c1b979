// A character: a capsule that an intent drives through a world. Its position is its feet.
// Calls on a character count as calls on its world.
#ifndef AMBLE_CHARACTER_H
#define AMBLE_CHARACTER_H

#include <amble/character_desc.h>
#include <amble/world.h>

typedef struct amble_character amble_character;

// NULL takes the default description. Placed on the ground, it starts grounded; placed in a solid, it comes out.
AMBLE_API amble_character *amble_character_create(amble_world *world, const amble_character_desc *desc,
                                                  amble_point feet, amble_error *error);
AMBLE_API void amble_character_destroy(amble_character *character);

// Reads and changes the description. A new size keeps the feet; one that does not fit is AMBLE_NO_ROOM.
// `desc->size` must be set for both.
AMBLE_API void amble_character_describe(const amble_character *character, amble_character_desc *desc);
AMBLE_API amble_status amble_character_configure(amble_character *character, const amble_character_desc *desc,
                                                 amble_error *error);

// Driving it

typedef struct amble_intent {
    uint32_t size;
    amble_vec3 move; // In the world. Clamped to length 1, less its parts along up and across a 2D plane.
    amble_vec3 face; // A way to face. Zero faces the way that it goes.
    amble_bool jump, run, sneak, crouch; // Held.
} amble_intent;

static inline amble_intent amble_default_intent(void) {
    amble_intent intent = {sizeof intent, {0, 0, 0}, {0, 0, 0}, false, false, false, false};
    return intent;
}

// The intent holds until the next. A jump pressed and let go between two ticks still counts.
AMBLE_API amble_status amble_character_steer(amble_character *character, const amble_intent *intent,
                                             amble_error *error);

// Advances this character alone by dt seconds, while the others stand still. See also amble_world_step().
AMBLE_API amble_status amble_character_step(amble_character *character, float dt, amble_error *error);

// Puts it down elsewhere, at rest, as if it were new there.
AMBLE_API amble_status amble_character_teleport(amble_character *character, amble_point feet, amble_error *error);

enum {
    AMBLE_LAUNCH_ADD = 0,
    AMBLE_LAUNCH_SET = 1,
};

// Adds to its velocity or sets it, and ignores its move for `lock` seconds. Any upward part leaves the ground.
AMBLE_API amble_status amble_character_launch(amble_character *character, amble_vec3 velocity, uint32_t how, float lock,
                                              amble_error *error);

// Reading it

typedef uint32_t amble_mode;
enum {
    AMBLE_MODE_AIR = 0,
    AMBLE_MODE_GROUND = 1,
    AMBLE_MODE_SLIDE = 2,
};

// "air", "ground" and so on; "" for an unknown mode.
AMBLE_API const char *amble_mode_name(amble_mode mode);

typedef struct amble_view {
    uint32_t size;
    amble_mode mode;
    uint64_t tag;
    uint64_t ticks; // Lived.
    amble_point feet;
    amble_point centre;
    amble_surface ground; // All zeros off the ground.
    amble_vec3 velocity;  // Its own. On the ground it has no part along up.
    amble_vec3 carried;   // What the ground adds, or what it kept of that on leaving.
    amble_vec3 up;
    amble_vec3 forward;
    amble_vec3 ground_normal;  // Of what it stands or slides on, or zero.
    amble_vec3 wall_normal;    // Of a wall touched on the last tick, or zero.
    amble_vec3 ceiling_normal; // Likewise.
    float yaw;                 // About up: 0 faces +Z and a quarter turn faces +X, once up is turned to +Y.
    amble_bool grounded;
    amble_bool sliding;
    amble_bool on_wall;
    amble_bool crushed;
} amble_view;

AMBLE_API void amble_character_read(const amble_character *character, amble_view *view, uint32_t size);

static inline amble_view amble_character_view(const amble_character *character) {
    amble_view view;
    amble_character_read(character, &view, sizeof view);
    return view;
}

// Something that held it up or stood in its way.
typedef struct amble_touch {
    amble_point at;
    amble_surface surface;
    amble_vec3 normal; // Toward the character.
    float impulse;     // Newton seconds given to a dynamic body.
} amble_touch;

// What it touched on its last tick. The list lasts until its next.
AMBLE_API const amble_touch *amble_character_touches(const amble_character *character, uint32_t *count);

// Saving it

// All that a character remembers, its intent included. Restore it in the same world and the same ticks follow.
typedef struct amble_state {
    uint64_t opaque[64];
} amble_state;

AMBLE_API void amble_character_save(const amble_character *character, amble_state *state);
AMBLE_API amble_status amble_character_restore(amble_character *character, const amble_state *state,
                                               amble_error *error);

// A state as bytes that every platform and every later version reads.
#define AMBLE_STATE_BYTES 528
AMBLE_API void amble_state_encode(const amble_state *state, uint8_t bytes[AMBLE_STATE_BYTES]);

// Refuses bytes that are cut off, damaged or from a later version.
AMBLE_API amble_status amble_state_decode(amble_state *state, const uint8_t *bytes, size_t count, amble_error *error);

#endif
