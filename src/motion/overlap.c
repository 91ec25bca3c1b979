
#include "motion/overlap.h"

#include "motion/slide.h"
#include "query/seams.h"
#include "query/solve.h"

#define OVERLAP_ROUNDS 8
#define OVERLAP_SEARCH_STEPS 40 // They grow, to about 170 radii in all.

// The least move that leaves all the contacts. Floors are left straight up, so that it does not creep down slopes.
static struct solution solve_overlaps(const struct motion *motion, const struct contact *contacts, int count,
                                      bool lifting) {
    struct half_space planes[MOST_CONTACTS];
    float lift = 0.0f;
    for (int i = 0; i < count; i++) {
        vec3 normal = in_plane(motion, contacts[i].normal);
        float depth = overlap_of(motion, &contacts[i]);
        planes[i] = (struct half_space){v3_unit(normal), depth / v3_length(normal)};
        if (lifting && !contacts[i].on_edge && is_walkable(motion, normal)) {
            lift = max_f(lift, depth / along_up(motion, normal));
        }
    }
    return amb_solve(planes, count, v3_scale(motion->up, lift));
}

static bool any_inside(const struct contact *contacts, int count) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        inside = inside || contacts[i].inside;
    }
    return inside;
}

static bool is_in_a_solid(struct motion *motion, vec3 point) {
    struct contact contact;
    return amb_neighbourhood_touch(motion->near, point, point, SLOP, &motion->solid, &contact, 1) > 0 && contact.inside;
}

// Whether a move out of a solid crosses no surface. A join between two solids is none, unless it lies below.
static bool is_in_sight(struct motion *motion, vec3 offset) {
    vec3 way = v3_unit(offset);
    vec3 from = v3_along(motion->shape.foot, motion->shape.spine, 0.5f + 0.5f * v3_dot(way, motion->state->axis));
    struct contact hit;
    for (float left = v3_length(offset); amb_probe(motion, from, way, left, &motion->solid, &hit);) {
        left -= hit.distance + 2.0f * TOLERANCE;
        from = v3_along(from, way, hit.distance + 2.0f * TOLERANCE);
        if (is_walkable(motion, hit.face) || !is_in_a_solid(motion, from) ||
            !is_in_a_solid(motion, v3_along(from, way, -4.0f * TOLERANCE))) {
            return false;
        }
    }
    return true;
}

static bool has_floor(const struct motion *motion, const struct contact *contacts, int count) {
    bool found = false;
    for (int i = 0; i < count; i++) {
        found = found || (!contacts[i].inside && is_walkable(motion, contacts[i].normal));
    }
    return found;
}

// Where the short way out of a solid is shut, this takes it to the nearest clear place along its own axes. `blind`
// lets it pass through other things, though not through a floor that it stands on.
static bool search_for_room(struct motion *motion, bool blind) {
    vec3 ahead =
        v3_unit(across_up(motion, motion->desc->kind == AMBLE_KIND_2D ? v3_cross(motion->build->plane, motion->up)
                                                                      : motion->state->forward));
    vec3 aside = in_plane(motion, v3_cross(motion->up, ahead));
    vec3 ways[] = {motion->up, ahead, v3_neg(ahead), aside, v3_neg(aside), v3_neg(motion->up)};
    struct contact contacts[MOST_CONTACTS];
    int count = 6 - has_floor(motion, contacts, amb_touch(motion, v3_zero(), motion->build->reach, contacts));
    float distance = 0.0f;
    for (int step = 0; step < OVERLAP_SEARCH_STEPS; step++) {
        float pace = max_f(0.5f * motion->build->reach, 0.125f * distance);
        distance += pace;
        for (int i = 0; i < count; i++) {
            vec3 offset = v3_scale(ways[i], distance);
            if (v3_is_zero(offset) || !amb_is_clear(motion, offset)) {
                continue;
            }
            if (blind || is_in_sight(motion, offset)) {
                amb_move_by(motion, offset);
                amb_slide(motion, v3_scale(ways[i], -pace));
                return true;
            }
            ways[i] = v3_zero();
        }
    }
    return false;
}

void amb_be_crushed(struct motion *motion, float depth, amble_surface by) {
    if (depth > TOLERANCE) {
        motion_mark(motion->state, MOTION_CRUSHED, true);
        amb_note_incident(motion, &motion->report.crushed, depth, by);
    }
}

