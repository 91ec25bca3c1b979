// A simulation plays a scene at its fixed rate, on the built-in level or on a rigid-body engine; docs/simulation.md is
// the guide. Link amble::simulation, which is not part of the core.
#ifndef AMBLE_SIMULATION_H
#define AMBLE_SIMULATION_H

#include <amble/commands.h>
#include <amble/reach.h>
#include <amble/scene.h>

typedef struct amble_simulation amble_simulation;

// A scene's object, or a spawned copy of one. 0 is nothing. A character's tag is its entity.
typedef uint64_t amble_entity;

// Called after each tick and its contact callbacks. It may do anything but step, advance or destroy the simulation.
typedef void amble_tick_callback(void *user, amble_simulation *simulation);

typedef struct amble_simulation_desc {
    uint32_t size;
    uint32_t max_catch_up; // 8: the most ticks that one amble_simulation_advance() runs. Time beyond them is lost.
    amble_bool record;     // False. True keeps what amble_simulation_recording() needs.
    uint32_t padding;
    const char *engine; // "level", "ode" or "jolt". NULL is "level", or "ode" if the scene needs dynamics.
    const amble_world_desc
        *world;           // NULL takes the defaults. Its allocator serves the simulation; its gravity is unused.
    amble_report *report; // Hears warnings: keys that the engine ignores, inputs that were refused. May be NULL.
    void *report_user;
    amble_tick_callback *after_tick; // May be NULL.
    void *after_tick_user;
} amble_simulation_desc;

static inline amble_simulation_desc amble_default_simulation(void) {
    amble_simulation_desc desc = {sizeof desc, 8, false, 0, NULL, NULL, NULL, NULL, NULL, NULL};
    return desc;
}

// The same, for other languages.
AMBLE_API void amble_simulation_desc_init(amble_simulation_desc *desc, uint32_t size);

// Builds every object of a scene, which must outlive it. NULL takes the default description.
AMBLE_API amble_simulation *amble_simulation_create(const amble_scene *scene, const amble_simulation_desc *desc,
                                                    amble_error *error);
AMBLE_API void amble_simulation_destroy(amble_simulation *simulation);

// For queries and cameras. The simulation steps it, sets its gravity and takes its events. It has the scene's units:
// see units.h.
AMBLE_API amble_world *amble_simulation_world(const amble_simulation *simulation);

// Time

// Runs one tick. A tick cannot be undone, so one that fails still ends: what failed stays as it was, the rest moves on,
// and the first failure is returned.
AMBLE_API amble_status amble_simulation_step(amble_simulation *simulation, amble_error *error);

// Runs the ticks that fall due in a frame of this many seconds, and keeps the remainder. It stops at one that fails.
AMBLE_API amble_status amble_simulation_advance(amble_simulation *simulation, double seconds, amble_error *error);

typedef struct amble_simulation_view {
    uint32_t size;
    uint32_t padding;
    uint64_t tick;        // How many have run.
    uint64_t fingerprint; // Of every row of the trace so far.
    double rate;          // Ticks a second.
    double blend;         // From 0 to under 1: how far frame time has got toward the next tick.
    const char *engine;
} amble_simulation_view;

AMBLE_API void amble_simulation_read(const amble_simulation *simulation, amble_simulation_view *view, uint32_t size);

static inline amble_simulation_view amble_simulation_get_view(const amble_simulation *simulation) {
    amble_simulation_view view;
    amble_simulation_read(simulation, &view, sizeof view);
    return view;
}

// Finding and reading entities. Each of these gives 0, NULL or zeros for one that is not there.

// The Nth copy that is spawned, of any object, is named "object#N".
AMBLE_API amble_entity amble_simulation_find(const amble_simulation *simulation, const char *name);

// Lists them, starting from 0: the scene's objects in its order, then the copies in theirs.
AMBLE_API amble_entity amble_simulation_next(const amble_simulation *simulation, amble_entity entity);

// The source of the surface in an `entered` or `exited` event.
#define AMBLE_SOURCE_TRIGGERS (UINT32_MAX - 1)

// The entity behind a character's ground, a query's hit or an event's `other`.
AMBLE_API amble_entity amble_simulation_entity_of(const amble_simulation *simulation, amble_surface surface);

