// Whether a level looks to be in other units than metres, or on its side.
#ifndef AMB_CLI_LOOKS_H
#define AMB_CLI_LOOKS_H

#include "math/wide.h"
#include "scene/scene.h"

// A scene may place one mesh any number of times, and so many triangles are enough to judge by.
#define LOOKS_ENOUGH_TRIANGLES 20000000u

// Start with zeros.
struct looks {
    wide3 min, max;
    double facing_y, facing_z; // Areas.
    uint64_t triangles, long_triangles, huge_triangles;
};

void looks_add(struct looks *looks, const struct scene_mesh *mesh, amble_pose pose, amble_vec3 scale);

// Reports each doubt as a warning about `path`, with the remedy for a bare mesh file or for a scene.
void looks_warn(const struct looks *looks, const char *path, bool bare, const amble_scene_options *options);

#endif
