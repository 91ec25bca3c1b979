#include "motion/turn.h"

#include "motion/overlap.h"

// Metres a second squared. Under the first there is no up, and over the second sums overflow.
#define TURN_LEAST_GRAVITY 1e-6f
#define TURN_MOST_GRAVITY 1e9f

// Radians in one step, however short the shape is, and steps in one tick.
#define TURN_WIDEST_STEP 0.5f
#define TURN_MOST_STEPS 4096

// In strides: the farthest that one step moves a box aside. That is less than its reach, so it keeps its side.
#define TURN_LEVERED 1.5f

static void set_axis(struct motion *motion, vec3 axis, float pivot_height) {
    struct motion_state *state = motion->state;
    vec3 shift = v3_scale(v3_sub(state->axis, axis), pivot_height);
    state->feet = point_add(state->feet, shift);
    state->axis = axis;
    amb_locate(motion);
}

// The next axis on the way to up, near enough that its head or a corner passes through nothing.
static vec3 next_axis(const struct motion *motion) {
    const struct motion_state *state = motion->state;
    float arm = v3_length(motion->shape.spine) + (motion->shape.box != NULL ? motion->build->outer : 0.0f);
    float most = min_f(motion->build->stride / max_f(arm, SLOP), TURN_WIDEST_STEP);
    if (v3_length(v3_sub(motion->up, state->axis)) <= most) {
        return motion->up;
    }
    vec3 way = v3_across(motion->up, state->axis);

    return v3_unit(v3_along(state->axis, v3_unit(way), most));
}

// A box cannot turn in place on a floor or by a wall, so its corners lever it away from them.
static bool makes_room(struct motion *motion) {
    vec3 way;
    if (motion->shape.box == NULL || !amb_find_way_clear(motion, TURN_LEVERED * motion->build->stride, &way)) {
        return false;
    }
    motion->state->feet = point_add(motion->state->feet, way);
    amb_locate(motion);
    return true;
}

// On the ground it turns about its foot. In the air it turns about its centre, where gravity is measured, or about
// whichever end has the room.
static bool turn_a_little(struct motion *motion) {
    struct motion_state *state = motion->state;
    float foot = motion->build->reach + motion->build->rest;
    float length = v3_length(motion->shape.spine);
    const float pivots[] = {foot + 0.5f * length, foot, foot + length};
    amble_point feet = state->feet;
    vec3 axis = state->axis;
    vec3 next = next_axis(motion);
    bool stands = state->ground.body != 0 && is_walkable(motion, state->ground_normal);
    for (int i = stands; i < (stands ? 2 : 3); i++) {
        set_axis(motion, next, pivots[i]);
        if (amb_is_clear(motion, v3_zero()) || makes_room(motion)) {
            vec3 forward = v3_unit(v3_across(state->forward, next));
            state->forward = v3_is_zero(forward) ? axis : forward;
            state->support = stands ? v3_add(state->support, point_sub(feet, state->feet)) : state->support;
            return true;
        }
        state->feet = feet;
        state->axis = axis;
        amb_locate(motion);
    }
    return false;
}

static vec3 gravity_at_centre(const struct motion *motion) {
    const struct motion_state *state = motion->state;
    if (MOSTLY(gravity_is_uniform(motion->world))) {
        return motion->world->desc.gravity;
    }
    amble_point centre = point_add(state->feet, v3_scale(state->axis, motion->desc->skin + 0.5f * motion->height));
    return gravity_is_plain_at(motion->world, centre, motion->clearings)
               ? motion->world->desc.gravity
               : amble_world_gravity_at(motion->world, centre);
}

bool amb_feel_gravity(struct motion *motion) {
    struct motion_state *state = motion->state;
    vec3 gravity = in_plane(motion, v3_scale(gravity_at_centre(motion), motion->desc->gravity_scale));
    // Straight down needs no root, and gives the same bits without.
    bool plumb = v3_is_zero(v3(gravity.x, 0.0f, gravity.z)) && gravity.y < -TURN_LEAST_GRAVITY;
    motion->gravity = MOSTLY(plumb) ? -gravity.y : v3_length(gravity);
    if (RARELY(!(motion->gravity <= TURN_MOST_GRAVITY))) {
        amb_neighbourhood_fail(motion->near, AMBLE_INVALID, "gravity at the character is not finite, or is too great");
        motion->gravity = 0.0f;
    }
    vec3 up = state->up;
    if (motion->gravity > TURN_LEAST_GRAVITY) {
        up = MOSTLY(plumb) ? v3(0.0f, 1.0f, 0.0f) : v3_plain(v3_unit(v3_neg(gravity)));
    }
    if (MOSTLY(v3_equal(up, state->up))) {
        return false;
    }
    motion->up = state->up = up;
    amb_locate(motion);
    return true;
}

// The shape stays where it is, so this needs no room.
static void swap_ends(struct motion *motion) {
    struct motion_state *state = motion->state;
    float length = 2.0f * (motion->build->reach + motion->build->rest) + v3_length(motion->shape.spine);
    set_axis(motion, v3_plain(v3_neg(state->axis)), 0.5f * length);
}

void amb_turn_to_gravity(struct motion *motion) {
    if (along_up(motion, motion->state->axis) < -WALL_SIN) {
        swap_ends(motion);
    }
    for (int step = 0; step < TURN_MOST_STEPS && !v3_equal(motion->state->axis, motion->up) && turn_a_little(motion);) {
        step++;
    }
}
