// A scene on ODE.
#include "simulation/engines/ode_engine.h"

#include "../../../adapters/ode/adapter.h"
#include "base/error.h"
#include "base/memory.h"
#include "math/pose.h"
#include "math/wide.h"

#include <stdlib.h>

#define ODE_CONTACTS 12 // For one pair.
#define ODE_ITERATIONS 120

struct ode_touch {
    dContact contact;
    uint64_t entities[2];
    dJointFeedback feedback;
};

struct ode_engine {
    dWorldID world;
    dSpaceID space;
    dJointGroupID joints;
    amble_ode *adapter;
    struct ode_pairs pairs;
    unsigned long seed; // ODE shuffles its constraints by one seed for the whole process.
    struct ode_object **kinematic;
    uint32_t kinematic_count, kinematic_capacity;
    struct ode_touch *touches;
    uint32_t touch_count, touch_capacity;
    bool exhausted;
};

static const amble_allocator heap = {0};

static bool describe_geom(void *user, dGeomID geom, amble_body *body) {
    (void)user;
    const struct ode_object *object = dGeomGetData(geom);
    amb_engine_describe(object->owner, body);
    return true;
}

static void keep_quiet(int number, const char *message, va_list arguments) {
    (void)number, (void)message, (void)arguments;
}

static void destroy_engine(void *self) {
    struct ode_engine *engine = self;
    amble_ode_destroy(engine->adapter);
    dJointGroupDestroy(engine->joints);
    dSpaceDestroy(engine->space);
    dWorldDestroy(engine->world);
    dCloseODE();
    amb_ode_release_pairs(&engine->pairs);
    free(engine->kinematic);
    free(engine->touches);
    free(engine);
}

static void *create_engine(const struct engine_setup *setup, amble_error *error) {
    struct ode_engine *engine = calloc(1, sizeof *engine);
    if (engine == NULL || dInitODE2(0) == 0) {
        free(engine);
        amb_fail(error, AMBLE_NO_MEMORY, "ODE could not be started");
        return NULL;
    }
    dAllocateODEDataForThread((unsigned)dAllocateMaskAll);
    if (dGetMessageHandler() == NULL) {
        dSetMessageHandler(keep_quiet);
    }
    engine->world = dWorldCreate();
    engine->space = dSimpleSpaceCreate(NULL);
    engine->joints = dJointGroupCreate(0);
    dWorldSetQuickStepNumIterations(engine->world, ODE_ITERATIONS);
    dWorldSetContactSurfaceLayer(engine->world, 0.001);
    dWorldSetContactMaxCorrectingVel(engine->world, 2);
    dWorldSetMaxAngularSpeed(engine->world, 100);
    dWorldSetCFM(engine->world, 2e-6); // Any stiffer, and a stack rocks on its corners.
    amble_ode_desc desc = amble_default_ode(engine->world, engine->space);
    desc.describe = describe_geom;
    engine->adapter = amble_ode_create(&desc, error);
    if (engine->adapter == NULL) {
        destroy_engine(engine);
        return NULL;
    }
    for (uint32_t i = 0; i < setup->scene->object_count; i++) {
        const struct scene_body *body = setup->scene->objects[i].body;
        if (body != NULL && body->ccd) {
            amb_engine_warn(setup, body->ccd_place,
                            "ODE has no continuous collision, so ccd does nothing; the engine jolt has it");
        }
    }
    return engine;
}

static const amble_source *engine_source(void *self) {
    return amble_ode_source(((struct ode_engine *)self)->adapter);
}

static uint64_t entity_of(void *self, uint64_t id) {
    dGeomID geom = amble_ode_geom(((struct ode_engine *)self)->adapter, id);
    return geom != NULL ? ((const struct ode_object *)dGeomGetData(geom))->owner->entity : 0;
}

static void set_pose(struct ode_object *object, amble_pose pose) {
    amble_point at = amb_pose_to_world(&pose, object->centre);
    dQuaternion turn = {(dReal)pose.rotation.w, (dReal)pose.rotation.x, (dReal)pose.rotation.y, (dReal)pose.rotation.z};
    object->target = pose;
    if (object->body != NULL) {
        dBodySetPosition(object->body, at.x, at.y, at.z);
        dBodySetQuaternion(object->body, turn);
        return;
    }
    dQuaternion own;
    dQuaternion both;
    amb_ode_shape_rotation(&object->owner->object->body->shape, own);
    dQMultiply0(both, turn, own);
    dNormalize4(both);
    dGeomSetPosition(object->geom, at.x, at.y, at.z);
    dGeomSetQuaternion(object->geom, both);
}

