// Strides through the air, and moves that something else makes it take.
#include "character/tick.h"

#define FLY_ROUNDS 8
#define FLY_HALVINGS 3

struct flight {
    vec3 stride;
    bool own; // Its own move, which may land and is never deflected upward.
    vec3 delta;
    bool landed;
    struct footing footing;
    struct blockers blockers;
    struct contact contacts[TICK_CONTACTS];
    int contact_count;
};

void amb_leave_ground(struct tick *tick) {
    struct character_state *state = tick->state;
    amb_state_leave_ground(state, AMBLE_MODE_AIR);
    state->carried = v3_scale(state->carried, tick->desc->inherit);
    state->inherit_left = max_f(tick->desc->inherit_time, 0.0f);
    state->spring = 0.0f;
}

static void touch_down(struct tick *tick, vec3 normal, amble_surface surface) {
    struct character_state *state = tick->state;
    vec3 velocity = v3_add(state->velocity, state->carried);
    state->velocity = tick_level(tick, state->velocity);
    if (state_is_swimming(state) || state->mode == AMBLE_MODE_GROUND) {
        return;
    }
    if (!state_has(state, STATE_UNSETTLED) && state->mode != AMBLE_MODE_CUSTOM) {
        state->landing = max_f(-v3_dot(velocity, normal), 0.0f);
        amb_tick_event(tick, AMBLE_EVENT_LANDED, state->landing, surface);
    }
    state->mode = AMBLE_MODE_GROUND;
    state->carried = state->lean = v3_zero();
    state->passing_body = 0;
    state->passing_source = state->air_jumps_spent = 0;
    state_mark(state, STATE_CUTTABLE, false);
}

void amb_land(struct tick *tick, const struct footing *footing) {
    amb_take_footing(tick, footing);
    touch_down(tick, tick->state->ground_normal, footing->contact.surface);
}

// Adds planes for the overlaps at `tried`, and says whether there were any. Floors wait, since they are left upward.
static bool add_overlaps(struct tick *tick, struct flight *flight, vec3 tried, bool with_floors) {
    bool any = false;
    for (int i = 0; i < flight->contact_count && tick_overlap(tick, &flight->contacts[i]) > TICK_SLOP; i++) {
        const struct contact *contact = &flight->contacts[i];
        if (with_floors || !tick_is_walkable(tick, contact->normal)) {
            amb_blockers_add(&flight->blockers, contact, tick_in_plane(tick, contact->normal),
                             tick_overlap(tick, contact), tried);
            any = true;
        }
    }
    return any;
}

static bool may_land(const struct tick *tick, const struct flight *flight) {
    bool near_ground = tick->desc->perch > 0.0f || (tick->traits & TRAIT_ONE_WAY) != 0;
    for (int i = 0; i < flight->contact_count; i++) {
        near_ground = near_ground || tick_height_of(tick, flight->contacts[i].normal) > TICK_FACES_UP;
    }
    return flight->own && near_ground && tick->desc->mover == AMBLE_MOVER_KINEMATIC;
}

// Returns true if the place is clear, once any landing has lifted it.
static bool try_flight(struct tick *tick, struct flight *flight, bool *floored) {
    flight->landed = false;
    flight->contact_count = amb_tick_touch(tick, flight->delta, TICK_TOLERANCE, flight->contacts);
    if (add_overlaps(tick, flight, flight->delta, !flight->own)) {
        return false;
    }
    flight->landed = may_land(tick, flight) && amb_find_landing(tick, flight->delta, TICK_TOLERANCE, &flight->footing);
    if (!flight->landed) {
        return !add_overlaps(tick, flight, flight->delta, true);
    }
    vec3 landed = v3_along(flight->delta, tick->up, flight->footing.rise);
    if (abs_f(flight->footing.rise) > TICK_SLOP) {
        flight->contact_count = amb_tick_touch(tick, landed, TICK_TOLERANCE, flight->contacts);
    }
    if (add_overlaps(tick, flight, landed, true)) {
        const struct contact *floor = &flight->footing.contact;
        amb_blockers_add(&flight->blockers, floor, tick_in_plane(tick, floor->normal), 0.0f, landed);
        *floored = true;
        return false;
    }
    flight->delta = landed;
    return true;
}

