#include "modes/air.h"

#include "modes/steer.h"

// The share of `speed` that surfing needs.
#define AIR_SURF_SPEED 0.5f

vec3 amb_brake_in_air(struct tick *tick, vec3 target, float acceleration) {
    struct motion *motion = &tick->motion;
    struct motion_state *own = motion->state;
    float braking = tick->desc->air_braking;
    if (v3_is_zero(motion->wish)) {
        return amb_accelerate(tick, target, braking);
    }
    vec3 old = across_up(motion, own->velocity);
    float speed = v3_length(old);
    float usual = amb_wished_speed(tick);
    if (speed <= usual || v3_dot(motion->wish, old) < 0.0f) {
        return amb_accelerate(tick, target, acceleration);
    }
    // The move only turns it.
    amb_accelerate(tick, v3_scale(v3_unit(motion->wish), speed), acceleration * v3_length(motion->wish));
    vec3 level = v3_scale(v3_unit(across_up(motion, own->velocity)), max_f(speed - braking * tick->dt, usual));
    own->velocity = v3_along(level, motion->up, along_up(motion, own->velocity));
    return v3_scale(v3_add(old, level), 0.5f * tick->dt);
}

vec3 amb_strafe(struct tick *tick, float acceleration) {
    struct motion *motion = &tick->motion;
    vec3 level = across_up(motion, motion->state->velocity);
    vec3 way = v3_unit(motion->wish);
    float most = v3_length(motion->wish) * tick->desc->air_speed * tick->state->pace;
    return amb_accelerate(tick, v3_along(level, way, clamp_f(most - v3_dot(level, way), 0.0f, AMBLE_MAX_SPEED)),
                          acceleration);
}

bool amb_can_surf(const struct tick *tick) {
    const struct motion *motion = &tick->motion;
    vec3 outward = v3_unit(across_up(motion, motion->state->ground_normal));
    vec3 along = v3_across(across_up(motion, motion->state->velocity), outward);
    return v3_length(along) > AIR_SURF_SPEED * tick->desc->speed;
}

// Along the face, and rising by no more than `most`: pressing into it may hold its height, but buys none.
static vec3 along_face(const struct motion *motion, vec3 v, vec3 normal, float most) {
    v = v3_along(v, normal, -min_f(v3_dot(v, normal), 0.0f));
    vec3 uphill = v3_unit(v3_across(motion->up, normal));
    float surplus = max_f(along_up(motion, v) - most, 0.0f);
    return v3_along(v, uphill, -surplus / max_f(along_up(motion, uphill), LEAST_UPRIGHT));
}

vec3 amb_surf(struct tick *tick, vec3 move, float rise) {
    struct motion *motion = &tick->motion;
    struct motion_state *own = motion->state;
    vec3 normal = v3_unit(in_plane(motion, own->ground_normal));
    float most = max_f(rise - motion->gravity * tick->dt, 0.0f);
    own->velocity = along_face(motion, own->velocity, normal, most);
    return along_face(motion, move, normal, 0.5f * (max_f(rise, 0.0f) + most) * tick->dt);
}
