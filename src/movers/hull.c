#include "movers/hull.h"

#include "math/pose.h"
#include "motion/region.h"
#include "query/seams.h"

// Metres, and at most this share of its inner radius. A probe starts two of its radii inside the hull, so that it is
// still clear of what the engine has let the hull sink into.
#define HULL_PROBE_RADIUS 0.02f
#define HULL_PROBE_SHARE 0.25f

// Metres above the lowest corner within which another is part of the underside.
#define HULL_UNDERSIDE 0.01f

// In the neighbourhood's frame.
struct placed_hull {
    vec3 corners[AMBLE_MAX_BODY_CORNERS];
    vec3 middle;
    float probe; // Its radius.
};

amble_quat amb_hull_rotation(vec3 axis, vec3 plane) {
    // Upside down, any half turn would do, but only this one keeps a 2D shape in its plane.
    bool reversed = axis.y < -SAME_SURFACE && !v3_is_zero(plane);
    amble_quat first = reversed ? (amble_quat){plane.x, plane.y, plane.z, 0.0f} : quat_identity();
    return quat_mul(amb_quat_between(v3(0.0f, reversed ? -1.0f : 1.0f, 0.0f), axis), first);
}

static struct placed_hull place_hull(const struct motion *motion) {
    const struct hull *hull = motion->hull;
    amble_quat turn = amb_hull_rotation(motion->state->axis, motion->build->plane);
    vec3 feet = motion_feet(motion);
    struct placed_hull placed = {.middle = v3_add(feet, quat_rotate(turn, hull->middle)),
                                 .probe = min_f(HULL_PROBE_RADIUS, HULL_PROBE_SHARE * hull->inner)};
    for (uint32_t i = 0; i < hull->corner_count; i++) {
        placed.corners[i] = v3_add(feet, quat_rotate(turn, hull->corners[i]));
    }
    float side = hull->outer + hull->clearance + motion->desc->snap + motion->sight;
    amb_neighbourhood_expect(motion->near, v3_sub(placed.middle, v3(side, side, side)),
                             v3_add(placed.middle, v3(side, side, side)));
    return placed;
}

// Each edge is in two triangles, once in each direction. False for one of the two.
static bool edge_at(const struct hull *hull, uint32_t index, uint32_t *from, uint32_t *to) {
    *from = hull->indices[index];
    *to = hull->indices[index % 3 == 2 ? index - 2 : index + 1];
    return *from < *to;
}

static vec3 probe_at(const struct motion *motion, const struct placed_hull *placed, vec3 on_surface) {
    return v3_along(on_surface, v3_sub(placed->middle, on_surface), 2.0f * placed->probe / motion->hull->inner);
}

// The planes of the fixed things that it has felt so far.
struct feeling {
    struct half_space *planes;
    int count, capacity;
};

static void feel_round(struct motion *motion, const struct placed_hull *placed, vec3 a, vec3 b, float radius,
                       struct feeling *felt) {
    struct contact contacts[MOST_CONTACTS];
    float reach = radius + max_f(motion->desc->skin, 2.0f * TOLERANCE);
    int count = amb_neighbourhood_touch(motion->near, a, b, reach, &motion->solid, contacts, MOST_CONTACTS);
    count = amb_drop_buried(contacts, count);
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        // An edge that has sunk just behind a surface sees its back.
        if (v3_dot(contact->normal, v3_sub(placed->middle, contact->point)) > 0.0f &&
            abs_f(v3_dot(contact->normal, motion->build->plane)) < SAME_SURFACE) {
            amb_note_obstacle(motion, contact);
            if ((contact->traits & TRAIT_FIXED) != 0 && felt->count < felt->capacity) {
                felt->planes[felt->count++] = hull_plane(motion, contact->normal, contact->distance - radius);
            }
        }
    }
}

