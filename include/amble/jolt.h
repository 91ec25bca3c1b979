// A source that reads a Jolt PhysicsSystem, which the game makes and owns. C++ only; link amble::jolt.
// One tick is: amble_jolt_sync(), amble_world_step(), amble_jolt_before_step(), Jolt's Update(),
// amble_jolt_after_step(). Nothing may change Jolt's bodies while characters step. Sensors are not solid.
#ifndef AMBLE_JOLT_H
#define AMBLE_JOLT_H

#include <amble/character.h>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

struct amble_jolt;

// Adds what Jolt does not know of a body: flags, material, push_limit, surface_velocity, layers. Return false if it is
// not solid to characters. Called from the workers.
using amble_jolt_describe = bool(void *user, const JPH::Body &from, amble_body *body);

struct amble_jolt_desc {
    uint32_t size;
    // False. True lets characters keep static bodies from tick to tick, which is several times faster, and then you
    // must call amble_jolt_statics_changed() after adding, removing or changing one.
    amble_bool keep_statics;
    JPH::PhysicsSystem *system;
    JPH::ObjectLayer layer;        // Characters meet what this layer collides with, by the system's own filters.
    amble_jolt_describe *describe; // May be null.
    void *user;
};

inline amble_jolt_desc amble_default_jolt(JPH::PhysicsSystem *system, JPH::ObjectLayer layer) {
    return {sizeof(amble_jolt_desc), 0, system, layer, nullptr, nullptr};
}

AMBLE_API amble_jolt *amble_jolt_create(const amble_jolt_desc *desc, amble_error *error);

// Destroys the characters' bodies too, so call it before the system goes.
AMBLE_API void amble_jolt_destroy(amble_jolt *jolt);

// For amble_world_add_source().
AMBLE_API const amble_source *amble_jolt_source(const amble_jolt *jolt);
AMBLE_API void amble_jolt_statics_changed(amble_jolt *jolt);

// Notes where the kinematic bodies are going in the next dt seconds. Call it after setting their velocities.
AMBLE_API amble_status amble_jolt_sync(amble_jolt *jolt, float dt, amble_error *error);

// The body behind a surface's `body`.
inline JPH::BodyID amble_jolt_body(uint64_t id) {
    return JPH::BodyID(static_cast<uint32_t>(id - 1));
}

// Gives a character its shape of its own mass in `layer`, so that bodies, rays and sensors meet it. For the dynamic
// mover that is its real body; for the others, a stand-in that is put back on each tick. Remove it before the
// character is destroyed. A collision group that you give that body holds for the character, from the next sync.
AMBLE_API amble_status amble_jolt_add_character(amble_jolt *jolt, amble_character *character, JPH::BodyID *body,
                                                amble_error *error);
AMBLE_API void amble_jolt_remove_character(amble_jolt *jolt, amble_character *character);

// The character that a body stands for, or null.
AMBLE_API amble_character *amble_jolt_character(const amble_jolt *jolt, JPH::BodyID body);

AMBLE_API amble_status amble_jolt_before_step(amble_jolt *jolt, amble_error *error);
AMBLE_API amble_status amble_jolt_after_step(amble_jolt *jolt, amble_error *error);

#endif
