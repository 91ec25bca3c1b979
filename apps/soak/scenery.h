// The checker's own copy of a scene's solid objects. Once made it never changes, so threads may share it.
#ifndef AMB_SOAK_SCENERY_H
#define AMB_SOAK_SCENERY_H

#include "pieces.h"
#include "scene/scene.h"

// The fixed objects together, in the world's frame; or one object that can move, in its own.
struct part {
    struct pieces pieces;
    uint32_t object; // SCENE_NONE for the fixed part.
};

// A piece that a bot may start on.
struct floor {
    const struct piece *piece;
    uint32_t part;
    double odds; // The running total, with those before it.
};

struct scenery {
    const struct scene_object *objects;
    struct part *parts; // The first is the fixed one.
    uint32_t part_count;
    amble_pose *start_poses; // One for each part.
    amble_bounds bounds;     // Of everything, as it starts.
    bool has_restless;       // See survey_nearest_restless().
    bool has_climbable;
    struct floor *floors;
    uint32_t floor_count;
};

// The objects must outlive it.
amble_status scenery_create(struct scenery *scenery, const struct scene_object *objects, uint32_t count,
                            amble_error *error);
void scenery_release(struct scenery *scenery);

// It starts with +Y.
void scenery_weigh_floors(struct scenery *scenery, xyz up);

// Of everything, with a pose for each part.
amble_bounds scenery_bounds(const struct scenery *scenery, const amble_pose *poses);

// The scenery at one moment, as one character meets it.
struct survey {
    const struct scenery *scenery;
    const amble_pose *poses; // One for each part.
    amble_layers layers;
    bool rigid_only; // Leaves out what a character may rightly be inside: soft, one-way and dynamic bodies.
};

// The nearest object within `limit` of a segment in the world; or `limit` and SCENE_NONE.
struct nearest survey_nearest(const struct survey *survey, struct segment segment, double limit);

// Likewise among the parts that can move.
struct nearest survey_nearest_moving(const struct survey *survey, struct segment segment, double limit);

// Likewise among what can move a character while it keeps still itself: conveyors, and soft and dynamic bodies.
struct nearest survey_nearest_restless(const struct survey *survey, struct segment segment, double limit);

// Likewise among climbable regions.
struct nearest survey_nearest_climbable(const struct survey *survey, struct segment segment, double limit);

// Likewise in one part, for a segment in that part's frame.
struct nearest survey_nearest_in(const struct survey *survey, uint32_t part, struct segment segment, double limit);

// An object that overlaps a box in the world, among the first `part_count` parts; or SCENE_NONE.
uint32_t survey_overlap(const struct survey *survey, const struct block *block, uint32_t part_count);

// A segment in the world, as a part sees it.
struct segment survey_inward(const struct survey *survey, uint32_t part, struct segment segment);

#endif
