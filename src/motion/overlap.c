#include "motion/overlap.h"

#include "motion/room.h"
#include "query/solve.h"

// Moves that it may take to come clear.
#define OVERLAP_ROUNDS 8

// The longest of those: out of a solid, in its depth and the shape's length together; otherwise in strides. A longer
// one is the far corner of planes that nearly face each other.
#define OVERLAP_LONGEST_EXIT 4.0f
#define OVERLAP_LONGEST_SQUEEZE 8.0f

// While it is being crushed it takes no way out of more than so many reaches, or it would be thrown across the room.
#define OVERLAP_CRUSHED_REACH 1.4f

// A way out of several solids that is this much longer than out of the deepest may not be the short one.
#define OVERLAP_DETOUR 1.25f

// A share of its distance from the nearest surface: an axis that is outside everything must stay so.
#define OVERLAP_SAFE_SHARE 0.9f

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

bool amb_find_way_clear(struct motion *motion, float farthest, vec3 *way) {
    struct contact contacts[MOST_CONTACTS];
    int count = amb_touch(motion, v3_zero(), farthest, contacts);
    for (int lifting = 1; lifting >= 0; lifting--) {
        struct solution solution = solve_overlaps(motion, contacts, count, lifting != 0);
        *way = solution.point;
        if (solution.feasible && v3_length(*way) <= farthest && amb_is_clear(motion, *way)) {
            return true;
        }
    }
    return false;
}

static bool any_inside(const struct contact *contacts, int count) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        inside = inside || contacts[i].inside;
    }
    return inside;
}

static void go_back(struct motion *motion, amble_point feet, vec3 moved) {
    motion->state->feet = feet;
    motion->moved = moved;
    amb_locate(motion);
}

// The short way out. If there is none it is left wherever the search ended.
static bool come_out(struct motion *motion) {
    struct contact contacts[MOST_CONTACTS];
    float stride = motion->build->stride;
    for (int round = 0; round < OVERLAP_ROUNDS; round++) {
        int count = amb_touch(motion, v3_zero(), stride, contacts);
        if (count == 0 || overlap_of(motion, &contacts[0]) <= SLOP) {
            return true;
        }
        bool inside = any_inside(contacts, count);
        struct solution solution = solve_overlaps(motion, contacts, count, round == 0);
        float most = inside ? OVERLAP_LONGEST_EXIT * (overlap_of(motion, &contacts[0]) + v3_length(motion->shape.spine))
                            : OVERLAP_LONGEST_SQUEEZE * stride;
        if (!solution.feasible || v3_length(solution.point) > most ||
            (inside && !amb_is_in_sight(motion, solution.point))) {
            return false;
        }
        amb_move_by(motion, inside ? solution.point
                                   : v3_limit(solution.point, max_f(OVERLAP_SAFE_SHARE * contacts[0].distance, SLOP)));
    }
    return false;
}

static bool find_way_out(struct motion *motion, const struct contact *contacts, int count) {
    amble_point start = motion->state->feet;
    vec3 moved = motion->moved;
    bool crushed = (motion->was_crushed || motion_has(motion->state, MOTION_CRUSHED)) && !motion->just_placed;
    bool clear = come_out(motion);
    amble_point end = motion->state->feet;
    vec3 way = v3_sub(motion->moved, moved);
    clear = clear && !(crushed && v3_length(way) > OVERLAP_CRUSHED_REACH * motion->build->reach);
    bool searches = !crushed && any_inside(contacts, count);
    if (clear && !(searches && v3_length(way) > OVERLAP_DETOUR * overlap_of(motion, &contacts[0]))) {
        return true;
    }
    go_back(motion, start, moved);
    if (searches && amb_search_for_room(motion, clear ? v3_length(way) : FLT_MAX, false)) {
        return true;
    }
    if (clear) {
        go_back(motion, end, v3_add(moved, way));
    }
    return clear || (searches && motion->just_placed && amb_search_for_room(motion, FLT_MAX, true));
}