static void remove_body(void *self, struct engine_body *body) {
    struct ode_engine *engine = self;
    struct ode_object *object = body->handle;
    if (object->body != NULL && dBodyIsKinematic(object->body)) {
        engine->kinematic[object->slot] = engine->kinematic[--engine->kinematic_count];
        engine->kinematic[object->slot]->slot = object->slot;
    }
    if (object->geom != NULL) {
        amble_ode_forget(engine->adapter, object->geom);
        dGeomDestroy(object->geom);
    }
    if (object->hinge != NULL) {
        dJointDestroy(object->hinge);
    }
    if (object->body != NULL) {
        dBodyDestroy(object->body);
    }
    if (object->mesh != NULL) {
        dGeomTriMeshDataDestroy(object->mesh);
    }
    free(object->numbers);
    free(object->polygons);
    free(object);
}

static void add_hinge(struct ode_engine *engine, struct ode_object *object, const struct scene_hinge *hinge) {
    object->hinge = dJointCreateHinge(engine->world, NULL);
    dJointAttach(object->hinge, object->body, NULL);
    dJointSetHingeAnchor(object->hinge, hinge->anchor.x, hinge->anchor.y, hinge->anchor.z);
    dJointSetHingeAxis(object->hinge, (dReal)hinge->axis.x, (dReal)hinge->axis.y, (dReal)hinge->axis.z);
    if (hinge->limited) {
        dJointSetHingeParam(object->hinge, dParamLoStop, (dReal)hinge->lower);
        dJointSetHingeParam(object->hinge, dParamHiStop, (dReal)hinge->upper);
    }
}

static void make_body(struct ode_engine *engine, struct ode_object *object, const dMass *mass) {
    const struct scene_body *own = object->owner->object->body;
    dQuaternion turn;
    amb_ode_shape_rotation(&own->shape, turn);
    object->body = dBodyCreate(engine->world);
    dGeomSetBody(object->geom, object->body);
    dGeomSetOffsetQuaternion(object->geom, turn);
    if (own->kind == AMBLE_BODY_KINEMATIC) {
        dBodySetKinematic(object->body);
        dBodySetMaxAngularSpeed(object->body, dInfinity);
        object->slot = engine->kinematic_count++;
        engine->kinematic[object->slot] = object;
        return;
    }
    dBodySetMass(object->body, mass);
    dBodySetLinearVel(object->body, (dReal)own->velocity.x, (dReal)own->velocity.y, (dReal)own->velocity.z);
    dBodySetAngularVel(object->body, (dReal)own->spin.x, (dReal)own->spin.y, (dReal)own->spin.z);
}

static amble_status add_body(void *self, struct engine_body *body, amble_error *error) {
    struct ode_engine *engine = self;
    const struct scene_body *own = body->object->body;
    void *list = amb_grow(&heap, engine->kinematic, &engine->kinematic_capacity, engine->kinematic_count + 1,
                          sizeof(struct ode_object *));
    engine->kinematic = list != NULL ? list : engine->kinematic;
    struct ode_object *object = list != NULL ? calloc(1, sizeof *object) : NULL;
    if (object == NULL) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    object->owner = body;
    body->handle = object;
    dMass mass;
    amble_status status = amb_ode_make_shape(engine->adapter, engine->space, object, &mass, error);
    if (status != AMBLE_OK) {
        remove_body(self, body);
        return status;
    }
    dGeomSetData(object->geom, object);
    dGeomSetCategoryBits(object->geom, own->layers.membership != 0 ? own->layers.membership : UINT32_MAX);
    dGeomSetCollideBits(object->geom, own->layers.mask);
    if (own->kind != AMBLE_BODY_FIXED) {
        make_body(engine, object, &mass);
    }
    set_pose(object, body->pose);
    if (body->hinge != NULL) {
        add_hinge(engine, object, body->hinge);
    }
    return AMBLE_OK;
}

static amble_status teleport_body(void *self, struct engine_body *body, amble_pose pose, amble_error *error) {
    (void)self, (void)error;
    struct ode_object *object = body->handle;
    set_pose(object, pose);
    if (object->body != NULL) {
        dBodySetLinearVel(object->body, 0, 0, 0);
        dBodySetAngularVel(object->body, 0, 0, 0);
    }
    return AMBLE_OK;
}

