#include "motion/blockers.h"

// A way out that gains less than this for each metre is none.
#define BLOCKER_LEAST_GAIN 1e-3f

// Metres. A shorter answer is rounding.
#define BLOCKER_LEAST_MOVE (0.2f * SLOP)

// Only the planes that held the last answer are sure to be needed again. Any other is found again if it is.
static void keep_active_blockers(struct blockers *blockers) {
    struct solution *solution = &blockers->solution;
    struct half_space planes[3];
    struct contact contacts[3];
    for (int i = 0; i < solution->active_count; i++) {
        planes[i] = blockers->planes[solution->active[i]];
        contacts[i] = blockers->contacts[solution->active[i]];
        solution->active[i] = i;
    }
    blockers->count = solution->active_count;
    memcpy(blockers->planes, planes, (size_t)blockers->count * sizeof *planes);
    memcpy(blockers->contacts, contacts, (size_t)blockers->count * sizeof *contacts);
}

void amb_blockers_add(struct blockers *blockers, const struct contact *contact, vec3 way_out, float depth, vec3 tried) {
    float length = v3_length(way_out);
    if (length < BLOCKER_LEAST_GAIN) {
        return;
    }
    if (blockers->count == BLOCKER_CAPACITY - 1) {
        keep_active_blockers(blockers);
    }
    vec3 normal = v3_scale(way_out, 1.0f / length);
    blockers->contacts[blockers->count] = *contact;
    blockers->planes[blockers->count++] = (struct half_space){normal, v3_dot(normal, tried) + depth / length};
    blockers->added++;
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
