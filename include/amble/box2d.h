// A source that reads a Box2D world, which the game makes and owns. Link amble::box2d.
// One tick is: amble_box2d_sync(), amble_world_step(), amble_box2d_before_step(), b2World_Step(),
// amble_box2d_after_step(). Nothing may change the world while characters step. Sensors are not solid.
// The world is Amble's XY plane: give characters `kind` 2D and a z of 0. Chains have two sides here.
// Lengths follow b2SetLengthUnitsPerMeter(). Amble's own stay metres; <amble/planar.h> speaks the game's units.
#ifndef AMBLE_BOX2D_H
#define AMBLE_BOX2D_H

#include <amble/character.h>

#include <box2d/box2d.h>

typedef struct amble_box2d amble_box2d;

// Adds what Box2D does not know of a shape: flags, push_limit, layers. Its material and surface velocity are filled in.
// Return false if it is not solid to characters. Called from the workers.
typedef bool amble_box2d_describe(void *user, b2ShapeId shape, amble_body *body);

typedef struct amble_box2d_desc {
    uint32_t size;
    b2WorldId world;
    uint32_t sub_steps; // 4: as given to b2World_Step(), so that riders turn just as their ground does.
    // False. True lets characters keep static shapes from tick to tick, which is faster, and then you must call
    // amble_box2d_statics_changed() after adding, removing or changing one.
    amble_bool keep_statics;
    b2Filter filter;                // The characters'.
    amble_box2d_describe *describe; // May be NULL.
    void *user;
} amble_box2d_desc;

static inline amble_box2d_desc amble_default_box2d(b2WorldId world) {
    amble_box2d_desc desc = {sizeof desc, world, 4, false, b2DefaultFilter(), NULL, NULL};
    return desc;
}

AMBLE_API amble_box2d *amble_box2d_create(const amble_box2d_desc *desc, amble_error *error);

// Destroys the characters' bodies too, so call it before the world goes.
AMBLE_API void amble_box2d_destroy(amble_box2d *adapter);

// For amble_world_add_source(). b2LoadShapeId() gives the shape behind a surface's `body`; for a body that can move,
// its first that is no sensor.
AMBLE_API const amble_source *amble_box2d_source(const amble_box2d *adapter);
AMBLE_API void amble_box2d_statics_changed(amble_box2d *adapter);

// Notes where the kinematic bodies are going in the next dt seconds. Call it after setting their velocities.
AMBLE_API amble_status amble_box2d_sync(amble_box2d *adapter, float dt, amble_error *error);

// Box2D's queries never give a shape whose maskBits are 0. Register one that the characters' positive group meets.
AMBLE_API amble_status amble_box2d_register_unmasked(amble_box2d *adapter, b2ShapeId shape, amble_error *error);

// Gives a character its shape on a body of its own mass, so that bodies, rays and sensors meet it; or returns a null
// id. For the dynamic mover that is its real body; for the others, a stand-in that is put back on each tick. Remove it
// before the character is destroyed.
AMBLE_API b2ShapeId amble_box2d_add_character(amble_box2d *adapter, amble_character *character, amble_error *error);
AMBLE_API void amble_box2d_remove_character(amble_box2d *adapter, amble_character *character);

// The character on whose body a shape is, or NULL. Shapes that you add to that body leave its mass alone.
AMBLE_API amble_character *amble_box2d_character(const amble_box2d *adapter, b2ShapeId shape);

AMBLE_API void amble_box2d_before_step(amble_box2d *adapter);
AMBLE_API amble_status amble_box2d_after_step(amble_box2d *adapter, amble_error *error);

#endif
