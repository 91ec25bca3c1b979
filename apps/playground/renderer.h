// Draws a list of meshes with OpenGL 3.3: a sky, sunlight, shadows and a grid of metres.
// Through a flat lens it draws a section instead: what the plane cuts is solid, and what lies behind it is faint.
#ifndef AMB_PLAYGROUND_RENDERER_H
#define AMB_PLAYGROUND_RENDERER_H

#include "lens.h"
#include "scene/scene.h"

enum finish {
    FINISH_PLAIN,
    FINISH_FIXED,  // The world's grid, and a tint where it is too steep.
    FINISH_MOVING, // The same, with a grid of its own.
    FINISH_WATER,  // This and the rest are seen through.
    FINISH_GLASS,
    FINISH_WIRE, // Only its edges.
    FINISH_INK,  // Unlit, and drawn over what is just in front of it.
};

struct prop {
    const struct scene_mesh *mesh; // The scene's, or a built-in one.
    amble_pose pose;
    amble_vec3 scale;
    uint32_t colour; // 0xRRGGBBAA.
    enum finish finish;
};

// In the order of amb_built_in_meshes.
enum solid {
    SOLID_BLOCK,
    SOLID_WEDGE,
    SOLID_CYLINDER,
    SOLID_BALL,
    SOLIDS,
};

// All that one frame shows.
struct picture {
    struct prop *props;
    uint32_t count, capacity;
    struct scene_mesh solids[SOLIDS];
    struct lens lens;
    float aspect;
    amble_point focus; // Shadows are sharp round this.
    amble_vec3 up;     // For judging slopes. Zero tints none.
    float least_floor; // The upward part of the steepest walkable normal.
    float ink_lift;    // How far that is.
    float seconds;     // For ripples.
    bool metre_grid;   // On a flat level.
    bool z_up;         // For the sky and the sun.
};

struct renderer;

// Needs a current context.
struct renderer *renderer_create(amble_error *error);
void renderer_destroy(struct renderer *renderer);

// Meshes are uploaded when they are first drawn, and known by their address: call this when any is released.
void renderer_forget_meshes(struct renderer *renderer);

void renderer_draw(struct renderer *renderer, const struct picture *picture, int width, int height);

// What has been drawn, as a PNG file.
amble_status renderer_save(const char *path, int width, int height, amble_error *error);

#endif