// Its move across up buys no height: it ends no higher than its rise or fall alone would take it, which
// may be up out of the slop.
static struct half_space height_cap(const struct tick *tick, const struct flight *flight) {
    const struct blockers *blockers = &flight->blockers;
    float rise = tick_height_of(tick, flight->stride);
    float most = max_f(rise, 0.0f);
    if (flight->own && rise < 0.0f) {
        struct solution fall = amb_solve(blockers->planes, blockers->count, v3_scale(tick->up, rise));
        most = fall.feasible ? min_f(tick_height_of(tick, fall.point), TICK_SLOP) : most;
    }
    return (struct half_space){v3_neg(tick->up), -most};
}

static bool solve_flight(const struct tick *tick, struct flight *flight, bool floored) {
    if (floored) {
        return amb_blockers_solve(&flight->blockers, flight->stride, NULL);
    }
    struct half_space cap = height_cap(tick, flight);
    return amb_blockers_solve(&flight->blockers, flight->stride, &cap);
}

static bool plan_flight(struct tick *tick, struct flight *flight) {
    struct blockers *blockers = &flight->blockers;
    bool floored = false;
    amb_blockers_start(tick, blockers, false);
    for (int round = 0; round < FLY_ROUNDS; round++) {
        int known = blockers->count;
        // Nothing lifts it but a floor that it lands on or is pushed along.
        for (int i = 0; i < known && (!flight->own || tick->desc->mover != AMBLE_MOVER_KINEMATIC); i++) {
            floored = floored || tick_is_walkable(tick, blockers->planes[i].normal);
        }
        if (known > 0 && !solve_flight(tick, flight, floored)) {
            return false;
        }
        flight->delta = known > 0 ? blockers->solution.point : flight->stride;
        if (try_flight(tick, flight, &floored)) {
            return true;
        }
        if (blockers->count == known) {
            return false;
        }
    }
    return false;
}

// If no part of the stride can be taken, the flight describes staying put, with the planes that stopped it.
static bool plan_or_stay(struct tick *tick, struct flight *flight) {
    bool planned = plan_flight(tick, flight);
    for (int i = 0; i < FLY_HALVINGS && !planned && v3_length(flight->stride) > tick->build->stride / 16.0f; i++) {
        flight->stride = v3_scale(flight->stride, 0.5f);
        planned = plan_flight(tick, flight);
    }
    if (!planned) {
        flight->delta = v3_zero();
        if (flight->own && tick->desc->mover != AMBLE_MOVER_DYNAMIC) {
            amb_leave_overlaps(tick);
        }
        flight->contact_count = amb_tick_touch(tick, v3_zero(), TICK_TOLERANCE, flight->contacts);
        flight->landed = may_land(tick, flight) && tick_height_of(tick, flight->stride) <= 0.0f &&
                         amb_find_landing(tick, v3_zero(), TICK_TOLERANCE, &flight->footing);
    }
    return planned;
}

