// A box that is a real body in Box2D, in a world of 32 pixels to a metre. It climbs a step and tips a see-saw.
// Where this Box2D has the mover and pogo joints, they drive it and hold it up; the code here is the same.
#include <amble/box2d.h>
#include <amble/dynamic.h>
#include <stdio.h>

#define METRE 32.0f

static b2BodyId add_box(b2WorldId physics, b2BodyType type, float x, float y, float half_width, float half_height) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = type;
    body.position.x = x * METRE;
    body.position.y = y * METRE;
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.density = 60 / (METRE * METRE);
    b2Polygon box = b2MakeBox(half_width * METRE, half_height * METRE);
    b2BodyId id = b2CreateBody(physics, &body);
    b2CreatePolygonShape(id, &shape, &box);
    return id;
}

int main(void) {
    const float dt = 1.0f / 60;
    b2SetLengthUnitsPerMeter(METRE);
    b2WorldDef settings = b2DefaultWorldDef();
    settings.gravity.y = -9.81f * METRE;
    b2WorldId physics = b2CreateWorld(&settings);
    add_box(physics, b2_staticBody, 0, -0.5f, 20, 0.5f);
    add_box(physics, b2_staticBody, 2, 0.1f, 1, 0.1f);
    add_box(physics, b2_staticBody, 6, 0.1f, 0.1f, 0.1f);
    b2BodyId plank = add_box(physics, b2_dynamicBody, 5.8f, 0.25f, 2.5f, 0.05f);

    amble_box2d_desc desc = amble_default_box2d(physics);
    amble_box2d *adapter = amble_box2d_create(&desc, NULL);
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, amble_box2d_source(adapter), NULL);
    amble_character_desc build = amble_default_character();
    build.kind = AMBLE_KIND_2D;
    build.mover = AMBLE_MOVER_DYNAMIC;
    build.max_ground_force = 2000;
    amble_character *hero = amble_character_create(world, &build, (amble_point){0, 0, 0}, NULL);

    // Amble's own lengths are metres. The 0.3 under the box is its spring.
    const amble_vec3 outline[] = {{-0.4f, 0.3f, 0}, {0.4f, 0.3f, 0}, {0.4f, 1.3f, 0}, {-0.4f, 1.3f, 0}};
    amble_character_set_hull(hero, outline, 4, NULL);
    amble_box2d_add_character(adapter, hero, NULL);

    for (int tick = 0; tick < 360; tick++) {
        amble_intent intent = amble_default_intent();
        intent.move.x = amble_character_view(hero).feet.x < 7.5 ? 0.4f : 0;
        amble_character_steer(hero, &intent, NULL);
        amble_box2d_sync(adapter, dt, NULL);
        amble_world_step(world, dt, NULL);
        amble_box2d_before_step(adapter);
        b2World_Step(physics, dt, 4);
        amble_box2d_after_step(adapter, NULL);
    }
    float tilt = b2Rot_GetAngle(b2Body_GetRotation(plank));
    printf("it stands at x = %.1f m, and has tipped the plank to %.3f radians\n", amble_character_view(hero).feet.x,
           (double)tilt);

    amble_box2d_destroy(adapter);
    amble_world_destroy(world);
    b2DestroyWorld(physics);
    return tilt < -0.05f ? 0 : 1;
}
