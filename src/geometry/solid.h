// The inside of a box or a hull. Its outside is met through its triangles.
#ifndef AMB_GEOMETRY_SOLID_H
#define AMB_GEOMETRY_SOLID_H

#include "geometry/lanes.h"
#include "geometry/neighbourhood.h"

bool amb_segment_enters(const struct primitive *solid, vec3 from, vec3 segment);

// If the segment, or the axis of a box, enters the solid, fills in the contact's geometry with the short way out.
bool amb_solid_enter(const struct primitive *solid, const struct lane_query *query, vec3 plane,
                     struct contact *contact);

// The segment that stands for a box there.
struct lane_query amb_solid_axis(const struct lane_query *query);

#endif