// First across up, so that pressing on a steep face buys no height; then along the faces themselves.
static vec3 clip_airborne(const struct tick *tick, const struct contact *contacts, int count, vec3 velocity) {
    struct half_space upright[TICK_CONTACTS + 3];
    struct half_space faces[TICK_CONTACTS + 3];
    float rise = tick_height_of(tick, velocity);
    for (int i = 0; i < count; i++) {
        bool ceiling = tick_height_of(tick, contacts[i].normal) < -TICK_WALL_SIN;
        rise = ceiling && v3_dot(velocity, contacts[i].normal) < 0.0f ? min_f(rise, 0.0f) : rise;
    }
    for (int i = 0; i < count; i++) {
        vec3 outward = tick_level(tick, contacts[i].normal);
        float lean = max_f(v3_length(outward), 1e-3f);
        float room = max_f(rise * tick_height_of(tick, contacts[i].normal), 0.0f) / lean;
        upright[i] = (struct half_space){v3_unit(outward), lean > 0.05f ? -room : -FLT_MAX};
        faces[i] = (struct half_space){v3_unit(tick_in_plane(tick, contacts[i].normal)), 0.0f};
    }
    vec3 clipped = v3_along(amb_solve(upright, count, tick_level(tick, velocity)).point, tick->up, rise);
    struct solution solution = amb_solve(faces, count, clipped);
    float gained = tick_height_of(tick, solution.point) - max_f(rise, 0.0f);
    return solution.feasible ? v3_along(solution.point, tick->up, -max_f(gained, 0.0f)) : v3_zero();
}

// Sliding on a steep face, or slipping off an edge.
static void note_lean(struct tick *tick, const struct contact *contact) {
    struct character_state *state = tick->state;
    if (tick_height_of(tick, contact->normal) <= TICK_WALL_SIN || state->mode != AMBLE_MODE_AIR) {
        return;
    }
    bool steep = !tick_is_walkable(tick, contact->normal) && !tick_is_walkable(tick, contact->face) &&
                 !tick_is_wall(tick, contact->face) && contact->surface.source != AMBLE_SOURCE_CHARACTERS;
    if (steep) {
        state->mode = AMBLE_MODE_SLIDE;
        state->ground_normal = contact->face;
        state->lean = v3_zero();
    } else if (contact->on_edge && tick_height_of(tick, state->velocity) <= 0.0f) {
        state->lean = contact->normal;
        state->slip_left = tick->build->reach * (1.0f - v3_length(tick_level(tick, contact->normal)));
    }
}

static void meet_obstacles(struct tick *tick, const struct flight *flight, bool stopped) {
    struct character_state *state = tick->state;
    struct contact met[TICK_CONTACTS + 3];
    int count = 0;
    for (int i = 0; i < flight->contact_count + flight->blockers.solution.active_count; i++) {
        const struct blockers *blockers = &flight->blockers;
        met[count] = i < flight->contact_count
                         ? flight->contacts[i]
                         : blockers->contacts[blockers->solution.active[i - flight->contact_count]];
        // Once it has landed, what faces up is for the next stride along the ground to judge.
        count += !flight->landed || tick_height_of(tick, met[count].normal) <= TICK_WALL_SIN;
    }
    if (count == 0) {
        return;
    }
    vec3 crease;
    bool sinking = tick_height_of(tick, flight->stride) < 0.0f;
    if (!flight->landed && sinking && amb_find_wedge(tick, met, count, stopped, &crease)) {
        amb_take_wedge(tick, met, count);
        state->support = v3_sub(state->support, flight->delta);
        state->velocity = v3_scale(crease, v3_dot(state->velocity, crease));
        state->velocity = tick_level(tick, state->velocity);
        return;
    }
    for (int i = 0; i < count; i++) {
        amb_tick_note_obstacle(tick, &met[i]);
        note_lean(tick, &met[i]);
    }
    state->velocity = clip_airborne(tick, met, count, state->velocity);
    if (!v3_is_zero(state->carried) && !state_is_swimming(state)) {
        state->carried = clip_airborne(tick, met, count, state->carried);
    }
}

