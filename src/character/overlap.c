// Getting out of what it overlaps. None of this touches its velocity.
#include "character/tick.h"

#include "mover/seams.h"

#define OVERLAP_ROUNDS 8
#define OVERLAP_SEARCH_STEPS 40 // They grow, to about 170 radii in all.

// The least move that leaves all the contacts. Floors are left straight up, so that it does not creep down slopes.
static struct solution solve_overlaps(const struct tick *tick, const struct contact *contacts, int count,
                                      bool lifting) {
    struct half_space planes[TICK_CONTACTS];
    float lift = 0.0f;
    for (int i = 0; i < count; i++) {
        vec3 normal = tick_in_plane(tick, contacts[i].normal);
        float depth = tick_overlap(tick, &contacts[i]);
        planes[i] = (struct half_space){v3_unit(normal), depth / v3_length(normal)};
        if (lifting && !contacts[i].on_edge && tick_is_walkable(tick, normal)) {
            lift = max_f(lift, depth / tick_height_of(tick, normal));
        }
    }
    return amb_solve(planes, count, v3_scale(tick->up, lift));
}

static bool any_inside(const struct contact *contacts, int count) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        inside = inside || contacts[i].inside;
    }
    return inside;
}

static bool is_in_a_solid(struct tick *tick, vec3 point) {
    struct contact contact;
    return amb_neighbourhood_touch(tick->near, point, point, TICK_SLOP, &tick->solid, &contact, 1) > 0 &&
           contact.inside;
}

// Whether a move out of a solid crosses no surface. A join between two solids is none, unless it lies below.
static bool is_in_sight(struct tick *tick, vec3 offset) {
    vec3 way = v3_unit(offset);
    vec3 from = v3_along(tick->foot, tick->spine, 0.5f + 0.5f * v3_dot(way, tick->state->axis));
    struct contact hit;
    for (float left = v3_length(offset); amb_tick_probe(tick, from, way, left, &tick->solid, &hit);) {
        left -= hit.distance + 2.0f * TICK_TOLERANCE;
        from = v3_along(from, way, hit.distance + 2.0f * TICK_TOLERANCE);
        if (tick_is_walkable(tick, hit.face) || !is_in_a_solid(tick, from) ||
            !is_in_a_solid(tick, v3_along(from, way, -4.0f * TICK_TOLERANCE))) {
            return false;
        }
    }
    return true;
}

static bool has_floor(const struct tick *tick, const struct contact *contacts, int count) {
    bool found = false;
    for (int i = 0; i < count; i++) {
        found = found || (!contacts[i].inside && tick_is_walkable(tick, contacts[i].normal));
    }
    return found;
}

// Where the short way out of a solid is shut, this takes it to the nearest clear place along its own axes. `blind`
// lets it pass through other things, though not through a floor that it stands on.
static bool search_for_room(struct tick *tick, bool blind) {
    vec3 ahead = v3_unit(tick_level(tick, tick->desc->kind == AMBLE_KIND_2D ? v3_cross(tick->build->plane, tick->up)
                                                                            : tick->state->forward));
    vec3 aside = tick_in_plane(tick, v3_cross(tick->up, ahead));
    vec3 ways[] = {tick->up, ahead, v3_neg(ahead), aside, v3_neg(aside), v3_neg(tick->up)};
    struct contact contacts[TICK_CONTACTS];
    int count = 6 - has_floor(tick, contacts, amb_tick_touch(tick, v3_zero(), tick->build->reach, contacts));
    float distance = 0.0f;
    for (int step = 0; step < OVERLAP_SEARCH_STEPS; step++) {
        float pace = max_f(0.5f * tick->build->reach, 0.125f * distance);
        distance += pace;
        for (int i = 0; i < count; i++) {
            vec3 offset = v3_scale(ways[i], distance);
            if (v3_is_zero(offset) || !amb_tick_is_clear(tick, offset)) {
                continue;
            }
            if (blind || is_in_sight(tick, offset)) {
                amb_tick_move(tick, offset);
                amb_slide(tick, v3_scale(ways[i], -pace));
                return true;
            }
            ways[i] = v3_zero();
        }
    }
    return false;
}

void amb_be_crushed(struct tick *tick, float depth, amble_surface by) {
    if (depth > TICK_TOLERANCE) {
        state_mark(tick->state, STATE_CRUSHED, true);
        amb_tick_event(tick, AMBLE_EVENT_CRUSHED, depth, by);
    }
}

