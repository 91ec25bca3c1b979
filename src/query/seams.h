// Telling a real edge from one that is buried in a surface.
#ifndef AMB_QUERY_SEAMS_H
#define AMB_QUERY_SEAMS_H

#include "geometry/neighbourhood.h"

// Drops each contact of a sorted list that a nearer one already holds off, and returns how many are left. It needs no
// adjacency, so it covers T-joins, unwelded meshes and separate boxes.
int amb_drop_buried(struct contact *contacts, int count);

#endif