typedef struct amble_entity_view {
    uint32_t size;
    uint32_t object; // Its number in the scene.
    amble_entity entity;
    amble_pose pose;      // Of a body's origin or a character's feet, with +Y up and +Z forward.
    amble_pose draw_pose; // Between its last two ticks by `blend`. A teleport is not blended.
    amble_vec3 velocity;
    amble_vec3 spin;
    const char *name;           // Lasts as long as the entity.
    amble_character *character; // Or NULL. It is the simulation's; what you do to it directly is not recorded.
} amble_entity_view;

AMBLE_API void amble_entity_read(const amble_simulation *simulation, amble_entity entity, amble_entity_view *view,
                                 uint32_t size);

static inline amble_entity_view amble_entity_get_view(const amble_simulation *simulation, amble_entity entity) {
    amble_entity_view view;
    amble_entity_read(simulation, entity, &view, sizeof view);
    return view;
}

// Changing entities. Each of these acts at once, may be called from a callback, and is recorded.

// Brings back an object that was removed, or else adds a copy of it. NULL takes the scene's pose. Returns 0 on failure.
AMBLE_API amble_entity amble_simulation_spawn(amble_simulation *simulation, const char *object, const amble_pose *pose,
                                              amble_error *error);
AMBLE_API amble_status amble_entity_remove(amble_simulation *simulation, amble_entity entity, amble_error *error);

// Teleports it. A kinematic body starts its motion afresh from there; a character takes only the position.
AMBLE_API amble_status amble_entity_place(amble_simulation *simulation, amble_entity entity, amble_pose pose,
                                          amble_error *error);

// Sends a kinematic body to a pose over the next tick, with its riders. It starts its motion afresh from there.
AMBLE_API amble_status amble_entity_send(amble_simulation *simulation, amble_entity entity, amble_pose pose,
                                         amble_error *error);

// Sets the velocity of a dynamic body's centre of mass, and its spin in radians a second. A kinematic body keeps them
// up from now on, in place of the scene's and of its path.
AMBLE_API amble_status amble_entity_set_velocity(amble_simulation *simulation, amble_entity entity, amble_vec3 velocity,
                                                 amble_vec3 spin, amble_error *error);

// Gives a dynamic body an impulse, in newton seconds, at a point in the world. NULL is its centre of mass.
AMBLE_API amble_status amble_entity_apply_impulse(amble_simulation *simulation, amble_entity entity, amble_vec3 impulse,
                                                  const amble_point *at, amble_error *error);

// Makes a character of an entity that has no body and no character, with its feet where the entity is, until it is
// removed. NULL takes the default description; the tag is unused.
AMBLE_API amble_status amble_entity_add_character(amble_simulation *simulation, amble_entity entity,
                                                  const amble_character_desc *desc, amble_error *error);

// As amble_character_steer(): call it on every frame, and a tap between two ticks still counts.
AMBLE_API amble_status amble_entity_steer(amble_simulation *simulation, amble_entity entity, const amble_intent *intent,
                                          amble_error *error);

// As amble_character_configure(): a live edit.
AMBLE_API amble_status amble_entity_configure(amble_simulation *simulation, amble_entity entity,
                                              const amble_character_desc *desc, amble_error *error);

// Any other command to a character, as an [[input]] entry spells it: its key, and its numbers (1 or 0 for true or
// false) or its text.
AMBLE_API amble_status amble_entity_command(amble_simulation *simulation, amble_entity entity, const char *key,
                                            const double *numbers, uint32_t count, const char *text,
                                            amble_error *error);

// Contacts and events

typedef uint32_t amble_contact_phase;
enum {
    AMBLE_CONTACT_BEGIN = 0,
    AMBLE_CONTACT_STAY = 1,
    AMBLE_CONTACT_END = 2,
};

typedef struct amble_contact {
    amble_entity entity;
    amble_entity other; // May have been removed.
    amble_point at;     // Where it pressed hardest; at the end, where it last did. For a trigger, where the visitor is.
    amble_vec3 normal;  // Toward `entity`. Zero for a trigger.
    float impulse;      // Newton seconds, over all their points.
    amble_contact_phase phase;
    amble_bool trigger; // One of the two is a trigger that senses the other.
} amble_contact;

// The last tick's contacts: each pair once, in order, with the lower entity first. A pass right through a trigger is a
// beginning and an end. The list lasts until the next tick or restore.
AMBLE_API const amble_contact *amble_simulation_contacts(const amble_simulation *simulation, uint32_t *count);

