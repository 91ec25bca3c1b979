#include "motion/ground.h"

void amb_take_footing(struct motion *motion, const struct footing *footing) {
    struct motion_state *state = motion->state;
    const struct contact *contact = &footing->contact;
    vec3 support = v3_sub(contact->point, motion_feet(motion));
    if (footing->on_riser) {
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
    amb_take_footing(motion, footing);
    float impact = max_f(-v3_dot(v3_add(state->velocity, state->carried), state->ground_normal), 0.0f);
    state->velocity = across_up(motion, state->velocity);
    if (motion->stance != STANCE_AFLOAT && motion->stance != STANCE_STANDING) {
        amb_note_incident(motion, &motion->report.landed, impact, footing->contact.surface);
        motion->stance = STANCE_STANDING;
        state->carried = state->lean = v3_zero();
        state->passing = (amble_surface){0};
    }
}

void amb_leave_ground(struct motion *motion) {
    struct motion_state *state = motion->state;
    amb_forget_ground(state);
    motion->stance = STANCE_FALLING;
    state->carried = v3_scale(state->carried, motion->desc->inherit);
    state->inherit_left = max_f(motion->desc->inherit_time, 0.0f);
    state->spring = 0.0f;
}
