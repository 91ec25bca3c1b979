// The level's own data.
#ifndef AMB_LEVEL_LEVEL_H
#define AMB_LEVEL_LEVEL_H

#include "geometry/box_tree.h"
#include "geometry/hull.h"
#include "geometry/own_source.h"
#include "geometry/triangle_tree.h"

struct amble_mesh {
    amble_level *level; // NULL if any may use it.
    amble_mesh *previous, *next;
    uint32_t users; // Bodies, and the game until it gives the mesh up.
    struct extent box;
    struct triangle_tree tree; // Of its triangles, or of a large hull's faces.
    struct convex_hull hull;
    vec3 middle; // Of a large hull,
    float depth; // and how far that is from its nearest face.
};

struct level_body {
    amble_body_desc desc; // Its pose and velocities are kept up as it moves.
    amble_pose from, target;
    bool has_target;
    amble_bounds local; // Round its shape, in its frame.
    uint32_t leaf;      // 0 while the slot is free.
    uint32_t generation;
    uint64_t id;
    uint32_t chain; // The next slot, plus one, whose chosen id has the same hash.
    uint32_t link;  // A kinematic body's place in `kinematic`, or the next free slot plus one.
};

struct amble_level {
    struct own_source own;
    amble_allocator allocator;
    struct level_body *bodies;
    uint32_t body_count, body_capacity, free_slot;
    uint32_t *kinematic; // Slots.
    uint32_t kinematic_count, kinematic_capacity;
    struct box_tree trees[2]; // By kind.
    amble_mesh *meshes;
    uint32_t *chains; // For the ids that the game chose.
    uint32_t chain_count;
};

// NULL, with the error filled in, if there is none.
struct level_body *amb_level_find(const amble_level *level, uint64_t id, amble_error *error);

// A new body, which has no leaf yet, gets the chosen id or for 0 the level's own. A chosen one must have room reserved.
bool amb_level_reserve_id(amble_level *level);
void amb_level_give_id(amble_level *level, struct level_body *body, uint64_t chosen);
void amb_level_take_id(amble_level *level, const struct level_body *body);

// Moves a body's leaf to where it now is.
void amb_level_refit(amble_level *level, struct level_body *body);

void amb_level_open_source(amble_level *level);
void amb_level_clip(const struct own_source *own, amble_layers layers, struct path *path);

// NULL if it is no level's.
amble_level *amb_level_of_source(const amble_source *source);

#endif
