// A character: a capsule or a box that an intent drives through a world. Its position is its feet.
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

AMBLE_API amble_world *amble_character_world(const amble_character *character);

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
    uint32_t buttons;                    // Sixteen of the game's own that are held, as bits: see moves.h.
} amble_intent;

static inline amble_intent amble_default_intent(void) {
    amble_intent intent = {sizeof intent, {0, 0, 0}, {0, 0, 0}, false, false, false, false, 0};
    return intent;
}

// The intent holds until the next. A jump pressed and let go between two ticks still counts.
AMBLE_API amble_status amble_character_steer(amble_character *character, const amble_intent *intent,
                                             amble_error *error);

// Advances this character alone by dt seconds, while the others stand still. See also amble_world_step().
AMBLE_API amble_status amble_character_step(amble_character *character, float dt, amble_error *error);

// For the dynamic mover, round each step of the engine; the adapters call these. The first gives the velocity that its
// body is to have, and the second takes back where the engine left it, short of any fixed surface on the way
// there. That reads the world's sources, as a command does. A seated or crushed character ignores its body.
AMBLE_API amble_vec3 amble_character_body_velocity(const amble_character *character);
AMBLE_API amble_status amble_character_follow_body(amble_character *character, amble_point feet, amble_vec3 velocity,
                                                   amble_error *error);

// Reading it

typedef uint32_t amble_mode;
enum {
    AMBLE_MODE_AIR = 0,
    AMBLE_MODE_GROUND = 1,
    AMBLE_MODE_SLIDE = 2,
    AMBLE_MODE_SWIM = 3,
    AMBLE_MODE_DIVE = 4,
    AMBLE_MODE_SIT = 5,
    AMBLE_MODE_CARRIED = 6,
    AMBLE_MODE_CLIMB = 7,
    AMBLE_MODE_MANTLE = 8,
    AMBLE_MODE_CUSTOM = 9, // One of the game's own, from moves.h, or amble_character_drive().
    AMBLE_MODE_HANG = 10,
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
    amble_bool crouching;
    float radius;             // Of the capsule as it is now,
    float height;             // from the feet to its top, less the skin,
    float clearance;          // and from the feet to its underside: the skin, and a pogo's spring.
    amble_quat rotation;      // Takes +Y to `up` and +Z to `forward`.
    uint32_t dropped_touches; // How often the last tick met more than it has room for: see docs/limits.md.
    uint32_t own_mode;        // The number of the game's mode that it is in, or 0.
    float dash_left;          // Seconds.
    uint32_t padding;
} amble_view;

AMBLE_API void amble_character_read(const amble_character *character, amble_view *view, uint32_t size);

static inline amble_view amble_character_view(const amble_character *character) {
    amble_view view;
    amble_character_read(character, &view, sizeof view);
    return view;
}

// The view's `feet` alone, which is much cheaper to read.
AMBLE_API amble_point amble_character_feet(const amble_character *character);

// For whoever animates it.
typedef struct amble_gait {
    uint32_t size;
    float speed;              // Its own, across up.
    float vertical_speed;     // As it moved on the last tick, slopes included, without what carries it.
    float stride_phase;       // 0 to 1 over two footfalls.
    float landing;            // The speed of the last landing, fading over a few tenths of a second.
    float step_offset;        // Add this along up to a model or an eye, and steps do not jolt it.
    float water_depth;        // At the feet.
    float swim_phase;         // 0 to 1 over a stroke.
    float breath, max_breath; // Seconds.
    float sit_progress;       // 0 to 1.
    amble_bool moving, running, can_run, sneaking;
    amble_bool floating; // Swimming with its head out.
    amble_bool on_seat;  // Sitting on a seat, not on the ground.
    amble_bool held;
    amble_bool too_steep; // A slope refuses it.
    float ground_drop;    // From the feet down to the slope under its axis. Lower a model by it. 0 on a step's edge.
} amble_gait;

AMBLE_API void amble_character_read_gait(const amble_character *character, amble_gait *gait, uint32_t size);

static inline amble_gait amble_character_gait(const amble_character *character) {
    amble_gait gait;
    amble_character_read_gait(character, &gait, sizeof gait);
    return gait;
}

// Angles, the same to the bit everywhere. Each takes the short way round, and gives -pi to pi.
AMBLE_API float amble_angle_wrap(float angle);
AMBLE_API float amble_angle_approach(float angle, float target, float most);
AMBLE_API float amble_angle_ease(float angle, float target, float half_life, float dt);

// From 0 to 1 as `share` goes from 0 to 1, starting and ending at rest: for `sit_progress` and the like.
AMBLE_API float amble_smoothstep(float share);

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

// All that a character remembers, its intent included but not its description, nor the game's data of moves.h. Restore
// it with those, in the same world, and the same ticks follow.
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
