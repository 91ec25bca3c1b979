#include "motion/ground.h"

// Metres that take it past where one-way ground would still catch it.
#define GROUND_SINK (4.0f * TOLERANCE)

void amb_take_footing(struct motion *motion, const struct footing *footing) {
    struct motion_state *state = motion->state;
    const struct contact *contact = &footing->contact;
    vec3 support = v3_sub(contact->point, motion_feet(motion));
    if (RARELY(footing->on_riser)) {
        support = v3_along(support, motion->up, along_up(motion, v3_sub(state->support, support)));
    }
    state->support = support;
    state->ground = contact->surface;
    state->ground_normal = is_walkable(motion, contact->face) ? contact->face : motion->up;
    motion_mark(state, MOTION_ON_STEP, footing->climbing);
    motion_mark(state, MOTION_ON_RISER, footing->on_riser);
    motion_mark(state, MOTION_WEDGED, false);
    motion_mark(state, MOTION_ON_ONE_WAY, (contact->traits & TRAIT_ONE_WAY) != 0);
    motion_mark(state, MOTION_GROUND_MOVES,
                (contact->traits & (TRAIT_KINEMATIC | TRAIT_DYNAMIC | TRAIT_CONVEYOR)) != 0);
    amb_note_touch(motion, contact);
}

void amb_land(struct motion *motion, const struct footing *footing) {
    struct motion_state *state = motion->state;
    const struct contact *contact = &footing->contact;
    amb_take_footing(motion, footing);
    bool lands = motion->stance != STANCE_AFLOAT && motion->stance != STANCE_STANDING;
    // The next tick cannot ask a source how a character moves.
    if (lands || (motion->stance == STANCE_STANDING && contact->surface.source == AMBLE_SOURCE_CHARACTERS)) {
        vec3 drift = amb_drift_of(motion, contact);
        state->carried = motion->desc->ride ? v3_add(state->carried, drift) : v3_zero();
        if (lands) {
            float impact = max_f(v3_dot(v3_sub(drift, state->velocity), state->ground_normal), 0.0f);
            amb_note_incident(motion, &motion->report.landed, impact, contact->surface);
            motion->stance = STANCE_STANDING;
            state->lean = v3_zero();
            state->passing = (amble_surface){0};
        }
    }
    state->velocity = across_up(motion, state->velocity);
}

void amb_leave_ground(struct motion *motion) {
    struct motion_state *state = motion->state;
    amb_forget_ground(state);
    motion->stance = STANCE_FALLING;
    state->carried = v3_scale(state->carried, motion->desc->inherit);
    state->inherit_left = max_f(motion->desc->inherit_time, 0.0f);
    state->spring = 0.0f;
}

// Where one-way bodies meet it stands on several, and only one can be named. So it starts from just under them all.
void amb_drop_through(struct motion *motion) {
    struct motion_state *state = motion->state;
    state->passing = (amble_surface){state->ground.body, state->ground.source, 0};
    amb_narrow(motion, motion->only);
    struct sieve others = motion->ground;
    others.with = TRAIT_ONE_WAY;
    struct contact contact;
    vec3 down = v3_scale(motion->up, -GROUND_SINK);
    if ((motion->shape.box != NULL ||
         shape_touch(&motion->shape, motion->near, 0.5f * motion->build->reach, &others, &contact, 1) > 0) &&
        amb_is_clear(motion, down)) {
        amb_move_by(motion, down);
    }
}
