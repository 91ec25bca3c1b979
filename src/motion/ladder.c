#include "motion/ladder.h"

// In reaches: how far from the rungs it can be.
#define LADDER_ARM 0.25f

// A move must be within 60 degrees of square to a ladder to grab it.
#define LADDER_SQUARELY 0.5f

// A spring or a flat foot keeps it that much farther from the top. A box may be a stride past that, or on its way up a
// step that stands behind it.
bool amb_find_ladder(struct motion *motion, struct contact *ladder) {
    float margin = LADDER_ARM * motion->build->reach + motion->build->rest + motion->desc->perch;
    struct sieve ladders = motion->solid;
    ladders.with = TRAIT_LADDER;
    if (motion->shape.box == NULL) {
        return shape_touch(&motion->shape, motion->near, margin, &ladders, ladder, 1) > 0;
    }
    margin += motion->build->stride;
    // All the triangles of a top are as near to its sole, and only together do they give the nearest point.
    struct contact contacts[MOST_CONTACTS];
    if (shape_touch(&motion->shape, motion->near, margin + motion->desc->max_step, &ladders, contacts, MOST_CONTACTS) ==
        0) {
        return false;
    }
    *ladder = contacts[0];
    return -shape_depth(&motion->shape, ladder) <= margin || is_walkable(motion, ladder->normal);
}

bool amb_steps_onto_ladder(struct motion *motion) {
    struct contact ladder;
    if (!amb_find_ladder(motion, &ladder)) {
        return false;
    }
    bool is_box = motion->shape.box != NULL;
    if (is_box ? along_up(motion, v3_sub(ladder.point, motion_sole(motion))) > motion->build->lip
               : along_up(motion, ladder.normal) <= WALL_SIN) {
        return false;
    }
    motion->report.ladder_normal = is_box ? outward_of(motion, &ladder) : ladder.normal;
    motion->report.over_ladder = true;
    return amb_wants_ladder(motion);
}

bool amb_wants_ladder(const struct motion *motion) {
    float into = -v3_dot(v3_unit(motion->wish), v3_unit(across_up(motion, motion->report.ladder_normal)));
    return motion->desc->climb_speed > 0.0f && (motion->report.over_ladder ? -into : into) > LADDER_SQUARELY;
}