static void be_crushed(struct motion *motion, float depth, amble_surface by) {
    if (depth > TOLERANCE) {
        motion_mark(motion->state, MOTION_CRUSHED, true);
        amb_note_incident(motion, &motion->report.crushed, depth, by);
    }
}

// The deepest, unless that is fixed; then whatever presses it against that most squarely.
static const struct contact *find_crusher(const struct contact *contacts, int count) {
    if ((contacts[0].traits & TRAIT_FIXED) == 0) {
        return contacts;
    }
    const struct contact *crusher = NULL;
    float squarest = 0.0f;
    for (const struct contact *contact = contacts + 1; contact < contacts + count; contact++) {
        float square = -v3_dot(contact->normal, contacts[0].normal);
        if ((contact->traits & TRAIT_FIXED) == 0 && square > squarest) {
            crusher = contact;
            squarest = square;
        }
    }
    return crusher;
}

bool amb_let_pass(struct motion *motion, const struct contact *crusher) {
    if (crusher == NULL || motion->crusher_count == MOST_CRUSHERS) {
        return false;
    }
    amb_note_obstacle(motion, crusher);
    motion->crushers[motion->crusher_count++] = crusher->surface;
    amb_narrow(motion, motion->only);
    return true;
}

bool amb_yield_to_squeeze(struct motion *motion, const struct contact *contacts, int count, float step, float to_come) {
    const struct contact *crusher = count > 0 ? find_crusher(contacts, count) : NULL;
    if (crusher == NULL) {
        return false;
    }
    float depth = shape_depth(&motion->shape, &contacts[0]);
    if (depth <= motion->desc->skin && depth > motion->give) {
        motion->give = depth;
        amb_note_obstacle(motion, crusher);
        return true;
    }
    if (motion->was_crushed || depth <= motion->desc->skin + 2.0f * step + TOLERANCE) {
        be_crushed(motion, max_f(depth + to_come - motion->desc->skin, 2.0f * TOLERANCE), crusher->surface);
    }
    return amb_let_pass(motion, crusher);
}

void amb_pardon_crushers(struct motion *motion) {
    if (motion->crusher_count > 0 && !motion_has(motion->state, MOTION_CRUSHED)) {
        motion->crusher_count = 0;
        amb_narrow(motion, motion->only);
    }
}

bool amb_leave_overlaps(struct motion *motion) {
    struct contact contacts[MOST_CONTACTS];
    float most_give = MOST_GIVE * motion->build->reach;
    for (bool any = false;; any = true) {
        int count = amb_touch(motion, v3_zero(), -motion->give - SLOP, contacts);
        if (count == 0 || find_way_out(motion, contacts, count)) {
            return any || count > 0;
        }
        float depth = shape_depth(&motion->shape, &contacts[0]);
        be_crushed(motion, depth - motion->desc->skin, contacts[0].surface);
        // It may still walk out of a squeeze, so long as it goes no deeper. An engine's bodies get only its skin.
        bool loose = (contacts[0].traits & TRAIT_DYNAMIC) != 0;
        if (depth <= (loose ? motion->desc->skin : most_give) || !amb_let_pass(motion, find_crusher(contacts, count))) {
            motion->give = min_f(depth, most_give);
            return true;
        }
    }
}

void amb_ease_out_of_soft(struct motion *motion) {
    struct sieve soft = {.without = TRAIT_ONE_WAY, .with = TRAIT_SOFT, .accept = motion->solid.accept, .user = motion};
    struct contact contacts[MOST_CONTACTS];
    int count = shape_touch(&motion->shape, motion->near, 0.0f, &soft, contacts, MOST_CONTACTS);
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        float push = min_f(shape_depth(&motion->shape, contact), contact->push_limit * motion->dt);
        motion->eased = v3_along(motion->eased, in_plane(motion, contact->normal), push);
        amb_note_touch(motion, contact);
    }
}