// It may spawn, change and remove entities, but not step, save, restore or destroy the simulation.
typedef void amble_contact_callback(void *user, amble_simulation *simulation, const amble_contact *contact);

// From the next tick until it is removed, the entity hears of its contacts, in the order of `entity` and then `other`.
// NULL stops that.
AMBLE_API amble_status amble_entity_listen(amble_simulation *simulation, amble_entity entity,
                                           amble_contact_callback *callback, void *user, amble_error *error);

// As amble_world_next_event(), with `entered` and `exited` among them. A moving body has those too; its entity is the
// event's tag.
AMBLE_API bool amble_simulation_next_event(amble_simulation *simulation, amble_event *event);
AMBLE_API uint64_t amble_simulation_take_dropped_events(amble_simulation *simulation);

// Inputs and recordings

// Plays these from now on, each at its tick, in place of the scene's own. NULL plays none. They are not copied.
AMBLE_API void amble_simulation_set_inputs(amble_simulation *simulation, const amble_inputs *inputs);

// The text of a recording, from the first tick to this one. It lasts until the simulation next changes.
AMBLE_API const char *amble_simulation_recording(amble_simulation *simulation, size_t *length, amble_error *error);

#define AMBLE_NO_TICK UINT64_MAX

// Plays a recording until it ends or differs. `first_difference` gets that tick, or AMBLE_NO_TICK if all agree.
AMBLE_API amble_status amble_simulation_replay(amble_simulation *simulation, const amble_inputs *recording,
                                               uint64_t *first_difference, amble_error *error);

// Saving and restoring, on the engine "level"

// A whole simulation at one moment, but for its callbacks, its queue of events and its remainder of frame time.
typedef struct amble_snapshot amble_snapshot;

// An empty one. NULL takes malloc and free.
AMBLE_API amble_snapshot *amble_snapshot_create(const amble_allocator *allocator, amble_error *error);
AMBLE_API void amble_snapshot_destroy(amble_snapshot *snapshot);

// Replaces what the snapshot held, and reuses its memory.
AMBLE_API amble_status amble_simulation_save(const amble_simulation *simulation, amble_snapshot *snapshot,
                                             amble_error *error);

// Into any simulation of the same scene. A recording goes back with it. If memory runs out while entities are being
// brought back, it is left part restored; no other failure changes it.
AMBLE_API amble_status amble_simulation_restore(amble_simulation *simulation, const amble_snapshot *snapshot,
                                                amble_error *error);

// As bytes that every platform and every later version reads. Returns how many there are, and writes them if they fit.
AMBLE_API size_t amble_snapshot_encode(const amble_snapshot *snapshot, uint8_t *bytes, size_t capacity);

// Refuses bytes that are cut off, damaged or from a later version.
AMBLE_API amble_status amble_snapshot_decode(amble_snapshot *snapshot, const uint8_t *bytes, size_t count,
                                             amble_error *error);

// Searching a scene: see reach.h

// Each pointer may be NULL.
typedef struct amble_quest {
    uint32_t size;
    uint32_t padding;
    const amble_character_desc *character; // In place of the scene's.
    const amble_point *from;               // Likewise.
    const amble_point *to;                 // The search stops once the feet come within 0.5 m of this,
    const char *to_object;                 // or once it reaches this.
} amble_quest;

AMBLE_API void amble_quest_init(amble_quest *quest, uint32_t size);

static inline amble_quest amble_default_quest(void) {
    amble_quest quest;
    amble_quest_init(&quest, sizeof quest);
    return quest;
}

// Searches for a scene's first character, without the other characters, the dynamic bodies and the scene's inputs. It
// makes simulations of its own, so it may run on any thread while the scene is played. The scene must outlive it.
// Each object is the goal of its own number: a trigger to enter, else a body to stand or climb on, else a point to come
// within 0.5 m of. The goal after the last object is the quest's. Either description may be NULL.
AMBLE_API amble_reach *amble_reach_scene(const amble_scene *scene, const amble_quest *quest,
                                         const amble_reach_desc *desc, amble_error *error);

// The text of a recording that leads from the scene's start to a place. It is made by playing the route in a whole
// simulation, and fails if that ends elsewhere. It lasts until the next.
AMBLE_API const char *amble_reach_recording(amble_reach *reach, uint32_t place, size_t *length, amble_error *error);

#endif
