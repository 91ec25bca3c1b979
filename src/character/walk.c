// Strides along the ground. The move is level, and the ground gives the height, so no crest or step can launch it.
// A swimmer takes the same strides, on a floor of water.
#include "character/tick.h"

#include "math/trig.h"

#define WALK_ROUNDS 6
#define WALK_HALVINGS 3

// Metres. A smaller change of height is rounding, and a level floor keeps its exact height.
#define WALK_LEVEL 1e-5f

struct walk_trial {
    vec3 shift;
    float rise;
    enum footing_verdict verdict;
    struct footing footing;
    struct blockers blockers;
    struct contact contacts[TICK_CONTACTS];
    int contact_count;
};

static bool stays_back_from_ledges(const struct tick *tick) {
    return tick->desc->careful && (tick->buttons & STATE_SNEAK) != 0 && tick->state->mode == AMBLE_MODE_GROUND &&
           !state_has(tick->state, STATE_WEDGED);
}

// Finds the height for the trial's shift, and returns the ground's gradient there.
static vec3 find_height(struct tick *tick, struct walk_trial *trial) {
    trial->verdict = amb_find_footing(tick, trial->shift, &trial->footing);
    if (state_is_swimming(tick->state) && trial->verdict == FOOTING_FOUND && trial->footing.rise < -TICK_TOLERANCE) {
        trial->verdict = FOOTING_NOTHING;
    }
    if (trial->verdict == FOOTING_FOUND) {
        trial->rise = abs_f(trial->footing.rise) < WALK_LEVEL ? 0.0f : trial->footing.rise;
        return tick_gradient(tick, trial->footing.contact.normal);
    }
    // With nothing to go by it leaves at the height that it has, or that the slope behind it would give.
    vec3 gradient = tick_gradient(tick, tick->state->ground_normal);
    trial->rise = trial->verdict == FOOTING_LEDGE ? trial->footing.rise : v3_dot(gradient, trial->shift);
    if (trial->verdict != FOOTING_REFUSED) {
        trial->rise = trial->verdict == FOOTING_LEDGE ? max_f(trial->rise, 0.0f) : 0.0f;
        return v3_zero();
    }
    return gradient;
}

// Returns true if the place is clear. Otherwise it adds planes that say how the shift must change.
static bool try_shift(struct tick *tick, struct walk_trial *trial) {
    vec3 gradient = find_height(tick, trial);
    trial->contact_count =
        amb_tick_touch(tick, v3_along(trial->shift, tick->up, trial->rise), TICK_TOLERANCE, trial->contacts);
    bool clear = true;
    for (int i = 0; i < trial->contact_count && tick_overlap(tick, &trial->contacts[i]) > TICK_SLOP; i++) {
        const struct contact *contact = &trial->contacts[i];
        vec3 way_out = v3_along(tick_level(tick, contact->normal), gradient, tick_height_of(tick, contact->normal));
        amb_blockers_add(&trial->blockers, contact, way_out, tick_overlap(tick, contact), trial->shift);
        clear = false;
    }
    if (clear && trial->verdict != FOOTING_FOUND && !v3_is_zero(trial->shift) && stays_back_from_ledges(tick)) {
        struct contact brink = {.normal = v3_unit(v3_neg(trial->shift))};
        float past = v3_length(trial->shift);
        if (trial->verdict == FOOTING_LEDGE) {
            vec3 outward = tick_level(tick, trial->footing.contact.normal);
            brink.normal = v3_unit(v3_neg(outward));
            past = tick->build->reach * v3_length(outward);
        }
        amb_blockers_add(&trial->blockers, &brink, brink.normal, past, trial->shift);
        return false;
    }
    return clear;
}

static bool plan_stride(struct tick *tick, vec3 stride, struct walk_trial *trial) {
    amb_blockers_start(tick, &trial->blockers, true);
    for (int round = 0; round < WALK_ROUNDS; round++) {
        int known = trial->blockers.count;
        if (known > 0 && !amb_blockers_solve(&trial->blockers, stride, NULL)) {
            return false;
        }
        trial->shift = known > 0 ? trial->blockers.solution.point : stride;
        if (try_shift(tick, trial)) {
            return true;
        }
        if (trial->blockers.count == known) {
            return false;
        }
    }
    return false;
}

static vec3 clip_level(const struct blockers *blockers, vec3 velocity) {
    struct half_space planes[3];
    for (int i = 0; i < blockers->solution.active_count; i++) {
        planes[i] = (struct half_space){blockers->planes[blockers->solution.active[i]].normal, 0.0f};
    }
    return amb_solve(planes, blockers->solution.active_count, velocity).point;
}