static bool leave_fixed(struct motion *motion) {
    struct contact contacts[MOST_CONTACTS];
    amble_point start = motion->state->feet;
    vec3 moved = motion->moved;
    float stride = motion->build->stride;
    int count = 0;
    for (int round = 0; round < OVERLAP_ROUNDS; round++) {
        count = amb_touch(motion, v3_zero(), stride, contacts);
        if (count == 0 || overlap_of(motion, &contacts[0]) <= SLOP) {
            return round > 0;
        }
        bool inside = any_inside(contacts, count);
        struct solution solution = solve_overlaps(motion, contacts, count, round == 0);
        float most =
            inside ? 4.0f * (overlap_of(motion, &contacts[0]) + v3_length(motion->shape.spine)) : 8.0f * stride;
        if (!solution.feasible || v3_length(solution.point) > most ||
            (inside && !is_in_sight(motion, solution.point))) {
            break;
        }
        // An axis that is outside everything must stay so.
        amb_move_by(motion,
                    inside ? solution.point : v3_limit(solution.point, max_f(0.9f * contacts[0].distance, SLOP)));
    }
    motion->state->feet = start;
    motion->moved = moved;
    amb_locate(motion);
    count = amb_touch(motion, v3_zero(), 0.0f, contacts);
    if (count > 0 &&
        !(any_inside(contacts, count) && (search_for_room(motion, false) || search_for_room(motion, true)))) {
        // It may still walk out of a squeeze, so long as it goes no deeper.
        motion->give = clamp_f(motion->build->reach - contacts[0].distance, 0.0f, MOST_GIVE * motion->build->reach);
        amb_be_crushed(motion, motion->desc->radius - contacts[0].distance, contacts[0].surface);
    }
    return true;
}

static const struct contact *first_moving_overlap(const struct motion *motion, const struct contact *contacts,
                                                  int count) {
    for (int i = 0; i < count && overlap_of(motion, &contacts[i]) > SLOP; i++) {
        if ((contacts[i].traits & TRAIT_FIXED) == 0) {
            return &contacts[i];
        }
    }
    return NULL;
}

// The way out is swept against fixed geometry, which wins if not all can hold.
bool amb_leave_moving_bodies(struct motion *motion) {
    if ((motion->traits & (TRAIT_KINEMATIC | TRAIT_DYNAMIC)) == 0) {
        return false;
    }
    struct contact contacts[MOST_CONTACTS];
    for (int round = 0;; round++) {
        int count = amb_touch(motion, v3_zero(), TOLERANCE, contacts);
        const struct contact *body = first_moving_overlap(motion, contacts, count);
        if (body == NULL) {
            return round > 0;
        }
        amb_note_obstacle(motion, body);
        struct solution solution = solve_overlaps(motion, contacts, count, round == 0);
        if (round == OVERLAP_ROUNDS || !solution.feasible ||
            v3_length(solution.point) > 16.0f * overlap_of(motion, &contacts[0])) {
            // A body that was put over it has not squeezed it, and can be left by another way.
            if (body->inside && !motion->was_crushed && !motion_has(motion->state, MOTION_CRUSHED) &&
                search_for_room(motion, false)) {
                return true;
            }
            amb_be_crushed(motion, motion->desc->radius - body->distance, body->surface);
            // An engine lets its bodies sink in a little, and those must go on blocking it.
            float depth = motion->build->reach - body->distance;
            if (depth <= MOST_GIVE * motion->build->reach && (body->traits & TRAIT_DYNAMIC) != 0) {
                motion->give = min_f(depth, motion->desc->skin);
            }
            if (depth > motion->give) {
                amb_narrow(motion, body->surface, motion->only);
            }
            return true;
        }
        uint32_t without = motion->solid.without;
        motion->solid.without |= TRAIT_KINEMATIC | TRAIT_DYNAMIC;
        amb_slide(motion, solution.point);
        motion->solid.without = without;
    }
}

bool amb_leave_overlaps(struct motion *motion) {
    uint32_t without = motion->solid.without;
    motion->solid.without |= TRAIT_KINEMATIC | TRAIT_DYNAMIC;
    bool any = leave_fixed(motion);
    motion->solid.without = without;
    return amb_leave_moving_bodies(motion) || any;
}

void amb_ease_out_of_soft(struct motion *motion) {
    struct sieve soft = {.without = TRAIT_ONE_WAY, .with = TRAIT_SOFT, .accept = motion->solid.accept, .user = motion};
    struct contact contacts[MOST_CONTACTS];
    int count =
        amb_neighbourhood_touch(motion->near, motion->shape.foot, v3_add(motion->shape.foot, motion->shape.spine),
                                motion->build->reach, &soft, contacts, MOST_CONTACTS);
    count = amb_drop_buried(contacts, count);
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        float push = min_f(motion->build->reach - contact->distance, contact->push_limit * motion->dt);
        motion->eased = v3_along(motion->eased, in_plane(motion, contact->normal), push);
        amb_note_touch(motion, contact);
    }
}
