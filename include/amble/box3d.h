// A source that reads a Box3D world, which the game makes and owns. Link amble::box3d.
// One tick is: amble_box3d_sync(), amble_world_step(), amble_box3d_before_step(), b3World_Step(),
// amble_box3d_after_step(). Nothing may change the world while characters step. Sensors are not solid.
// Meshes and height fields have two sides here. Lengths follow b3SetLengthUnitsPerMeter(); Amble's stay metres.
#ifndef AMBLE_BOX3D_H
#define AMBLE_BOX3D_H

#include <amble/character.h>

#include <box3d/box3d.h>

typedef struct amble_box3d amble_box3d;

// Adds what Box3D does not know of a shape: flags, push_limit, layers. Its material and surface velocity are filled in.
// Return false if it is not solid to characters. Called from the workers.
typedef bool amble_box3d_describe(void *user, b3ShapeId shape, amble_body *body);

typedef struct amble_box3d_desc {
    uint32_t size;
    b3WorldId world;
    uint32_t sub_steps; // 4: as given to b3World_Step(), so that riders turn just as their ground does.
    // False. True lets characters keep static shapes from tick to tick, which is faster, and then you must call
    // amble_box3d_statics_changed() after adding, removing or changing one.
    amble_bool keep_statics;
    b3Filter filter;                // The characters'.
    amble_box3d_describe *describe; // May be NULL.
    void *user;
} amble_box3d_desc;

static inline amble_box3d_desc amble_default_box3d(b3WorldId world) {
    amble_box3d_desc desc = {sizeof desc, world, 4, false, b3DefaultFilter(), NULL, NULL};
    return desc;
}

AMBLE_API amble_box3d *amble_box3d_create(const amble_box3d_desc *desc, amble_error *error);

// Destroys the characters' bodies too, so call it before the world goes.
AMBLE_API void amble_box3d_destroy(amble_box3d *adapter);

// For amble_world_add_source(). b3LoadShapeId() gives the shape behind a surface's `body`; for a body that can move,
// its first that is no sensor.
AMBLE_API const amble_source *amble_box3d_source(const amble_box3d *adapter);
AMBLE_API void amble_box3d_statics_changed(amble_box3d *adapter);

// Notes where the kinematic bodies are going in the next dt seconds. Call it after setting their velocities.
AMBLE_API amble_status amble_box3d_sync(amble_box3d *adapter, float dt, amble_error *error);

// Box3D cannot give back a compound's data, so it must be registered: one that is not is reported to any character
// that comes near it. NULL forgets it.
AMBLE_API amble_status amble_box3d_register_compound(amble_box3d *adapter, b3ShapeId shape,
                                                     const b3CompoundData *compound, amble_error *error);

// Box3D's queries never give a shape whose maskBits are 0. Register one that the characters' positive group meets.
AMBLE_API amble_status amble_box3d_register_unmasked(amble_box3d *adapter, b3ShapeId shape, amble_error *error);

// Gives a character its shape on a body of its own mass, so that bodies, rays and sensors meet it; or returns a null
// id. For the dynamic mover that is its real body; for the others, a stand-in that is put back on each tick. Remove it
// before the character is destroyed.
AMBLE_API b3ShapeId amble_box3d_add_character(amble_box3d *adapter, amble_character *character, amble_error *error);
AMBLE_API void amble_box3d_remove_character(amble_box3d *adapter, amble_character *character);

// The character on whose body a shape is, or NULL. Shapes that you add to that body leave its mass alone.
AMBLE_API amble_character *amble_box3d_character(const amble_box3d *adapter, b3ShapeId shape);

AMBLE_API void amble_box3d_before_step(amble_box3d *adapter);
AMBLE_API amble_status amble_box3d_after_step(amble_box3d *adapter, amble_error *error);

#endif
