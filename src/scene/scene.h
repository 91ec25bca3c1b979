// A scene as the reader leaves it: checked, with names, parents and sizes resolved.
#ifndef AMB_SCENE_SCENE_H
#define AMB_SCENE_SCENE_H

#include "scene/inputs.h"
#include "scene/names.h"

#include <amble/scene.h>
#include <amble/world.h>

#include <string.h>

#define SCENE_FORMAT 1
#define SCENE_MAX_LAYERS 32

// Indexed triangles. A built-in mesh is wound anticlockwise from outside.
struct scene_mesh {
    const char *name;
    bool built_in;
    const amble_vec3 *vertices;
    const uint32_t *indices; // Three for each triangle.
    uint32_t vertex_count, triangle_count;
    amble_vec3 min, max;
};

enum scene_shape_kind {
    SCENE_SHAPE_BOX,
    SCENE_SHAPE_SPHERE,
    SCENE_SHAPE_CAPSULE,  // Along the object's Y.
    SCENE_SHAPE_CYLINDER, // Likewise.
    SCENE_SHAPE_HULL,     // The convex hull of the object's mesh, with each vertex times the object's scale.
    SCENE_SHAPE_MESH,     // Its triangles, scaled likewise.
};

// In metres, in the object's frame: the scale is already in these numbers.
struct scene_shape {
    enum scene_shape_kind kind;
    amble_vec3 offset; // Of the centre; for a hull or mesh, of the mesh's origin.
    amble_vec3 half;   // Of the box round it, whatever its kind.
    float radius;      // Sphere, capsule, cylinder.
    float half_height; // A cylinder's; a capsule's without its caps.
};

struct scene_body {
    amble_body_kind kind;
    struct scene_shape shape;
    amble_layers layers;
    uint32_t flags; // AMBLE_BODY_ONE_WAY, _LADDER, _CLIMBABLE.
    amble_material material;
    float density;
    float mass; // As given, or the density times the volume.
    float friction, restitution, gravity_scale;
    float linear_damping, angular_damping;
    bool ccd;
    float push_limit; // Or AMBLE_NONE.
    amble_vec3 velocity;
    amble_vec3 spin; // Radians a second, in the world's axes.
    amble_vec3 surface_velocity;
    struct scene_place place, ccd_place; // For an engine's warnings.
};

static inline struct scene_body scene_fixed_body(struct scene_shape shape) {
    struct scene_body body;
    memset(&body, 0, sizeof body);
    body.shape = shape;
    body.layers.mask = UINT32_MAX;
    body.material.speed = body.material.grip = 1;
    body.friction = 0.5f;
    body.push_limit = AMBLE_NONE;
    return body;
}

struct scene_trigger {
    struct scene_shape shape;
    amble_layers layers;
    bool has_mask; // Then the mask alone says what it senses.
};

struct scene_path {
    amble_point to; // In the world.
    double period;  // Seconds there and back.
};

// A dynamic body's hinge to the world.
struct scene_hinge {
    amble_point anchor; // In the world.
    amble_vec3 axis;    // In the world; unit.
    bool limited;
    float lower, upper; // Radians from the starting pose, by the right hand about the axis.
};

// A pull toward the object's origin (strength, radius), or a zone (vector, box). The other pair is zero.
struct scene_gravity {
    float strength, radius;
    amble_vec3 vector;
    struct scene_shape box;
    bool replaces; // All other gravity, within it.
};

struct scene_water {
    struct scene_shape box;
    amble_vec3 current;
};

// Each part is NULL unless the object has it.
struct scene_object {
    const char *name; // Unique.
    struct scene_place place;
    const struct scene_mesh *mesh; // May be NULL.
    uint32_t parent;               // Or SCENE_NONE. It places the object.
    uint32_t carrier;              // For a trigger: the parent that it then goes with, plus 1. Or 0.
    amble_pose pose;               // In the world.
    amble_vec3 scale;              // With its parents'. No part is zero; any may be negative.
    bool hidden;
    bool names_mesh; // Even one that was not found, so that its want of a size is no second finding.
    const struct scene_body *body;
    const struct scene_trigger *trigger;
    const struct scene_path *path;
    const struct scene_hinge *hinge;
    const struct scene_gravity *gravity;
    const struct scene_water *water;
    const amble_character_desc *character; // Its feet are the pose's position. Its tag is 0.
};

static inline bool object_moves(const struct scene_object *object) {
    return object->character != NULL || (object->body != NULL && object->body->kind != AMBLE_BODY_FIXED);
}

struct scene_layer {
    const char *name;
    amble_layers layers;
};

// How many of a map's tiles and objects in one layer turned out to be one thing.
struct map_tally {
    const char *layer, *name, *role;
    uint64_t count;
};

struct amble_scene {
    struct arena arena; // Holds all that follows.
    const char *path;
    bool bare;         // Made from a mesh file or a map alone. A mesh is object 0, and its character object 1.
    double bottom;     // Of that mesh or map.
    amble_units units; // Of its files and traces. All here is in metres.
    amble_vec3 gravity;
    double rate;             // Ticks a second.
    uint32_t max_primitives; // 0 leaves the world's.
    struct scene_layer layers[SCENE_MAX_LAYERS];
    uint32_t layer_count;
    struct scene_mesh *meshes; // The scene's own, the built-in ones, and then a map's.
    uint32_t mesh_count;
    struct scene_object *objects;
    uint32_t object_count, character_count;
    uint32_t first_character;
    struct names object_names;
    const amble_grid *grids;
    const struct map_tally *tallies; // NULL without a map.
    uint32_t grid_count, tally_count;
    struct amble_inputs inputs; // The scene's own.
};

// SCENE_NONE if there is none. In logarithmic time.
static inline uint32_t scene_find_object(const amble_scene *scene, const char *name) {
    return amb_names_find(&scene->object_names, name);
}

#endif