static void report_blockers(struct tick *tick, const struct walk_trial *trial) {
    struct character_state *state = tick->state;
    const struct blockers *blockers = &trial->blockers;
    for (int i = 0; i < blockers->solution.active_count; i++) {
        const struct contact *contact = &blockers->contacts[blockers->solution.active[i]];
        if (contact->surface.body == 0) {
            continue;
        }
        bool met_before = tick->met_steep;
        amb_tick_note_obstacle(tick, contact);
        if (tick->met_steep && !met_before && !state_has(state, STATE_TOO_STEEP) && state->mode == AMBLE_MODE_GROUND) {
            double slope = amb_atan2((double)v3_length(v3_across(contact->face, tick->up)),
                                     (double)tick_height_of(tick, contact->face));
            amb_tick_event(tick, AMBLE_EVENT_TOO_STEEP, (float)slope, contact->surface);
            state_mark(state, STATE_TOO_STEEP, true);
        }
    }
    if (blockers->solution.active_count > 0) {
        state->velocity = v3_add(clip_level(blockers, tick_level(tick, state->velocity)),
                                 v3_scale(tick->up, tick_height_of(tick, state->velocity)));
    }
}

static void take_stride(struct tick *tick, const struct walk_trial *trial) {
    struct character_state *state = tick->state;
    bool found = trial->verdict == FOOTING_FOUND;
    // Something that it is stepping onto is no wall.
    for (int i = 0; i < trial->contact_count; i++) {
        const struct contact *contact = &trial->contacts[i];
        if (!tick_is_walkable(tick, contact->normal) &&
            (!found || v3_dot(contact->normal, trial->footing.contact.normal) < 0.999f)) {
            bool met_before = tick->met_steep;
            amb_tick_note_obstacle(tick, contact);
            tick->met_steep = met_before || (tick->met_steep && state_has(state, STATE_TOO_STEEP));
        }
    }
    vec3 delta = v3_along(trial->shift, tick->up, trial->rise);
    vec3 crease;
    if (found) {
        amb_take_footing(tick, &trial->footing);
        float sudden = trial->rise - v3_dot(tick_gradient(tick, state->ground_normal), trial->shift);
        state->step_offset -= abs_f(sudden) > TICK_SLOP ? sudden : 0.0f;
        state->support = v3_sub(state->support, delta);
    } else if (state_is_swimming(state)) {
        amb_state_leave_ground(state, state->mode);
    } else if (amb_find_wedge(tick, trial->contacts, trial->contact_count, false, &crease)) {
        amb_take_wedge(tick, trial->contacts, trial->contact_count);
        state->support = v3_sub(state->support, delta);
    } else {
        const struct contact *edge = &trial->footing.contact;
        if (trial->verdict == FOOTING_LEDGE && (edge->traits & TRAIT_LADDER) != 0) {
            tick->ladder_normal = edge->normal;
            tick->over_ladder = true;
        }
        amb_leave_ground(tick);
    }
    tick->risen += trial->rise;
    amb_tick_move(tick, delta);
}

// Returns false if it could not move.
static bool walk_stride(struct tick *tick, vec3 stride) {
    struct walk_trial trial;
    bool planned = plan_stride(tick, stride, &trial);
    // Planes from the far end of a long stride describe a curved obstacle badly.
    for (int i = 0; i < WALK_HALVINGS && !planned && v3_length(stride) > tick->build->stride / 16.0f; i++) {
        stride = v3_scale(stride, 0.5f);
        planned = plan_stride(tick, stride, &trial);
    }
    bool wedged = state_has(tick->state, STATE_WEDGED);
    if (wedged && !(planned && trial.verdict == FOOTING_FOUND)) {
        // It keeps to the groove, unless a clear way leads off that and out of the wedge.
        bool way_out = planned && v3_square(trial.shift) > 0.25f * v3_square(stride);
        if (amb_walk_in_wedge(tick, stride, way_out ? trial.shift : v3_zero())) {
            return true;
        }
        if (!way_out || !plan_stride(tick, stride, &trial)) {
            return false;
        }
    }
    report_blockers(tick, &trial);
    if (planned) {
        take_stride(tick, &trial);
        return true;
    }
    if (trial.blockers.solution.active_count == 0) {
        tick->state->velocity = v3_scale(tick->up, tick_height_of(tick, tick->state->velocity));
    }

    // It stays, but its ground may have gone, or something may have appeared where it stands.
    trial.shift = v3_zero();
    trial.blockers.count = 0;
    if (try_shift(tick, &trial) || (amb_leave_overlaps(tick) && try_shift(tick, &trial))) {
        take_stride(tick, &trial);
    } else if (trial.verdict != FOOTING_FOUND || trial.rise < -TICK_TOLERANCE) {
        trial.verdict = FOOTING_NOTHING;
        trial.rise = 0.0f;
        trial.contact_count = 0;
        take_stride(tick, &trial);
    }
    return false;
}

void amb_walk(struct tick *tick, vec3 move) {
    struct character_state *state = tick->state;
    int count = tick_stride_count(tick, move);
    vec3 stride = v3_scale(move, 1.0f / (float)count);
    for (int done = 1; done <= count; done++) {
        bool moved = walk_stride(tick, stride);
        if (tick->over_ladder && amb_wants_ladder(tick)) {
            return;
        }
        if (state->mode == AMBLE_MODE_AIR && done < count) {
            amb_fly(tick, v3_scale(stride, (float)(count - done)));
            return;
        }
        if (!moved) {
            return;
        }
    }
}
