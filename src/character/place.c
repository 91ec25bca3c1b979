// Putting a character down, and finding where it can be.
#include "character/tick.h"

#include "math/trig.h"

#define PLACE_RANGE 3.0f  // Metres from the point that was asked for,
#define PLACE_HEIGHT 1.5f // and above or below it.
#define PLACE_RINGS 15

void amb_settle(struct tick *tick) {
    struct character_state *state = tick->state;
    amb_leave_overlaps(tick);
    if (state->mode != AMBLE_MODE_AIR || tick_height_of(tick, state->velocity) > 0.0f) {
        return;
    }
    struct footing footing;
    if (tick->desc->mover != AMBLE_MOVER_KINEMATIC) {
        amb_hover_settle(tick);
    } else if (amb_find_landing(tick, v3_zero(), tick->desc->skin + TICK_TOLERANCE, &footing)) {
        vec3 delta = v3_scale(tick->up, abs_f(footing.rise) > 0.1f * TICK_SLOP ? footing.rise : 0.0f);
        if (amb_tick_is_clear(tick, delta)) {
            amb_land(tick, &footing);
            state->support = v3_sub(state->support, delta);
            amb_tick_move(tick, delta);
        }
    }
}

static void move_to(struct tick *tick, amble_point feet) {
    struct character_state *state = tick->state;
    amb_state_leave_ground(state, AMBLE_MODE_AIR);
    state->feet = feet;
    state->velocity = state->carried = state->lean = state->order = v3_zero();
    state->wall_normal = state->ceiling_normal = v3_zero();
    state->passing_body = 0;
    state->passing_source = state->air_jumps_spent = 0;
    state->air_ticks = state->wall_ticks = state->press_ticks = STATE_LONG_AGO;
    state->lock = state->spring = state->progress = state->step_offset = state->landing = state->vertical_speed = 0.0f;
    state_mark(state, STATE_CUTTABLE | STATE_CRUSHED | STATE_TOO_STEEP | STATE_ON_SEAT | STATE_DISPLACED | STATE_DRIVEN,
               false);
    state_mark(state, STATE_UNSETTLED, true);
    tick->give = 0.0f;
    amb_tick_narrow(tick, (amble_surface){0}, (amble_surface){0});
    amb_tick_locate(tick);

    // There is no way from here to there to sweep, so it stands up at once.
    amb_feel_gravity(tick);
    if (v3_square(v3_sub(state->axis, tick->up)) > 0.0f) {
        vec3 forward = v3_unit(v3_across(state->forward, tick->up));
        state->forward = v3_square(v3_across(state->forward, tick->up)) < 1e-6f ? state->axis : forward;
        state->forward = v3_unit(v3_across(state->forward, tick->up));
        state->axis = tick->up;
        amb_tick_locate(tick);
    }
}

void amb_put_down(struct tick *tick, amble_point feet) {
    move_to(tick, feet);
    amb_settle(tick);
    tick->state->water_depth = clamp_f(amble_world_water_at(tick->world, tick->state->feet, NULL), 0.0f, 1e9f);
    tick->state->air_ticks = tick->state->mode == AMBLE_MODE_GROUND ? 0.0f : STATE_LONG_AGO;
}

// One of `count` level ways round the character. In 2D there are only two.
static vec3 way_round(const struct tick *tick, int index, int count) {
    if (tick->desc->kind == AMBLE_KIND_2D) {
        return v3_scale(v3_cross(tick->build->plane, tick->up), index % 2 == 0 ? 1.0f : -1.0f);
    }
    vec3 ahead = v3_unit(tick_level(tick, tick->state->forward));
    struct sin_cos turn = amb_sin_cos_degrees(360.0 * index / count);
    return v3_along(v3_scale(ahead, (float)turn.cos), v3_cross(tick->up, ahead), (float)turn.sin);
}

static bool can_walk_off(struct tick *tick) {
    struct character_state standing = *tick->state;
    float distance = 2.0f * tick->build->reach;
    bool can = false;
    for (int i = 0; i < (tick->desc->kind == AMBLE_KIND_2D ? 2 : 8) && !can; i++) {
        vec3 move = v3_scale(way_round(tick, i, 8), distance);
        tick->landings = INT32_MAX / 2;
        tick->outcome->event_count = 0;
        state_mark(tick->state, STATE_UNSETTLED, false);
        (tick->desc->mover == AMBLE_MOVER_KINEMATIC ? amb_walk : amb_slide)(tick, move);
        can = tick->state->mode == AMBLE_MODE_GROUND && tick->outcome->event_count == 0 &&
              v3_dot(point_sub(tick->state->feet, standing.feet), move) > 0.9f * distance * distance;
        *tick->state = standing;
        amb_tick_locate(tick);
    }
    return can;
}

static bool is_safe(struct tick *tick, amble_point feet, float max_water) {
    move_to(tick, feet);
    tick->solid.without &= ~(uint32_t)TRAIT_SOFT;
    bool clear = amb_tick_is_clear(tick, v3_zero());
    tick->solid.without |= TRAIT_SOFT;
    if (!clear || amble_world_water_at(tick->world, feet, NULL) > max_water) {
        return false;
    }
    amb_settle(tick);
    return tick->state->mode == AMBLE_MODE_GROUND && !amb_crowd_is_taken(tick->character, feet) && can_walk_off(tick);
}

struct spot_search {
    amble_point near;
    float max_water;
    bool in_sight; // Only places with nothing between them and the point.
};

// Tries the floors of one column, the nearest in height first.
static bool search_column(struct tick *tick, const struct spot_search *search, vec3 offset, amble_point *feet) {
    move_to(tick, search->near);
    struct contact hits[TICK_CONTACTS];
    vec3 up = tick->up;
    float reach = tick->build->reach;
    vec3 foot = v3_along(tick_feet(tick), up, reach);
    if (search->in_sight &&
        amb_tick_probe(tick, v3_add(tick->foot, tick->spine), v3_unit(offset), v3_length(offset), &tick->solid, hits)) {
        return false;
    }
    struct sphere_sweep sweep = {v3_along(v3_add(foot, offset), up, PLACE_HEIGHT), reach, v3_neg(up),
                                 2.0f * PLACE_HEIGHT, FLT_MAX};
    int count = amb_neighbourhood_sweep(tick->near, &sweep, &tick->ground, hits, TICK_CONTACTS);
    for (;;) {
        struct contact *best = NULL;
        for (struct contact *hit = hits; hit < hits + count; hit++) {
            if (!hit->on_edge && v3_dot(hit->normal, up) >= tick->build->climb_cos &&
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
                              v3_scale(way_round(tick, i, count), PLACE_RANGE * (float)ring / PLACE_RINGS), feet)) {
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
    trial.others.count = 0;
    trial.buttons = 0;
    state_mark(&state, STATE_CROUCHING, false);
    bool found = search_rings(&trial, &(struct spot_search){near, max_water, true}, feet) ||
                 search_rings(&trial, &(struct spot_search){near, max_water, false}, feet);
    amb_tick_locate(tick);
    return found;
}
