// A world joins sources of geometry, gravity and characters. It owns the memory that ticks work in, so they never
// allocate. Worlds are cheap, and several may share a source.
#ifndef AMBLE_WORLD_H
#define AMBLE_WORLD_H

#include <amble/source.h>

typedef struct amble_world amble_world;
typedef struct amble_checkpoint amble_checkpoint; // See network.h.

#define AMBLE_MAX_SOURCES 8

// Does items `begin` to `end - 1`. No two calls that run at once may have the same `worker`.
typedef void amble_job(void *context, uint32_t begin, uint32_t end, uint32_t worker);

// The game's job system: covers items 0 to `count - 1` with calls of `job`, and returns when all are done.
typedef void amble_parallel_for(void *user, amble_job *job, void *context, uint32_t count);

typedef struct amble_world_desc {
    uint32_t size;
    amble_vec3 gravity;         // {0, -9.81, 0}.
    uint32_t max_primitives;    // Triangles and round shapes within one character's reach. 16384.
    uint32_t kept_primitives;   // 384: how many each character keeps between ticks. Speed only; 0 saves the memory.
    uint32_t max_events;        // The queue's length. 1024.
    amble_bool characters_meet; // True. False lets them pass through each other, at no cost.
    amble_bool scalar;          // False. True shuns vector instructions; the results are the same.
    uint32_t workers;           // 1. With `parallel_for`, how many may run at once.
    amble_parallel_for *parallel_for;
    void *parallel_for_user;
    amble_allocator allocator;
} amble_world_desc;

AMBLE_API void amble_world_desc_init(amble_world_desc *desc, uint32_t size);

static inline amble_world_desc amble_default_world(void) {
    amble_world_desc desc;
    amble_world_desc_init(&desc, sizeof desc);
    return desc;
}

// NULL takes the defaults. Fails with AMBLE_UNSUPPORTED if arithmetic is fused or flushed to zero, since the results
// would then differ from other machines'.
AMBLE_API amble_world *amble_world_create(const amble_world_desc *desc, amble_error *error);

// Destroys its characters too, but not its sources.
AMBLE_API void amble_world_destroy(amble_world *world);

// A source takes the lowest number that is free, from 0. What it reads must outlive the world's use of it.
AMBLE_API amble_status amble_world_add_source(amble_world *world, const amble_source *source, amble_error *error);

// Removes the source that has this one's `gather` and `user`. The others keep their numbers.
AMBLE_API amble_status amble_world_remove_source(amble_world *world, const amble_source *source, amble_error *error);

// The vector instructions in use: "avx2", "sse2", "neon", "wasm" or "scalar".
AMBLE_API const char *amble_world_instructions(const amble_world *world);

// Advances every character by dt seconds; move kinematic bodies first. The outcome depends neither on the characters'
// order nor on the number of workers. A character whose tick fails stays as it was, and the first failure is returned.
// So is, once, a shape that a source cannot read; that stops no one.
AMBLE_API amble_status amble_world_step(amble_world *world, float dt, amble_error *error);

// Returns false to pass through a body or another character. Called from the workers; it must not call the world.
typedef bool amble_filter(void *user, uint64_t tag, amble_surface surface);

// Asks `filter` on behalf of every character, named by its tag. NULL stops asking.
AMBLE_API void amble_world_set_filter(amble_world *world, amble_filter *filter, void *user);

// Gravity

// A point source pulls toward `pose` with `strength` anywhere within `radius`. A zone adds `vector` inside the box
// with these `half` sizes about `pose`.
typedef struct amble_gravity {
    amble_pose pose;
    float strength; // Metres a second squared. Negative pushes away.
    float radius;
    amble_vec3 vector;
    amble_vec3 half;
} amble_gravity;

// Gravity of the game's own at a point. Called from the workers.
typedef amble_vec3 amble_gravity_field(void *user, amble_point at);

// The three add up: a uniform part, a list of sources and zones (copied; it replaces the last), and a field or NULL.
AMBLE_API amble_status amble_world_set_gravity(amble_world *world, amble_vec3 gravity, amble_error *error);
AMBLE_API amble_status amble_world_set_gravity_sources(amble_world *world, const amble_gravity *sources, uint32_t count,
                                                       amble_error *error);
AMBLE_API void amble_world_set_gravity_field(amble_world *world, amble_gravity_field *field, void *user);

