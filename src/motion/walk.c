#include "motion/walk.h"

#include "math/trig.h"
#include "motion/barriers.h"
#include "motion/clip.h"
#include "motion/ground.h"
#include "motion/ladder.h"
#include "motion/overlap.h"

#include "motion/slide.h"
#include "motion/sole.h"
#include "motion/wedge.h"

// Places that a stride tries. A corner of three planes takes four.
#define WALK_ROUNDS 6

// In reaches. An edge holds it if it could neither fall the first of these, nor get its axis out by the second.
#define WALK_LEAST_FALL 0.5f
#define WALK_CLEAR_OF_EDGE 0.85f

// A share of a stride.
#define WALK_WELL_ASIDE 0.25f

// The share of a stride that is worth leaving a blocked groove for.
#define WALK_GETS_AWAY 0.5f

// Strides that one move may take, as a multiple of those that it was cut into.
#define WALK_MOST_PIECES (1 << STRIDE_HALVINGS)

struct walk_trial {
    vec3 shift;
    enum footing_verdict verdict;
    float rise;
    struct footing footing;
    struct blockers blockers;
    struct contact contacts[MOST_CONTACTS];
    int contact_count;
};

static bool stays_back_from_ledges(const struct motion *motion) {
    return motion->careful && motion->stance == STANCE_STANDING && !motion_has(motion->state, MOTION_WEDGED);
}

// Finds the height for the trial's shift, and returns the ground's gradient there.
static vec3 find_height(struct motion *motion, struct walk_trial *trial, enum hunch hunch) {
    trial->verdict = amb_find_footing(motion, trial->shift, hunch, &trial->footing);
    if (RARELY(motion->stance == STANCE_AFLOAT && trial->verdict == FOOTING_FOUND &&
               trial->footing.rise < -TOLERANCE)) {
        trial->verdict = FOOTING_NOTHING;
    }
    if (MOSTLY(trial->verdict == FOOTING_FOUND)) {
        trial->rise = abs_f(trial->footing.rise) < ROUNDING ? 0.0f : trial->footing.rise;
        return gradient_of(motion, trial->footing.contact.normal);
    }
    // With nothing to go by it leaves at the height that it has, or that the slope behind it would give.
    vec3 gradient = gradient_of(motion, motion->state->ground_normal);
    trial->rise = trial->verdict == FOOTING_LEDGE ? trial->footing.rise : v3_dot(gradient, trial->shift);
    if (trial->verdict != FOOTING_REFUSED) {
        trial->rise = trial->verdict == FOOTING_LEDGE ? max_f(trial->rise, 0.0f) : 0.0f;
        return v3_zero();
    }
    return gradient;
}

static int touch_at_end(struct motion *motion, struct walk_trial *trial, vec3 gradient, enum hunch hunch) {
    vec3 offset = v3_along(trial->shift, motion->up, trial->rise);
    if (MOSTLY(trial->verdict == FOOTING_FOUND && trial->footing.is_first)) {
        return with_barriers(motion, offset, TOLERANCE, trial->contacts,
                             trial->footing.is_open
                                 ? 0
                                 : amb_touch_from_footing(motion, &trial->footing, offset, hunch, trial->contacts));
    }
    // It comes along the ground that it will be on, and not through the corner of a step.
    vec3 came = v3_along(trial->shift, motion->up, v3_dot(gradient, trial->shift));
    return touch_all_after(motion, offset, came, TOLERANCE, trial->contacts);
}

// Returns true if the place is clear. Otherwise it adds planes that say how the shift must change.
static bool try_shift(struct motion *motion, struct walk_trial *trial, uint8_t *hunch) {
    vec3 gradient = find_height(motion, trial, *hunch);
    trial->contact_count = touch_at_end(motion, trial, gradient, *hunch);
    bool is_plain = trial->verdict == FOOTING_FOUND && trial->footing.is_plain;
    *hunch = !is_plain ? HUNCH_ROUGH : trial->contact_count > 0 ? HUNCH_PLAIN : HUNCH_OPEN;
    bool clear = true;
    for (int i = 0; i < trial->contact_count && overlap_of(motion, &trial->contacts[i]) > SLOP; i++) {
        const struct contact *contact = &trial->contacts[i];
        if (!clear && motion->shape.box != NULL && is_walkable(motion, contact->normal)) {
            continue; // What a box's sole grazes beyond a wall is no part of the way along that.
        }
        vec3 way_out = v3_along(across_up(motion, contact->normal), gradient, along_up(motion, contact->normal));
        amb_blockers_add(&trial->blockers, contact, way_out, overlap_of(motion, contact), trial->shift);
        clear = false;
    }
    // It does not walk off its ground to fall back from what it may not climb.
    float into = trial->verdict == FOOTING_REFUSED ? -v3_dot(trial->shift, trial->footing.contact.normal) : 0.0f;
    if (RARELY(clear && into > 0.0f && trial->footing.rise > -TOLERANCE && motion->stance == STANCE_STANDING)) {
        amb_blockers_add(&trial->blockers, &trial->footing.contact, across_up(motion, trial->footing.contact.normal),
                         into + SLOP, trial->shift);
        return false;
    }
    if (RARELY(clear && trial->verdict != FOOTING_FOUND && !v3_is_zero(trial->shift) &&
               stays_back_from_ledges(motion))) {
        struct contact rail = {.normal = v3_unit(v3_neg(trial->shift))};
        float past = v3_length(trial->shift);
        if (trial->verdict == FOOTING_LEDGE) {
            vec3 outward = across_up(motion, trial->footing.contact.normal);
            rail.normal = v3_unit(v3_neg(outward));
            past = shape_overhang(&motion->shape, outward);
        }
        amb_blockers_add(&trial->blockers, &rail, rail.normal, past, trial->shift);
        return false;
    }
    vec3 past = clear && trial->verdict == FOOTING_FOUND && motion->shape.box != NULL && stays_back_from_ledges(motion)
                    ? amb_sole_overhang(motion, trial->shift, &trial->footing)
                    : v3_zero();
    if (RARELY(!v3_is_zero(past))) {
        struct contact rail = {.normal = v3_unit(v3_neg(past))};
        amb_blockers_add(&trial->blockers, &rail, rail.normal, v3_length(past), trial->shift);
        return false;
    }
    return clear;
}

