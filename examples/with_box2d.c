// A character in a Box2D world that the game owns, pushing a crate.
#include <amble/box2d.h>
#include <stdio.h>

static b2BodyId add_box(b2WorldId physics, b2BodyType type, float x, float y, b2Polygon box) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = type;
    body.position.x = x;
    body.position.y = y;
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.density = 15;
    b2BodyId id = b2CreateBody(physics, &body);
    b2CreatePolygonShape(id, &shape, &box);
    return id;
}

int main(void) {
    const float dt = 1.0f / 60;
    b2WorldDef settings = b2DefaultWorldDef();
    b2WorldId physics = b2CreateWorld(&settings);
    add_box(physics, b2_staticBody, 0, -0.5f, b2MakeBox(20, 0.5f));
    b2BodyId crate = add_box(physics, b2_dynamicBody, 1.5f, 0.4f, b2MakeBox(0.5f, 0.4f));

    amble_box2d_desc desc = amble_default_box2d(physics);
    amble_box2d *adapter = amble_box2d_create(&desc, NULL);
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, amble_box2d_source(adapter), NULL);
    amble_character_desc build = amble_default_character();
    build.kind = AMBLE_KIND_2D;
    amble_character *hero = amble_character_create(world, &build, (amble_point){0, 0, 0}, NULL);
    amble_box2d_add_character(adapter, hero, NULL);
    amble_intent intent = amble_default_intent();
    intent.move.x = 0.4f;
    amble_character_steer(hero, &intent, NULL);

    for (int tick = 0; tick < 120; tick++) {
        amble_box2d_sync(adapter, dt, NULL);
        amble_world_step(world, dt, NULL);
        amble_box2d_before_step(adapter);
        b2World_Step(physics, dt, 4);
        amble_box2d_after_step(adapter, NULL);
    }
    double pushed = (double)b2Body_GetPosition(crate).x - 1.5;
    printf("the crate was pushed %.2f m\n", pushed);

    amble_box2d_destroy(adapter);
    amble_world_destroy(world);
    b2DestroyWorld(physics);
    return pushed > 2 ? 0 : 1;
}
