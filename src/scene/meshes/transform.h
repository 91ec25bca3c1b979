// Affine maps in double, for the nodes of a mesh file.
#ifndef AMB_SCENE_MESHES_TRANSFORM_H
#define AMB_SCENE_MESHES_TRANSFORM_H

#include "math/wide.h"

struct transform {
    double row[3][4];
};

static inline struct transform transform_identity(void) {
    return (struct transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

static inline wide3 transform_row(const struct transform *transform, int i) {
    return (wide3){transform->row[i][0], transform->row[i][1], transform->row[i][2]};
}

static inline wide3 transform_point(const struct transform *transform, wide3 point) {
    return (wide3){w3_dot(transform_row(transform, 0), point) + transform->row[0][3],
                   w3_dot(transform_row(transform, 1), point) + transform->row[1][3],
                   w3_dot(transform_row(transform, 2), point) + transform->row[2][3]};
}

static inline struct transform transform_join(const struct transform *outer, struct transform inner) {
    struct transform both;
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 4; k++) {
            const double *row = outer->row[i];
            both.row[i][k] =
                row[0] * inner.row[0][k] + row[1] * inner.row[1][k] + row[2] * inner.row[2][k] + (k == 3 ? row[3] : 0);
        }
    }
    return both;
}

static inline bool transform_mirrors(const struct transform *transform) {
    return w3_dot(w3_cross(transform_row(transform, 0), transform_row(transform, 1)), transform_row(transform, 2)) < 0;
}

#endif
