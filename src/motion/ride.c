#include "motion/ride.h"

#include "math/pose.h"
#include "math/wide.h"
#include "motion/overlap.h"
#include "motion/slide.h"

// How a point that is fixed to a body moves over the tick. Mapping it through the two poses cannot drift.
static vec3 motion_at(const amble_pose *from, const amble_pose *to, amble_point at) {
    if (pose_equal(from, to)) {
        return v3_zero();
    }
    return point_sub(amb_pose_to_world(to, amb_pose_to_local(from, at)), at);
}

static vec3 body_velocity_at(const amble_body *body, amble_point at) {
    return v3_add(body->velocity, v3_cross(body->spin, point_sub(at, body->centre_of_mass)));
}

static amble_point foot_point(const struct motion_state *state, const struct build *build) {
    return point_add(state->feet, v3_scale(state->axis, build->rest > 0.0f ? 0.0f : build->reach));
}

static vec3 carry_of(const amble_body *body, const struct motion_state *state, const struct build *build, float dt) {
    vec3 carry = v3_zero();
    if (body->kind == AMBLE_BODY_KINEMATIC) {
        carry = motion_at(&body->from, &body->pose, foot_point(state, build));
    } else if (body->kind == AMBLE_BODY_DYNAMIC) {
        carry = v3_scale(body_velocity_at(body, state->feet), dt);
    }
    return v3_limit(v3_across(carry, build->plane), AMBLE_MAX_SPEED * dt);
}

vec3 amb_ground_carry(const amble_world *world, const amble_character_desc *desc, const struct build *build,
                      const struct motion_state *state, float dt) {
    amble_body body;
    const char *fault = NULL;
    if (!motion_has(state, MOTION_GROUND_MOVES) || !desc->ride ||
        !amb_find_body(&world->sources, state->ground, dt, &body, &fault)) {
        return v3_zero();
    }
    return v3_along(carry_of(&body, state, build, dt), body.surface_velocity, dt);
}

static void slide_past(struct motion *motion, amble_surface body, vec3 move) {
    amble_surface ignored = motion->ignored;
    amb_narrow(motion, body, (amble_surface){0});
    amb_slide(motion, move);
    amb_narrow(motion, ignored, (amble_surface){0});
}

static void turn_with(struct motion *motion, amble_quat turn) {
    struct motion_state *state = motion->state;
    vec3 forward = v3_unit(v3_across(quat_rotate(turn, state->forward), state->axis));
    if (!v3_is_zero(forward) && motion->desc->kind == AMBLE_KIND_3D) {
        state->forward = forward;
    }
}

// A kinematic body's shapes are where this tick ends, so it carries first. A dynamic one's are where it begins.
void amb_ride_ground(struct motion *motion) {
    struct motion_state *state = motion->state;
    if (state->ground.body == 0 || motion->stance == STANCE_AFLOAT) {
        return;
    }
    amble_body body;
    state->carried = v3_zero();
    if (!motion_has(state, MOTION_GROUND_MOVES) || !motion->desc->ride ||
        !amb_look_up_body(motion, state->ground, &body)) {
        return;
    }
    vec3 carry = carry_of(&body, state, motion->build, motion->dt);
    vec3 belt = across_up(motion, body.surface_velocity);
    state->carried = v3_add(v3_scale(carry, 1.0f / motion->dt), belt);
    if (motion->build->by_engine) {
        motion->carrier = body.kind == AMBLE_BODY_KINEMATIC ? state->ground : motion->carrier;
        return;
    }
    motion->eased = v3_along(motion->eased, belt, motion->dt);
    if (body.kind == AMBLE_BODY_DYNAMIC) {
        motion->late_carry = carry;
        motion->carrier = state->ground;
        turn_with(motion, amb_quat_from_spin(body.spin, (double)motion->dt));
    } else if (body.kind == AMBLE_BODY_KINEMATIC && !pose_equal(&body.from, &body.pose)) {
        motion->carrier = state->ground;
        amble_point goal = point_add(state->feet, carry);
        slide_past(motion, motion->carrier, carry);
        // The strides' rounding must not add up over thousands of ticks.
        if (v3_square(point_sub(goal, state->feet)) < 0.01f * SLOP * SLOP) {
            state->feet = goal;
            amb_locate(motion);
        }
        if (memcmp(&body.from.rotation, &body.pose.rotation, sizeof(amble_quat)) != 0) {
            turn_with(motion, quat_mul(body.pose.rotation, quat_inverse(body.from.rotation)));
        }
    }
}

