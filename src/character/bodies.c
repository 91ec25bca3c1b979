// The impulses that it gives dynamic bodies, and takes from them.
#include "character/tick.h"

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

static void give_impulse(struct tick *tick, uint32_t touch, vec3 direction, float impulse) {
    struct outcome *outcome = tick->outcome;
    outcome->impulses[touch] = v3_along(outcome->impulses[touch], direction, impulse);
    outcome->touches[touch].impulse += impulse;
    outcome->has_impulses = true;
}

static void push_body(struct tick *tick, uint32_t index, const amble_body *body) {
    struct character_state *state = tick->state;
    const amble_character_desc *desc = tick->desc;
    const amble_touch *touch = &tick->outcome->touches[index];
    bool grounded = state->mode == AMBLE_MODE_GROUND;
    bool overhead = tick_height_of(tick, touch->normal) < -0.7f;
    vec3 into = v3_neg(grounded && !overhead ? v3_unit(tick_level(tick, touch->normal)) : touch->normal);
    vec3 arm = point_sub(touch->at, body->centre_of_mass);
    float give = yield_at(body, arm, into);
    float share = 1.0f / (give + 1.0f / desc->mass);
    float body_speed = v3_dot(v3_sub(v3_add(body->velocity, v3_cross(body->spin, arm)), state->carried), into);
    float own_speed = v3_dot(tick->steered, into);

    // A body that comes at it is slowed whatever its strength. Its own walk is limited by that.
    float blow = max_f(min_f(own_speed, 0.0f) - body_speed, 0.0f) * share;
    float shove = desc->push
                      ? min_f(max_f(own_speed - max_f(body_speed, 0.0f), 0.0f) * share, desc->push_force * tick->dt)
                      : 0.0f;
    if (blow + shove > 0.0f) {
        give_impulse(tick, index, into, blow + shove);
    }

    // The stride stopped it as at a wall, but it can follow as fast as the body now gives way.
    float follow = min_f(own_speed, max_f(body_speed + (blow + shove) * give, 0.0f));
    float change = max_f(follow - v3_dot(state->velocity, into), 0.0f) - blow / desc->mass;
    vec3 way = grounded ? tick_level(tick, into) : tick_in_plane(tick, into);
    state->velocity = v3_along(state->velocity, way, change);
}

void amb_weigh_on_ground(struct tick *tick, float impulse) {
    struct outcome *outcome = tick->outcome;
    amble_surface ground = state_ground(tick->state);
    amble_body body;
    if (!state_has(tick->state, STATE_GROUND_MOVES) || !amb_tick_find_body(tick, ground, &body) ||
        body.kind != AMBLE_BODY_DYNAMIC) {
        return;
    }
    for (uint32_t i = 0; i < outcome->touch_count; i++) {
        if (same_body(&outcome->touches[i].surface, &ground) &&
            tick_height_of(tick, outcome->touches[i].normal) > 0.0f) {
            float most = BODIES_MOST_LOAD * tick->dt / max_f(body.inverse_mass, 1e-12f);
            outcome->touches[i].at = point_add(tick->state->feet, tick->state->support);
            give_impulse(tick, i, v3_neg(tick->up), clamp_f(impulse, -most, most));
            return;
        }
    }
}

void amb_push_bodies(struct tick *tick) {
    const struct outcome *outcome = tick->outcome;
    amble_surface ground = state_ground(tick->state);
    for (uint32_t i = 0; i < outcome->touch_count; i++) {
        const amble_touch *touch = &outcome->touches[i];
        bool repeated = same_body(&touch->surface, &ground);
        for (uint32_t k = 0; k < i; k++) {
            repeated = repeated || same_body(&outcome->touches[k].surface, &touch->surface);
        }
        amble_body body;
        if (!repeated && amb_tick_find_body(tick, touch->surface, &body) && body.kind == AMBLE_BODY_DYNAMIC &&
            body.push_limit < 0.0f) {
            push_body(tick, i, &body);
        }
    }
}
