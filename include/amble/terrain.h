// A source made from heights over the XZ plane: a function, or a grid of samples. It is one fixed body, with id 1.
// With Z up in `units` they are over the XY plane: wherever a height has an x and a z below, read x and y.
#ifndef AMBLE_TERRAIN_H
#define AMBLE_TERRAIN_H

#include <amble/source.h>

typedef struct amble_terrain amble_terrain;

// Called from the workers. It must give the same answer until amble_terrain_changed().
typedef float amble_height_function(void *user, double x, double z);
typedef uint32_t amble_material_function(void *user, double x, double z);

// An upright cylinder that stands `height` above the ground at its middle. Its body's id is its index plus 2.
typedef struct amble_obstacle {
    double x, z;
    float radius, height;
} amble_obstacle;

typedef struct amble_terrain_desc {
    uint32_t size;
    float cell; // 0.25 metres between samples. A sheer rise between two samples of a function is found to 1/256 of it.

    amble_height_function *height;     // Either this,
    amble_material_function *material; // May be NULL.
    void *user;

    const float *samples; // or these: rows along X, one after another along Z. Not copied. NaN is a hole.
    uint32_t columns, rows;
    amble_point origin; // Of the first sample. Its y is added to every height.

    const amble_obstacle *obstacles; // Copied.
    uint32_t obstacle_count;
    uint32_t padding;
    amble_layers layers;
    amble_allocator allocator;
    amble_units units; // {1, AMBLE_UP_Y}. Of every length here, and of what the functions take and give.

    // Both or neither, for a `height` that stops at the water's edge. Wherever that is no higher than `surface`, the
    // ground is `bed`; a jetty above the water stays. To make it wet, see amble_world_set_water_field().
    amble_height_function *bed, *surface;
} amble_terrain_desc;

AMBLE_API void amble_terrain_desc_init(amble_terrain_desc *desc, uint32_t size);

static inline amble_terrain_desc amble_default_terrain(void) {
    amble_terrain_desc desc;
    amble_terrain_desc_init(&desc, sizeof desc);
    return desc;
}

AMBLE_API amble_terrain *amble_terrain_create(const amble_terrain_desc *desc, amble_error *error);
AMBLE_API void amble_terrain_destroy(amble_terrain *terrain);

// For amble_world_add_source(). It lasts as long as the terrain.
AMBLE_API const amble_source *amble_terrain_source(const amble_terrain *terrain);

// Call it when the function's answers or the samples have changed.
AMBLE_API void amble_terrain_changed(amble_terrain *terrain);

#endif
