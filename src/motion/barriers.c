#include "motion/barriers.h"

// One that it has been pushed past stops it from going farther, and is not yet an overlap to get out of.
#define BARRIER_LEAST_SLACK (-0.9f * SLOP)

// By geometry, so that the order in which they are found cannot matter.
static bool barrier_before(const struct barrier *a, const struct barrier *b) {
    const float keys[][2] = {
        {b->threat, a->threat}, {a->normal.x, b->normal.x}, {a->normal.y, b->normal.y}, {a->normal.z, b->normal.z}};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1];
        }
    }
    return a->surface.body < b->surface.body;
}

void amb_add_barrier(struct motion *motion, const struct barrier *barrier) {
    int place = motion->barrier_count;
    for (; place > 0 && barrier_before(barrier, &motion->barriers[place - 1]); place--) {
        if (place < MOST_BARRIERS) {
            motion->barriers[place] = motion->barriers[place - 1];
        }
    }
    if (place < MOST_BARRIERS) {
        motion->barriers[place] = *barrier;
    }
    motion->touches->dropped += motion->barrier_count == MOST_BARRIERS;
    motion->barrier_count += motion->barrier_count < MOST_BARRIERS;
}

vec3 amb_give_way(struct motion *motion, vec3 move) {
    struct motion_state *state = motion->state;
    for (const struct barrier *it = motion->barriers; it < motion->barriers + motion->barrier_count; it++) {
        float depth = it->offset - v3_dot(it->normal, motion->moved);
        vec3 way_out = free_part(motion, it->normal);
        float gain = v3_length(way_out);
        if (it->offset > 0.0f && depth > ROUNDING && gain > WALL_SIN && v3_dot(move, way_out) < depth) {
            vec3 way = v3_unit(way_out);
            move = v3_along(move, way, depth / gain - v3_dot(move, way));
            state->velocity = v3_along(state->velocity, way, -min_f(v3_dot(state->velocity, way), 0.0f));
        }
    }
    return move;
}

int amb_touch_barriers(const struct motion *motion, vec3 offset, float margin, struct contact contacts[MOST_CONTACTS],
                       int count) {
    for (const struct barrier *it = motion->barriers; it < motion->barriers + motion->barrier_count; it++) {
        float slack =
            max_f(v3_dot(it->normal, motion->moved) - it->offset, BARRIER_LEAST_SLACK) + v3_dot(it->normal, offset);
        bool overhead = motion->stance == STANCE_STANDING && along_up(motion, it->normal) < -WALL_SIN;
        if (slack > margin || (overhead && !it->lasting)) {
            continue;
        }
        struct contact contact = {
            .surface = it->surface,
            .point = v3_along(v3_add(v3_add(motion->shape.foot, offset), it->point), it->normal, -slack),
            .distance = motion->shape.reach - motion->give + slack,
            .normal = it->normal,
            .face = it->normal,
            .traits = it->surface.source == AMBLE_SOURCE_CHARACTERS ? TRAIT_KINEMATIC : TRAIT_DYNAMIC,
            .on_edge = true,
        };
        count = amb_insert_contact(contacts, count, MOST_CONTACTS, &contact);
    }
    return count;
}
