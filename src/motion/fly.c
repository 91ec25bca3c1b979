#include "motion/fly.h"

#include "motion/clip.h"
#include "motion/flight.h"
#include "motion/ground.h"
#include "motion/overlap.h"
#include "motion/slide.h"
#include "motion/step.h"
#include "motion/wedge.h"

// A wall with less of up in its normal is upright, but for rounding.
#define FLY_LEAST_LEAN 1e-3f

// Sliding on a steep face, or slipping off an edge. Down a wall that leans back it falls, but is steered no slower.
static void note_lean(struct motion *motion, const struct contact *contact, vec3 delta) {
    struct motion_state *state = motion->state;
    float upright = along_up(motion, contact->normal);
    if (upright <= FLY_LEAST_LEAN || motion->stance != STANCE_FALLING) {
        return;
    }
    bool steep = upright > WALL_SIN && !is_walkable(motion, contact->normal) && !is_walkable(motion, contact->face) &&
                 !is_wall(motion, contact->face) && contact->surface.source != AMBLE_SOURCE_CHARACTERS;
    bool slips = contact->on_edge && upright > WALL_SIN;
    if (steep) {
        motion->stance = STANCE_SLIDING;
        state->ground_normal = contact->face;
        state->lean = v3_zero();
    } else if (along_up(motion, state->velocity) <= 0.0f && slips && motion->shape.box != NULL) {
        struct contact edge = *contact;
        edge.point = v3_sub(edge.point, delta); // It has yet to make that move.
        vec3 outward = outward_of(motion, &edge);
        bool on_character = contact->surface.source == AMBLE_SOURCE_CHARACTERS;
        state->lean = v3_unit(v3_add(outward, motion->up));
        state->slip_left =
            on_character ? motion->desc->radius + motion->desc->skin : way_past(motion, &edge, outward) + TOLERANCE;
    } else if (along_up(motion, state->velocity) <= 0.0f && (slips || (!contact->on_edge && v3_is_zero(state->lean)))) {
        state->lean = contact->normal;
        state->slip_left =
            slips ? motion->shape.reach - shape_overhang(&motion->shape, across_up(motion, contact->normal)) : 0.0f;
    }
}

void amb_feel_support(struct motion *motion) {
    struct contact contacts[MOST_CONTACTS];
    int count = amb_touch(motion, v3_zero(), TOLERANCE, contacts);
    struct wedge wedge;
    if (amb_find_wedge(motion, contacts, count, false, &wedge)) {
        amb_take_wedge(motion, &wedge, v3_zero());
    }
    for (int i = 0; i < count; i++) {
        note_lean(motion, &contacts[i], v3_zero());
    }
}

static void meet_obstacles(struct motion *motion, const struct flight *flight, bool stopped) {
    struct contact met[MOST_MET];
    int count = 0;
    for (int i = 0; i < flight->contact_count + flight->blockers.solution.active_count; i++) {
        const struct blockers *blockers = &flight->blockers;
        met[count] = i < flight->contact_count
                         ? flight->contacts[i]
                         : blockers->contacts[blockers->solution.active[i - flight->contact_count]];
        // Once it has landed, what faces up is for the next stride along the ground to judge.
        count += !flight->landed || along_up(motion, met[count].normal) <= WALL_SIN;
    }
    if (count == 0) {
        return;
    }
    struct wedge wedge;
    bool sinking = along_up(motion, flight->stride) < 0.0f;
    if (!flight->landed && sinking && motion->stance != STANCE_STANDING &&
        amb_find_wedge(motion, met, count, stopped, &wedge)) {
        amb_take_wedge(motion, &wedge, flight->delta);
        return;
    }
    for (int i = 0; i < count; i++) {
        amb_note_obstacle(motion, &met[i]);
        note_lean(motion, &met[i], flight->delta);
    }
    if (motion->stance == STANCE_STANDING) {
        amb_clip_level(motion, &flight->blockers);
    } else {
        amb_clip_airborne(motion, met, count);
    }
}

