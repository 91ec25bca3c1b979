// Reading a space into the adapter's own entries.
#include "adapter.h"

#include <math.h>
#include <stdlib.h>

// Metres. A plane becomes the top of a box this large.
#define PLANE_HALF 1e6f

static void read_masses(dBodyID from, amble_body *body) {
    dMass mass;
    dBodyGetMass(from, &mass);
    dMatrix3 turned;
    dMatrix3 inertia;
    dMatrix3 inverse;
    dMultiply2(turned, mass.I, dBodyGetRotation(from), 3, 3, 3);
    dMultiply0(inertia, dBodyGetRotation(from), turned, 3, 3, 3);
    bool turns = dInvertPDMatrix(inertia, inverse, 3) != 0;
    for (size_t i = 0; i < 3 && turns; i++) {
        body->inverse_inertia[i] = ode_vector(&inverse[4 * i]);
    }
    body->inverse_mass = (float)(1 / mass.mass);
    body->centre_of_mass = body->pose.position;
    body->velocity = ode_vector(dBodyGetLinearVel(from));
    body->spin = ode_vector(dBodyGetAngularVel(from));
}

// As ODE's own step will: by the quaternion's derivative.
static void predict_pose(dBodyID from, dReal dt, struct ode_shape *shape) {
    const dReal *velocity = dBodyGetLinearVel(from);
    const dReal *spin = dBodyGetAngularVel(from);
    amble_pose *pose = &shape->body.pose;
    amble_point step = {velocity[0] * dt, velocity[1] * dt, velocity[2] * dt};
    pose->position = (amble_point){pose->position.x + step.x, pose->position.y + step.y, pose->position.z + step.z};
    double turn = (fabs(spin[0]) + fabs(spin[1]) + fabs(spin[2])) * dt;
    if (turn > 0) {
        dQuaternion q;
        dDQfromW(q, spin, dBodyGetQuaternion(from));
        for (int i = 0; i < 4; i++) {
            q[i] = dBodyGetQuaternion(from)[i] + q[i] * dt;
        }
        dNormalize4(q);
        pose->rotation = ode_rotation(q);
    }
    amble_bounds *box = &shape->bounds;
    amble_point at = shape->body.from.position;
    double swing = turn * (fmax(box->max.x - at.x, at.x - box->min.x) + fmax(box->max.y - at.y, at.y - box->min.y) +
                           fmax(box->max.z - at.z, at.z - box->min.z));
    *box = (amble_bounds){{box->min.x + fmin(step.x, 0) - swing, box->min.y + fmin(step.y, 0) - swing,
                           box->min.z + fmin(step.z, 0) - swing},
                          {box->max.x + fmax(step.x, 0) + swing, box->max.y + fmax(step.y, 0) + swing,
                           box->max.z + fmax(step.z, 0) + swing}};
}

static void read_plane(dGeomID geom, struct ode_shape *shape) {
    dVector4 plane;
    dGeomPlaneGetParams(geom, plane);
    dQuaternion q = {1 + plane[1], plane[2], 0, -plane[0]};
    q[1] = q[0] < 1e-9 ? 1 : q[1];
    dNormalize4(q);
    shape->body.pose = (amble_pose){{plane[0] * plane[3], plane[1] * plane[3], plane[2] * plane[3]}, ode_rotation(q)};
    shape->frame.position.y = -(double)PLANE_HALF;
    shape->sizes[0] = shape->sizes[1] = shape->sizes[2] = PLANE_HALF;
}

static void read_sizes(dGeomID geom, struct ode_shape *shape) {
    dVector3 sizes = {0};
    if (shape->kind == dBoxClass) {
        dGeomBoxGetLengths(geom, sizes);
        sizes[0] /= 2;
    } else if (shape->kind == dSphereClass) {
        sizes[0] = dGeomSphereGetRadius(geom);
    } else if (shape->kind == dCapsuleClass) {
        dGeomCapsuleGetParams(geom, &sizes[0], &sizes[2]);
    } else if (shape->kind == dCylinderClass) {
        dGeomCylinderGetParams(geom, &sizes[0], &sizes[2]);
    }
    shape->sizes[0] = (float)sizes[0];
    shape->sizes[1] = (float)(sizes[1] / 2);
    shape->sizes[2] = (float)(sizes[2] / 2);
}

