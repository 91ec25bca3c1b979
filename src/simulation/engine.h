// The functions by which a simulation builds and steps a scene on an engine. One tick calls them in this order:
//
//   move_body, set_body_gravity   the game's changes
//   begin_tick                    then the characters step, reading `source`
//   step                          contacts are only collected
//   read_body                     for each dynamic body
//
// Bodies and characters come and go only between ticks. A call that fails leaves nothing behind.
#ifndef AMB_SIMULATION_ENGINE_H
#define AMB_SIMULATION_ENGINE_H

#include <amble/character.h>
#include <amble/level.h>
#include <amble/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "scene/scene.h"

struct engine_setup {
    const amble_scene *scene; // Outlives the engine. It has the gravity, the rate and the meshes.
    amble_allocator allocator;
    amble_report *report; // May be NULL; see amb_engine_warn().
    void *report_user;
};

// Tells the user of a key that the engine cannot honour. Call it from `create`, so that copies do not repeat it.
void amb_engine_warn(const struct engine_setup *setup, struct scene_place place, const char *message);

// The simulation owns this, and keeps it at one address from `add_body` to `remove_body`.
struct engine_body {
    uint64_t entity;                   // Names it in contacts.
    const struct scene_object *object; // Its body, mesh, scale and hinge. Several bodies may share one.
    const struct scene_hinge *hinge;   // NULL, or the object's hinge as it stands for this body's pose.
    amble_pose pose;                   // Where it starts. Use this, not the object's.
    uint32_t material;

    // Set by `add_body`.
    uint64_t id;  // What the source calls it, on an engine that can be saved.
    void *handle; // The engine's own.
};

// Likewise from `add_character` to `remove_character`.
struct engine_character {
    uint64_t entity; // Also the character's tag.
    amble_character *character;
    void *handle; // The engine's own: a stand-in, or the body of a dynamic mover.
};

struct engine_motion {
    amble_pose pose;
    amble_vec3 velocity; // Of the body's origin.
    amble_vec3 spin;
};

// Two bodies, or a body and a character's stand-in. Any order, and any number of points for a pair: the simulation
// sorts them and adds up the impulses. Report a pair on every tick that it touches, asleep or not.
struct engine_contact {
    uint64_t a, b; // Entities.
    amble_point at;
    amble_vec3 normal; // Toward `a`.
    float impulse;     // Newton seconds.
};

struct engine_contacts;

// From one thread at a time. If memory runs out, the simulation finds out by itself.
void amb_engine_contact(struct engine_contacts *contacts, const struct engine_contact *contact);

// Whether an engine is to keep two things apart, of which NULL is a character. It knows nothing of one-way and soft
// bodies, nothing meets a climbable one, and characters keep each other at bay themselves.
static inline bool engine_keeps_apart(const struct scene_body *a, const struct scene_body *b) {
    if (a != NULL && b != NULL) {
        return ((a->flags | b->flags) & AMBLE_BODY_CLIMBABLE) == 0;
    }
    const struct scene_body *met = a != NULL ? a : b;
    return met != NULL && (met->flags & (AMBLE_BODY_ONE_WAY | AMBLE_BODY_CLIMBABLE)) == 0 && met->push_limit < 0;
}

// Lays a body's own traits over what an adapter has read from its engine.
void amb_engine_describe(const struct engine_body *body, amble_body *description);

// Adds an object's shape to a level, as the body that `desc` describes. `meshes` has two places for each of the scene's
// meshes, which start as NULL and keep those that are made.
uint64_t amb_add_scene_shape(amble_level *level, amble_mesh **meshes, const amble_scene *scene,
                             const struct scene_object *object, const struct scene_shape *shape, amble_body_desc desc,
                             amble_error *error);

// `self` is what `create` returned. Those marked optional may be NULL.
struct engine {
    const char *name;
    bool can_be_saved; // Its bodies' poses are all that it remembers.

    void *(*create)(const struct engine_setup *setup, amble_error *error);
    void (*destroy)(void *self); // Every body and character has been removed.

    // The world's source 0. It must not hand over stand-ins: characters meet each other in the world.
    const amble_source *(*source)(void *self);

    // The entity behind one of the source's ids, or 0.
    uint64_t (*entity_of)(void *self, uint64_t id);

    // A dynamic body starts with its object's velocity and spin. A kinematic one goes only where `move_body` sends it.
    amble_status (*add_body)(void *self, struct engine_body *body, amble_error *error);
    void (*remove_body)(void *self, struct engine_body *body);

    // Puts a body of any kind at `pose` now. It takes no rider along and hits no one; a dynamic one comes to rest.
    amble_status (*teleport_body)(void *self, struct engine_body *body, amble_pose pose, amble_error *error);

    // Sends a kinematic body to `pose` over the coming tick. Called for each of them on every tick.
    amble_status (*move_body)(void *self, struct engine_body *body, amble_pose pose, float dt, amble_error *error);

    // All the gravity at a dynamic body for the coming tick, before its `gravity_scale`.
    void (*set_body_gravity)(void *self, struct engine_body *body, amble_vec3 gravity);

    // Also called with a dt of 0 after bodies have come, gone or been teleported, before the source is next read.
    amble_status (*begin_tick)(void *self, float dt, amble_error *error);

    // Optional, both or neither. It gives the character a stand-in, or the dynamic mover its body.
    amble_status (*add_character)(void *self, struct engine_character *character, amble_error *error);
    void (*remove_character)(void *self, struct engine_character *character);

    // Optional, both or neither. Without them the engine takes no dynamic bodies.
    amble_status (*step)(void *self, float dt, struct engine_contacts *contacts, amble_error *error);
    void (*read_body)(void *self, const struct engine_body *body, float dt, struct engine_motion *motion);

    // With those, for a dynamic body: what the source calls it, as of the last `begin_tick`; and a new velocity of its
    // centre of mass or a new spin, either of which may be NULL.
    uint64_t (*id_of)(void *self, const struct engine_body *body);
    void (*set_body_motion)(void *self, struct engine_body *body, const amble_vec3 *velocity, const amble_vec3 *spin);
};

extern const struct engine amb_level_engine;
extern const struct engine amb_ode_engine;  // With AMBLE_HAS_ODE defined for amble_simulation.
extern const struct engine amb_jolt_engine; // With AMBLE_HAS_JOLT.

// NULL picks "level", or an engine with dynamics if the scene needs one. An engine that the build lacks is
// AMBLE_UNSUPPORTED, with a message that says how to get it.
const struct engine *amb_engine_choose(const char *name, const amble_scene *scene, amble_error *error);

#ifdef __cplusplus
}
#endif

#endif
