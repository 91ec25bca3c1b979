#include "looks.h"

#include "math/pose.h"

#include <stdio.h>

// In metres. Levels in centimetres or in Quake's units are large in all ways at once, which real ones seldom are.
#define LOOKS_SMALL_LEVEL 3.0
#define LOOKS_LARGE_LEVEL 300.0
#define LOOKS_TALL_LEVEL 100.0
#define LOOKS_LONG_EDGE 3.0
#define LOOKS_HUGE_EDGE 200.0

#define LOOKS_FACING 0.85      // The cosine within which a triangle faces along an axis.
#define LOOKS_TALL_PASSAGE 8.0 // Below this, a level that is narrow in Z may just be a corridor.

static void add_triangle(struct looks *looks, const wide3 corners[3]) {
    double longest = 0;
    if (looks->triangles++ == 0) {
        looks->min = looks->max = corners[0];
    }
    for (int i = 0; i < 3; i++) {
        wide3 at = corners[i];
        looks->min = (wide3){fmin(looks->min.x, at.x), fmin(looks->min.y, at.y), fmin(looks->min.z, at.z)};
        looks->max = (wide3){fmax(looks->max.x, at.x), fmax(looks->max.y, at.y), fmax(looks->max.z, at.z)};
        longest = fmax(longest, w3_length(w3_sub(corners[(i + 1) % 3], at)));
    }
    looks->long_triangles += longest > LOOKS_LONG_EDGE;
    looks->huge_triangles += longest > LOOKS_HUGE_EDGE;
    wide3 normal = w3_cross(w3_sub(corners[1], corners[0]), w3_sub(corners[2], corners[0]));
    double area = w3_length(normal);
    looks->facing_y += fabs(normal.y) > LOOKS_FACING * area ? area : 0;
    looks->facing_z += fabs(normal.z) > LOOKS_FACING * area ? area : 0;
}

void looks_add(struct looks *looks, const struct scene_mesh *mesh, amble_pose pose, amble_vec3 scale) {
    for (const uint32_t *index = mesh->indices; index < mesh->indices + 3 * (size_t)mesh->triangle_count; index += 3) {
        wide3 corners[3];
        for (int i = 0; i < 3; i++) {
            vec3 scaled = w3_round(w3_times(w3_of(mesh->vertices[index[i]]), w3_of(scale)));
            corners[i] = w3_add(pose.position, w3_of(quat_rotate(pose.rotation, scaled)));
        }
        add_triangle(looks, corners);
    }
}

static void warn(const amble_scene_options *options, const char *path, wide3 size, const char *doubt,
                 const char *remedy) {
    char message[300];
    (void)snprintf(message, sizeof message, "the level measures %.4g by %.4g by %.4g m, and looks to be %s; %s", size.x,
                   size.y, size.z, doubt, remedy);
    options->report(options->report_user, &(amble_finding){path, message, 0, 0, true});
}

void looks_warn(const struct looks *looks, const char *path, bool bare, const amble_scene_options *options) {
    wide3 size = w3_sub(looks->max, looks->min);
    double longest = fmax(size.x, fmax(size.y, size.z));
    double shortest = fmin(size.x, fmin(size.y, size.z));
    if (longest < LOOKS_SMALL_LEVEL) {
        warn(options, path, size, "in other units, since a character is 1.8 m tall",
             bare ? "--scale gives the metres in one unit" : "an object's scale gives the metres in one unit");
    } else if (longest > LOOKS_LARGE_LEVEL &&
               2 * (shortest > LOOKS_TALL_LEVEL ? looks->long_triangles : looks->huge_triangles) > looks->triangles) {
        warn(options, path, size, "in other units",
             bare ? "try --scale 0.01 for centimetres, 0.001 for millimetres or 0.0254 for inches"
                  : "try scale = 0.01 for centimetres, 0.001 for millimetres or 0.0254 for inches");
    }
    bool flat_in_z = size.z < 0.75 * size.y && (size.y > LOOKS_TALL_PASSAGE || size.z < 0.25 * size.y);
    if (flat_in_z && looks->facing_z > looks->facing_y) {
        const char *flag = options->up == AMBLE_UP_Z ? "try it without --up z" : "try --up z";
        warn(options, path, size, "on its side", bare ? flag : "if its Z is up, try rotate = [-90, 0, 0]");
    }
}
