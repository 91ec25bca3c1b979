// Splitting a face into triangles. Recordings depend on which diagonals are chosen, so that choice must not change.
#ifndef AMB_SCENE_MESHES_POLYGON_H
#define AMB_SCENE_MESHES_POLYGON_H

#include <amble/base.h>

#include <stdbool.h>

// Room to work in: one for each corner.
struct polygon_corner {
    double x, y;
    uint32_t before, after;
    uint32_t blocker; // The corner that last lay in its ear.
    uint32_t listed;  // Not its own: an entry in the list of corners that may lie in an ear.
    bool clipped;
};

enum polygon_result {
    POLYGON_SPLIT,
    POLYGON_CROSSES_ITSELF, // The triangles cover more than the outline does.
    POLYGON_TOO_INTRICATE,  // Concave, with more than SCENE_MAX_CONCAVE_CORNERS. There are no triangles.
};

// Writes `count - 2` triangles, each as three places in `points`, wound as the face is. It need not be quite flat.
enum polygon_result amb_polygon_split(const amble_vec3 *points, uint32_t count, struct polygon_corner *corners,
                                      uint32_t *triangles);

#endif
