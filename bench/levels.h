// Levels of the benchmark's own making, so that it runs anywhere.
#ifndef AMB_BENCH_LEVELS_H
#define AMB_BENCH_LEVELS_H

#include "scene/scene.h"

#include <amble/level.h>

struct made_level {
    amble_vec3 *vertices;
    uint32_t *indices;
    uint32_t vertex_count, triangle_count, vertex_capacity, index_capacity;
    bool exhausted;
};

// Rolling ground of so many cells each way, each `cell` metres wide, centred on the origin.
struct made_level make_hills(uint32_t cells, double cell);

// "hills", "town" (walls, stairs and ramps) or "rubble" (a dense floor of stones).
extern const char *const made_level_names[];
struct made_level make_level(const char *name);

amble_mesh_desc made_level_mesh(const struct made_level *level);
void made_level_release(struct made_level *level);

double hills_height(double x, double z);

#endif