// Its first try is `first`.
static bool plan_from(struct motion *motion, vec3 stride, vec3 first, struct walk_trial *trial) {
    blockers_clear(&trial->blockers);
    for (int round = 0; round < WALK_ROUNDS; round++) {
        int known = trial->blockers.added;
        if (known > 0 && !amb_blockers_solve(&trial->blockers, stride, NULL)) {
            return false;
        }
        trial->shift = known > 0 ? trial->blockers.solution.point : first;
        if (MOSTLY(try_shift(motion, trial, round == 0 ? &motion->hunches.first : &motion->hunches.later))) {
            return true;
        }
        if (trial->blockers.added == known) {
            return false;
        }
    }
    return false;
}

// Whether it was turned well aside by something that it does not even touch, as planes from the far end can do.
static bool stops_short_of_blockers(const struct motion *motion, vec3 stride, const struct walk_trial *trial) {
    bool touches = false;
    for (int i = 0; i < trial->contact_count; i++) {
        touches = touches || !is_walkable(motion, trial->contacts[i].normal);
    }
    return !touches && !motion->careful &&
           v3_length(v3_sub(stride, trial->shift)) > WALK_WELL_ASIDE * v3_length(stride);
}

static bool plan_stride(struct motion *motion, vec3 stride, struct walk_trial *trial) {
    bool planned = plan_from(motion, stride, stride, trial);
    if (RARELY(planned && trial->blockers.added > 0 && stops_short_of_blockers(motion, stride, trial))) {
        struct walk_trial nearer;
        if (plan_from(motion, stride, v3_scale(v3_add(stride, trial->shift), 0.5f), &nearer) &&
            nearer.blockers.added > 0 && nearer.verdict == trial->verdict) {
            *trial = nearer;
        }
    }
    return planned;
}

static void report_blockers(struct motion *motion, const struct walk_trial *trial) {
    struct motion_state *state = motion->state;
    const struct blockers *blockers = &trial->blockers;
    for (int i = 0; i < blockers->solution.active_count; i++) {
        const struct contact *contact = &blockers->contacts[blockers->solution.active[i]];
        if (contact->surface.body == 0) {
            continue;
        }
        bool met_before = motion->report.met_steep;
        amb_note_obstacle(motion, contact);
        if (motion->report.met_steep && !met_before && !motion_has(state, MOTION_TOO_STEEP) &&
            motion->stance == STANCE_STANDING) {
            double slope = amb_atan2((double)v3_length(v3_across(contact->face, motion->up)),
                                     (double)along_up(motion, contact->face));
            amb_note_incident(motion, &motion->report.refused, (float)slope, contact->surface);
            motion_mark(state, MOTION_TOO_STEEP, true);
        }
    }
    amb_clip_level(motion, blockers);
}

static void take_stride(struct motion *motion, const struct walk_trial *trial) {
    struct motion_state *state = motion->state;
    bool found = trial->verdict == FOOTING_FOUND;
    // Something that it is stepping onto is no wall.
    for (int i = 0; i < trial->contact_count; i++) {
        const struct contact *contact = &trial->contacts[i];
        if (!is_walkable(motion, contact->normal) &&
            (!found || v3_dot(contact->normal, trial->footing.contact.normal) < SAME_SURFACE)) {
            bool met_before = motion->report.met_steep;
            amb_note_obstacle(motion, contact);
            motion->report.met_steep = met_before || (motion->report.met_steep && motion_has(state, MOTION_TOO_STEEP));
        }
    }
    vec3 delta = v3_along(trial->shift, motion->up, trial->rise);
    struct wedge wedge;
    if (MOSTLY(found)) {
        amb_take_footing(motion, &trial->footing);
        float sudden = trial->rise - v3_dot(gradient_of(motion, state->ground_normal), trial->shift);
        state->step_offset -= abs_f(sudden) > SLOP ? sudden : 0.0f;
        state->support = v3_sub(state->support, delta);
    } else if (motion->stance == STANCE_AFLOAT) {
        amb_forget_ground(state);
    } else if (amb_find_wedge(motion, trial->contacts, trial->contact_count, false, &wedge)) {
        amb_take_wedge(motion, &wedge, delta);
    } else {
        amb_leave_ground(motion);
    }
    motion->report.risen += trial->rise;
    amb_move_by(motion, delta);
}

