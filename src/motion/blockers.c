#include "motion/blockers.h"

// A way out that gains less than this for each metre is none.
#define BLOCKER_LEAST_GAIN 1e-3f

// Metres. A shorter answer is rounding.
#define BLOCKER_LEAST_MOVE (0.2f * SLOP)

void amb_blockers_add(struct blockers *blockers, const struct contact *contact, vec3 way_out, float depth, vec3 tried) {
    float length = v3_length(way_out);
    if (length < BLOCKER_LEAST_GAIN || blockers->count == BLOCKER_CAPACITY - 1) {
        return;
    }
    vec3 normal = v3_scale(way_out, 1.0f / length);
    blockers->contacts[blockers->count] = *contact;
    blockers->planes[blockers->count++] = (struct half_space){normal, v3_dot(normal, tried) + depth / length};
}

// Other characters are planes for the whole tick. On the ground, one overhead is no obstacle.
void amb_blockers_start(const struct motion *motion, struct blockers *blockers, bool level) {
    blockers->count = 0;
    blockers->solution.active_count = 0;
    for (int i = 0; i < motion->others.count; i++) {
        const struct crowd_plane *other = &motion->others.items[i];
        float slack = max_f(v3_dot(other->normal, motion->moved) - other->offset, 0.0f);
        if (slack > 2.0f * motion->build->stride || (level && along_up(motion, other->normal) < -WALL_SIN)) {
            continue;
        }
        struct contact contact = {
            .surface = {other->tag, AMBLE_SOURCE_CHARACTERS, 0},
            .point = v3_along(v3_along(motion->shape.foot, motion->shape.spine, other->share), other->normal,
                              -motion->build->reach),
            .normal = other->normal,
            .face = other->normal,
            .on_edge = true,
        };
        amb_blockers_add(blockers, &contact, level ? across_up(motion, other->normal) : in_plane(motion, other->normal),
                         -slack, v3_zero());
    }
}

bool amb_blockers_solve(struct blockers *blockers, vec3 move, const struct half_space *cap) {
    struct solution *solution = &blockers->solution;
    if (cap != NULL) {
        blockers->planes[blockers->count] = *cap;
    }
    *solution = amb_solve(blockers->planes, blockers->count + (cap != NULL), move);
    int kept = 0;
    for (int i = 0; i < solution->active_count; i++) {
        solution->active[kept] = solution->active[i];
        kept += solution->active[i] < blockers->count;
    }
    solution->active_count = kept;
    float length = v3_length(solution->point);
    return solution->feasible && length <= v3_length(move) + 2.0f * SLOP &&
           (kept == 0 || (v3_dot(solution->point, move) > 0.0f && length > BLOCKER_LEAST_MOVE));
}
