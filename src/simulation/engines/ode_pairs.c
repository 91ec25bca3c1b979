// The pairs that ODE must test. Its simple space tries them all, and its hash space keeps a bit for each.
#include "simulation/engines/ode_engine.h"

#include "base/memory.h"

#include <stdlib.h>

static const amble_allocator heap = {0};

static amble_bounds bounds_of_geom(dGeomID geom) {
    dReal box[6];
    dGeomGetAABB(geom, box);
    return (amble_bounds){{box[0], box[2], box[4]}, {box[1], box[3], box[5]}};
}

static void meet_loose(const struct ode_pairs *pairs, dGeomID geom, void *user, dNearCallback *near) {
    amble_bounds box = bounds_of_geom(geom);
    struct box_walk walk;
    box_walk_start(&walk, &pairs->tree, &box);
    for (uint32_t item; box_walk_next(&walk, &item);) {
        dSpaceCollide2(geom, pairs->loose[item], user, near);
    }
}

static bool add_loose(struct ode_pairs *pairs, dGeomID geom, uint32_t item) {
    dGeomID *loose = amb_grow(&heap, pairs->loose, &pairs->capacity, item + 1, sizeof(dGeomID));
    pairs->loose = loose != NULL ? loose : pairs->loose;
    if (loose == NULL || !amb_box_tree_reserve(&pairs->tree, &heap)) {
        return false;
    }
    loose[item] = geom;
    amb_box_tree_insert(&pairs->tree, bounds_of_geom(geom), item);
    return true;
}

bool amb_ode_find_pairs(struct ode_pairs *pairs, dSpaceID space, bool (*is_loose)(dGeomID), void *user,
                        dNearCallback *near) {
    amb_box_tree_empty(&pairs->tree);
    uint32_t count = 0;
    for (int i = 0; i < dSpaceGetNumGeoms(space); i++) {
        dGeomID geom = dSpaceGetGeom(space, i);
        if (dGeomIsEnabled(geom) && is_loose(geom)) {
            meet_loose(pairs, geom, user, near);
            if (!add_loose(pairs, geom, count++)) {
                return false;
            }
        }
    }
    for (int i = 0; count > 0 && i < dSpaceGetNumGeoms(space); i++) {
        dGeomID geom = dSpaceGetGeom(space, i);
        if (dGeomIsEnabled(geom) && !is_loose(geom)) {
            meet_loose(pairs, geom, user, near);
        }
    }
    return true;
}

void amb_ode_release_pairs(struct ode_pairs *pairs) {
    amb_release(&heap, pairs->tree.nodes);
    amb_release(&heap, pairs->loose);
}
