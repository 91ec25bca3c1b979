#include "modes/rungs.h"

#include "modes/climb.h"
#include "modes/mode.h"
#include "modes/steer.h"
#include "motion/region.h"
#include "motion/ride.h"
#include "motion/slide.h"
#include "motion/travel.h"

// A move must be within 60 degrees of up or down to take hold.
#define RUNGS_UPRIGHT 0.5f

// Metres past its feet or its head at which it looks for more of the region, and for a hatch.
#define RUNGS_BEYOND (3.0f * TOLERANCE)

// It holds on with anything from its feet to its hands.
static struct span holding_span(const struct motion *motion, float low) {
    return (struct span){low, low + max_f(motion->height - motion->desc->radius, 0.5f * motion->height)};
}

static vec3 whole_wish(const struct tick *tick) {
    return v3_limit(v3_along(tick->motion.wish, tick->motion.up, tick->wish_up), 1.0f);
}

// From the ground it goes down only where there is a way down, or it would take hold and land on every tick.
static bool finds_rungs(struct tick *tick, struct contact *region) {
    struct motion *motion = &tick->motion;
    bool grounded = tick->state->mode == AMBLE_MODE_GROUND;
    float ground = grounded ? along_up(motion, motion->state->support) : 0.0f;
    if (tick->wish_up > 0.0f || !grounded) {
        return amb_find_region(motion, holding_span(motion, max_f(ground, 0.0f) + RUNGS_BEYOND), TOLERANCE, region);
    }
    float under = ground - motion->desc->radius - motion->desc->skin - RUNGS_BEYOND;
    struct opening opening;
    return amb_find_region(motion, holding_span(motion, 0.0f), 2.0f * TOLERANCE, region) &&
           amb_find_region(motion, (struct span){under, under}, TOLERANCE, region) &&
           amb_find_opening(motion, (struct span){under, TOLERANCE}, v3_zero(), &opening);
}

void amb_reach_for_rungs(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    vec3 wish = whole_wish(tick);
    struct contact region;
    if (tick->desc->climb_speed <= 0.0f || state_has(state, STATE_DASHING) || state->lock > 0.0f ||
        abs_f(along_up(motion, wish)) <= RUNGS_UPRIGHT * v3_length(wish) || !finds_rungs(tick, &region)) {
        return;
    }
    // It does not cut short a rise that is faster than its climb, so it can jump off with its move still held.
    float rising = along_up(motion, v3_sub(state->motion.velocity, amb_drift_of(motion, &region)));
    if (state->mode == AMBLE_MODE_AIR && rising > max_f(along_up(motion, wish), 0.0f) * tick->desc->climb_speed) {
        return;
    }
    amb_start_climbing(tick, &region, v3_zero());
    state->motion.passing = (amble_surface){0};
    state->wall_ticks = STATE_LONG_AGO;
}

// Where it would swim, only a move aside or a jump takes it off. If it let go at the bottom, it would float up and take
// hold again, over and over.
static bool is_afloat(const struct tick *tick) {
    return tick->state->water_depth > tick->desc->swim_depth;
}

// A rise, or as much of it as brings its feet to the top.
static float rise_within(struct motion *motion, float rise) {
    struct contact top;
    float past = rise + RUNGS_BEYOND;
    if (amb_find_region(motion, holding_span(motion, past), TOLERANCE, &top)) {
        return rise;
    }
    bool found = amb_find_region(motion, (struct span){past, past}, past + TOLERANCE, &top);
    return found ? max_f(along_up(motion, v3_sub(top.point, motion_feet(motion))), 0.0f) : 0.0f;
}

// One that holds on from beside the region is drawn in, so that it ends over the top.
static vec3 draw_in(const struct motion *motion, const struct contact *region, vec3 across, float most) {
    vec3 inward = region->inside ? v3_zero() : across_up(motion, v3_sub(region->point, motion_feet(motion)));
    return v3_dot(inward, across) < 0.0f ? across : v3_add(across, v3_limit(inward, most));
}

// Lines it up with a hatch that its head or its feet come to. False while that takes all of its time.
static bool line_up(struct motion *motion, float rise, vec3 *across) {
    float head = motion->height + 2.0f * motion->desc->skin;
    struct span ahead = rise > 0.0f ? (struct span){head - TOLERANCE, head + rise + RUNGS_BEYOND}
                                    : (struct span){rise - RUNGS_BEYOND, TOLERANCE};
    struct opening opening;
    if (!amb_find_opening(motion, ahead, *across, &opening)) {
        return true;
    }
    *across = opening.across;
    amb_slide(motion, v3_limit(opening.shift, abs_f(rise)));
    return v3_length(opening.shift) <= abs_f(rise);
}

// No region's top stops it, nor a shelf that the region goes on through.
static void move_on_rungs(struct tick *tick, const struct contact *region, vec3 across, float rise) {
    struct motion *motion = &tick->motion;
    struct contact below;
    float under = rise - RUNGS_BEYOND;
    bool goes_on = rise < 0.0f && amb_find_region(motion, (struct span){under, under}, TOLERANCE, &below);
    motion->unseen = goes_on ? TRAIT_ONE_WAY : TRAIT_CLIMBABLE;
    amb_narrow(motion, motion->only);
    bool afloat = is_afloat(tick);
    motion->stance = afloat ? STANCE_AFLOAT : motion->stance;
    amb_travel(motion, amb_whole_move(motion, v3_along(across, motion->up, rise)));
    if (afloat) {
        motion->stance = STANCE_STEERED;
        amb_hold_on(tick, region);
    } else if (motion->stance == STANCE_STEERED && motion->build->hovers && rise < 0.0f) {
        tick->mover->settle(motion);
    }
    motion->unseen = 0;
    amb_narrow(motion, motion->only);
}

void amb_climb_rungs(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    struct contact region;
    if (!amb_find_region(motion, holding_span(motion, 0.0f), 2.0f * TOLERANCE, &region) ||
        state_has(state, STATE_LIMP)) {
        state->motion.velocity = across_up(motion, state->motion.velocity);
        amb_let_go(tick);
        amb_afoot_mode()->step(tick);
        return;
    }
    amb_hold_on(tick, &region);
    motion->steered = state->motion.velocity = v3_scale(whole_wish(tick), amb_wished_speed(tick));
    float wished = along_up(motion, state->motion.velocity) * tick->dt;
    vec3 across =
        draw_in(motion, &region, v3_scale(across_up(motion, state->motion.velocity), tick->dt), abs_f(wished));
    float rise = wished > 0.0f ? rise_within(motion, wished) : wished;
    bool at_top = rise != wished;
    if (rise < 0.0f && is_afloat(tick) &&
        !amb_find_region(motion, holding_span(motion, rise), TOLERANCE, &(struct contact){0})) {
        rise = 0.0f;
        state->motion.velocity = across_up(motion, state->motion.velocity);
    }
    if (at_top || rise == 0.0f || line_up(motion, rise, &across)) {
        move_on_rungs(tick, &region, across, rise);
    }
    if (at_top) {
        state->motion.velocity = across_up(motion, state->motion.velocity);
        tick->mover->settle(motion);
    }
    amb_follow_stance(tick);
}
