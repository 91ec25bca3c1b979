#include "motion/flight.h"

#include "motion/barriers.h"

// Places that a stride tries: more than on the ground, since a floor can be among its planes.
#define FLY_ROUNDS 8

static bool is_floor(const struct motion *motion, const struct contact *contact) {
    return is_walkable(motion, contact->normal) && contact->surface.source != AMBLE_SOURCE_CHARACTERS;
}

// A ceiling ends a rise where it is met, and does not turn that into a shove aside.
static void add_overlap(const struct motion *motion, struct flight *flight, const struct contact *contact, vec3 tried) {
    float upright = along_up(motion, contact->normal);
    float rise = along_up(motion, tried);
    float depth = overlap_of(motion, contact);
    if (flight->own && upright < -WALL_SIN && rise > ROUNDING) {
        amb_blockers_add(&flight->blockers, contact, v3_neg(motion->up), min_f(depth / -upright, rise), tried);
    } else {
        amb_blockers_add(&flight->blockers, contact, in_plane(motion, contact->normal), depth, tried);
    }
}

// Adds planes for the overlaps at `tried`, and says whether there were any. Floors wait, since they are left upward.
static bool add_overlaps(struct motion *motion, struct flight *flight, vec3 tried, bool with_floors) {
    bool any = false;
    for (int i = 0; i < flight->contact_count && overlap_of(motion, &flight->contacts[i]) > SLOP; i++) {
        const struct contact *contact = &flight->contacts[i];
        if (with_floors || !is_floor(motion, contact)) {
            add_overlap(motion, flight, contact, tried);
            any = true;
        }
    }
    return any;
}

// One that hovers leaves landing to its spring. But that looks only where the tick ends, so the shape itself must stop
// at one-way ground that was under its feet when the tick began, as it does at any other.
static bool bottoms_out(struct motion *motion, struct flight *flight) {
    if (!amb_is_over_one_way(motion, flight->delta, 0.0f) ||
        !amb_find_landing(motion, flight->delta, 0.0f, &flight->footing)) {
        return false;
    }
    const struct contact *ground = &flight->footing.contact;
    vec3 began = v3_sub(motion_feet(motion), v3_sub(motion->moved, motion->pushed));
    return (ground->traits & TRAIT_ONE_WAY) != 0 && is_over_face(ground, began);
}

static bool lands(struct motion *motion, struct flight *flight) {
    if (!flight->own || v3_is_zero(motion->up)) {
        return false;
    }
    if (motion->build->hovers) {
        return bottoms_out(motion, flight);
    }
    bool near_ground = motion->desc->perch > 0.0f;
    for (int i = 0; i < flight->contact_count; i++) {
        near_ground = near_ground || along_up(motion, flight->contacts[i].normal) > FACES_UP;
    }
    return (near_ground || amb_is_over_one_way(motion, flight->delta, TOLERANCE)) &&
           amb_find_landing(motion, flight->delta, TOLERANCE, &flight->footing);
}

// Returns true if the place is clear, once any landing has lifted it.
static bool try_flight(struct motion *motion, struct flight *flight, bool *floored) {
    flight->landed = false;
    flight->contact_count = touch_all(motion, flight->delta, TOLERANCE, flight->contacts);
    if (add_overlaps(motion, flight, flight->delta, !flight->own)) {
        return false;
    }
    flight->landed = lands(motion, flight);
    if (!flight->landed) {
        return !add_overlaps(motion, flight, flight->delta, true);
    }
    vec3 landed = v3_along(flight->delta, motion->up, flight->footing.rise);
    if (abs_f(flight->footing.rise) > SLOP) {
        flight->contact_count = touch_all(motion, landed, TOLERANCE, flight->contacts);
    }
    if (add_overlaps(motion, flight, landed, true)) {
        const struct contact *floor = &flight->footing.contact;
        amb_blockers_add(&flight->blockers, floor, in_plane(motion, floor->normal), 0.0f, landed);
        *floored = true;
        return false;
    }
    flight->delta = landed;
    return true;
}

// Its move across up buys no height: it ends no higher than its rise or fall alone would take it, which
// may be up out of the slop.
static struct half_space height_cap(const struct motion *motion, const struct flight *flight) {
    const struct blockers *blockers = &flight->blockers;
    float rise = along_up(motion, flight->stride);
    float most = max_f(rise, flight->climb);
    if (flight->own && rise < 0.0f) {
        struct solution fall = amb_solve(blockers->planes, blockers->count, v3_scale(motion->up, rise));
        most = fall.feasible ? min_f(along_up(motion, fall.point), SLOP) : most;
    }
    return (struct half_space){v3_neg(motion->up), -most};
}

static bool solve_flight(const struct motion *motion, struct flight *flight, bool floored) {
    if (floored) {
        return amb_blockers_solve(&flight->blockers, flight->stride, NULL);
    }
    struct half_space cap = height_cap(motion, flight);
    return amb_blockers_solve(&flight->blockers, flight->stride, &cap);
}

static bool plan_flight(struct motion *motion, struct flight *flight) {
    struct blockers *blockers = &flight->blockers;
    bool floored = false;
    blockers_clear(blockers);
    for (int round = 0; round < FLY_ROUNDS; round++) {
        int known = blockers->added;
        // Nothing lifts it but a floor that it lands on or is pushed along.
        for (int i = 0; i < blockers->count && (!flight->own || motion->build->hovers); i++) {
            floored = floored || is_floor(motion, &blockers->contacts[i]);
        }
        if (known > 0 && !solve_flight(motion, flight, floored)) {
            return false;
        }
        flight->delta = known > 0 ? blockers->solution.point : flight->stride;
        if (try_flight(motion, flight, &floored)) {
            return true;
        }
        if (blockers->added == known) {
            return false;
        }
    }
    return false;
}

bool amb_plan_flight(struct motion *motion, struct flight *flight) {
    bool planned = plan_flight(motion, flight);
    float shortest = motion->build->stride * SHORTEST_STRIDE;
    for (int i = 0; i < STRIDE_HALVINGS && !planned && v3_length(flight->stride) > shortest; i++) {
        flight->stride = v3_scale(flight->stride, 0.5f);
        planned = plan_flight(motion, flight);
    }
    return planned;
}

void amb_plan_to_stay(struct motion *motion, struct flight *flight) {
    flight->delta = v3_zero();
    flight->contact_count = touch_all(motion, v3_zero(), TOLERANCE, flight->contacts);
    flight->landed = along_up(motion, flight->stride) <= 0.0f && lands(motion, flight);
}
