// Being carried by the ground, and pushed by bodies that move.
#include "character/tick.h"

#include "math/pose.h"
#include "math/wide.h"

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

static amble_point foot_point(const struct character_state *state, const struct build *build) {
    return point_add(state->feet, v3_scale(state->axis, build->rest > 0.0f ? 0.0f : build->reach));
}

static vec3 carry_of(const amble_body *body, const struct character_state *state, const struct build *build, float dt) {
    vec3 carry = v3_zero();
    if (body->kind == AMBLE_BODY_KINEMATIC) {
        carry = motion_at(&body->from, &body->pose, foot_point(state, build));
    } else if (body->kind == AMBLE_BODY_DYNAMIC) {
        carry = v3_scale(body_velocity_at(body, state->feet), dt);
    }
    return v3_limit(v3_across(carry, build->plane), AMBLE_MAX_SPEED * dt);
}

vec3 amb_ground_carry(const amble_character *character, float dt) {
    const struct character_state *state = &character->state;
    amble_body body;
    const char *fault = NULL;
    if (!state_has(state, STATE_GROUND_MOVES) || !character->desc.ride ||
        !amb_find_body(&character->world->space.sources, state_ground(state), dt, &body, &fault)) {
        return v3_zero();
    }
    return v3_along(carry_of(&body, state, &character->build, dt), body.surface_velocity, dt);
}

static void slide_past(struct tick *tick, amble_surface body, vec3 move) {
    amble_surface ignored = tick->ignored;
    amb_tick_narrow(tick, body, (amble_surface){0});
    amb_slide(tick, move);
    amb_tick_narrow(tick, ignored, (amble_surface){0});
}

static void turn_with(struct tick *tick, amble_quat turn) {
    struct character_state *state = tick->state;
    vec3 forward = v3_unit(v3_across(quat_rotate(turn, state->forward), state->axis));
    if (!v3_is_zero(forward) && tick->desc->kind == AMBLE_KIND_3D) {
        state->forward = forward;
    }
}

// A kinematic body's shapes are where this tick ends, so it carries first. A dynamic one's are where it begins.
void amb_ride_ground(struct tick *tick) {
    struct character_state *state = tick->state;
    if (state->ground_body == 0 || state_is_swimming(state)) {
        return;
    }
    amble_body body;
    state->carried = v3_zero();
    if (!state_has(state, STATE_GROUND_MOVES) || !tick->desc->ride ||
        !amb_tick_find_body(tick, state_ground(state), &body)) {
        return;
    }
    vec3 carry = carry_of(&body, state, tick->build, tick->dt);
    vec3 belt = tick_level(tick, body.surface_velocity);
    state->carried = v3_add(v3_scale(carry, 1.0f / tick->dt), belt);
    if (tick->desc->mover == AMBLE_MOVER_DYNAMIC) {
        tick->carrier = body.kind == AMBLE_BODY_KINEMATIC ? state_ground(state) : tick->carrier;
        return;
    }
    tick->eased = v3_along(tick->eased, belt, tick->dt);
    if (body.kind == AMBLE_BODY_DYNAMIC) {
        tick->late_carry = carry;
        tick->carrier = state_ground(state);
        turn_with(tick, amb_quat_from_spin(body.spin, (double)tick->dt));
    } else if (body.kind == AMBLE_BODY_KINEMATIC && !pose_equal(&body.from, &body.pose)) {
        tick->carrier = state_ground(state);
        amble_point goal = point_add(state->feet, carry);
        slide_past(tick, tick->carrier, carry);
        // The strides' rounding must not add up over thousands of ticks.
        if (v3_square(point_sub(goal, state->feet)) < 0.01f * TICK_SLOP * TICK_SLOP) {
            state->feet = goal;
            amb_tick_locate(tick);
        }
        if (memcmp(&body.from.rotation, &body.pose.rotation, sizeof(amble_quat)) != 0) {
            turn_with(tick, quat_mul(body.pose.rotation, quat_inverse(body.from.rotation)));
        }
    }
}

