#include "motion/walk.h"

#include "math/trig.h"
#include "motion/barriers.h"
#include "motion/blockers.h"
#include "motion/ground.h"
#include "motion/overlap.h"
#include "motion/slide.h"
#include "motion/wedge.h"

// Places that a stride tries. A corner of three planes takes four.
#define WALK_ROUNDS 6

// A move must be within 60 degrees of square to a ladder to grab it.
#define WALK_INTO_LADDER 0.5f

struct walk_trial {
    vec3 shift;
    float rise;
    enum footing_verdict verdict;
    struct footing footing;
    struct blockers blockers;
    struct contact contacts[MOST_CONTACTS];
    int contact_count;
};

static bool stays_back_from_ledges(const struct motion *motion) {
    return motion->careful && motion->stance == STANCE_STANDING && !motion_has(motion->state, MOTION_WEDGED);
}

// Finds the height for the trial's shift, and returns the ground's gradient there.
static vec3 find_height(struct motion *motion, struct walk_trial *trial) {
    trial->verdict = amb_find_footing(motion, trial->shift, &trial->footing);
    if (motion->stance == STANCE_AFLOAT && trial->verdict == FOOTING_FOUND && trial->footing.rise < -TOLERANCE) {
        trial->verdict = FOOTING_NOTHING;
    }
    if (trial->verdict == FOOTING_FOUND) {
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

// Returns true if the place is clear. Otherwise it adds planes that say how the shift must change.
static bool try_shift(struct motion *motion, struct walk_trial *trial) {
    vec3 gradient = find_height(motion, trial);
    trial->contact_count =
        amb_touch_all(motion, v3_along(trial->shift, motion->up, trial->rise), TOLERANCE, trial->contacts);
    bool clear = true;
    for (int i = 0; i < trial->contact_count && overlap_of(motion, &trial->contacts[i]) > SLOP; i++) {
        const struct contact *contact = &trial->contacts[i];
        vec3 way_out = v3_along(across_up(motion, contact->normal), gradient, along_up(motion, contact->normal));
        amb_blockers_add(&trial->blockers, contact, way_out, overlap_of(motion, contact), trial->shift);
        clear = false;
    }
    if (clear && trial->verdict != FOOTING_FOUND && !v3_is_zero(trial->shift) && stays_back_from_ledges(motion)) {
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
    return clear;
}

static bool plan_stride(struct motion *motion, vec3 stride, struct walk_trial *trial) {
    blockers_clear(&trial->blockers);
    for (int round = 0; round < WALK_ROUNDS; round++) {
        int known = trial->blockers.added;
        if (known > 0 && !amb_blockers_solve(&trial->blockers, stride, NULL)) {
            return false;
        }
        trial->shift = known > 0 ? trial->blockers.solution.point : stride;
        if (try_shift(motion, trial)) {
            return true;
        }
        if (trial->blockers.added == known) {
            return false;
        }
    }
    return false;
}

// It may follow a surface that draws away. One that comes on moves it, and that never becomes speed.
static vec3 clip_level(struct motion *motion, const struct blockers *blockers, vec3 velocity) {
    struct half_space planes[3];
    for (int i = 0; i < blockers->solution.active_count; i++) {
        int index = blockers->solution.active[i];
        vec3 normal = blockers->planes[index].normal;
        planes[i] =
            (struct half_space){normal, min_f(v3_dot(amb_drift_of(motion, &blockers->contacts[index]), normal), 0.0f)};
    }
    return amb_solve(planes, blockers->solution.active_count, velocity).point;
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
    if (blockers->solution.active_count > 0) {
        state->velocity = v3_add(clip_level(motion, blockers, across_up(motion, state->velocity)),
                                 v3_scale(motion->up, along_up(motion, state->velocity)));
    }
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
    vec3 crease;
    if (found) {
        amb_take_footing(motion, &trial->footing);
        float sudden = trial->rise - v3_dot(gradient_of(motion, state->ground_normal), trial->shift);
        state->step_offset -= abs_f(sudden) > SLOP ? sudden : 0.0f;
        state->support = v3_sub(state->support, delta);
    } else if (motion->stance == STANCE_AFLOAT) {
        amb_forget_ground(state);
    } else if (amb_find_wedge(motion, trial->contacts, trial->contact_count, false, &crease)) {
        amb_take_wedge(motion, trial->contacts, trial->contact_count);
        state->support = v3_sub(state->support, delta);
    } else {
        const struct contact *edge = &trial->footing.contact;
        if (trial->verdict == FOOTING_LEDGE && (edge->traits & TRAIT_LADDER) != 0) {
            motion->report.ladder_normal = edge->normal;
            motion->report.over_ladder = true;
        }
        amb_leave_ground(motion);
    }
    motion->report.risen += trial->rise;
    amb_move_by(motion, delta);
}

// Returns false if it did not move: the groove leads nowhere, or `way_out` is a clear shift that leads elsewhere.
static bool walk_in_wedge(struct motion *motion, vec3 stride, vec3 way_out) {
    struct motion_state *state = motion->state;
    struct contact contacts[MOST_CONTACTS];
    amb_leave_overlaps(motion);
    int count = amb_touch_all(motion, v3_zero(), 4.0f * TOLERANCE, contacts);
    vec3 crease;
    if (!amb_find_wedge(motion, contacts, count, true, &crease)) {
        if (motion->stance == STANCE_AFLOAT) {
            amb_forget_ground(state);
        } else {
            amb_leave_ground(motion);
        }
        return true;
    }
    amb_take_wedge(motion, contacts, count);
    vec3 way = v3_unit(across_up(motion, crease));
    if (abs_f(v3_dot(way_out, way)) < 0.98f * v3_length(way_out)) {
        return false;
    }
    state->velocity = v3_scale(way, v3_dot(state->velocity, way));
    float distance = v3_dot(stride, way);
    if (abs_f(distance) < SLOP) {
        return false;
    }
    // Pressed into the groove, it follows where that bends.
    vec3 inward = v3_unit(v3_across(v3_neg(motion->up), crease));
    vec3 before = motion->moved;
    amb_slide(motion, v3_along(v3_scale(crease, distance / v3_dot(crease, way)), inward, 0.25f * abs_f(distance)));
    return v3_dot(v3_sub(motion->moved, before), stride) > 0.1f * distance * distance;
}

// Returns false if it could not move.
static bool walk_stride(struct motion *motion, vec3 stride) {
    struct walk_trial trial;
    bool planned = plan_stride(motion, stride, &trial);

    for (int i = 0; i < STRIDE_HALVINGS && !planned && v3_length(stride) > motion->build->stride * SHORTEST_STRIDE;
         i++) {
        stride = v3_scale(stride, 0.5f);
        planned = plan_stride(motion, stride, &trial);
    }
    bool wedged = motion_has(motion->state, MOTION_WEDGED);
    if (wedged && !(planned && trial.verdict == FOOTING_FOUND)) {
        // It keeps to the groove, unless a clear way leads off that and out of the wedge.
        bool way_out = planned && v3_square(trial.shift) > 0.25f * v3_square(stride);
        if (walk_in_wedge(motion, stride, way_out ? trial.shift : v3_zero())) {
            return true;
        }
        if (!way_out || !plan_stride(motion, stride, &trial)) {
            return false;
        }
    }
    report_blockers(motion, &trial);
    if (planned) {
        take_stride(motion, &trial);
        return true;
    }
    if (trial.blockers.solution.active_count == 0) {
        motion->state->velocity = v3_scale(motion->up, along_up(motion, motion->state->velocity));
    }

    // It stays, but its ground may have gone, or something may have appeared where it stands.
    trial.shift = v3_zero();
    blockers_clear(&trial.blockers);
    if (try_shift(motion, &trial) || (amb_leave_overlaps(motion) && try_shift(motion, &trial))) {
        take_stride(motion, &trial);
    } else if (trial.verdict != FOOTING_FOUND || trial.rise < -TOLERANCE) {
        trial.verdict = FOOTING_NOTHING;
        trial.rise = 0.0f;
        trial.contact_count = 0;
        take_stride(motion, &trial);
    }
    return false;
}

bool amb_wants_ladder(const struct motion *motion) {
    float into = -v3_dot(v3_unit(motion->wish), v3_unit(across_up(motion, motion->report.ladder_normal)));
    return motion->desc->climb_speed > 0.0f && (motion->report.over_ladder ? -into : into) > WALK_INTO_LADDER;
}

vec3 amb_walk(struct motion *motion, vec3 move) {
    int count = stride_count(motion, move);
    vec3 stride = v3_scale(move, 1.0f / (float)count);
    for (int left = count - 1; left >= 0; left--) {
        bool moved = walk_stride(motion, stride);
        if (motion->report.over_ladder && amb_wants_ladder(motion)) {
            break;
        }
        if (motion->stance == STANCE_FALLING) {
            return v3_scale(stride, (float)left);
        }
        if (!moved) {
            break;
        }
    }
    return v3_zero();
}
