// Spheres, capsules and cylinders, exactly and in double, so that a planet is as smooth as a pebble.
#ifndef AMB_GEOMETRY_ROUND_H
#define AMB_GEOMETRY_ROUND_H

#include "geometry/lanes.h"
#include "geometry/neighbourhood.h"

// These fill in a contact's geometry, or return false.
bool amb_round_touch(const struct primitive *round, const struct lane_query *query, struct contact *contact);
bool amb_round_sweep(const struct primitive *round, const struct lane_query *query, struct contact *contact);

// The share of each segment at which the two are nearest. Of equal pairs, the one nearest the first's start.
struct segment_shares {
    double first, second;
};

struct segment_shares amb_nearest_shares(wide3 first_from, wide3 first, wide3 second_from, wide3 second);

#endif
