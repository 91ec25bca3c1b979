// Finding up, and turning the capsule to stand.
#include "character/tick.h"

#define GRAVITY_MOST 1e9f

static void set_axis(struct tick *tick, vec3 axis, float pivot_height) {
    struct character_state *state = tick->state;
    vec3 shift = v3_scale(v3_sub(state->axis, axis), pivot_height);
    state->feet = point_add(state->feet, shift);
    state->axis = axis;
    amb_tick_locate(tick);
}

// The next axis on the way to up, near enough that the head passes through nothing.
static vec3 next_axis(const struct tick *tick) {
    const struct character_state *state = tick->state;
    float most = min_f(tick->build->stride / max_f(v3_length(tick->spine), TICK_SLOP), 0.5f);
    if (v3_length(v3_sub(tick->up, state->axis)) <= most) {
        return tick->up;
    }
    vec3 way = v3_across(tick->up, state->axis);
    if (v3_square(way) < 1e-8f) {
        way = tick->desc->kind == AMBLE_KIND_2D ? v3_cross(tick->build->plane, state->axis) : state->forward;
    }
    return v3_unit(v3_along(state->axis, v3_unit(way), most));
}

// On the ground it turns about its foot. In the air it turns about its centre, where gravity is measured, or about
// whichever end has the room.
static bool turn_a_little(struct tick *tick) {
    struct character_state *state = tick->state;
    float foot = tick->build->reach + tick->build->rest;
    float length = v3_length(tick->spine);
    const float pivots[] = {foot + 0.5f * length, foot, foot + length};
    amble_point feet = state->feet;
    vec3 axis = state->axis;
    vec3 next = next_axis(tick);
    bool stands = state->ground_body != 0 && tick_is_walkable(tick, state->ground_normal);
    for (int i = stands; i < (stands ? 2 : 3); i++) {
        set_axis(tick, next, pivots[i]);
        if (amb_tick_is_clear(tick, v3_zero())) {
            vec3 forward = v3_unit(v3_across(state->forward, next));
            state->forward = v3_is_zero(forward) ? axis : forward;
            state->support = stands ? v3_add(state->support, point_sub(feet, state->feet)) : state->support;
            return true;
        }
        state->feet = feet;
        state->axis = axis;
        amb_tick_locate(tick);
    }
    return false;
}

void amb_feel_gravity(struct tick *tick) {
    struct character_state *state = tick->state;
    amble_point centre =
        point_add(state->feet, v3_scale(state->axis, tick->desc->skin + 0.5f * character_height(tick->desc, state)));
    vec3 gravity =
        tick_in_plane(tick, v3_scale(amble_world_gravity_at(tick->world, centre), tick->desc->gravity_scale));
    tick->gravity = v3_length(gravity);
    if (!(tick->gravity <= GRAVITY_MOST)) {
        amb_neighbourhood_fail(tick->near, AMBLE_INVALID, "gravity at the character is not finite, or is too great");
        tick->gravity = 0.0f;
    }
    vec3 up = tick->gravity > 1e-6f ? v3_plain(v3_unit(v3_neg(gravity))) : state->up;
    if (v3_equal(up, state->up)) {
        return;
    }
    tick->up = state->up = up;
    if (state->mode == AMBLE_MODE_GROUND && tick_is_walkable(tick, state->ground_normal)) {
        state->velocity = v3_scale(v3_unit(tick_level(tick, state->velocity)), v3_length(state->velocity));
    } else if (state->mode == AMBLE_MODE_GROUND) {
        amb_leave_ground(tick);
    }
    amb_tick_locate(tick);
}

void amb_turn_to_gravity(struct tick *tick) {
    for (int step = 0; step < 4096 && !v3_equal(tick->state->axis, tick->up) && turn_a_little(tick);) {
        step++;
    }
}
