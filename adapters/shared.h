// The little that the adapters have in common. They use the core's public headers alone, as yours would.
#ifndef AMB_ADAPTERS_SHARED_H
#define AMB_ADAPTERS_SHARED_H

#include <amble/dynamic.h>

#include <stdio.h>
#include <string.h>

// Metres round a point of a conveyor in which its shape is looked for: more than an engine lets a body sink in.
#define BELT_REACH 0.05

static inline amble_status adapter_fail(amble_error *error, amble_status status, const char *message) {
    if (error != NULL) {
        error->status = status;
        (void)snprintf(error->message, sizeof error->message, "%s", message);
    }
    return status;
}

// The size of a struct as it was first released, when `last` was its last field.
#define ADAPTER_FIRST_SIZE(type, last) (offsetof(type, last) + sizeof(((type *)NULL)->last))

// Lays a caller's sized struct over `full`, which holds the defaults. False for NULL or a size that no release has had.
static inline bool adapter_read_sized(void *full, size_t full_size, size_t first_size, const void *given) {
    uint32_t size = 0;
    if (given != NULL) {
        memcpy(&size, given, sizeof size);
    }
    if (size < first_size || size > full_size || size % sizeof size != 0) {
        return false;
    }
    memcpy((char *)full + sizeof size, (const char *)given + sizeof size, size - sizeof size);
    return true;
}

static inline bool adapter_bounds_meet(const amble_bounds *a, const amble_bounds *b) {
    return a->min.x <= b->max.x && a->min.y <= b->max.y && a->min.z <= b->max.z && a->max.x >= b->min.x &&
           a->max.y >= b->min.y && a->max.z >= b->min.z;
}

static inline amble_bounds adapter_bounds_grown(amble_bounds box, double by) {
    const amble_bounds grown = {{box.min.x - by, box.min.y - by, box.min.z - by},
                                {box.max.x + by, box.max.y + by, box.max.z + by}};
    return grown;
}

// Metres in a tick. A dynamic body that goes less far is found by where it is, in time for the skin to stop it.
#define ADAPTER_FAST 0.03f

// Metres by which a dynamic mover's box is smaller in the engine. Amble keeps it out of fixed things, and ODE can make
// a deep contact of a box that only grazes a triangle.
#define ADAPTER_BOX_SLACK 5e-4f

// The capsule or box that stands for a character in an engine, or a dynamic mover's hull.
struct adapter_capsule {
    amble_pose pose;     // Of a capsule's centre, with its axis along Y; of a hull's feet.
    amble_vec3 velocity; // To have during the engine's step.
    amble_vec3 to_feet;
    float radius, half_height; // Without a capsule's caps.
    float mass;
    amble_layers layers;
    bool is_box;
    bool is_mover;     // The dynamic mover's own body, which takes up its skin too.
    bool is_solid;     // It is not while its character is carried, nor is a mover while it is crushed.
    amble_drive drive; // Zeros unless it is a mover.
};

static inline struct adapter_capsule adapter_capsule_of(const amble_character *character) {
    amble_view view = amble_character_view(character);
    amble_character_desc desc;
    desc.size = sizeof desc;
    amble_character_describe(character, &desc);
    struct adapter_capsule capsule;
    memset(&capsule, 0, sizeof capsule);
    capsule.is_mover = desc.mover == AMBLE_MOVER_DYNAMIC;
    capsule.is_solid = view.mode != AMBLE_MODE_CARRIED && !(capsule.is_mover && view.crushed);
    capsule.pose.position = view.centre;
    capsule.pose.rotation = view.rotation;
    capsule.to_feet.x = (float)(view.feet.x - view.centre.x);
    capsule.to_feet.y = (float)(view.feet.y - view.centre.y);
    capsule.to_feet.z = (float)(view.feet.z - view.centre.z);
    capsule.radius = view.radius + (capsule.is_mover ? desc.skin : 0.0f);
    capsule.is_box = desc.shape == AMBLE_SHAPE_BOX;
    capsule.half_height = 0.5f * (view.height + desc.skin - view.clearance) - view.radius;
    if (capsule.is_box) {
        capsule.radius -= capsule.is_mover ? ADAPTER_BOX_SLACK : 0.0f;
        capsule.half_height += capsule.radius;
        capsule.pose.rotation = amble_character_get_drive(character).rotation;
    }
    capsule.half_height = capsule.half_height > 1e-4f ? capsule.half_height : 1e-4f;
    capsule.mass = desc.mass;
    capsule.layers = desc.layers;
    capsule.velocity = capsule.is_mover ? amble_character_body_velocity(character) : view.carried;
    if (capsule.is_mover) {
        capsule.drive = amble_character_get_drive(character);
    }
    if (capsule.drive.corner_count > 0) {
        capsule.pose.position = view.feet;
        capsule.pose.rotation = capsule.drive.rotation;
        memset(&capsule.to_feet, 0, sizeof capsule.to_feet);
    }
    return capsule;
}

// Reads the character again, and returns whether its capsule has a new size or shape. A body keeps the hull that it was
// made with, so if that has changed it is left as it is, for adapter_follow() to report.
static inline bool adapter_update_capsule(struct adapter_capsule *capsule, const amble_character *character) {
    const struct adapter_capsule now = adapter_capsule_of(character);
    if (now.drive.corners != capsule->drive.corners) {
        return false;
    }
    const bool resized =
        now.is_box != capsule->is_box || now.radius != capsule->radius || now.half_height != capsule->half_height;
    *capsule = now;
    return resized && now.drive.corner_count == 0;
}

// A stand-in starts the engine's step where its frame began the tick, as the bodies round it do.
static inline void adapter_rewind(struct adapter_capsule *capsule, float dt) {
    const double seconds = capsule->is_mover ? 0.0 : (double)dt;
    capsule->pose.position.x -= (double)capsule->velocity.x * seconds;
    capsule->pose.position.y -= (double)capsule->velocity.y * seconds;
    capsule->pose.position.z -= (double)capsule->velocity.z * seconds;
}

// Tells a dynamic mover where the engine left its body's origin.
static inline amble_status adapter_follow(amble_character *character, const struct adapter_capsule *capsule,
                                          amble_point origin, amble_vec3 velocity, amble_error *error) {
    if (!capsule->is_mover || !capsule->is_solid) {
        return AMBLE_OK;
    }
    if (amble_character_get_drive(character).corners != capsule->drive.corners) {
        return adapter_fail(error, AMBLE_INVALID,
                            "a character's hull has changed: remove it from the adapter and add it again");
    }
    amble_point feet = {origin.x + (double)capsule->to_feet.x, origin.y + (double)capsule->to_feet.y,
                        origin.z + (double)capsule->to_feet.z};
    return amble_character_follow_body(character, feet, velocity, error);
}

#endif