void amb_ride_loose_ground(struct tick *tick) {
    if (!v3_is_zero(tick->late_carry)) {
        slide_past(tick, tick->carrier, tick->late_carry);
    }
}

// A one-way body lifts feet that its top has risen past.
static void yield_to_one_way(struct tick *tick, const struct nearby_body *body, float rise) {
    float reach = tick->build->reach;
    float above = rise + TICK_TOLERANCE;
    struct sphere_sweep sweep = {v3_along(tick_feet(tick), tick->up, reach + above), reach, v3_neg(tick->up), above,
                                 0.0f};
    amble_surface ignored = tick->ignored;
    struct contact top;
    amb_tick_narrow(tick, ignored, body->surface);
    bool met = amb_neighbourhood_sweep(tick->near, &sweep, &tick->ground, &top, 1) > 0;
    amb_tick_narrow(tick, ignored, (amble_surface){0});
    if (met && tick_is_walkable(tick, top.normal)) {
        vec3 moved = tick->moved;
        amb_slide(tick, v3_scale(tick->up, above - top.distance));
        tick->pushed = v3_add(tick->pushed, v3_sub(tick->moved, moved));
    }
}

// In the body's frame it is the character that moves. What the body stops of that move is the push.
static void yield_to(struct tick *tick, const struct nearby_body *body) {
    struct character_state *state = tick->state;
    amble_point here = state->feet;
    amble_point began = point_add(here, v3_neg(tick->moved));
    vec3 middle = v3_along(v3_scale(state->axis, tick->build->reach), tick->spine, 0.5f);
    vec3 motion = v3_limit(motion_at(&body->from, &body->pose, point_add(began, middle)), AMBLE_MAX_SPEED * tick->dt);
    if ((body->traits & TRAIT_ONE_WAY) != 0) {
        float rise = tick_height_of(tick, v3_sub(motion, tick->moved));
        if (rise > TICK_SLOP) {
            yield_to_one_way(tick, body, rise);
        }
        return;
    }
    vec3 relative = tick_in_plane(tick, v3_sub(tick->moved, motion));
    if (v3_length(relative) < TICK_SLOP) {
        return;
    }
    vec3 moved = tick->moved;
    int others = tick->others.count;
    amble_surface ignored = tick->ignored;
    tick->others.count = 0;
    state->feet = point_add(here, v3_neg(relative));
    amb_tick_locate(tick);
    amb_tick_narrow(tick, (amble_surface){0}, body->surface);
    amb_slide(tick, relative);
    vec3 push = point_sub(state->feet, here);

    state->feet = here;
    tick->moved = moved;
    amb_tick_locate(tick);
    amb_tick_narrow(tick, ignored, (amble_surface){0});
    if (v3_length(push) > TICK_SLOP) {
        slide_past(tick, body->surface, push);
        vec3 given = v3_sub(tick->moved, moved);
        tick->pushed = v3_add(tick->pushed, given);
        // So fast a body may be past it by now, and leave no overlap to find.
        float unmet = v3_dot(v3_sub(push, given), v3_unit(push));
        if (unmet > tick->build->reach) {
            amb_be_crushed(tick, unmet, body->surface);
        }
    }
    tick->others.count = others;
}

void amb_yield_to_bodies(struct tick *tick) {
    struct nearby_body body = {0};
    while ((tick->traits & TRAIT_KINEMATIC) != 0 && amb_neighbourhood_next_body(tick->near, &body)) {
        bool moves =
            (body.traits & (TRAIT_KINEMATIC | TRAIT_SOFT)) == TRAIT_KINEMATIC && !pose_equal(&body.from, &body.pose);
        if (moves && !same_body(&body.surface, &tick->carrier)) {
            yield_to(tick, &body);
        }
    }
    amb_leave_moving_bodies(tick);
}
