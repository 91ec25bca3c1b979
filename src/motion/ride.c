// The geometry is where the tick ends. So the shape is taken there at once, and each body that moved within the frame
// is then brought on in small steps: to see it as it was, the shape is moved the other way.
#include "motion/ride.h"

#include "math/pose.h"
#include "motion/barriers.h"
#include "motion/blockers.h"
#include "motion/bodies.h"
#include "motion/overlap.h"
#include "motion/region.h"
#include "motion/slide.h"

// In reaches: how far anything comes on in one step. RIDE_SQUEEZE of these are still too short to cross a surface.
#define RIDE_STEP (1.0f / 6.0f)

// How many times faster than two surfaces close it can be squeezed out from between them: a wedge of 7 degrees.
#define RIDE_SQUEEZE 8.0f

// Places that a step tries.
#define RIDE_ROUNDS 6

// All that is fixed, or one body that is not.
struct comer {
    struct nearby_body body;
    vec3 travel; // Within the frame, over the whole tick.
};

static struct comer fixed_comer(const struct motion *motion) {
    return (struct comer){.body.traits = TRAIT_FIXED, .travel = v3_neg(motion->carry.move)};
}

static bool next_comer(struct motion *motion, struct comer *comer) {
    const struct nearby_body *body = &comer->body;
    if (!amb_neighbourhood_next_body(motion->near, &comer->body)) {
        return false;
    }
    comer->travel = v3_zero();
    if ((body->traits & TRAIT_KINEMATIC) != 0) {
        vec3 carry = motion->carry.move;
        // A tilting deck is measured where it carries the shape.
        bool carries = motion->carry.by_body && same_body(&body->surface, &motion->state->ground);
        vec3 at = v3_sub(carries ? motion->shape.foot : shape_middle(&motion->shape), carry);
        vec3 travel = v3_sub(amb_travel_at(&body->from, &body->pose, motion_world_point(motion, at)), carry);
        comer->travel = v3_limit(in_plane(motion, travel), AMBLE_MAX_SPEED * motion->dt);
    }
    return true;
}

static void look_at(struct motion *motion, const struct comer *comer) {
    amb_narrow(motion, comer->body.surface);
    motion->solid.with = motion->ground.with = comer->body.traits & TRAIT_FIXED;
}

// What the shape would overlap of it with this share of the tick still to come.
static int touch_comer(struct motion *motion, const struct comer *comer, vec3 offset, float to_come,
                       struct contact contacts[MOST_CONTACTS]) {
    look_at(motion, comer);
    // It came on by a step at most, from no deeper in than the skin.
    vec3 came = motion->shape.box == NULL
                    ? offset
                    : v3_along(offset, v3_unit(comer->travel),
                               -RIDE_STEP * motion->build->reach - motion->desc->skin - TOLERANCE);
    int count = amb_touch_after(motion, v3_along(offset, comer->travel, to_come), came, -motion->give - SLOP, contacts);
    amb_narrow(motion, (amble_surface){0});
    for (int i = 0; i < count; i++) {
        contacts[i].point = v3_along(contacts[i].point, comer->travel, -to_come);
    }
    return count;
}

static int touch_comers(struct motion *motion, vec3 offset, float to_come, struct contact contacts[MOST_CONTACTS]) {
    int count = 0;
    struct comer comer = fixed_comer(motion);
    do {
        struct contact own[MOST_CONTACTS];
        int own_count = touch_comer(motion, &comer, offset, to_come, own);
        for (int i = 0; i < own_count; i++) {
            count = amb_insert_contact(contacts, count, MOST_CONTACTS, &own[i]);
        }
    } while (next_comer(motion, &comer));
    return shape_drop_buried(&motion->shape, contacts, count);
}

// Whether it would run into the shape if nothing else did. Only those that would may set the number of steps, since a
// source is free to announce others.
static bool would_hit(struct motion *motion, const struct comer *comer) {
    if (v3_square(comer->travel) <= ROUNDING * ROUNDING || (comer->body.traits & (TRAIT_ONE_WAY | TRAIT_SOFT)) != 0) {
        return false;
    }
    struct contact contacts[MOST_CONTACTS];
    int count = stride_count(motion, comer->travel);
    if (count == 1 && (comer->body.traits & ~motion->traits) != 0) {
        return false; // Nothing of its kind is near.
    }
    for (int left = count - 1; left >= 0; left--) {
        if (touch_comer(motion, comer, v3_zero(), (float)left / (float)count, contacts) > 0) {
            return true;
        }
    }
    return false;
}

