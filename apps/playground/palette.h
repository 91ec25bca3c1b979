// A colour says what an object does.
#ifndef AMB_PLAYGROUND_PALETTE_H
#define AMB_PLAYGROUND_PALETTE_H

#include "scene/scene.h"

#define LEGEND_ROWS 12
#define SOLID_COLOUR 0xD3CCC0FFu

struct paint {
    char name[13];   // As much as a legend has room for. Empty for an object that does nothing.
    uint32_t colour; // 0xRRGGBBAA.
};

// Triggers go by their names, less any number at the end: "spikes" and "spikes 2" are one kind.
struct paint paint_of(const struct scene_object *object);

// The kinds that a scene has, in the order in which they first appear.
struct legend {
    struct paint rows[LEGEND_ROWS];
    uint32_t count;
};

struct legend legend_of(const amble_scene *scene);

#endif
