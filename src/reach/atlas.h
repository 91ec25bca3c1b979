// The places of a search, and the grid that finds them. A cell is a column along the axis that is nearest to up, so
// that a slope has as many places as a floor. Within a column, places are told apart by what lies between them.
#ifndef AMB_REACH_ATLAS_H
#define AMB_REACH_ATLAS_H

#include "reach/reach.h"

struct cell {
    int64_t index[3];
    double within[3]; // From 0 to 1.
    double size;
    int upright; // The axis.
    uint64_t key;
};

struct cell amb_cell_of(const amble_reach *reach, const struct bearing *bearing);

// A block is a cube of a coarser grid. A roster holds those of several sorts, and is asked whether it has the block
// round a point or one that touches that.
uint64_t amb_block_key(const amble_reach *reach, amble_point at, double size);
void amb_note_block(amble_reach *reach, struct roster *roster, amble_point at, double size, uint64_t sort);
bool amb_block_is_near(const amble_reach *reach, const struct roster *roster, amble_point at, double size,
                       uint64_t sort);

// A place in the same cell, within `range`, that is as good as being here. The scout's bodies must be at its time.
uint32_t amb_find_place(const amble_reach *reach, struct scout *scout, const struct bearing *bearing, float range);

// These three set `exhausted` if there is no memory, and the first two then return NO_PLACE.
uint32_t amb_add_place(amble_reach *reach, uint32_t parent, const struct finding *finding);
uint32_t amb_add_end(amble_reach *reach, uint32_t parent, const struct finding *finding);
void amb_add_edge(amble_reach *reach, uint32_t from, uint32_t to);

// The place that stands for all that walks join to this one.
uint32_t amb_region_of(const amble_reach *reach, uint32_t place);
void amb_join_regions(amble_reach *reach, uint32_t first, uint32_t second);

// With its vehicle as that stands at tick 0.
amble_point amb_place_point(const amble_reach *reach, const struct place *place);

#endif