// The least push that clears everything. A floor lifts it straight up, so that it does not creep down a slope. With
// `level`, a steep face gives it no height.
static bool find_push(struct motion *motion, float to_come, float longest, bool level, struct blockers *blockers) {
    vec3 tried = v3_zero();
    float lift = 0.0f;
    blockers_clear(blockers);
    blockers->solution.point = tried;
    for (int round = 0; round < RIDE_ROUNDS; round++) {
        struct contact contacts[MOST_CONTACTS];
        int count = touch_comers(motion, tried, to_come, contacts);
        if (count == 0) {
            return true;
        }
        for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
            float upright = along_up(motion, contact->normal);
            bool floor = is_walkable(motion, contact->normal);
            vec3 way_out = level && upright > 0.0f && !floor ? across_up(motion, contact->normal)
                                                             : in_plane(motion, contact->normal);
            amb_blockers_add(blockers, contact, way_out, overlap_of(motion, contact), tried);
            lift = floor && round == 0 ? max_f(lift, overlap_of(motion, contact) / upright) : lift;
        }
        blockers->solution = amb_solve(blockers->planes, blockers->count, v3_scale(motion->up, lift));
        tried = blockers->solution.point;
        if (!blockers->solution.feasible || v3_length(tried) > longest) {
            return false;
        }
    }
    return false;
}

// `fastest` is the longest travel of those that hit it, and `share` the part of the tick that a step takes.
static void take_push(struct motion *motion, float to_come, float share, float fastest) {
    struct blockers blockers;
    float longest = RIDE_SQUEEZE * share * fastest + motion->desc->skin;
    while (!find_push(motion, to_come, longest, true, &blockers) &&
           !find_push(motion, to_come, longest, false, &blockers)) {
        if (!amb_yield_to_squeeze(motion, blockers.contacts, blockers.count, share * fastest, to_come * fastest)) {
            // Only fixed things are in the way, so it stays where it was among them.
            amb_move_by(motion, v3_scale(motion->carry.move, -share));
            return;
        }
    }
    for (int i = 0; i < blockers.count; i++) {
        amb_note_obstacle(motion, &blockers.contacts[i]);
    }
    amb_move_by(motion, blockers.solution.point);
}

// A one-way body lifts a foot that its top has risen past.
static void rise_with_one_way(struct motion *motion, const struct comer *comer) {
    vec3 began = v3_sub(comer->travel, motion->moved);
    float length = v3_length(began);
    float above = length * (1.0f + min_f(motion->build->climb_tan, STEEPEST_LANDING)) + TOLERANCE;
    // At great speed it ends out of sight.
    bool is_none = (motion->traits & TRAIT_ONE_WAY) == 0 && above <= along_up(motion, motion->shape.spine);
    if (is_none || length <= SLOP || v3_is_zero(motion->up)) {
        return;
    }
    struct shape shape = shape_moved(&motion->shape, v3_scale(motion->up, -motion->build->rest));
    struct lowering lowering = {motion->up, above, 0.0f, 0.0f};
    struct contact top;
    look_at(motion, comer);
    motion->ground.with |= TRAIT_ONE_WAY;
    bool met = amb_lower_to_ground(motion, &shape, &lowering, &top, 1) > 0;
    amb_narrow(motion, (amble_surface){0});
    if (met && is_walkable(motion, top.normal) &&
        top.distance * along_up(motion, top.normal) <= v3_dot(began, top.normal) + 2.0f * TOLERANCE) {
        amb_slide(motion, v3_scale(motion->up, top.distance));
        look_about(motion);
    }
}

// Such a body is to its rider as a fixed one is to anyone. One that was put beside it has no speed, and so is none.
static bool goes_with_frame(const struct motion *motion, const struct comer *comer) {
    const struct nearby_body *body = &comer->body;
    return motion->carry.by_body && (body->traits & TRAIT_KINEMATIC) != 0 && same_rotation(&body->from, &body->pose) &&
           v3_square(comer->travel) <= ROUNDING * ROUNDING &&
           (same_body(&body->surface, &motion->state->ground) || !v3_is_zero(motion->carry.move));
}

// What was put there and did not come, what an engine has let sink in, or what is crushing it.
static bool may_intrude(const struct motion *motion, const struct comer *comer) {
    return motion->was_crushed || !goes_with_frame(motion, comer);
}

