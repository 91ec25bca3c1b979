// The adapter's life, and its source.
#include "adapter.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static void collect_shape(const struct ode_shape *shape, amble_collector *collector) {
    const amble_vec3 origin = {0, 0, 0};
    amble_collect_frame(collector, shape->frame, (amble_vec3){1, 1, 1});
    amble_vec3 top = {0, 0, shape->sizes[2]};
    amble_vec3 bottom = {0, 0, -shape->sizes[2]};
    if (shape->kind == dBoxClass || shape->kind == dPlaneClass) {
        amble_collect_box(collector, origin, (amble_vec3){shape->sizes[0], shape->sizes[1], shape->sizes[2]});
    } else if (shape->kind == dSphereClass || shape->kind == dCapsuleClass) {
        amble_collect_capsule(collector, bottom, top, shape->sizes[0]);
    } else if (shape->kind == dCylinderClass) {
        amble_collect_cylinder(collector, bottom, top, shape->sizes[0]);
    } else if (shape->kind == dHeightfieldClass && shape->mesh != NULL) {
        amb_ode_collect_heightfield(shape, collector);
    } else if (shape->mesh != NULL) {
        amble_collect_mesh(collector, shape->mesh);
    } else if (shape->kind == dConvexClass || shape->kind == dHeightfieldClass) {
        amble_collect_failure(collector, AMBLE_UNSUPPORTED,
                              shape->kind == dConvexClass
                                  ? "an ODE convex geom is near, and needs amble_ode_register_convex()"
                                  : "an ODE heightfield is near, and needs amble_ode_register_heightfield()");
    } else {
        amble_collect_failure(collector, AMBLE_UNSUPPORTED, "an ODE geom of a class that cannot be read is near");
    }
}

static bool bits_meet(const amble_ode *ode, const struct ode_bits *bits, amble_layers layers) {
    uint32_t category = layers.membership != 0 ? layers.membership : UINT32_MAX;
    return ((bits->category & layers.mask) != 0 || (category & bits->collide) != 0) &&
           (bits->outer == 0 || bits_meet(ode, &ode->gates[bits->outer - 1], layers));
}

static void gather_from(const amble_ode *ode, const struct ode_index *index, const amble_gather *gather,
                        amble_collector *collector) {
    for (uint32_t node = 1, i = 0; amb_ode_index_next(index, &gather->bounds, &node, &i);) {
        const struct ode_shape *shape = &ode->entries[i].shape;
        if (ode->entries[i].seen == ode->syncs && bits_meet(ode, &shape->bits, gather->layers) &&
            amble_collect_body(collector, &shape->body)) {
            collect_shape(shape, collector);
        }
    }
}

static void gather(void *user, const amble_gather *gather, amble_collector *collector) {
    const amble_ode *ode = user;
    if ((gather->kinds & AMBLE_GATHER_FIXED) != 0) {
        gather_from(ode, &ode->fixed, gather, collector);
    }
    if ((gather->kinds & AMBLE_GATHER_FIXED) != 0 && ode->statics != NULL) {
        gather_from(ode->statics, &ode->statics->fixed, gather, collector);
    }
    if ((gather->kinds & AMBLE_GATHER_MOVING) != 0) {
        gather_from(ode, &ode->moving, gather, collector);
    }
}

static const struct ode_entry *entry_of(const amble_ode *ode, uint64_t id) {
    ode = id >= ODE_FIRST_KEPT && ode->statics != NULL ? ode->statics : ode;
    uint32_t low = 0;
    for (uint32_t high = ode->entry_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        low = ode->entries[middle].serial < id ? middle + 1 : low;
        high = ode->entries[middle].serial < id ? high : middle;
    }
    return low < ode->entry_count && ode->entries[low].serial == id && ode->entries[low].seen == ode->syncs
               ? &ode->entries[low]
               : NULL;
}

dGeomID amble_ode_geom(const amble_ode *ode, uint64_t id) {
    const struct ode_entry *entry = entry_of(ode, id);
    return entry != NULL ? entry->geom : NULL;
}

static bool find_body(void *user, uint64_t id, float dt, amble_body *body) {
    (void)dt;
    const struct ode_entry *entry = entry_of(user, id);
    if (entry != NULL && body->size >= sizeof *body) {
        *body = entry->shape.body;
    } else if (entry != NULL) {
        memcpy((char *)body + sizeof body->size, (const char *)&entry->shape.body + sizeof body->size,
               body->size - sizeof body->size);
    }
    return entry != NULL;
}

static uint64_t revision(void *user) {
    const amble_ode *ode = user;
    return ode->revision + (ode->statics != NULL ? ode->statics->revision : 0);
}

static void into_frame(dVector3 point, const amble_pose *pose) {
    const amble_quat q = pose->rotation;
    const dVector3 offset = {point[0] - pose->position.x, point[1] - pose->position.y, point[2] - pose->position.z};
    dMatrix3 turn;
    dRfromQ(turn, (dQuaternion){(dReal)q.w, (dReal)q.x, (dReal)q.y, (dReal)q.z});
    dMultiply1_331(point, turn, offset);
}

