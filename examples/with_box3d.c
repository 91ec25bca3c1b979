// A character in a Box3D world that the game owns, riding a lift up from a mesh.
#include <amble/box3d.h>
#include <stdio.h>

int main(void) {
    const float dt = 1.0f / 60;
    b3WorldDef settings = b3DefaultWorldDef();
    b3WorldId physics = b3CreateWorld(&settings);
    b3BodyDef body = b3DefaultBodyDef();
    b3ShapeDef shape = b3DefaultShapeDef();
    b3MeshData *ground = b3CreateGridMesh(20, 20, 1, 1, true);
    b3CreateMeshShape(b3CreateBody(physics, &body), &shape, ground, (b3Vec3){1, 1, 1});
    body.type = b3_kinematicBody;
    body.position.x = 4;
    b3BodyId lift = b3CreateBody(physics, &body);
    b3BoxHull deck = b3MakeBoxHull(2, 0.2f, 2);
    b3CreateHullShape(lift, &shape, &deck.base);

    amble_box3d_desc desc = amble_default_box3d(physics);
    desc.keep_statics = true;
    amble_box3d *adapter = amble_box3d_create(&desc, NULL);
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, amble_box3d_source(adapter), NULL);
    amble_character *hero = amble_character_create(world, NULL, (amble_point){0, 0, 0}, NULL);
    amble_box3d_add_character(adapter, hero, NULL);

    for (int tick = 0; tick < 180; tick++) {
        amble_intent intent = amble_default_intent();
        intent.move.x = tick < 48 ? 1 : 0;
        amble_character_steer(hero, &intent, NULL);
        b3Body_SetLinearVelocity(lift, (b3Vec3){0, tick < 60 ? 0 : 1, 0});

        amble_box3d_sync(adapter, dt, NULL);
        amble_world_step(world, dt, NULL);
        amble_box3d_before_step(adapter);
        b3World_Step(physics, dt, 4);
        amble_box3d_after_step(adapter, NULL);
    }
    double height = amble_character_view(hero).feet.y;
    printf("the lift took it up to %.2f m\n", height);

    amble_box3d_destroy(adapter);
    amble_world_destroy(world);
    b3DestroyWorld(physics);
    b3DestroyMesh(ground);
    return height > 2.19 && height < 2.21 ? 0 : 1;
}