static bool leave_fixed(struct tick *tick) {
    struct contact contacts[TICK_CONTACTS];
    amble_point start = tick->state->feet;
    vec3 moved = tick->moved;
    float stride = tick->build->stride;
    int count = 0;
    for (int round = 0; round < OVERLAP_ROUNDS; round++) {
        count = amb_tick_touch(tick, v3_zero(), stride, contacts);
        if (count == 0 || tick_overlap(tick, &contacts[0]) <= TICK_SLOP) {
            return round > 0;
        }
        bool inside = any_inside(contacts, count);
        struct solution solution = solve_overlaps(tick, contacts, count, round == 0);
        float most = inside ? 4.0f * (tick_overlap(tick, &contacts[0]) + v3_length(tick->spine)) : 8.0f * stride;
        if (!solution.feasible || v3_length(solution.point) > most || (inside && !is_in_sight(tick, solution.point))) {
            break;
        }
        // An axis that is outside everything must stay so.
        amb_tick_move(tick, inside ? solution.point
                                   : v3_limit(solution.point, max_f(0.9f * contacts[0].distance, TICK_SLOP)));
    }
    tick->state->feet = start;
    tick->moved = moved;
    amb_tick_locate(tick);
    count = amb_tick_touch(tick, v3_zero(), 0.0f, contacts);
    if (count > 0 && !(any_inside(contacts, count) && (search_for_room(tick, false) || search_for_room(tick, true)))) {
        // It may still walk out of a squeeze, so long as it goes no deeper.
        tick->give = clamp_f(tick->build->reach - contacts[0].distance, 0.0f, 0.45f * tick->build->reach);
        amb_be_crushed(tick, tick->desc->radius - contacts[0].distance, contacts[0].surface);
    }
    return true;
}

static const struct contact *first_moving_overlap(const struct tick *tick, const struct contact *contacts, int count) {
    for (int i = 0; i < count && tick_overlap(tick, &contacts[i]) > TICK_SLOP; i++) {
        if ((contacts[i].traits & TRAIT_FIXED) == 0) {
            return &contacts[i];
        }
    }
    return NULL;
}

// The way out is swept against fixed geometry, which wins if not all can hold.
bool amb_leave_moving_bodies(struct tick *tick) {
    if ((tick->traits & (TRAIT_KINEMATIC | TRAIT_DYNAMIC)) == 0) {
        return false;
    }
    struct contact contacts[TICK_CONTACTS];
    for (int round = 0;; round++) {
        int count = amb_tick_touch(tick, v3_zero(), TICK_TOLERANCE, contacts);
        const struct contact *body = first_moving_overlap(tick, contacts, count);
        if (body == NULL) {
            return round > 0;
        }
        amb_tick_note_obstacle(tick, body);
        struct solution solution = solve_overlaps(tick, contacts, count, round == 0);
        if (round == OVERLAP_ROUNDS || !solution.feasible ||
            v3_length(solution.point) > 16.0f * tick_overlap(tick, &contacts[0])) {
            // A body that was put over it has not squeezed it, and can be left by another way.
            if (body->inside && !tick->was_crushed && !state_has(tick->state, STATE_CRUSHED) &&
                search_for_room(tick, false)) {
                return true;
            }
            amb_be_crushed(tick, tick->desc->radius - body->distance, body->surface);
            // An engine lets its bodies sink in a little, and those must go on blocking it.
            float depth = tick->build->reach - body->distance;
            if (depth <= 0.45f * tick->build->reach && (body->traits & TRAIT_DYNAMIC) != 0) {
                tick->give = min_f(depth, tick->desc->skin);
            }
            if (depth > tick->give) {
                amb_tick_narrow(tick, body->surface, tick->only);
            }
            return true;
        }
        uint32_t without = tick->solid.without;
        tick->solid.without |= TRAIT_KINEMATIC | TRAIT_DYNAMIC;
        amb_slide(tick, solution.point);
        tick->solid.without = without;
    }
}

bool amb_leave_overlaps(struct tick *tick) {
    uint32_t without = tick->solid.without;
    tick->solid.without |= TRAIT_KINEMATIC | TRAIT_DYNAMIC;
    bool any = leave_fixed(tick);
    tick->solid.without = without;
    return amb_leave_moving_bodies(tick) || any;
}

void amb_ease_out_of_soft(struct tick *tick) {
    struct sieve soft = {.without = TRAIT_ONE_WAY, .with = TRAIT_SOFT, .accept = tick->solid.accept, .user = tick};
    struct contact contacts[TICK_CONTACTS];
    int count = amb_neighbourhood_touch(tick->near, tick->foot, v3_add(tick->foot, tick->spine), tick->build->reach,
                                        &soft, contacts, TICK_CONTACTS);
    count = amb_drop_buried(contacts, count);
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        float push = min_f(tick->build->reach - contact->distance, contact->push_limit * tick->dt);
        tick->eased = v3_along(tick->eased, tick_in_plane(tick, contact->normal), push);
        amb_tick_note_touch(tick, contact);
    }
}