// From the surface of the box round a shape. A mesh is taken to be anywhere in its bounds, but behind a shape that is
// just there.
static double distance_from(const struct ode_shape *shape, amble_point at) {
    if (shape->mesh != NULL) {
        return BELT_REACH;
    }
    dVector3 point = {at.x, at.y, at.z};
    into_frame(point, &shape->body.from);
    into_frame(point, &shape->frame);
    double first = (double)shape->sizes[0];
    double second = shape->kind == dBoxClass ? (double)shape->sizes[1] : first;
    double third = (double)shape->sizes[2] + (shape->kind == dSphereClass || shape->kind == dCapsuleClass ? first : 0);
    return fabs(fmax(fmax(fabs(point[0]) - first, fabs(point[1]) - second), fabs(point[2]) - third));
}

// The geoms of one body share an id, so the one that is stood on has to be found again.
static amble_vec3 surface_velocity(void *user, uint64_t id, amble_point at, amble_vec3 normal) {
    (void)normal;
    const amble_ode *ode = user;
    const struct ode_entry *nearest = entry_of(ode, id);
    double least = DBL_MAX;
    const amble_bounds round = adapter_bounds_grown((amble_bounds){at, at}, BELT_REACH);
    for (uint32_t node = 1, i = 0; amb_ode_index_next(&ode->moving, &round, &node, &i);) {
        const struct ode_entry *entry = &ode->entries[i];
        double distance = entry->shape.body.id == id ? distance_from(&entry->shape, at) : DBL_MAX;
        nearest = distance < least ? entry : nearest;
        least = fmin(distance, least);
    }
    return nearest != NULL ? nearest->shape.body.surface_velocity : (amble_vec3){0, 0, 0};
}

// As a change of velocity, so that it does not depend on the length of ODE's next step.
static void apply_impulse(void *user, uint64_t id, amble_point at, amble_vec3 impulse) {
    const struct ode_entry *entry = entry_of(user, id);
    dBodyID body = entry != NULL && entry->shape.body.kind == AMBLE_BODY_DYNAMIC ? dGeomGetBody(entry->geom) : NULL;
    if (body == NULL) {
        return;
    }
    const amble_body *known = &entry->shape.body;
    dVector3 arm = {at.x - known->centre_of_mass.x, at.y - known->centre_of_mass.y, at.z - known->centre_of_mass.z};
    dVector3 push = {(dReal)impulse.x, (dReal)impulse.y, (dReal)impulse.z};
    dVector3 torque;
    dVector3 velocity;
    dVector3 spin;
    dCalcVectorCross3(torque, arm, push);
    for (int i = 0; i < 3; i++) {
        amble_vec3 row = known->inverse_inertia[i];
        velocity[i] = dBodyGetLinearVel(body)[i] + push[i] * (dReal)known->inverse_mass;
        spin[i] = dBodyGetAngularVel(body)[i] + (dReal)row.x * torque[0] + (dReal)row.y * torque[1] +
                  (dReal)row.z * torque[2];
    }
    dBodySetLinearVel(body, velocity[0], velocity[1], velocity[2]);
    dBodySetAngularVel(body, spin[0], spin[1], spin[2]);
    dBodyEnable(body);
}

amble_ode *amble_ode_create(const amble_ode_desc *desc, amble_error *error) {
    amble_ode_desc own = amble_default_ode(NULL, NULL);
    if (!adapter_read_sized(&own, sizeof own, ADAPTER_FIRST_SIZE(amble_ode_desc, user), desc) || own.world == NULL ||
        own.space == NULL || own.space == own.statics) {
        adapter_fail(error, AMBLE_INVALID,
                     "start from amble_default_ode(), with a world and a space that is not `statics`");
        return NULL;
    }
    amble_ode *ode = calloc(1, sizeof *ode);
    amble_level *meshes = ode != NULL ? amble_level_create(NULL, NULL) : NULL;
    if (meshes == NULL) {
        free(ode);
        adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
        return NULL;
    }
    *ode = (amble_ode){
        own,        {sizeof ode->source, 0, ode, gather, find_body, revision, apply_impulse, surface_velocity},
        meshes,     .revision = 1,
        .syncs = 1, .statics_stale = true};
    if (own.statics != NULL) {
        own.space = own.statics;
        own.statics = NULL;
        ode->statics = amble_ode_create(&own, error);
        if (ode->statics == NULL) {
            amble_ode_destroy(ode);
            return NULL;
        }
        ode->statics->last_serial = ODE_FIRST_KEPT;
    }
    return ode;
}

void amble_ode_destroy(amble_ode *ode) {
    if (ode != NULL) {
        while (ode->character_count > 0) {
            amble_ode_remove_character(ode, ode->characters[ode->character_count - 1].character);
        }
        amble_ode_destroy(ode->statics);
        amble_level_destroy(ode->meshes);
        free(ode->gates);
        free(ode->entries);
        free(ode->slots);
        amb_ode_index_release(&ode->fixed);
        amb_ode_index_release(&ode->moving);
        free(ode->characters);
        free(ode);
    }
}

const amble_source *amble_ode_source(const amble_ode *ode) {
    return &ode->source;
}
