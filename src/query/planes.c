// The public solver and clip, over any number of planes.
#include "base/error.h"
#include "query/solve.h"

#include <amble/mover.h>

#define PLANES_WORKING 16

struct working_planes {
    struct half_space items[PLANES_WORKING];
    uint32_t source[PLANES_WORKING];
    int count;
};

static bool plane_is_valid(const amble_plane *plane) {
    return abs_f(v3_square(plane->normal) - 1.0f) < 1e-3f && abs_f(plane->depth) <= AMBLE_MAX_CAST &&
           (plane->push_limit == AMBLE_NONE || plane->push_limit >= 0.0f);
}

static void keep_active_planes(struct working_planes *working, const struct solution *solution) {
    struct working_planes active = {.count = solution->active_count};
    for (int i = 0; i < active.count; i++) {
        active.items[i] = working->items[solution->active[i]];
        active.source[i] = working->source[solution->active[i]];
    }
    *working = active;
}

// Brings in the worst violated rigid plane until there is none. For a velocity, only planes that pushed count.
static struct solution solve_rigid(vec3 target, const amble_plane *planes, uint32_t count, bool velocity,
                                   struct working_planes *working) {
    struct solution solution = {.point = target, .feasible = true};
    working->count = 0;
    for (uint64_t round = 0; round < 2 * (uint64_t)count + 8 && solution.feasible; round++) {
        uint32_t worst = count;
        float deepest = 1e-6f + 1e-5f * (v3_length(target) + v3_length(solution.point));
        for (uint32_t i = 0; i < count; i++) {
            float depth = (velocity ? 0.0f : planes[i].depth) - v3_dot(planes[i].normal, solution.point);
            if (planes[i].push_limit < 0.0f && (!velocity || planes[i].push > 0.0f) && depth > deepest) {
                worst = i;
                deepest = depth;
            }
        }
        if (worst == count) {
            return solution;
        }
        if (working->count == PLANES_WORKING) {
            keep_active_planes(working, &solution);
        }
        working->items[working->count] =
            (struct half_space){planes[worst].normal, velocity ? 0.0f : planes[worst].depth};
        working->source[working->count++] = worst;
        solution = amb_solve(working->items, working->count, target);
    }
    solution.feasible = false;
    return solution;
}

amble_status amble_solve_planes(amble_vec3 wish, amble_plane *planes, uint32_t count, amble_vec3 *move,
                                amble_error *error) {
    if (!(v3_length(wish) <= AMBLE_MAX_CAST)) {
        return amb_fail(error, AMBLE_INVALID, "wish is not finite, or is too long");
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!plane_is_valid(&planes[i])) {
            return amb_fail(error, AMBLE_INVALID, "plane %u needs a unit normal, a finite depth and a valid push_limit",
                            (unsigned)i);
        }
    }
    vec3 target = wish;
    for (amble_plane *plane = planes; plane < planes + count; plane++) {
        plane->push = clamp_f(plane->depth - v3_dot(plane->normal, target), 0.0f, max_f(plane->push_limit, 0.0f));
        target = v3_along(target, plane->normal, plane->push);
    }
    struct working_planes working;
    struct solution solution = solve_rigid(target, planes, count, false, &working);
    *move = solution.feasible ? solution.point : v3_zero();
    if (!solution.feasible) {
        return amb_fail(error, AMBLE_NO_ROOM, "no move satisfies all the rigid planes");
    }
    for (int i = 0; i < solution.active_count; i++) {
        amble_plane *plane = &planes[working.source[solution.active[i]]];
        plane->push = max_f(v3_dot(plane->normal, v3_sub(solution.point, target)), FLT_MIN);
    }
    return AMBLE_OK;
}

amble_vec3 amble_clip_velocity(amble_vec3 velocity, const amble_plane *planes, uint32_t count) {
    struct working_planes working;
    struct solution solution = solve_rigid(velocity, planes, count, true, &working);
    return solution.feasible && v3_finite(solution.point) ? solution.point : v3_zero();
}
