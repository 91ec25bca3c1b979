// What a trigger asks of a box. The toolkit's public queries answer it for a capsule.
#ifndef AMB_QUERY_PASSAGE_H
#define AMB_QUERY_PASSAGE_H

#include "geometry/box.h"

#include <amble/mover.h>

enum passage {
    PASSAGE_NONE,
    PASSAGE_INSIDE,  // It overlaps something now,
    PASSAGE_THROUGH, // or else it did on its way here.
};

// For a box about the query's origin, which began at `back` from there. Sides that are flush do not overlap.
amble_status amb_find_passage(amble_world *world, const amble_query *query, struct box box, vec3 back,
                              enum passage *passage, amble_error *error);

#endif