// The way round an edge that grazes its head or its foot, if that is no longer than `corner_nudge`.
static vec3 find_nudge(const struct tick *tick, const struct flight *flight) {
    const struct blockers *blockers = &flight->blockers;
    if (flight->landed || blockers->solution.active_count != 1) {
        return v3_zero();
    }
    const struct contact *edge = &blockers->contacts[blockers->solution.active[0]];
    float upright = tick_height_of(tick, edge->normal);
    vec3 outward = v3_unit(tick_level(tick, edge->normal));
    vec3 nudge = v3_zero();
    if (upright < 0.0f && tick_height_of(tick, flight->stride) > 0.0f) {
        nudge = v3_scale(outward,
                         tick->build->reach + 2.0f * TICK_TOLERANCE - v3_dot(v3_sub(tick->foot, edge->point), outward));
    } else if (upright > 0.0f && v3_dot(tick->wish, outward) < 0.0f && v3_is_zero(tick->state->lean)) {
        nudge = v3_scale(tick->up, tick_height_of(tick, v3_sub(edge->point, tick_sole(tick))) + TICK_TOLERANCE);
    }
    bool fits = edge->on_edge && edge->surface.source != AMBLE_SOURCE_CHARACTERS &&
                v3_length(nudge) <= tick->desc->corner_nudge + TICK_TOLERANCE;
    return fits ? nudge : v3_zero();
}

// Only a nudge that clears the way is taken.
static bool take_nudge(struct tick *tick, const struct flight *flight) {
    vec3 nudge = find_nudge(tick, flight);
    vec3 onward = tick_height_of(tick, nudge) > TICK_SLOP ? tick_level(tick, flight->stride)
                                                          : v3_scale(tick->up, tick_height_of(tick, flight->stride));
    if (v3_is_zero(nudge) || !amb_tick_is_clear(tick, nudge) || !amb_tick_is_clear(tick, v3_add(nudge, onward))) {
        return false;
    }
    amb_slide(tick, nudge);
    amb_slide(tick, onward);
    return true;
}

void amb_fly(struct tick *tick, vec3 move) {
    struct character_state *state = tick->state;
    bool hovering = tick->desc->mover != AMBLE_MOVER_KINEMATIC;
    int count = tick_stride_count(tick, move);
    vec3 stride = v3_scale(move, 1.0f / (float)count);
    for (int left = count - 1; left >= 0; left--) {
        struct flight flight;
        flight.stride = stride;
        flight.own = true;
        bool planned = plan_or_stay(tick, &flight);
        if (planned && tick->desc->corner_nudge > 0.0f && state->mode == AMBLE_MODE_AIR && take_nudge(tick, &flight)) {
            continue;
        }
        if (state->mode == AMBLE_MODE_SLIDE || state->mode == AMBLE_MODE_AIR) {
            amb_state_leave_ground(state, AMBLE_MODE_AIR);
        }
        bool was_grounded = state->mode == AMBLE_MODE_GROUND;
        meet_obstacles(tick, &flight, !planned);
        if (flight.landed) {
            amb_land(tick, &flight.footing);
            state->support = v3_sub(state->support, flight.delta);
        }
        tick->risen += tick_height_of(tick, flight.delta);
        amb_tick_move(tick, flight.delta);
        if (state->mode == AMBLE_MODE_GROUND && !hovering) {
            vec3 rest = tick_level(tick, v3_scale(stride, (float)left));
            if (!was_grounded && !v3_is_zero(rest) && tick->landings++ < FLY_ROUNDS) {
                amb_walk(tick, rest);
            }
            return;
        }
        if (!planned) {
            return;
        }
        if (!v3_is_zero(state->ceiling_normal) && tick_height_of(tick, stride) > 0.0f) {
            stride = tick_level(tick, stride);
        }
    }
}

void amb_slide(struct tick *tick, vec3 move) {
    int count = v3_is_zero(move) ? 0 : tick_stride_count(tick, move);
    for (int i = 0; i < count; i++) {
        struct flight flight;
        flight.stride = v3_scale(move, 1.0f / (float)count);
        flight.own = false;
        bool planned = plan_or_stay(tick, &flight);
        for (int k = 0; k < flight.blockers.solution.active_count; k++) {
            amb_tick_note_obstacle(tick, &flight.blockers.contacts[flight.blockers.solution.active[k]]);
        }
        if (!planned) {
            return;
        }
        amb_tick_move(tick, flight.delta);
    }
}
