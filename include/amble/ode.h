// A source that reads a space of the Open Dynamics Engine, which the game makes and owns. Link amble::ode.
// One tick is: amble_ode_sync(), amble_world_step(), amble_ode_before_step(), ODE's step, amble_ode_after_step().
//
// A geom meets a character by ODE's own rule, with the character's membership (all bits, if it has none) and mask as
// its category and collide bits. So must each inner space that holds it. Rays and disabled geoms are not solid.
#ifndef AMBLE_ODE_H
#define AMBLE_ODE_H

#include <amble/character.h>

#include <ode/ode.h>

typedef struct amble_ode amble_ode;

// Adds what ODE does not know of a geom: flags, material, push_limit, surface_velocity, layers. Return false if it is
// not solid to characters. Called from amble_ode_sync().
typedef bool amble_ode_describe(void *user, dGeomID geom, amble_body *body);

typedef struct amble_ode_desc {
    uint32_t size;
    uint32_t padding;
    dWorldID world;
    dSpaceID space;               // Spaces within it are read too. ODE cannot list a quadtree space.
    amble_ode_describe *describe; // May be NULL.
    void *user;

    // NULL. A space, directly within `space` or apart from it, of geoms that have no body. A sync does not visit them,
    // so you must call amble_ode_statics_changed() after adding, removing or changing one.
    dSpaceID statics;
} amble_ode_desc;

static inline amble_ode_desc amble_default_ode(dWorldID world, dSpaceID space) {
    amble_ode_desc desc = {sizeof desc, 0, world, space, NULL, NULL, NULL};
    return desc;
}

AMBLE_API amble_ode *amble_ode_create(const amble_ode_desc *desc, amble_error *error);

// Destroys the characters' bodies too, so call it before ODE's world and space go.
AMBLE_API void amble_ode_destroy(amble_ode *ode);

// For amble_world_add_source(). Only amble_ode_sync() reads ODE, so characters may step on any number of threads.
AMBLE_API const amble_source *amble_ode_source(const amble_ode *ode);
AMBLE_API void amble_ode_statics_changed(amble_ode *ode);

// Takes in the space as it is. A kinematic body is taken to keep its velocities for the next dt seconds.
AMBLE_API amble_status amble_ode_sync(amble_ode *ode, float dt, amble_error *error);

// The geom behind a surface's `body`, as of the last sync, or NULL. Geoms that share a body share the first one's id.
AMBLE_API dGeomID amble_ode_geom(const amble_ode *ode, uint64_t id);

// ODE cannot give back these two kinds' data, so they must be registered: one that is not is reported to any character
// that comes near it. The arguments are those that ODE was given, with heights after their scale and offset.
// Put the geom in its space first. A height field that wraps does so here too.
AMBLE_API amble_status amble_ode_register_convex(amble_ode *ode, dGeomID geom, const dReal *points, uint32_t count,
                                                 amble_error *error);
AMBLE_API amble_status amble_ode_register_heightfield(amble_ode *ode, dGeomID geom, const float *heights, float width,
                                                      float depth, uint32_t width_samples, uint32_t depth_samples,
                                                      amble_error *error);

// Call it before destroying a registered geom or a trimesh, and after changing a trimesh's triangles.
AMBLE_API void amble_ode_forget(amble_ode *ode, dGeomID geom);

// Gives a character a capsule in the space, on a body of its own mass, so that bodies and rays meet it. For the dynamic
// mover that is its real body, whose contacts should have no friction; for the others, a stand-in that is put back on
// each tick. Remove it before the character is destroyed. A hull that is no box is a convex geom, and ODE aborts if one
// of those meets a trimesh that has not had dTRIDATAPREPROCESS_BUILD_FACE_ANGLES.
// A box is a box geom. If `shape` changes, the body gets a second geom, and the one that is not in use is disabled.
AMBLE_API dGeomID amble_ode_add_character(amble_ode *ode, amble_character *character, amble_error *error);
AMBLE_API void amble_ode_remove_character(amble_ode *ode, amble_character *character);

// The character that a geom stands for, or NULL.
AMBLE_API amble_character *amble_ode_character(const amble_ode *ode, dGeomID geom);

AMBLE_API void amble_ode_before_step(amble_ode *ode);
AMBLE_API amble_status amble_ode_after_step(amble_ode *ode, amble_error *error);

#endif