// The way round an edge that grazes its head or its foot, if that is no longer than `corner_nudge`.
static vec3 find_nudge(struct motion *motion, const struct flight *flight) {
    const struct blockers *blockers = &flight->blockers;
    if (flight->landed || blockers->solution.active_count != 1) {
        return v3_zero();
    }
    const struct contact *edge = &blockers->contacts[blockers->solution.active[0]];
    float upright = along_up(motion, edge->normal);
    vec3 outward = outward_of(motion, edge);
    bool underfoot = motion->shape.box != NULL
                         ? is_wall(motion, edge->normal) &&
                               along_up(motion, v3_sub(edge->point, shape_middle(&motion->shape))) < 0.0f
                         : upright > 0.0f;
    vec3 nudge = v3_zero();
    if (upright < 0.0f && !underfoot && along_up(motion, flight->stride) > 0.0f) {
        nudge = v3_scale(outward, shape_girth(&motion->shape, outward) + 2.0f * TOLERANCE -
                                      v3_dot(v3_sub(motion->shape.foot, edge->point), outward));
    } else if (underfoot && v3_dot(motion->wish, outward) < 0.0f && v3_is_zero(motion->state->lean) &&
               amb_has_top(motion, edge)) {
        nudge = v3_scale(motion->up, along_up(motion, v3_sub(edge->point, motion_sole(motion))) + TOLERANCE);
    }
    bool fits = edge->on_edge && edge->surface.source != AMBLE_SOURCE_CHARACTERS &&
                v3_length(nudge) <= motion->desc->corner_nudge + TOLERANCE;
    return fits ? nudge : v3_zero();
}

// It is lifted past ledges that it would have cleared anyway, and that must not add to its jump. Its speed pays for
// the height, and once that is spent, the strides that are left of this tick do.
static void repay_lift(struct motion *motion, float height, vec3 *stride, int left) {
    float rising = max_f(along_up(motion, motion->state->velocity), 0.0f);
    float square = rising * rising - 2.0f * motion->gravity * height;
    motion->state->velocity = v3_along(motion->state->velocity, motion->up, sqrt_f(max_f(square, 0.0f)) - rising);
    if (square < 0.0f && left > 0) {
        float owed = -square / (2.0f * motion->gravity * (float)left);
        *stride = v3_along(*stride, motion->up, -clamp_f(owed, 0.0f, along_up(motion, *stride)));
    }
}

// Only a nudge that clears the way is taken.
static bool take_nudge(struct motion *motion, const struct flight *flight, vec3 *stride, int left) {
    vec3 nudge = find_nudge(motion, flight);
    vec3 onward = along_up(motion, nudge) > SLOP ? across_up(motion, flight->stride)
                                                 : v3_scale(motion->up, along_up(motion, flight->stride));
    if (v3_is_zero(nudge) || !amb_is_clear(motion, nudge) || !amb_is_clear(motion, v3_add(nudge, onward))) {
        return false;
    }
    amb_slide(motion, nudge);
    amb_slide(motion, onward);
    if (along_up(motion, *stride) > 0.0f && along_up(motion, nudge) > SLOP) {
        repay_lift(motion, along_up(motion, nudge) - along_up(motion, *stride), stride, left);
    }
    return true;
}

// False if it must stay. Overlaps are looked for only when they are in the way.
static bool plan_or_stay(struct motion *motion, struct flight *flight) {
    if (amb_plan_flight(motion, flight) ||
        (!motion->build->by_engine && amb_leave_overlaps(motion) && amb_plan_flight(motion, flight))) {
        return true;
    }
    amb_plan_to_stay(motion, flight);
    return false;
}

vec3 amb_fly(struct motion *motion, vec3 move) {
    struct motion_state *state = motion->state;

    bool may_nudge = motion->desc->corner_nudge > 0.0f;
    int count = stride_count(motion, move);
    vec3 stride = stride_of(move, count);
    for (int left = count - 1; left >= 0; left--) {
        struct flight flight;
        flight.stride = stride;
        flight.own = true;
        flight.climb = 0.0f;
        bool planned = plan_or_stay(motion, &flight);

        if (RARELY(planned && may_nudge && motion->stance == STANCE_FALLING &&
                   take_nudge(motion, &flight, &stride, left))) {
            may_nudge = false;
            continue;
        }
        if (motion->stance == STANCE_SLIDING || motion->stance == STANCE_FALLING) {
            amb_forget_ground(state);
            motion->stance = STANCE_FALLING;
        }
        bool was_grounded = motion->stance == STANCE_STANDING;
        meet_obstacles(motion, &flight, !planned);
        if (RARELY(flight.landed)) {
            amb_land(motion, &flight.footing);
            state->support = v3_sub(state->support, flight.delta);
        }
        motion->report.risen += along_up(motion, flight.delta);
        amb_move_by(motion, flight.delta);
        if (motion->stance == STANCE_STANDING && !motion->build->hovers) {
            return was_grounded ? v3_zero() : across_up(motion, v3_scale(stride, (float)left));
        }
        if (RARELY(!planned)) {
            if (motion->stance == STANCE_STANDING) {
                amb_stop_dead(motion);
            }
            break;
        }
        if (RARELY(!v3_is_zero(state->ceiling_normal) && along_up(motion, stride) > 0.0f)) {
            stride = across_up(motion, stride);
        }
    }
    return v3_zero();
}
