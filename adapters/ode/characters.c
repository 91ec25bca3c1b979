// The characters' capsules in ODE.
#include "adapter.h"

#include <math.h>
#include <stdlib.h>

// Its inertia, as a multiple of its mass. ODE has no other way to lock a body's rotation.
#define UNTURNABLE 1e9

#define MOST_FACES (2 * AMBLE_MAX_BODY_CORNERS - 4)

struct ode_convex {
    dReal points[3 * AMBLE_MAX_BODY_CORNERS];
    dReal planes[4 * MOST_FACES];
    unsigned polygons[4 * MOST_FACES];
};

// The box round a hull, and whether the hull is just that.
static bool is_box(const amble_drive *drive, dVector3 middle, dVector3 sides) {
    bool fills = drive->corner_count == 8;
    for (size_t axis = 0; axis < 3; axis++) {
        float values[AMBLE_MAX_BODY_CORNERS] = {0};
        float low = INFINITY;
        float high = -INFINITY;
        for (uint32_t i = 0; i < drive->corner_count; i++) {
            values[i] = (const float[]){drive->corners[i].x, drive->corners[i].y, drive->corners[i].z}[axis];
            low = fminf(low, values[i]);
            high = fmaxf(high, values[i]);
        }
        for (uint32_t i = 0; i < drive->corner_count; i++) {
            fills = fills && (values[i] == low || values[i] == high);
        }
        middle[axis] = ((dReal)low + (dReal)high) / 2;
        sides[axis] = (dReal)high - (dReal)low;
    }
    return fills;
}

// ODE needs a convex geom's origin to be inside it.
static dGeomID make_convex(dSpaceID space, const amble_drive *drive, struct ode_convex *convex, dVector3 middle) {
    dZeroVector3(middle);
    for (size_t i = 0; i < drive->corner_count; i++) {
        dAssignVector3(&convex->points[3 * i], (dReal)drive->corners[i].x, (dReal)drive->corners[i].y,
                       (dReal)drive->corners[i].z);
        dAddScaledVectors3(middle, middle, &convex->points[3 * i], 1, 1 / (dReal)drive->corner_count);
    }
    for (size_t i = 0; i < drive->corner_count; i++) {
        dSubtractVectors3(&convex->points[3 * i], &convex->points[3 * i], middle);
    }
    for (size_t i = 0; i < drive->triangle_count; i++) {
        const uint32_t *index = &drive->indices[3 * i];
        const dReal *first = &convex->points[3 * (size_t)index[0]];
        dReal *plane = &convex->planes[4 * i];
        dVector3 sides[2];
        dSubtractVectors3(sides[0], &convex->points[3 * (size_t)index[1]], first);
        dSubtractVectors3(sides[1], &convex->points[3 * (size_t)index[2]], first);
        dCalcVectorCross3(plane, sides[0], sides[1]);
        dSafeNormalize3(plane);
        plane[3] = dCalcVectorDot3(plane, first);
        memcpy(&convex->polygons[4 * i], (const unsigned[]){3, index[0], index[1], index[2]}, 4 * sizeof(unsigned));
    }
    return dCreateConvex(space, convex->planes, drive->triangle_count, convex->points, drive->corner_count,
                         convex->polygons);
}

// ODE's boxes meet everything well, where its convex geoms give a single contact. NULL if memory runs out.
static dGeomID make_geom(dSpaceID space, struct ode_character *own, dVector3 middle) {
    const struct adapter_capsule *capsule = &own->capsule;
    dVector3 sides;
    if (capsule->drive.corner_count == 0 && capsule->is_box) {
        return dCreateBox(space, 2 * (dReal)capsule->radius, 2 * (dReal)capsule->half_height,
                          2 * (dReal)capsule->radius);
    }
    if (capsule->drive.corner_count == 0) {
        return dCreateCapsule(space, (dReal)capsule->radius, 2 * (dReal)capsule->half_height);
    }
    if (is_box(&capsule->drive, middle, sides)) {
        return dCreateBox(space, sides[0], sides[1], sides[2]);
    }
    own->convex = calloc(1, sizeof *own->convex);
    return own->convex != NULL ? make_convex(space, &capsule->drive, own->convex, middle) : NULL;
}

// Makes a geom for the shape that it has now, and registers it. NULL if memory runs out.
static dGeomID add_geom(amble_ode *ode, struct ode_character *own, dVector3 middle) {
    dGeomID geom = make_geom(ode->desc.space, own, middle);
    struct ode_entry *entry = geom != NULL ? amb_ode_entry(ode, geom) : NULL;
    if (entry == NULL) {
        if (geom != NULL) {
            dGeomDestroy(geom);
        }
        return NULL;
    }
    entry->character = own->character;
    entry->registered = true;
    return geom;
}