int amb_hull_feel(struct motion *motion, struct half_space *planes, int capacity) {
    const struct hull *hull = motion->hull;
    struct placed_hull placed = place_hull(motion);
    struct feeling felt = {.capacity = capacity};
    felt.planes = planes;
    for (uint32_t i = 0, from = 0, to = 0; i < 3 * hull->triangle_count; i++) {
        if (edge_at(hull, i, &from, &to)) {
            feel_round(motion, &placed, placed.corners[from], placed.corners[to], 0.0f, &felt);
        }
    }
    feel_round(motion, &placed, placed.middle, placed.middle, hull->inner, &felt);
    return felt.count;
}

int amb_hull_cast(struct motion *motion, vec3 move, struct half_space *planes, int count, int capacity) {
    const struct hull *hull = motion->hull;
    struct placed_hull placed = place_hull(motion);
    struct sieve fixed = motion->solid;
    fixed.with |= TRAIT_FIXED;
    for (uint32_t i = 0; i <= hull->corner_count && count < capacity && !v3_is_zero(move); i++) {
        bool is_corner = i < hull->corner_count;
        vec3 from = is_corner ? probe_at(motion, &placed, placed.corners[i]) : placed.middle;
        float radius = is_corner ? placed.probe : hull->inner - placed.probe;
        float inset = is_corner ? v3_length(v3_sub(placed.corners[i], from)) : placed.probe;
        struct sphere_sweep sweep = {from, radius, v3_unit(move), v3_length(move) + inset, 0.0f};
        struct contact hit;
        if (amb_neighbourhood_sweep(motion->near, &sweep, &fixed, &hit, 1) > 0) {
            vec3 leading = is_corner ? placed.corners[i] : v3_along(from, hit.normal, -hull->inner);
            planes[count] = hull_plane(motion, hit.normal, v3_dot(v3_sub(leading, hit.point), hit.normal));
            count += v3_dot(planes[count].normal, move) < planes[count].offset - SLOP;
        }
    }
    return count;
}

int amb_hull_soles(const struct motion *motion, vec3 centres[HULL_PROBES], float *radius) {
    const struct hull *hull = motion->hull;
    struct placed_hull placed = place_hull(motion);
    float lowest = hull->clearance + HULL_UNDERSIDE;
    int count = 0;
    for (uint32_t i = 0; i < hull->corner_count; i++) {
        if (hull->corners[i].y <= lowest) {
            centres[count++] = probe_at(motion, &placed, placed.corners[i]);
        }
    }
    for (uint32_t i = 0, from = 0, to = 0; i < 3 * hull->triangle_count && count < HULL_PROBES; i++) {
        if (edge_at(hull, i, &from, &to) && max_f(hull->corners[from].y, hull->corners[to].y) <= lowest) {
            centres[count++] =
                probe_at(motion, &placed, v3_scale(v3_add(placed.corners[from], placed.corners[to]), 0.5f));
        }
    }
    *radius = placed.probe;
    return count;
}

vec3 amb_hull_fall(struct motion *motion, vec3 move) {
    float fall = -along_up(motion, move);
    if (fall <= 0.0f || motion->stance == STANCE_STANDING) {
        return move;
    }
    struct sieve one_way = motion->ground;
    one_way.with |= TRAIT_ONE_WAY;
    vec3 soles[HULL_PROBES];
    struct sphere_sweep sweep = {.direction = v3_unit(move), .length = v3_length(move)};
    float share = 1.0f;
    for (int i = amb_hull_soles(motion, soles, &sweep.radius); i-- > 0;) {
        struct contact hit;
        float inset = along_up(motion, v3_sub(soles[i], motion_feet(motion))) - motion->hull->clearance;
        sweep.from = v3_along(soles[i], motion->up, sweep.radius - inset);
        if (amb_neighbourhood_sweep(motion->near, &sweep, &one_way, &hit, 1) > 0 && is_walkable(motion, hit.face) &&
            is_over_face(&hit, motion_feet(motion)) && !amb_is_covered(motion, &hit)) {
            share = min_f(share, hit.distance / sweep.length);
        }
    }
    return v3_along(move, motion->up, (1.0f - share) * fall);
}
