#include "motion/frame.h"

#include "math/pose.h"
#include "math/wide.h"

static amble_point map_point(const amble_pose *from, const amble_pose *to, amble_point at) {
    return same_rotation(from, to) ? w3_add(at, w3_sub(to->position, from->position))
                                   : amb_pose_to_world(to, amb_pose_to_local(from, at));
}

vec3 amb_travel_at(const amble_pose *from, const amble_pose *to, amble_point at) {
    return same_rotation(from, to) ? point_sub(to->position, from->position) : point_sub(map_point(from, to, at), at);
}

vec3 amb_body_velocity(const amble_body *body, amble_point at, float dt) {
    vec3 velocity = v3_zero();
    if (body->kind == AMBLE_BODY_DYNAMIC) {
        velocity = v3_add(body->velocity, v3_cross(body->spin, point_sub(at, body->centre_of_mass)));
    } else if (body->kind == AMBLE_BODY_KINEMATIC && dt > 0.0f) {
        velocity = v3_scale(amb_travel_at(&body->pose, &body->from, at), -1.0f / dt);
    }
    return v3_limit(velocity, AMBLE_MAX_SPEED);
}

// With nothing under it, it keeps the frame that it had, and that may fade.
static void coast(struct carry *carry, const struct motion_state *state, bool fades, float dt) {
    float seconds = fades ? min_f(dt, state->inherit_left) : dt;
    carry->velocity = state->carried;
    if (fades) {
        carry->velocity =
            v3_scale(state->carried, seconds < state->inherit_left ? 1.0f - seconds / state->inherit_left : 0.0f);
        carry->inherit_left -= seconds;
    }
    carry->move = v3_scale(v3_add(state->carried, carry->velocity), 0.5f * seconds);
}

static void follow_ground(struct carry *carry, const amble_body *ground, const struct build *build,
                          const struct motion_state *state, float dt) {
    carry->by_body = true;
    bool gripping = motion_has(state, MOTION_GRIPPING);
    amble_point at = gripping ? point_add(state->feet, state->support) : state->feet;
    if (ground->kind == AMBLE_BODY_DYNAMIC) {
        // Feet that are beside a small body would be swung round it.
        at = point_add(state->feet, state->support);
        carry->move = v3_scale(amb_body_velocity(ground, at, dt), dt);
        carry->from = (amble_pose){at, quat_identity()};
        carry->to = (amble_pose){point_add(at, carry->move), amb_quat_from_spin(ground->spin, (double)dt)};
    } else {
        // The round foot keeps its place on a deck that tilts.
        amble_point foot = point_add(at, v3_scale(state->axis, build->rest > 0.0f || gripping ? 0.0f : build->reach));
        carry->from = ground->kind == AMBLE_BODY_KINEMATIC ? ground->from : ground->pose;
        carry->to = ground->pose;
        carry->move = amb_travel_at(&carry->from, &carry->to, foot);
    }
    carry->move = v3_limit(v3_across(carry->move, build->plane), AMBLE_MAX_SPEED * dt);
    carry->belt = v3_across(v3_across(ground->surface_velocity, state->up), build->plane);
    carry->velocity = v3_along(carry->belt, carry->move, 1.0f / dt);
}

void amb_find_carry(struct carry *carry, const amble_world *world, const amble_character_desc *desc,
                    const struct build *build, const struct motion_state *state, bool afloat, float dt) {
    carry->move = carry->velocity = carry->belt = v3_zero();
    carry->inherit_left = state->inherit_left;
    carry->by_body = false;
    carry->fault = NULL;
    bool grounded = state->ground.body != 0 && !afloat;
    if (dt == 0.0f ||
        (grounded ? !motion_has(state, MOTION_GROUND_MOVES) || !desc->ride : v3_is_zero(state->carried))) {
        return;
    }
    amble_body ground;
    if (!grounded || !amb_find_body(&world->sources, state->ground, dt, &ground, &carry->fault)) {
        coast(carry, state, !grounded && !afloat && desc->inherit_time >= 0.0f, dt);
        return;
    }
    ground.surface_velocity = amb_belt_at(&world->sources, state->ground, &ground,
                                          point_add(state->feet, state->support), state->ground_normal);
    follow_ground(carry, &ground, build, state, dt);
    if (motion_has(state, MOTION_LEAVING)) {
        carry->velocity = v3_scale(carry->velocity, desc->inherit);
        carry->move = v3_scale(carry->velocity, dt);
        carry->belt = v3_zero();
    }
}

amble_point amb_carry_point(const struct carry *carry, amble_point point) {
    return carry->by_body ? map_point(&carry->from, &carry->to, point) : point_add(point, carry->move);
}

vec3 amb_carry_direction(const struct carry *carry, vec3 direction) {
    if (!carry->by_body || same_rotation(&carry->from, &carry->to)) {
        return direction;
    }
    return quat_rotate(quat_mul(carry->to.rotation, quat_inverse(carry->from.rotation)), direction);
}
