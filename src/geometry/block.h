// A box against a block: a solid box whose axes are the world's too, as a tile's are. Their sides are all that can part
// them, so this spares the block's twelve triangles.
#ifndef AMB_GEOMETRY_BLOCK_H
#define AMB_GEOMETRY_BLOCK_H

#include "geometry/lanes.h"
#include "geometry/neighbourhood.h"

static inline bool takes_blocks(const struct lane_query *query) {
    return query->box != NULL && !query->box->turned;
}

// These fill in a contact's geometry as the box's kernels would, or return false.
bool amb_block_touch(const struct primitive *block, const struct lane_query *query, vec3 plane,
                     struct contact *contact);
bool amb_block_sweep(const struct primitive *block, const struct lane_query *query, struct contact *contact);

#endif