// The spin is the one that ODE's first-order step turns into just this rotation.
static amble_status move_body(void *self, struct engine_body *body, amble_pose pose, float dt, amble_error *error) {
    (void)self, (void)error;
    struct ode_object *object = body->handle;
    wide3 velocity =
        w3_scale(w3_sub(amb_pose_to_world(&pose, object->centre), amb_pose_to_world(&object->target, object->centre)),
                 1 / (double)dt);
    dQuaternion turn;
    dQMultiply2(
        turn,
        (dQuaternion){(dReal)pose.rotation.w, (dReal)pose.rotation.x, (dReal)pose.rotation.y, (dReal)pose.rotation.z},
        dBodyGetQuaternion(object->body));
    bool turns = !same_rotation(&pose, &object->target) && fabs(turn[0]) > 1e-6;
    double rate = turns ? 2 / (turn[0] * (double)dt) : 0;
    dBodySetLinearVel(object->body, velocity.x, velocity.y, velocity.z);
    dBodySetAngularVel(object->body, turn[1] * rate, turn[2] * rate, turn[3] * rate);
    object->target = pose;
    return AMBLE_OK;
}

static void set_body_gravity(void *self, struct engine_body *body, amble_vec3 gravity) {
    (void)self;
    const struct ode_object *object = body->handle;
    const struct scene_body *own = body->object->body;
    wide3 weight = w3_scale(w3_of(gravity), (double)own->mass * (double)own->gravity_scale);
    dBodySetForce(object->body, weight.x, weight.y, weight.z);
}

static amble_status begin_tick(void *self, float dt, amble_error *error) {
    return amble_ode_sync(((struct ode_engine *)self)->adapter, dt, error);
}

static amble_status add_character(void *self, struct engine_character *character, amble_error *error) {
    character->handle = amble_ode_add_character(((struct ode_engine *)self)->adapter, character->character, error);
    if (character->handle == NULL) {
        return AMBLE_NO_MEMORY;
    }
    dBodySetData(dGeomGetBody(character->handle), character);
    return AMBLE_OK;
}

static void remove_character(void *self, struct engine_character *character) {
    amble_ode_remove_character(((struct ode_engine *)self)->adapter, character->character);
}

// One side of a pair.
struct ode_party {
    uint64_t entity;
    const struct scene_body *body; // NULL for a character.
    bool loose;                    // The engine moves it.
};

static struct ode_party party_of(dGeomID geom) {
    const struct ode_object *object = dGeomGetData(geom);
    if (object != NULL) {
        const struct scene_body *body = object->owner->object->body;
        return (struct ode_party){object->owner->entity, body, body->kind == AMBLE_BODY_DYNAMIC};
    }
    const struct engine_character *character = dBodyGetData(dGeomGetBody(geom));
    amble_character_desc desc = {.size = sizeof desc};
    amble_character_describe(character->character, &desc);
    return (struct ode_party){character->entity, NULL, desc.mover == AMBLE_MOVER_DYNAMIC};
}

static bool is_loose(dGeomID geom) {
    return party_of(geom).loose;
}

static dSurfaceParameters surface_between(const struct scene_body *a, const struct scene_body *b) {
    dSurfaceParameters surface = {.mode = dContactApprox1};
    if (a != NULL && b != NULL) {
        surface.mu = (dReal)sqrt_f(a->friction * b->friction);
        surface.bounce = (dReal)max_f(a->restitution, b->restitution);
        surface.bounce_vel = 1;
        surface.mode |= surface.bounce > 0 ? dContactBounce : 0;
    }
    return surface;
}

static void near_pair(void *self, dGeomID first, dGeomID second) {
    struct ode_engine *engine = self;
    struct ode_party a = party_of(first);
    struct ode_party b = party_of(second);
    dContactGeom points[ODE_CONTACTS];
    int count = engine_keeps_apart(a.body, b.body) ? dCollide(first, second, ODE_CONTACTS, points, sizeof *points) : 0;
    struct ode_touch *touches = amb_grow(&heap, engine->touches, &engine->touch_capacity,
                                         engine->touch_count + (uint32_t)count, sizeof *touches);
    engine->exhausted |= touches == NULL;
    engine->touches = touches != NULL ? touches : engine->touches;
    for (int i = 0; touches != NULL && i < count; i++) {
        if (isfinite(points[i].depth + points[i].normal[0] + points[i].normal[1] + points[i].normal[2])) {
            touches[engine->touch_count++] = (struct ode_touch){
                .contact = {surface_between(a.body, b.body), points[i], {0}}, .entities = {a.entity, b.entity}};
        }
    }
}

