// The planes that a stride gathers as it tries one place after another.
#include "character/tick.h"

void amb_blockers_add(struct blockers *blockers, const struct contact *contact, vec3 way_out, float depth, vec3 tried) {
    float length = v3_length(way_out);
    if (length < 1e-3f || blockers->count == BLOCKER_CAPACITY - 1) {
        return;
    }
    vec3 normal = v3_scale(way_out, 1.0f / length);
    blockers->contacts[blockers->count] = *contact;
    blockers->planes[blockers->count++] = (struct half_space){normal, v3_dot(normal, tried) + depth / length};
}

// Other characters are planes for the whole tick. On the ground, one overhead is no obstacle.
void amb_blockers_start(const struct tick *tick, struct blockers *blockers, bool level) {
    blockers->count = 0;
    blockers->solution.active_count = 0;
    for (int i = 0; i < tick->others.count; i++) {
        const struct crowd_plane *other = &tick->others.items[i];
        float slack = max_f(v3_dot(other->normal, tick->moved) - other->offset, 0.0f);
        if (slack > 2.0f * tick->build->stride || (level && tick_height_of(tick, other->normal) < -TICK_WALL_SIN)) {
            continue;
        }
        struct contact contact = {
            .surface = {other->tag, AMBLE_SOURCE_CHARACTERS, 0},
            .point = v3_along(v3_along(tick->foot, tick->spine, other->share), other->normal, -tick->build->reach),
            .normal = other->normal,
            .face = other->normal,
            .on_edge = true,
        };
        amb_blockers_add(blockers, &contact,
                         level ? tick_level(tick, other->normal) : tick_in_plane(tick, other->normal), -slack,
                         v3_zero());
    }
}

// False if the answer is no part of the move. That is how it comes to rest in a corner without trembling.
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
    return solution->feasible && length <= v3_length(move) + 2.0f * TICK_SLOP &&
           (kept == 0 || (v3_dot(solution->point, move) > 0.0f && length > 0.2f * TICK_SLOP));
}
