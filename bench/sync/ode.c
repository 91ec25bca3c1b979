#include "sync.h"

#include <amble/ode.h>

static dWorldID physics;
static dSpaceID space;
static amble_ode *adapter;

static const amble_source *open_engine(int boxes) {
    dInitODE2(0);
    physics = dWorldCreate();
    space = dSimpleSpaceCreate(NULL);
    amble_ode_desc desc = amble_default_ode(physics, space);
    desc.statics = dSimpleSpaceCreate(space);
    for (int i = 0; i < boxes; i++) {
        dGeomSetPosition(dCreateBox(desc.statics, 1, 1, 1), (dReal)sync_box_place(i).x, (dReal)sync_box_place(i).y, 0);
    }
    dBodyID lift = dBodyCreate(physics);
    dBodySetKinematic(lift);
    dBodySetLinearVel(lift, 0, 1, 0);
    dGeomSetBody(dCreateBox(space, 1, 1, 1), lift);
    adapter = amble_ode_create(&desc, NULL);
    return amble_ode_source(adapter);
}

static void add_character(amble_character *character) {
    amble_ode_add_character(adapter, character, NULL);
}

static void sync_adapter(void) {
    amble_ode_sync(adapter, SYNC_DT, NULL);
}

static void step_engine(void) {
    amble_ode_before_step(adapter);
    dWorldQuickStep(physics, (dReal)SYNC_DT);
    amble_ode_after_step(adapter, NULL);
}

static void close_engine(void) {
    amble_ode_destroy(adapter);
    dSpaceDestroy(space);
    dWorldDestroy(physics);
    dCloseODE();
}

const struct sync_engine sync_ode = {"ODE, with `statics`", open_engine, add_character,
                                     sync_adapter,          step_engine, close_engine};
