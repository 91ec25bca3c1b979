#include <amble/box2d.h>

static void add_cube(b2BodyId body) {
    b2ShapeDef shape = b2DefaultShapeDef();
    b2Polygon cube = b2MakeBox(0.5f, 0.5f);
    b2CreatePolygonShape(body, &shape, &cube);
}

#define BOX_ADAPTER amble_box2d
#define BOX_DEFAULT amble_default_box2d
#define BOX(name) amble_box2d_##name
#define ENGINE(name) b2##name
#include "box.h"

const struct sync_engine sync_box2d = {"Box2D", open_engine, add_character, sync_adapter, step_engine, close_engine};
