// A scene on ODE: what its files share.
#ifndef AMB_SIMULATION_ENGINES_ODE_ENGINE_H
#define AMB_SIMULATION_ENGINES_ODE_ENGINE_H

#include "geometry/box_tree.h"
#include "simulation/engine.h"

#include <amble/ode.h>

// A scene's body. ODE keeps its centre of mass at its origin, which is `centre` in the object's frame.
struct ode_object {
    const struct engine_body *owner;
    dGeomID geom;
    dBodyID body; // NULL if it is fixed.
    dJointID hinge;
    amble_point centre;
    amble_pose target; // Of a kinematic body,
    uint32_t slot;     // and its place in the list of those.

    // ODE reads these in place.
    dTriMeshDataID mesh;
    dReal *numbers;
    unsigned *polygons;
};

// Makes its geom, and for a dynamic body gives its mass.
amble_status amb_ode_make_shape(amble_ode *ode, dSpaceID space, struct ode_object *object, dMass *mass,
                                amble_error *error);

// The geom's rotation in the object's frame: ODE's capsules and cylinders lie along Z.
void amb_ode_shape_rotation(const struct scene_shape *shape, dQuaternion rotation);

// Zeroed, it is ready.
struct ode_pairs {
    struct box_tree tree;
    dGeomID *loose;
    uint32_t capacity;
};

// As dSpaceCollide(), but only for pairs of which one is loose. False if memory runs out.
bool amb_ode_find_pairs(struct ode_pairs *pairs, dSpaceID space, bool (*is_loose)(dGeomID), void *user,
                        dNearCallback *near);
void amb_ode_release_pairs(struct ode_pairs *pairs);

#endif
