// How a character is built and how it feels. Each field is also a key of a scene's [object.character].
#ifndef AMBLE_CHARACTER_DESC_H
#define AMBLE_CHARACTER_DESC_H

#include <amble/base.h>

enum {
    AMBLE_KIND_3D = 0,
    AMBLE_KIND_2D = 1,
};

enum {
    AMBLE_PLANE_XY = 0,
    AMBLE_PLANE_YZ = 1,
};

enum {
    AMBLE_MOVER_KINEMATIC = 0,
    AMBLE_MOVER_POGO = 1,
    AMBLE_MOVER_DYNAMIC = 2,
};

// amble_character_field() gives the range and the meaning of each.
typedef struct amble_character_desc {
    uint32_t size;
    uint32_t kind; // Fixed for life.
    uint64_t tag;  // The game's name for it in events and filters. Unique; 0 takes the next. Fixed for life.
    amble_layers layers;
    uint32_t mover; // Fixed for life.
    uint32_t plane; // 2D: through the starting position.

    // Its size

    float radius; // 0.3.
    float height; // 1.8, with both caps; at least two radii.
    float skin;   // 0.02: the gap kept to what it touches.

    // Walking
    float speed;           // 5.
    float run_speed;       // AMBLE_NONE: the same as `speed`.
    float sneak_speed;     // 1.3.
    float acceleration;    // 60.
    float braking;         // With no move, on the ground. AMBLE_NONE: the same as `acceleration`.
    float turn_speed;      // 720 degrees a second.
    float max_climb;       // 45 degrees.
    float max_step;        // 0.3; less than `height`. 0 is off.
    float step_width;      // 0.1: the free depth that a step's top needs.
    float snap;            // 0.2: the drop that it follows without leaving the ground. 0 is off.
    float perch;           // 0: how far past a ledge its axis may stand; up to `radius`.
    amble_bool even_speed; // Measures speed along a slope, not across up.

    // Jumping and falling
    float jump_speed;       // 5. 0 never jumps.
    float air_acceleration; // 20.
    float gravity_scale;    // 1.
    float fall_gravity;     // 1: a further factor while falling.
    float max_fall;         // 50.
    uint32_t coyote;        // 6 ticks.
    uint32_t jump_buffer;   // 6 ticks.
    float tick_length;      // Seconds in such a tick, where dt varies. AMBLE_NONE counts calls.
    uint32_t air_jumps;     // 0.
    float corner_nudge;     // 0: how far it is moved aside so that a graze does not end a jump.

    // For 2D, or with `platforming`
    amble_bool platforming;
    float variable_jump;  // 0: the share of upward speed lost when jump is let go.
    float wall_slide;     // AMBLE_NONE: the fastest fall along a wall that it presses into.
    float wall_jump[2];   // Speeds away and up. {0, 0} is off.
    float wall_jump_lock; // 0 seconds without steering afterwards.

    // Other bodies
    float mass;         // 80.
    amble_bool push;    // True.
    float push_force;   // 800 newtons.
    float push_limit;   // Metres a second at which it eases others out. AMBLE_NONE is rigid.
    amble_bool ride;    // True.
    float inherit;      // 1: the share of the ground's velocity kept on leaving it.
    float inherit_time; // Seconds over which that fades. AMBLE_NONE keeps it until it lands.

    // Water
    float swim_depth;  // 1.35: it swims where the bed is deeper,
    float stand_depth; // 1.15: and stands again where it is shallower.
    float swim_speed;  // 1.6.
    float dive_depth;  // 6.
    float breath;      // 45 seconds.

    // More moves
    float crouch_height; // AMBLE_NONE is off.
    float crouch_speed;  // AMBLE_NONE: the same as `sneak_speed`.
    float climb_speed;   // 2, on ladders and in climbable regions. 0 is off.
    float mantle_height; // 0 is off.
    float mantle_time;   // 0.4.
    amble_bool careful;  // Does not walk off a ledge while sneaking.

    // The pogo and dynamic movers
    float pogo_rest;        // The spring's length. AMBLE_NONE: `max_step`, or what the height allows.
    float pogo_hertz;       // 5.
    float pogo_damping;     // 0.8.
    float friction;         // 8 per second. Pogo only.
    float stop_speed;       // 3. Pogo only.
    float max_ground_force; // Dynamic only, as are the rest. AMBLE_NONE: `mass` times `acceleration`.
    float max_air_force;    // AMBLE_NONE: `mass` times `air_acceleration`.
    float pogo_push_force;  // AMBLE_NONE: twenty times its weight.
    float pogo_pull_force;  // AMBLE_NONE: twice its weight.
    uint32_t padding;
    uint32_t more_padding; // The size of 0.1 took this in.

    // Air control
    float air_braking; // With no move, or above its own speed. AMBLE_NONE: the same as `air_acceleration`.
    float air_speed;   // A move only adds speed along itself, up to this, and nothing brakes. AMBLE_NONE is off.

    float lock_braking;    // 0: what slows it on the ground while its steering is locked.
    float dive_speed;      // 1.2,
    float rise_speed;      // and 1.6 back to the surface.
    amble_bool floating;   // No gravity and no ground: it moves any way, and every surface is a wall.
    amble_bool ledge_hang; // Hangs from a ledge before it mantles.
    amble_bool standable;  // Other characters can stand on it, and ride.
    amble_bool shove;      // Pushes other characters, by its share of their mass.

    amble_shape shape; // AMBLE_SHAPE_CAPSULE. A box has `radius` as half its width, and may be less tall than wide.

    float wall_reach; // 0: a press of jump finds a wall this near, whichever way it is steered.
    uint32_t end_padding;
} amble_character_desc;