void amb_ride_loose_ground(struct motion *motion) {
    if (!v3_is_zero(motion->late_carry)) {
        slide_past(motion, motion->carrier, motion->late_carry);
    }
}

// A one-way body lifts feet that its top has risen past.
static void yield_to_one_way(struct motion *motion, const struct nearby_body *body, float rise) {
    float reach = motion->build->reach;
    float above = rise + TOLERANCE;
    struct sphere_sweep sweep = {v3_along(motion_feet(motion), motion->up, reach + above), reach, v3_neg(motion->up),
                                 above, 0.0f};
    amble_surface ignored = motion->ignored;
    struct contact top;
    amb_narrow(motion, ignored, body->surface);
    bool met = amb_neighbourhood_sweep(motion->near, &sweep, &motion->ground, &top, 1) > 0;
    amb_narrow(motion, ignored, (amble_surface){0});
    if (met && is_walkable(motion, top.normal)) {
        vec3 moved = motion->moved;
        amb_slide(motion, v3_scale(motion->up, above - top.distance));
        motion->pushed = v3_add(motion->pushed, v3_sub(motion->moved, moved));
    }
}

// In the body's frame it is the character that moves. What the body stops of that move is the push.
static void yield_to(struct motion *motion, const struct nearby_body *body) {
    struct motion_state *state = motion->state;
    amble_point here = state->feet;
    amble_point began = point_add(here, v3_neg(motion->moved));
    vec3 middle = v3_along(v3_scale(state->axis, motion->build->reach), motion->shape.spine, 0.5f);
    vec3 travel = v3_limit(motion_at(&body->from, &body->pose, point_add(began, middle)), AMBLE_MAX_SPEED * motion->dt);
    if ((body->traits & TRAIT_ONE_WAY) != 0) {
        float rise = along_up(motion, v3_sub(travel, motion->moved));
        if (rise > SLOP) {
            yield_to_one_way(motion, body, rise);
        }
        return;
    }
    vec3 relative = in_plane(motion, v3_sub(motion->moved, travel));
    if (v3_length(relative) < SLOP) {
        return;
    }
    vec3 moved = motion->moved;
    int others = motion->others.count;
    amble_surface ignored = motion->ignored;
    motion->others.count = 0;
    state->feet = point_add(here, v3_neg(relative));
    amb_locate(motion);
    amb_narrow(motion, (amble_surface){0}, body->surface);
    amb_slide(motion, relative);
    vec3 push = point_sub(state->feet, here);

    state->feet = here;
    motion->moved = moved;
    amb_locate(motion);
    amb_narrow(motion, ignored, (amble_surface){0});
    if (v3_length(push) > SLOP) {
        slide_past(motion, body->surface, push);
        vec3 given = v3_sub(motion->moved, moved);
        motion->pushed = v3_add(motion->pushed, given);
        // So fast a body may be past it by now, and leave no overlap to find.
        float unmet = v3_dot(v3_sub(push, given), v3_unit(push));
        if (unmet > motion->build->reach) {
            amb_be_crushed(motion, unmet, body->surface);
        }
    }
    motion->others.count = others;
}

void amb_yield_to_bodies(struct motion *motion) {
    struct nearby_body body = {0};
    while ((motion->traits & TRAIT_KINEMATIC) != 0 && amb_neighbourhood_next_body(motion->near, &body)) {
        bool moves =
            (body.traits & (TRAIT_KINEMATIC | TRAIT_SOFT)) == TRAIT_KINEMATIC && !pose_equal(&body.from, &body.pose);
        if (moves && !same_body(&body.surface, &motion->carrier)) {
            yield_to(motion, &body);
        }
    }
    amb_leave_moving_bodies(motion);
}
