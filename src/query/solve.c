// The answer rests on at most three planes. Each round takes the worst violated plane, which must be one of them,
// and tries it with each subset of those that held the last answer. The distance grows every round, so it ends.
#include "query/solve.h"

// Planes closer to parallel than this sine meet too far away to be told from planes that never do.
#define SOLVE_PARALLEL 1e-3f

static float violation(const struct half_space *plane, vec3 point) {
    return plane->offset - v3_dot(plane->normal, point);
}

// The nearest point to `target` that lies on all of the chosen planes.
static inline bool meet_planes(const struct half_space *planes, const int *chosen, int count, vec3 target,
                               vec3 *point) {
    vec3 free_of_earlier[3];
    *point = target;
    for (int i = 0; i < count; i++) {
        const struct half_space *plane = &planes[chosen[i]];
        vec3 direction = plane->normal;
        for (int k = 0; k < i; k++) {
            direction = v3_across(direction, free_of_earlier[k]);
        }
        if (v3_square(direction) < SOLVE_PARALLEL * SOLVE_PARALLEL) {
            return false;
        }
        free_of_earlier[i] = i == 0 ? direction : v3_unit(direction);
        *point = v3_along(*point, direction, violation(plane, *point) / v3_dot(direction, plane->normal));
    }
    return true;
}

static bool take_in_plane(const struct half_space *planes, int worst, vec3 target, float tolerance,
                          struct solution *solution) {
    // The first plane, and most often the only one.
    if (solution->active_count == 0) {
        vec3 point;
        bool met = meet_planes(planes, &worst, 1, target, &point) && v3_square(v3_sub(point, target)) < FLT_MAX;
        solution->point = met ? point : solution->point;
        solution->active[0] = worst;
        solution->active_count = met;
        return met;
    }
    // Smaller subsets first, so that a plane that adds nothing is not counted as pushing.
    static const unsigned subsets[] = {0, 1, 2, 4, 3, 5, 6};
    struct solution best = {.feasible = false};
    float best_distance = FLT_MAX;
    for (size_t s = 0; s < sizeof subsets / sizeof subsets[0]; s++) {
        if (subsets[s] >> solution->active_count != 0) {
            continue;
        }
        struct solution trial = {.feasible = true, .active_count = 1, .active = {worst}};
        for (int i = 0; i < solution->active_count; i++) {
            if ((subsets[s] >> i & 1) != 0) {
                trial.active[trial.active_count++] = solution->active[i];
            }
        }
        trial.feasible = meet_planes(planes, trial.active, trial.active_count, target, &trial.point);
        for (int i = 0; i < solution->active_count && trial.feasible; i++) {
            trial.feasible =
                (subsets[s] >> i & 1) != 0 || violation(&planes[solution->active[i]], trial.point) <= tolerance;
        }
        float distance = v3_square(v3_sub(trial.point, target));
        if (trial.feasible && distance < best_distance) {
            best = trial;
            best_distance = distance;
        }
    }
    if (best.feasible) {
        *solution = best;
    }
    return best.feasible;
}

struct solution amb_solve(const struct half_space *planes, int count, vec3 target) {
    float scale = abs_f(target.x) + abs_f(target.y) + abs_f(target.z);
    for (int i = 0; i < count; i++) {
        scale = max_f(scale, planes[i].offset);
    }
    struct solution solution = {.point = target, .feasible = true};
    for (int round = 0; round < 2 * count + 8; round++) {
        vec3 at = solution.point;
        float tolerance = 8.0f * FLT_EPSILON * (scale + abs_f(at.x) + abs_f(at.y) + abs_f(at.z));
        int worst = -1;
        float deepest = tolerance;
        for (int i = 0; i < count; i++) {
            float depth = violation(&planes[i], at);
            if (depth > deepest) {
                worst = i;
                deepest = depth;
            }
        }
        if (worst < 0) {
            return solution;
        }
        if (!take_in_plane(planes, worst, target, tolerance, &solution)) {
            break;
        }
    }
    solution.feasible = false;
    return solution;
}