AMBLE_API void amble_character_desc_init(amble_character_desc *desc, uint32_t size);

static inline amble_character_desc amble_default_character(void) {
    amble_character_desc desc;
    amble_character_desc_init(&desc, sizeof desc);
    return desc;
}

// Lays "explorer", "platformer", "shooter" or "parkour" over a description. Set `kind` first.
AMBLE_API amble_status amble_character_preset(amble_character_desc *desc, const char *name, amble_error *error);

// Lists the presets from 0. NULL past the last.
AMBLE_API const char *amble_preset_name(uint32_t index);

// Checks every range and every rule between fields. The message starts with the name of the field at fault.
AMBLE_API amble_status amble_character_desc_check(const amble_character_desc *desc, amble_error *error);

// The table of fields, for file readers, inspectors and reference pages.

typedef uint32_t amble_field_type;
enum {
    AMBLE_FIELD_FLOAT = 0, // float.
    AMBLE_FIELD_PAIR = 1,  // float[2].
    AMBLE_FIELD_COUNT = 2, // uint32_t.
    AMBLE_FIELD_BOOL = 3,  // amble_bool.
    AMBLE_FIELD_WORD = 4,  // uint32_t: an index into `words`.
};

enum {
    AMBLE_FIELD_OPTIONAL = 1 << 0,    // May be AMBLE_NONE.
    AMBLE_FIELD_FOR_LIFE = 1 << 1,    // Cannot change while the character lives.
    AMBLE_FIELD_2D = 1 << 2,          // Only for a 2D character.
    AMBLE_FIELD_PLATFORMING = 1 << 3, // Only for a 2D character, or with `platforming`.
};

// The library owns these and may append members.
typedef struct amble_field {
    const char *name;
    const char *unit; // "m", "m/s", "m/s²", "s", "°" and the like, or "".
    const char *help;
    const char *const *words; // Ends with NULL.
    amble_field_type type;
    uint32_t flags;
    uint32_t offset;   // In amble_character_desc.
    float min, max;    // Inclusive.
    float standard;    // The default.
    const char *group; // A heading, such as "Jumping". The fields of one group follow each other.
} amble_field;

// NULL past the last, or for an unknown name.
AMBLE_API const amble_field *amble_character_field(uint32_t index);
AMBLE_API const amble_field *amble_character_field_named(const char *name);

// A program is shown only the fields that lie within the description that it was built with.
AMBLE_API const amble_field *amble_character_field_within(uint32_t index, uint32_t size);
AMBLE_API const amble_field *amble_character_field_named_within(const char *name, uint32_t size);
#define amble_character_field(index) amble_character_field_within(index, sizeof(amble_character_desc))
#define amble_character_field_named(name) amble_character_field_named_within(name, sizeof(amble_character_desc))

#endif
