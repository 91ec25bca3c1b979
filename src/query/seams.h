// Telling a real edge from one that is buried in a surface. It needs no adjacency, so it covers T-joins, unwelded
// meshes and separate boxes.
#ifndef AMB_QUERY_SEAMS_H
#define AMB_QUERY_SEAMS_H

#include "geometry/neighbourhood.h"

// Drops each contact of a sorted list that a nearer one already holds off, and returns how many are left.
int amb_drop_buried(struct contact *contacts, int count);

// Puts a contact in its place in a sorted list, and returns the new count. The farthest falls off a full one.
int amb_insert_contact(struct contact *contacts, int count, int capacity, const struct contact *contact);

struct segment_touch {
    vec3 a, b;
    float reach;
    bool each_body; // One body hides nothing of another but their seam, so that the caller may leave either out.
};

// As amb_neighbourhood_touch(), without what is buried. However many primitives that is, none of them takes up room:
// only a list that comes back full can lack anything, and then only what is farther than all in it.
int amb_touch_surfaces(struct neighbourhood *near, const struct segment_touch *touch, const struct sieve *sieve,
                       struct contact *contacts, int capacity);

// The same two for a box. Its overlaps are as deep as it came in, so a buried one may come before the one that hides
// it.
int amb_drop_buried_from_box(vec3 centre, struct contact *contacts, int count);
int amb_touch_box_surfaces(struct neighbourhood *near, const struct box_query *query, float margin,
                           const struct sieve *sieve, struct contact *contacts, int capacity);

// Drops each edge that a box's sweep meets only after it has gone into something solid.
int amb_drop_buried_on_path(struct contact *contacts, int count);

#endif
