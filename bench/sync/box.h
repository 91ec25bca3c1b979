// What Box2D and Box3D share. Define BOX_ADAPTER, BOX_DEFAULT, BOX(name), ENGINE(name) and add_cube() first.
#include "sync.h"

static ENGINE(WorldId) physics;
static BOX_ADAPTER *adapter;

static const amble_source *open_engine(int boxes) {
    ENGINE(WorldDef) settings = ENGINE(DefaultWorldDef)();
    physics = ENGINE(CreateWorld)(&settings);
    ENGINE(BodyDef) body = ENGINE(DefaultBodyDef)();
    for (int i = 0; i < boxes; i++) {
        body.position.x = sync_box_place(i).x;
        body.position.y = sync_box_place(i).y;
        add_cube(ENGINE(CreateBody)(physics, &body));
    }
    body = ENGINE(DefaultBodyDef)();
    body.type = ENGINE(_kinematicBody);
    body.linearVelocity.y = 1;
    add_cube(ENGINE(CreateBody)(physics, &body));
    BOX(desc) desc = BOX_DEFAULT(physics);
    adapter = BOX(create)(&desc, NULL);
    return BOX(source)(adapter);
}

static void add_character(amble_character *character) {
    BOX(add_character)(adapter, character, NULL);
}

static void sync_adapter(void) {
    BOX(sync)(adapter, SYNC_DT, NULL);
}

static void step_engine(void) {
    BOX(before_step)(adapter);
    ENGINE(World_Step)(physics, SYNC_DT, 4);
    BOX(after_step)(adapter, NULL);
}

static void close_engine(void) {
    BOX(destroy)(adapter);
    ENGINE(DestroyWorld)(physics);
}