static bool has_intruder(struct motion *motion) {
    struct contact contacts[MOST_CONTACTS];
    int count = amb_touch(motion, v3_zero(), -SLOP, contacts);
    bool any = false;
    for (struct comer comer = fixed_comer(motion); count > 0 && next_comer(motion, &comer);) {
        for (int i = 0; i < count; i++) {
            any = any || (same_body(&contacts[i].surface, &comer.body.surface) && may_intrude(motion, &comer));
        }
    }
    return any;
}

// Returns true if something has come into it. Bodies that are only announced must make no difference to that.
static bool be_pushed_by_bodies(struct motion *motion) {
    struct comer comer = fixed_comer(motion);
    float fastest = would_hit(motion, &comer) ? v3_length(comer.travel) : 0.0f;
    bool suspects = false;
    while (next_comer(motion, &comer)) {
        fastest = would_hit(motion, &comer) ? max_f(fastest, v3_length(comer.travel)) : fastest;
        suspects = suspects || may_intrude(motion, &comer);
    }
    int count = fastest > 0.0f ? (int)(fastest / (RIDE_STEP * motion->build->reach)) + 1 : 0;
    for (int left = count - 1; left >= 0; left--) {
        take_push(motion, (float)left / (float)count, 1.0f / (float)count, fastest);
    }
    if (count > 0) {
        look_about(motion);
    }
    comer = fixed_comer(motion);
    do {
        rise_with_one_way(motion, &comer);
    } while ((motion->traits & TRAIT_ONE_WAY) != 0 && next_comer(motion, &comer));
    // Once it has been lifted, it is among other bodies.
    return count > 0 || ((suspects || !v3_is_zero(motion->moved)) && has_intruder(motion));
}

static void leave_moving_bodies(struct motion *motion) {
    amb_pardon_crushers(motion);
    amb_shrug_off_light_bodies(motion);
    amb_leave_overlaps(motion);
    look_about(motion);
}

static void go_with_frame(struct motion *motion) {
    struct motion_state *state = motion->state;
    const struct carry *carry = &motion->carry;

    motion->eased = v3_along(motion->eased, carry->belt, motion->dt);
    amb_move_by(motion, carry->move);
    motion->moved = v3_zero();
    if (carry->by_body && motion->desc->kind == AMBLE_KIND_3D) {
        vec3 turned = amb_carry_direction(carry, state->forward);
        vec3 forward = v3_equal(turned, state->forward) ? v3_zero() : v3_unit(v3_across(turned, state->axis));
        state->forward = v3_is_zero(forward) ? state->forward : forward;
    }
    if (motion_has(state, MOTION_LEAVING)) {
        amb_forget_ground(state);
    }
}

void amb_ride(struct motion *motion) {
    bool carried =
        motion->carry.by_body || !v3_is_zero(motion->carry.move) || motion_has(motion->state, MOTION_LEAVING);
    motion->state->carried = motion->carry.velocity;
    motion->state->inherit_left = motion->carry.inherit_left;
    if (RARELY(carried)) {
        go_with_frame(motion);
    }
    motion->traits = amb_neighbourhood_traits(motion->near);
    bool stirs = carried || (motion->traits & (TRAIT_KINEMATIC | TRAIT_DYNAMIC)) != 0;
    if ((motion->build->by_engine && motion->hull != NULL) || (!stirs && v3_is_zero(motion->slip))) {
        return;
    }
    int barrier_count = motion->barrier_count;
    motion->barrier_count = 0; // They hold back only its own move.
    bool disturbed = stirs && be_pushed_by_bodies(motion);
    motion->barrier_count = barrier_count;
    if (disturbed) {
        leave_moving_bodies(motion);
    }

    motion->pushed = motion->moved;
    if (!v3_is_zero(motion->slip)) {
        barrier_count = motion->barrier_count;
        motion->barrier_count = 0;
        amb_slide(motion, motion->slip);
        motion->barrier_count = barrier_count;
        motion->eased = v3_sub(motion->eased, v3_sub(motion->moved, motion->pushed));
        look_about(motion);
    }
    amb_take_blows(motion);
}

vec3 amb_whole_move(struct motion *motion, vec3 move) {
    move = v3_add(move, motion->eased);
    if (RARELY(!v3_is_zero(motion->pushed))) {
        vec3 way = v3_unit(motion->pushed);
        move = v3_along(move, way, -clamp_f(v3_dot(move, way), 0.0f, v3_length(motion->pushed)));
    }
    return RARELY(motion->barrier_count > 0) ? amb_give_way(motion, move) : move;
}