// Sources and zones that replace all other gravity within them. Of several, the last in the list holds. A zone whose
// vector is zero is weightless. The list is copied, and replaces the last.
AMBLE_API amble_status amble_world_set_gravity_overrides(amble_world *world, const amble_gravity *sources,
                                                         uint32_t count, amble_error *error);

AMBLE_API amble_vec3 amble_world_gravity_at(const amble_world *world, amble_point at);

// Water

// A box of water about `pose`. Its surface is the face that is uppermost against the gravity at its middle, or in no
// gravity its own +Y. It reaches 0.5% of its depth below its bottom, so that feet on a bed there are wet.
typedef struct amble_water {
    amble_pose pose;
    amble_vec3 half;
    amble_vec3 current;
} amble_water;

// Water of the game's own: how far the surface is above a point, or a negative number where it is dry. `current`
// starts as zero. Called from the workers.
typedef float amble_water_field(void *user, amble_point at, amble_vec3 *current);

// Where several overlap, the deepest counts. The list is copied, and replaces the last.
AMBLE_API amble_status amble_world_set_waters(amble_world *world, const amble_water *waters, uint32_t count,
                                              amble_error *error);
AMBLE_API void amble_world_set_water_field(amble_world *world, amble_water_field *field, void *user);

// How far the surface is above a point; 0 where it is dry. `current` may be NULL.
AMBLE_API float amble_world_water_at(const amble_world *world, amble_point at, amble_vec3 *current);

// Ground

// Factors on the speed and on the acceleration of whoever stands on it.
typedef struct amble_material {
    float speed, grip;
} amble_material;

// Copies a table that a surface's `material` indexes. Any past its end change nothing.
AMBLE_API amble_status amble_world_set_materials(amble_world *world, const amble_material *materials, uint32_t count,
                                                 amble_error *error);

// Where a pogo's spring meets the ground.
typedef struct amble_foothold {
    amble_point at;
    amble_surface surface; // Its body is 0 for no ground.
    amble_vec3 normal;
    uint32_t padding;
} amble_foothold;

// Hears what the cast under a pogo or dynamic mover found, and may change it. Called from the workers; for casts of
// its own it needs another world on the same sources.
typedef void amble_pogo_cast(void *user, uint64_t tag, amble_point feet, amble_vec3 up, amble_foothold *foothold);
AMBLE_API void amble_world_set_pogo_cast(amble_world *world, amble_pogo_cast *cast, void *user);

// Events

typedef uint32_t amble_event_type;
enum {
    AMBLE_EVENT_JUMPED = 0,      // The value is the upward speed.
    AMBLE_EVENT_WALL_JUMPED = 1, // Likewise.
    AMBLE_EVENT_LANDED = 2,      // The speed of the impact.
    AMBLE_EVENT_FOOTFALL = 3,    // The speed.
    AMBLE_EVENT_TOO_STEEP = 4,   // The slope, in radians. Once for each refusal.
    AMBLE_EVENT_STARTED_SWIMMING = 5,
    AMBLE_EVENT_LEFT_WATER = 6,
    AMBLE_EVENT_OUT_OF_AIR = 7, // Seconds under water.
    AMBLE_EVENT_CURRENT = 8,    // Its speed, or what `stroke_drag` takes from a stroke.
    AMBLE_EVENT_CRUSHED = 9,    // The depth of the overlap. On each tick that it lasts.
    AMBLE_EVENT_ENTERED = 10,   // `other` is the trigger.
    AMBLE_EVENT_EXITED = 11,
    AMBLE_EVENT_GRABBED = 12, // A ledge, at that point. The value is its height over the feet.
    AMBLE_EVENT_OWN = 1024,   // The first of the game's own: see moves.h.
};

typedef struct amble_event {
    amble_event_type type;
    float value;
    uint64_t tick; // The character's ticks lived, this one included: the same again after a rollback.
    uint64_t tag;  // The character's.
    amble_point at;
    amble_surface other; // The ground, wall or body that took part, if any.
} amble_event;

// Takes the oldest event off the queue, or returns false.
AMBLE_API bool amble_world_next_event(amble_world *world, amble_event *event);

// How many events found the queue full since the last call.
AMBLE_API uint64_t amble_world_take_dropped_events(amble_world *world);

// "jumped", "wall_jumped" and so on; "" for an unknown type.
AMBLE_API const char *amble_event_name(amble_event_type type);

#endif
