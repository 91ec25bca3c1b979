#include "modes/place.h"

#include "math/trig.h"
#include "modes/dash.h"
#include "modes/mode.h"
#include "motion/fly.h"
#include "motion/overlap.h"
#include "motion/region.h"
#include "motion/slide.h"
#include "motion/step.h"
#include "motion/turn.h"
#include "motion/walk.h"

#define PLACE_RANGE 3.0f  // Metres from the point that was asked for,
#define PLACE_HEIGHT 1.5f // and above or below it.
#define PLACE_RINGS 15    // 20 cm apart, so that none is missed in a doorway.

// Metres of a search for the ground that are gathered at once.
#define PLACE_LEG 2.0f

// It can walk off a spot if in one of so many ways it gets this share of its own width.
#define PLACE_WAYS_OFF 8
#define PLACE_HEADWAY 0.9f

// The squared sine under which forward lies along the new up, and gives no way to face.
#define PLACE_ALONG_UP 1e-6f

void amb_settle(struct tick *tick) {
    struct motion *motion = &tick->motion;
    amb_leave_overlaps(motion);
    if (motion->stance == STANCE_FALLING && along_up(motion, motion->state->velocity) <= 0.0f) {
        tick->mover->settle(motion);
        if (motion->stance == STANCE_FALLING) {
            amb_feel_support(motion);
        }
        amb_follow_stance(tick);
    }
}

static void move_to(struct tick *tick, amble_point feet) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    amb_change_mode(tick, AMBLE_MODE_AIR);
    amb_forget_ground(&state->motion);
    state->motion.feet = feet;
    state->motion.velocity = state->motion.carried = state->motion.shoved = state->motion.lean = state->root_motion =
        v3_zero();
    state->motion.wall_normal = state->motion.ceiling_normal = v3_zero();
    state->motion.passing = (amble_surface){0};
    state->air_jumps_spent = 0;
    state->added_motion = v3_zero();
    amb_stop_dash(state);
    state->air_ticks = state->wall_ticks = state->press_ticks = STATE_LONG_AGO;
    state->lock = state->motion.spring = state->motion.step_offset = state->landing = state->vertical_speed = 0.0f;
    state_mark(state, STATE_CUTTABLE | STATE_DISPLACED | STATE_DRIVEN, false);
    state_mark(state, STATE_UNSETTLED, true);
    motion_mark(&state->motion, MOTION_CRUSHED | MOTION_TOO_STEEP, false);
    motion->give = 0.0f;
    motion->just_placed = true;
    motion->crusher_count = motion->barrier_count = 0;
    amb_narrow(motion, (amble_surface){0});
    amb_locate(motion);

    // There is no way from here to there to sweep, so it stands up at once.
    amb_feel_gravity(motion);
    if (v3_square(v3_sub(state->motion.axis, motion->up)) > 0.0f) {
        vec3 forward = v3_unit(v3_across(state->motion.forward, motion->up));
        state->motion.forward =
            v3_square(v3_across(state->motion.forward, motion->up)) < PLACE_ALONG_UP ? state->motion.axis : forward;
        state->motion.forward = v3_unit(v3_across(state->motion.forward, motion->up));
        state->motion.axis = motion->up;
        amb_locate(motion);
    }
}

void amb_put_down(struct tick *tick, amble_point feet) {
    move_to(tick, feet);
    tick->motion.stance = tick->desc->floating ? STANCE_STEERED : STANCE_FALLING;
    amb_settle(tick);
    tick->state->water_depth =
        clamp_f(amble_world_water_at(tick->motion.world, tick->state->motion.feet, NULL), 0.0f, STATE_MOST);
    tick->state->air_ticks = tick->state->mode == AMBLE_MODE_GROUND ? 0.0f : STATE_LONG_AGO;
}

// The edge of a step holds it, and so does a wedge, though the foot meets both steeply.
static bool would_stand_on(struct tick *tick, const struct contact *hits, int count, vec3 *normal) {
    struct motion *motion = &tick->motion;
    float drop = max_f(tick->desc->snap, tick->desc->max_step) + TOLERANCE;
    *normal = hits[0].normal;
    for (const struct contact *hit = hits; hit < hits + count && !is_walkable(motion, *normal); hit++) {
        if (hit->on_edge && is_walkable(motion, hit->face) && !amb_is_sliver(motion, hit) &&
            amb_has_ground_beside(motion, hit, along_up(motion, hit->point) - drop, true)) {
            *normal = hit->face;
        }
    }
    if (!is_walkable(motion, *normal) && !motion->build->hovers) {
        amb_move_by(motion, v3_scale(motion->up, hits[0].distance));
        amb_feel_support(motion);
        *normal = motion->stance == STANCE_STANDING ? motion->up : *normal;
    }
    return is_walkable(motion, *normal);
}

amble_status amb_find_ground(struct tick *tick, amble_point above, float depth, amble_foothold *foothold) {
    struct motion *motion = &tick->motion;
    move_to(tick, above);
    // From a little higher, so that ground which the feet already touch is found.
    float slack = tick->desc->skin + TOLERANCE;
    struct contact hits[MOST_CONTACTS];
    for (int leg = 0; (float)leg * PLACE_LEG <= depth; leg++) {
        struct shape sole = shape_moved(&motion->shape, v3_scale(motion->up, -motion->build->rest));
        struct lowering lowering = {motion->up, slack, min_f(PLACE_LEG, depth - (float)leg * PLACE_LEG), SLOP};
        int count = amb_lower_to_ground(motion, &sole, &lowering, hits, MOST_CONTACTS);
        if (count > 0) {
            *foothold = (amble_foothold){.at = point_add(motion->state->feet, v3_scale(motion->up, hits[0].distance)),
                                         .surface = hits[0].surface};
            return would_stand_on(tick, hits, count, &foothold->normal) ? AMBLE_OK : AMBLE_STEEP;
        }
        amb_move_by(motion, v3_scale(motion->up, -PLACE_LEG));
    }
    return AMBLE_NOT_FOUND;
}

