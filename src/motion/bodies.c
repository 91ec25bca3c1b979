#include "motion/bodies.h"

// The most that its weight accelerates a body, in metres a second squared. Engines cannot hold a feather under an
// anvil.
#define BODIES_MOST_LOAD 100.0f

// The change of a point's speed along a direction, for each unit of impulse there.
static float yield_at(const amble_body *body, vec3 arm, vec3 direction) {
    vec3 torque = v3_cross(arm, direction);
    const vec3 *rows = body->inverse_inertia;
    vec3 spin = v3(v3_dot(rows[0], torque), v3_dot(rows[1], torque), v3_dot(rows[2], torque));
    return body->inverse_mass + max_f(v3_dot(spin, torque), 0.0f);
}

static void give_impulse(struct motion *motion, uint32_t touch, vec3 direction, float impulse) {
    struct touches *touches = motion->touches;
    touches->impulses[touch] = v3_along(touches->impulses[touch], direction, impulse);
    touches->items[touch].impulse += impulse;
    touches->has_impulses = true;
}

static void push_body(struct motion *motion, uint32_t index, const amble_body *body) {
    struct motion_state *state = motion->state;
    const amble_character_desc *desc = motion->desc;
    const amble_touch *touch = &motion->touches->items[index];
    bool grounded = motion->stance == STANCE_STANDING;
    bool overhead = along_up(motion, touch->normal) < -0.7f;
    vec3 into = v3_neg(grounded && !overhead ? v3_unit(across_up(motion, touch->normal)) : touch->normal);
    vec3 arm = point_sub(touch->at, body->centre_of_mass);
    float give = yield_at(body, arm, into);
    float share = 1.0f / (give + 1.0f / desc->mass);
    float body_speed = v3_dot(v3_sub(v3_add(body->velocity, v3_cross(body->spin, arm)), state->carried), into);
    float own_speed = v3_dot(motion->steered, into);

    // A body that comes at it is slowed whatever its strength. Its own walk is limited by that.
    float blow = max_f(min_f(own_speed, 0.0f) - body_speed, 0.0f) * share;
    float shove = desc->push
                      ? min_f(max_f(own_speed - max_f(body_speed, 0.0f), 0.0f) * share, desc->push_force * motion->dt)
                      : 0.0f;
    if (blow + shove > 0.0f) {
        give_impulse(motion, index, into, blow + shove);
    }

    // The stride stopped it as at a wall, but it can follow as fast as the body now gives way.
    float follow = min_f(own_speed, max_f(body_speed + (blow + shove) * give, 0.0f));
    float change = max_f(follow - v3_dot(state->velocity, into), 0.0f) - blow / desc->mass;
    vec3 way = grounded ? across_up(motion, into) : in_plane(motion, into);
    state->velocity = v3_along(state->velocity, way, change);
}

void amb_weigh_on_ground(struct motion *motion, float impulse) {
    struct touches *touches = motion->touches;
    amble_surface ground = motion->state->ground;
    amble_body body;
    if (!motion_has(motion->state, MOTION_GROUND_MOVES) || !amb_look_up_body(motion, ground, &body) ||
        body.kind != AMBLE_BODY_DYNAMIC) {
        return;
    }
    for (uint32_t i = 0; i < touches->count; i++) {
        if (same_body(&touches->items[i].surface, &ground) && along_up(motion, touches->items[i].normal) > 0.0f) {
            float most = BODIES_MOST_LOAD * motion->dt / max_f(body.inverse_mass, 1e-12f);
            touches->items[i].at = point_add(motion->state->feet, motion->state->support);
            give_impulse(motion, i, v3_neg(motion->up), clamp_f(impulse, -most, most));
            return;
        }
    }
}

void amb_push_bodies(struct motion *motion) {
    const struct touches *touches = motion->touches;
    amble_surface ground = motion->state->ground;
    for (uint32_t i = 0; (motion->traits & TRAIT_DYNAMIC) != 0 && i < touches->count; i++) {
        const amble_touch *touch = &touches->items[i];
        bool repeated = same_body(&touch->surface, &ground);
        for (uint32_t k = 0; k < i; k++) {
            repeated = repeated || same_body(&touches->items[k].surface, &touch->surface);
        }
        amble_body body;
        if (!repeated && amb_look_up_body(motion, touch->surface, &body) && body.kind == AMBLE_BODY_DYNAMIC &&
            body.push_limit < 0.0f) {
            push_body(motion, i, &body);
        }
    }
}
