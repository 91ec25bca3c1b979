// A box's contacts with each kind of primitive. See box.h for which normal an overlap gets.
#ifndef AMB_GEOMETRY_BOX_CONTACTS_H
#define AMB_GEOMETRY_BOX_CONTACTS_H

#include "geometry/lanes.h"
#include "geometry/neighbourhood.h"

// Runs the kernels on a batch. The back of a solid's face is not hit.
void amb_box_test(const struct lanes *lanes, const struct primitive *const *batch, int count,
                  const struct lane_query *query, bool sweeping, struct lane_hits *hits);

// These fill in a contact's geometry.
void amb_box_triangle(const struct primitive *triangle, const struct lane_query *query, const struct lane_hits *hits,
                      int lane, struct contact *contact);
bool amb_box_round(const struct primitive *round, const struct lane_query *query, bool sweeping,
                   struct contact *contact);

#endif