static amble_status step(void *self, float dt, struct engine_contacts *contacts, amble_error *error) {
    struct ode_engine *engine = self;
    amble_ode_before_step(engine->adapter);
    engine->touch_count = 0;
    engine->exhausted = false;
    bool found = amb_ode_find_pairs(&engine->pairs, engine->space, is_loose, engine, near_pair);
    engine->exhausted |= !found;
    for (uint32_t i = 0; i < engine->touch_count; i++) {
        struct ode_touch *touch = &engine->touches[i];
        dJointID joint = dJointCreateContact(engine->world, engine->joints, &touch->contact);
        dJointAttach(joint, dGeomGetBody(touch->contact.geom.g1), dGeomGetBody(touch->contact.geom.g2));
        dJointSetFeedback(joint, &touch->feedback);
    }
    unsigned long others_seed = dRandGetSeed();
    dRandSetSeed(engine->seed);
    engine->exhausted |= dWorldQuickStep(engine->world, (dReal)dt) == 0;
    engine->seed = dRandGetSeed();
    dRandSetSeed(others_seed);
    dJointGroupEmpty(engine->joints);

    for (uint32_t i = 0; i < engine->touch_count; i++) {
        const struct ode_touch *touch = &engine->touches[i];
        const dContactGeom *point = &touch->contact.geom;
        amb_engine_contact(
            contacts, &(struct engine_contact){touch->entities[0],
                                               touch->entities[1],
                                               {point->pos[0], point->pos[1], point->pos[2]},
                                               w3_round((wide3){point->normal[0], point->normal[1], point->normal[2]}),
                                               (float)fabs(dCalcVectorDot3(touch->feedback.f1, point->normal)) * dt});
    }
    for (uint32_t i = 0; i < engine->kinematic_count; i++) {
        set_pose(engine->kinematic[i], engine->kinematic[i]->target);
    }
    amble_status status = amble_ode_after_step(engine->adapter, error);
    return engine->exhausted ? amb_fail(error, AMBLE_NO_MEMORY, "out of memory in ODE's step") : status;
}

// ODE damps by the step and not by the second, so that is done here.
static void read_body(void *self, const struct engine_body *body, float dt, struct engine_motion *motion) {
    (void)self;
    const struct ode_object *object = body->handle;
    const dReal *q = dBodyGetQuaternion(object->body);
    const dReal *at = dBodyGetPosition(object->body);
    const dReal *v = dBodyGetLinearVel(object->body);
    const dReal *w = dBodyGetAngularVel(object->body);
    wide3 velocity = w3_scale((wide3){v[0], v[1], v[2]}, 1 / (1 + (double)(body->object->body->linear_damping * dt)));
    wide3 spin = w3_scale((wide3){w[0], w[1], w[2]}, 1 / (1 + (double)(body->object->body->angular_damping * dt)));
    dBodySetLinearVel(object->body, velocity.x, velocity.y, velocity.z);
    dBodySetAngularVel(object->body, spin.x, spin.y, spin.z);
    amble_pose pose = {{at[0], at[1], at[2]}, {(float)q[1], (float)q[2], (float)q[3], (float)q[0]}};
    amble_point origin = amb_pose_to_world(&pose, w3_scale(object->centre, -1));
    *motion = (struct engine_motion){{origin, pose.rotation},
                                     w3_round(w3_add(velocity, w3_cross(spin, w3_sub(origin, pose.position)))),
                                     w3_round(spin)};
}

static uint64_t id_of(void *self, const struct engine_body *body) {
    const struct ode_object *object = body->handle;
    const struct ode_entry *entry = amb_ode_find(((struct ode_engine *)self)->adapter, object->geom);
    return entry != NULL ? entry->shape.body.id : 0;
}

static void set_body_motion(void *self, struct engine_body *body, const amble_vec3 *velocity, const amble_vec3 *spin) {
    (void)self;
    const struct ode_object *object = body->handle;
    if (velocity != NULL) {
        dBodySetLinearVel(object->body, (dReal)velocity->x, (dReal)velocity->y, (dReal)velocity->z);
    }
    if (spin != NULL) {
        dBodySetAngularVel(object->body, (dReal)spin->x, (dReal)spin->y, (dReal)spin->z);
    }
}

const struct engine amb_ode_engine = {
    .name = "ode",
    .create = create_engine,
    .destroy = destroy_engine,
    .source = engine_source,
    .entity_of = entity_of,
    .add_body = add_body,
    .remove_body = remove_body,
    .teleport_body = teleport_body,
    .move_body = move_body,
    .set_body_gravity = set_body_gravity,
    .begin_tick = begin_tick,
    .add_character = add_character,
    .remove_character = remove_character,
    .step = step,
    .read_body = read_body,
    .id_of = id_of,
    .set_body_motion = set_body_motion,
};
