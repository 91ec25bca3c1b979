#include <amble/box3d.h>

static void add_cube(b3BodyId body) {
    b3ShapeDef shape = b3DefaultShapeDef();
    b3BoxHull cube = b3MakeBoxHull(0.5f, 0.5f, 0.5f);
    b3CreateHullShape(body, &shape, &cube.base);
}

#define BOX_ADAPTER amble_box3d
#define BOX_DEFAULT amble_default_box3d
#define BOX(name) amble_box3d_##name
#define ENGINE(name) b3##name
#include "box.h"

const struct sync_engine sync_box3d = {"Box3D", open_engine, add_character, sync_adapter, step_engine, close_engine};