static void read_geom(dGeomID geom, float dt, struct ode_shape *shape) {
    dReal box[6];
    dGeomGetAABB(geom, box);
    shape->bounds = (amble_bounds){{box[0], box[2], box[4]}, {box[1], box[3], box[5]}};
    shape->frame.rotation.w = 1;
    shape->body = amble_default_body();
    if (shape->kind == dPlaneClass) {
        read_plane(geom, shape);
        return;
    }
    if (shape->kind == dHeightfieldClass && !amb_ode_heightfield_has_pose(geom)) {
        return;
    }
    read_sizes(geom, shape);
    dQuaternion q;
    dBodyID body = dGeomGetBody(geom);
    if (body == NULL) {
        dGeomGetQuaternion(geom, q);
        shape->body.pose = (amble_pose){ode_point(dGeomGetPosition(geom)), ode_rotation(q)};
        return;
    }
    dGeomGetOffsetQuaternion(geom, q);
    shape->frame = (amble_pose){ode_point(dGeomGetOffsetPosition(geom)), ode_rotation(q)};
    shape->body.pose = shape->body.from =
        (amble_pose){ode_point(dBodyGetPosition(body)), ode_rotation(dBodyGetQuaternion(body))};
    shape->body.kind = dBodyIsKinematic(body) ? AMBLE_BODY_KINEMATIC : AMBLE_BODY_DYNAMIC;
    predict_pose(body, dBodyIsEnabled(body) ? (dReal)dt : 0, shape);
    if (shape->body.kind == AMBLE_BODY_DYNAMIC) {
        shape->body.pose = shape->body.from; // Only its bounds look ahead.
        read_masses(body, &shape->body);
    }
}

static uint64_t id_of(const amble_ode *ode, const struct ode_entry *entry) {
    uint64_t id = entry->serial;
    dBodyID body = entry->shape.kind != dPlaneClass ? dGeomGetBody(entry->geom) : NULL;
    for (dGeomID geom = body != NULL ? dBodyGetFirstGeom(body) : NULL; geom != NULL; geom = dBodyGetNextGeom(geom)) {
        const struct ode_entry *other = amb_ode_find(ode, geom);
        id = other != NULL && other->seen == ode->syncs && other->serial < id ? other->serial : id;
    }
    return id;
}

static struct ode_bits bits_of(dGeomID geom, uint32_t outer) {
    return (struct ode_bits){(uint32_t)dGeomGetCategoryBits(geom), (uint32_t)dGeomGetCollideBits(geom), outer};
}

// Such as a sensor that the game has added to it.
static bool is_on_a_character(const amble_ode *ode, dGeomID geom) {
    dBodyID body = dGeomGetClass(geom) != dPlaneClass ? dGeomGetBody(geom) : NULL;
    dGeomID other = body != NULL ? dBodyGetFirstGeom(body) : NULL;
    while (other != NULL && amble_ode_character(ode, other) == NULL) {
        other = dBodyGetNextGeom(other);
    }
    return other != NULL;
}

