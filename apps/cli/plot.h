// The characters' paths over the level, from above and from the side, as SVG.
#ifndef AMB_CLI_PLOT_H
#define AMB_CLI_PLOT_H

#include "scene/scene.h"
#include "simulation/trace.h"

#include <stdio.h>

struct plot_point {
    amble_point at;
    amble_entity entity;
    const char *name, *mode;
    uint32_t order;
    bool jumps; // It was put here, and did not walk from the last point.
};

// Zeroed, it is empty.
struct plot {
    struct plot_point *points;
    uint32_t count, capacity;
    bool exhausted;
};

void plot_add(struct plot *plot, const struct trace_row *row, bool jumps);

// False if memory ran out. The rows' names must still be there.
bool plot_write(struct plot *plot, const amble_scene *scene, FILE *to);
void plot_release(struct plot *plot);

#endif
