// The characters' capsules in ODE.
#include "adapter.h"

#include <stdlib.h>

// Its inertia, as a multiple of its mass. ODE has no other way to lock a body's rotation.
#define UNTURNABLE 1e9

static void place_capsule(struct ode_character *own) {
    const struct adapter_capsule *capsule = &own->capsule;
    own->capsule = adapter_capsule_of(own->character);
    dBodyID body = dGeomGetBody(own->geom);
    dMass mass;
    dReal kilograms = (dReal)capsule->mass;
    dMassSetParameters(&mass, kilograms, 0, 0, 0, UNTURNABLE * kilograms, UNTURNABLE * kilograms,
                       UNTURNABLE * kilograms, 0, 0, 0);
    dBodySetMass(body, &mass);
    dGeomCapsuleSetParams(own->geom, (dReal)capsule->radius, 2 * (dReal)capsule->half_height);
    dGeomSetCategoryBits(own->geom, capsule->layers.membership != 0 ? capsule->layers.membership : UINT32_MAX);
    dGeomSetCollideBits(own->geom, capsule->layers.mask);
    (capsule->is_solid ? dGeomEnable : dGeomDisable)(own->geom);

    // ODE's capsules lie along Z.
    amble_quat q = capsule->pose.rotation;
    dQuaternion turn;
    dQMultiply0(turn, (dQuaternion){(dReal)q.w, (dReal)q.x, (dReal)q.y, (dReal)q.z}, (dQuaternion){1, -1, 0, 0});
    dBodySetQuaternion(body, turn);
    dBodySetPosition(body, capsule->pose.position.x, capsule->pose.position.y, capsule->pose.position.z);
    dBodySetLinearVel(body, (dReal)capsule->velocity.x, (dReal)capsule->velocity.y, (dReal)capsule->velocity.z);
    dBodySetAngularVel(body, 0, 0, 0);
}

dGeomID amble_ode_add_character(amble_ode *ode, amble_character *character, amble_error *error) {
    struct ode_character *characters =
        realloc(ode->characters, (ode->character_count + (size_t)1) * sizeof *characters);
    ode->characters = characters != NULL ? characters : ode->characters;
    dGeomID geom = dCreateCapsule(ode->desc.space, 1, 1);
    struct ode_entry *entry = characters != NULL ? amb_ode_entry(ode, geom) : NULL;
    if (entry == NULL) {
        dGeomDestroy(geom);
        adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
        return NULL;
    }
    entry->character = character;
    entry->registered = true;
    struct ode_character *own = &characters[ode->character_count++];
    *own = (struct ode_character){.character = character, .geom = geom};
    dBodyID body = dBodyCreate(ode->desc.world);
    dBodySetGravityMode(body, 0);
    dBodySetGyroscopicMode(body, 0);
    dBodySetAutoDisableFlag(body, 0);
    dBodySetDamping(body, 0, 0);
    dGeomSetBody(own->geom, body);
    place_capsule(own);
    return own->geom;
}

void amble_ode_remove_character(amble_ode *ode, amble_character *character) {
    for (uint32_t i = ode->character_count; i-- > 0;) {
        struct ode_character *own = &ode->characters[i];
        if (own->character == character) {
            dBodyID body = dGeomGetBody(own->geom);
            amble_ode_forget(ode, own->geom);
            dGeomDestroy(own->geom);
            dBodyDestroy(body);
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
        place_capsule(&ode->characters[i]);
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
        place_capsule(own);
    }
    return status;
}