static amble_status sync_geom(amble_ode *ode, dGeomID geom, uint32_t gate, float dt, amble_error *error) {
    struct ode_shape shape;
    memset(&shape, 0, sizeof shape);
    shape.kind = dGeomGetClass(geom);
    if (shape.kind == dRayClass || is_on_a_character(ode, geom) ||
        (shape.kind == dTriMeshClass && dGeomTriMeshGetTriangleCount(geom) == 0)) {
        return AMBLE_OK;
    }
    shape.bits = bits_of(geom, gate);
    read_geom(geom, dt, &shape);
    if (ode->desc.describe != NULL && !ode->desc.describe(ode->desc.user, geom, &shape.body)) {
        return AMBLE_OK;
    }
    struct ode_entry *entry = amb_ode_entry(ode, geom);
    if (entry == NULL) {
        return adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    bool uncopied =
        shape.kind == dTriMeshClass && (entry->mesh == NULL || entry->mesh_data != dGeomTriMeshGetTriMeshDataID(geom));
    amble_status status = uncopied ? amb_ode_copy_trimesh(ode, entry, error) : AMBLE_OK;
    shape.mesh = entry->mesh;
    if (shape.kind == dHeightfieldClass) {
        shape.sizes[0] = entry->period[0];
        shape.sizes[2] = entry->period[1];
    }
    shape.body.id = entry->shape.body.id;
    bool fixed = shape.body.kind == AMBLE_BODY_FIXED || entry->shape.body.kind == AMBLE_BODY_FIXED;
    ode->revision += fixed && (entry->seen + 1 != ode->syncs || memcmp(&shape, &entry->shape, sizeof shape) != 0);
    memcpy(&entry->shape, &shape, sizeof shape);
    entry->seen = ode->syncs;
    return status;
}

// Lists an inner space's bits, unless they let all through, and makes `gate` the way to them.
static bool pass_gate(amble_ode *ode, dSpaceID space, uint32_t *gate) {
    struct ode_bits bits = bits_of((dGeomID)space, *gate);
    if (bits.collide == UINT32_MAX) {
        return true;
    }
    if (ode->gate_count == ode->gate_capacity) {
        struct ode_bits *gates = realloc(ode->gates, (ode->gate_capacity + (size_t)1) * sizeof *gates);
        if (gates == NULL) {
            return false;
        }
        ode->gates = gates;
        gates[ode->gate_capacity++] = (struct ode_bits){0};
    }
    ode->revision += memcmp(&ode->gates[ode->gate_count], &bits, sizeof bits) != 0;
    ode->gates[ode->gate_count] = bits;
    *gate = ++ode->gate_count;
    return true;
}

static amble_status sync_space(amble_ode *ode, dSpaceID space, bool inner, uint32_t gate, float dt,
                               amble_error *error) {
    if (inner && !pass_gate(ode, space, &gate)) {
        return adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    if (dSpaceGetClass(space) == dQuadTreeSpaceClass) {
        return adapter_fail(
            error, AMBLE_UNSUPPORTED,
            "ODE cannot list the geoms of a quadtree space; use a hash, simple or sweep-and-prune space");
    }
    amble_status status = AMBLE_OK;
    for (int i = 0; i < dSpaceGetNumGeoms(space) && status == AMBLE_OK; i++) {
        dGeomID geom = dSpaceGetGeom(space, i);
        if (dGeomIsEnabled(geom) && geom != (dGeomID)ode->desc.statics) {
            status = dGeomIsSpace(geom) ? sync_space(ode, (dSpaceID)geom, true, gate, dt, error)
                                        : sync_geom(ode, geom, gate, dt, error);
        }
    }
    return status;
}

static amble_status sync_all(amble_ode *ode, bool inner, float dt, amble_error *error) {
    ode->syncs++;
    ode->gate_count = 0;
    bool enabled = !inner || dGeomIsEnabled((dGeomID)ode->desc.space);
    amble_status status = enabled ? sync_space(ode, ode->desc.space, inner, 0, dt, error) : AMBLE_OK;
    amb_ode_sweep_entries(ode);
    for (uint32_t i = 0; i < ode->entry_count; i++) {
        struct ode_entry *entry = &ode->entries[i];
        entry->shape.body.id = entry->seen == ode->syncs ? id_of(ode, entry) : 0;
    }
    amb_ode_index_build(&ode->moving, ode, false);
    if (ode->indexed != ode->revision) {
        amb_ode_index_build(&ode->fixed, ode, true);
        ode->indexed = ode->revision;
    }
    return status;
}

void amble_ode_statics_changed(amble_ode *ode) {
    ode->statics_stale = true;
}

amble_status amble_ode_sync(amble_ode *ode, float dt, amble_error *error) {
    if (!(dt >= 0 && dt <= AMBLE_MAX_DT)) {
        return adapter_fail(error, AMBLE_INVALID, "dt must be from 0 to 1");
    }
    ode->dt = dt;
    amble_status status = sync_all(ode, false, dt, error);
    if (status == AMBLE_OK && ode->statics != NULL && ode->statics_stale) {
        status = sync_all(ode->statics, true, 0, error);
        if (status == AMBLE_OK && ode->statics->moving.count > 0) {
            status = adapter_fail(error, AMBLE_INVALID, "a geom in the space `statics` has a body");
        }
        ode->statics_stale = status != AMBLE_OK;
    }
    return status;
}