// It stays, but its ground may have gone, or something may have appeared where it stands.
static void stay(struct motion *motion) {
    struct walk_trial trial;
    trial.shift = v3_zero();
    blockers_clear(&trial.blockers);
    uint8_t *hunch = &motion->hunches.staying;
    if (try_shift(motion, &trial, hunch) || (amb_leave_overlaps(motion) && try_shift(motion, &trial, hunch))) {
        take_stride(motion, &trial);
    } else if (trial.verdict != FOOTING_FOUND || trial.rise < -TOLERANCE) {
        trial.verdict = FOOTING_NOTHING;
        trial.rise = 0.0f;
        trial.contact_count = touch_all(motion, v3_zero(), TOLERANCE, trial.contacts);
        take_stride(motion, &trial);
    }
}

// Whether something across from an edge would stop it from slipping off, as the far side of a crack does.
static bool is_hemmed_in(struct motion *motion, const struct walk_trial *trial) {
    float reach = motion->build->reach;
    vec3 outward = v3_unit(across_up(motion, trial->footing.contact.normal));
    vec3 from = v3_along(trial->shift, motion->up, trial->rise);
    vec3 slip = amb_foresee_slide(motion, from, v3_along(v3_scale(outward, reach), motion->up, -2.0f * reach));
    float overhang = shape_overhang(&motion->shape, across_up(motion, trial->footing.contact.normal));
    return -along_up(motion, slip) < WALK_LEAST_FALL * reach &&
           overhang + v3_dot(slip, outward) < WALK_CLEAR_OF_EDGE * reach;
}

// Returns the share of the stride that it has dealt with, or 0 if it could not move.
static float walk_stride(struct motion *motion, vec3 stride) {
    struct motion_state *state = motion->state;
    struct walk_trial trial;
    float share = 1.0f;
    bool planned = plan_stride(motion, stride, &trial);
    // Overlaps are looked for only when they are in the way.
    if (RARELY(!planned && amb_leave_overlaps(motion))) {
        planned = plan_stride(motion, stride, &trial);
    }
    bool wedged = motion_has(state, MOTION_WEDGED);
    float shortest = motion->build->stride * SHORTEST_STRIDE;
    for (int i = 0; i < STRIDE_HALVINGS && !planned && !wedged && share * v3_length(stride) > shortest; i++) {
        share *= 0.5f;
        planned = plan_stride(motion, v3_scale(stride, share), &trial);
    }
    // Where there is no footing ahead, two faces may make a groove.
    if (RARELY(wedged ? !planned || trial.verdict != FOOTING_FOUND : !planned && trial.blockers.count > 1)) {
        vec3 velocity = state->velocity;
        enum groove_verdict groove = amb_walk_groove(motion, stride);
        bool gets_away = planned && v3_square(trial.shift) > WALK_GETS_AWAY * WALK_GETS_AWAY * v3_square(stride);
        if (groove == GROOVE_WALKED || (groove == GROOVE_BLOCKED && !gets_away)) {
            return groove == GROOVE_WALKED ? 1.0f : 0.0f;
        }
        state->velocity = velocity;
    }
    if (RARELY(trial.blockers.solution.active_count > 0)) {
        report_blockers(motion, &trial);
    }
    if (MOSTLY(planned)) {
        if (RARELY(trial.verdict == FOOTING_LEDGE && motion->stance == STANCE_STANDING &&
                   is_walkable(motion, trial.footing.contact.face) && is_hemmed_in(motion, &trial))) {
            vec3 resting = v3_along(trial.shift, motion->up, trial.footing.rise);
            trial.rise = amb_is_clear(motion, resting) ? trial.footing.rise : trial.rise;
            trial.verdict = FOOTING_FOUND;
        }
        take_stride(motion, &trial);
        return share;
    }
    amb_stop_dead(motion);
    stay(motion);
    return 0.0f;
}

vec3 amb_walk(struct motion *motion, vec3 move) {
    int count = stride_count(motion, move);
    vec3 stride = stride_of(move, count);
    float left = (float)count;
    for (int pieces = 0; left > 0.0f && pieces < count * WALK_MOST_PIECES; pieces++) {
        float tried = min_f(left, 1.0f);
        float share = walk_stride(motion, v3_scale(stride, tried));
        left -= tried * share;
        if (RARELY(motion->stance == STANCE_FALLING)) {
            return amb_steps_onto_ladder(motion) || share == 0.0f ? v3_zero() : v3_scale(stride, left);
        }
        if (share == 0.0f) {
            break;
        }
    }
    return v3_zero();
}