// One of `count` level ways round the character. In 2D there are only two.
static vec3 way_round(const struct motion *motion, int index, int count) {
    if (motion->desc->kind == AMBLE_KIND_2D) {
        return v3_scale(v3_cross(motion->build->plane, motion->up), index % 2 == 0 ? 1.0f : -1.0f);
    }
    vec3 ahead = v3_unit(across_up(motion, motion->state->forward));
    struct sin_cos turn = amb_sin_cos_degrees(360.0 * index / count);
    return v3_along(v3_scale(ahead, (float)turn.cos), v3_cross(motion->up, ahead), (float)turn.sin);
}

static bool can_walk_off(struct motion *motion) {
    struct motion_state standing = *motion->state;
    float distance = 2.0f * motion->build->reach;
    bool can = false;
    for (int i = 0; i < (motion->desc->kind == AMBLE_KIND_2D ? 2 : PLACE_WAYS_OFF) && !can; i++) {
        vec3 move = v3_scale(way_round(motion, i, PLACE_WAYS_OFF), distance);
        motion->report = (struct report){0};
        if (motion->build->hovers) {
            amb_slide(motion, move);
        } else {
            amb_walk(motion, move);
        }
        can = motion->stance == STANCE_STANDING && !motion->report.refused.happened &&
              !motion->report.crushed.happened &&
              v3_dot(point_sub(motion->state->feet, standing.feet), move) > PLACE_HEADWAY * distance * distance;
        *motion->state = standing;
        motion->stance = STANCE_STANDING;
        amb_locate(motion);
    }
    return can;
}

static bool is_safe(struct tick *tick, amble_point feet, float max_water) {
    struct motion *motion = &tick->motion;
    move_to(tick, feet);
    motion->solid.without &= ~(uint32_t)TRAIT_SOFT;
    bool clear = amb_is_clear(motion, v3_zero());
    motion->solid.without |= TRAIT_SOFT;
    if (!clear || amble_world_water_at(motion->world, feet, NULL) > max_water) {
        return false;
    }
    amb_settle(tick);
    return tick->state->mode == AMBLE_MODE_GROUND && !tick->is_taken(tick->character, feet) && can_walk_off(motion);
}

struct spot_search {
    amble_point near;
    float max_water;
    bool in_sight; // Only places with nothing between them and the point.
};

// Tries the floors of one column, the nearest in height first.
static bool search_column(struct tick *tick, const struct spot_search *search, vec3 offset, amble_point *feet) {
    move_to(tick, search->near);
    struct contact hits[MOST_CONTACTS];
    vec3 up = tick->motion.up;
    float reach = tick->motion.build->reach;
    vec3 foot = v3_along(motion_feet(&tick->motion), up, reach);
    if (search->in_sight && amb_probe(&tick->motion, v3_add(tick->motion.shape.foot, tick->motion.shape.spine),
                                      v3_unit(offset), v3_length(offset), &tick->motion.solid, hits)) {
        return false;
    }
    struct sphere_sweep sweep = {v3_along(v3_add(foot, offset), up, PLACE_HEIGHT), reach, v3_neg(up),
                                 2.0f * PLACE_HEIGHT, FLT_MAX};
    int count =
        amb_shape_sweep(&tick->motion.shape, tick->motion.near, &sweep, &tick->motion.ground, hits, MOST_CONTACTS);
    for (;;) {
        struct contact *best = NULL;
        for (struct contact *hit = hits; hit < hits + count; hit++) {
            if (!hit->on_edge && v3_dot(hit->normal, up) >= tick->motion.build->climb_cos &&
                !amb_is_covered(&tick->motion, hit) &&
                (best == NULL || abs_f(hit->distance - PLACE_HEIGHT) < abs_f(best->distance - PLACE_HEIGHT))) {
                best = hit;
            }
        }
        if (best == NULL) {
            return false;
        }
        best->on_edge = true;
        *feet = point_add(search->near, v3_along(offset, up, PLACE_HEIGHT - best->distance));
        if (point_in_range(*feet) && is_safe(tick, *feet, search->max_water)) {
            return true;
        }
    }
}

static bool search_rings(struct tick *tick, const struct spot_search *search, amble_point *feet) {
    for (int ring = 0; ring <= PLACE_RINGS; ring++) {
        int count = tick->desc->kind == AMBLE_KIND_2D ? 2 : 4 + 3 * ring;
        for (int i = 0; i < (ring == 0 ? 1 : count); i++) {
            move_to(tick, search->near);
            if (search_column(tick, search,
                              v3_scale(way_round(&tick->motion, i, count), PLACE_RANGE * (float)ring / PLACE_RINGS),
                              feet)) {
                return true;
            }
        }
    }
    return false;
}

// The far side of a wall is the last resort.
bool amb_find_safe_spot(struct tick *tick, amble_point near, float max_water, amble_point *feet) {
    struct tick trial = *tick;
    struct character_state state = *tick->state;
    struct outcome outcome = {0};
    trial.state = &state;
    trial.outcome = &outcome;
    trial.motion.state = &state.motion;
    trial.motion.touches = &outcome.touches;

    trial.motion.careful = false;
    amb_tick_crouch(&trial, false);
    bool found = search_rings(&trial, &(struct spot_search){near, max_water, true}, feet) ||
                 search_rings(&trial, &(struct spot_search){near, max_water, false}, feet);
    amb_locate(&tick->motion);
    return found;
}