// A geom cannot change its class. If there is no memory for a second, the first is left as it is.
static void reshape(amble_ode *ode, struct ode_character *own) {
    const struct adapter_capsule *capsule = &own->capsule;
    if (capsule->is_box != (dGeomGetClass(own->geom) == dBoxClass)) {
        dVector3 middle;
        dGeomID next = own->spare != NULL ? own->spare : add_geom(ode, own, middle);
        if (next == NULL) {
            return;
        }
        dGeomSetBody(next, dGeomGetBody(own->geom));
        dGeomSetData(next, dGeomGetData(own->geom));
        dGeomDisable(own->geom);
        own->spare = own->geom;
        own->geom = next;
    }
    dReal radius = (dReal)capsule->radius;
    if (capsule->is_box) {
        dGeomBoxSetLengths(own->geom, 2 * radius, 2 * (dReal)capsule->half_height, 2 * radius);
    } else {
        dGeomCapsuleSetParams(own->geom, radius, 2 * (dReal)capsule->half_height);
    }
}

static void place_capsule(amble_ode *ode, struct ode_character *own, float dt) {
    const struct adapter_capsule *capsule = &own->capsule;

    if (adapter_update_capsule(&own->capsule, own->character)) {
        reshape(ode, own);
    }
    adapter_rewind(&own->capsule, dt);
    dBodyID body = dGeomGetBody(own->geom);
    dMass mass;
    dReal kilograms = (dReal)capsule->mass;
    dMassSetParameters(&mass, kilograms, 0, 0, 0, UNTURNABLE * kilograms, UNTURNABLE * kilograms,
                       UNTURNABLE * kilograms, 0, 0, 0);
    dBodySetMass(body, &mass);
    dGeomSetCategoryBits(own->geom, capsule->layers.membership != 0 ? capsule->layers.membership : UINT32_MAX);
    dGeomSetCollideBits(own->geom, capsule->layers.mask);
    (capsule->is_solid ? dGeomEnable : dGeomDisable)(own->geom);

    // ODE's capsules lie along Z.
    amble_quat q = capsule->pose.rotation;
    dQuaternion turn;
    dQMultiply0(turn, (dQuaternion){(dReal)q.w, (dReal)q.x, (dReal)q.y, (dReal)q.z},
                (dQuaternion){1, dGeomGetClass(own->geom) == dCapsuleClass ? -1 : 0, 0, 0});
    dBodySetQuaternion(body, turn);
    dBodySetPosition(body, capsule->pose.position.x, capsule->pose.position.y, capsule->pose.position.z);
    dBodySetLinearVel(body, (dReal)capsule->velocity.x, (dReal)capsule->velocity.y, (dReal)capsule->velocity.z);
    dBodySetAngularVel(body, 0, 0, 0);
}

dGeomID amble_ode_add_character(amble_ode *ode, amble_character *character, amble_error *error) {
    struct ode_character *characters =
        realloc(ode->characters, (ode->character_count + (size_t)1) * sizeof *characters);
    ode->characters = characters != NULL ? characters : ode->characters;
    struct ode_character made = {.character = character, .capsule = adapter_capsule_of(character)};
    dVector3 middle = {0};
    made.geom = characters != NULL ? add_geom(ode, &made, middle) : NULL;
    if (made.geom == NULL) {
        free(made.convex);
        adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
        return NULL;
    }

    struct ode_character *own = &characters[ode->character_count++];
    *own = made;
    dBodyID body = dBodyCreate(ode->desc.world);
    dBodySetGravityMode(body, 0);
    dBodySetGyroscopicMode(body, 0);
    dBodySetAutoDisableFlag(body, 0);
    dBodySetDamping(body, 0, 0);
    dGeomSetBody(own->geom, body);
    if (made.capsule.drive.corner_count > 0) {
        dGeomSetOffsetPosition(own->geom, middle[0], middle[1], middle[2]);
    }
    place_capsule(ode, own, 0);
    return own->geom;
}

void amble_ode_remove_character(amble_ode *ode, amble_character *character) {
    for (uint32_t i = ode->character_count; i-- > 0;) {
        struct ode_character *own = &ode->characters[i];
        if (own->character == character) {
            dBodyID body = dGeomGetBody(own->geom);
            amble_ode_forget(ode, own->geom);
            dGeomDestroy(own->geom);
            if (own->spare != NULL) {
                amble_ode_forget(ode, own->spare);
                dGeomDestroy(own->spare);
            }
            dBodyDestroy(body);
            free(own->convex);
            memmove(own, own + 1, (--ode->character_count - i) * sizeof *own);
        }
    }
}

amble_character *amble_ode_character(const amble_ode *ode, dGeomID geom) {
    const struct ode_entry *entry = amb_ode_find(ode, geom);
    return entry != NULL ? entry->character : NULL;
}

void amble_ode_before_step(amble_ode *ode) {
    for (uint32_t i = 0; i < ode->character_count; i++) {
        place_capsule(ode, &ode->characters[i], ode->dt);
    }
}

amble_status amble_ode_after_step(amble_ode *ode, amble_error *error) {
    amble_status status = AMBLE_OK;
    for (uint32_t i = 0; i < ode->character_count; i++) {
        struct ode_character *own = &ode->characters[i];
        dBodyID body = dGeomGetBody(own->geom);
        amble_status followed = adapter_follow(own->character, &own->capsule, ode_point(dBodyGetPosition(body)),
                                               ode_vector(dBodyGetLinearVel(body)), status == AMBLE_OK ? error : NULL);
        status = status == AMBLE_OK ? followed : status;
        place_capsule(ode, own, 0);
    }
    return status;
}
