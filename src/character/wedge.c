// Standing between steep faces that hold it up.
#include "character/tick.h"

// `crease` gets the unit way along the groove, or zero in a pit. `stopped` says that it could not fall at all.
bool amb_find_wedge(const struct tick *tick, const struct contact *contacts, int count, bool stopped, vec3 *crease) {
    struct half_space planes[TICK_CONTACTS + 3];
    int used = 0;
    bool upheld = false;
    for (int i = 0; i < count; i++) {
        if (contacts[i].surface.source != AMBLE_SOURCE_CHARACTERS) {
            planes[used++] = (struct half_space){v3_unit(tick_in_plane(tick, contacts[i].normal)), 0.0f};
            upheld = upheld || tick_height_of(tick, contacts[i].normal) > 0.0f;
        }
    }
    *crease = v3_zero();
    if (used < 2 || !upheld || tick->desc->mover != AMBLE_MOVER_KINEMATIC) {
        return false;
    }
    struct solution fall = amb_solve(planes, used, v3_neg(tick->up));
    if (fall.active_count < 2) {
        return false;
    }
    vec3 first = planes[fall.active[0]].normal;
    vec3 second = planes[fall.active[1]].normal;
    float descent = fall.feasible ? v3_length(fall.point) : 0.0f; // The sine of the way down.
    if (fall.active_count == 2 && descent <= tick->build->climb_sin) {
        *crease = v3_unit(tick_in_plane(tick, v3_cross(first, second)));
    }
    // Two edges of one ledge also meet in a gentle crease, but it slips off those.
    bool opposed = v3_dot(v3_unit(tick_level(tick, first)), v3_unit(tick_level(tick, second))) < -0.3f;
    return stopped || descent < 0.02f || (opposed && descent <= tick->build->climb_sin);
}

// Its support is the contact that is most nearly under it.
void amb_take_wedge(struct tick *tick, const struct contact *contacts, int count) {
    struct footing footing = {.contact = contacts[0]};
    for (const struct contact *contact = contacts + 1; contact < contacts + count; contact++) {
        if (contact->surface.source != AMBLE_SOURCE_CHARACTERS &&
            tick_height_of(tick, contact->normal) > tick_height_of(tick, footing.contact.normal)) {
            footing.contact = *contact;
        }
    }
    footing.contact.face = tick->up;
    amb_land(tick, &footing);
    state_mark(tick->state, STATE_WEDGED, true);
}

// Returns false if it did not move: the groove leads nowhere, or `way_out` is a clear shift that leads elsewhere.
bool amb_walk_in_wedge(struct tick *tick, vec3 stride, vec3 way_out) {
    struct character_state *state = tick->state;
    struct contact contacts[TICK_CONTACTS];
    amb_leave_overlaps(tick);
    int count = amb_tick_touch(tick, v3_zero(), 4.0f * TICK_TOLERANCE, contacts);
    vec3 crease;
    if (!amb_find_wedge(tick, contacts, count, true, &crease)) {
        if (state_is_swimming(state)) {
            amb_state_leave_ground(state, state->mode);
        } else {
            amb_leave_ground(tick);
        }
        return true;
    }
    amb_take_wedge(tick, contacts, count);
    vec3 way = v3_unit(tick_level(tick, crease));
    if (abs_f(v3_dot(way_out, way)) < 0.98f * v3_length(way_out)) {
        return false;
    }
    state->velocity = v3_scale(way, v3_dot(state->velocity, way));
    float distance = v3_dot(stride, way);
    if (abs_f(distance) < TICK_SLOP) {
        return false;
    }
    // Pressed into the groove, it follows where that bends.
    vec3 inward = v3_unit(v3_across(v3_neg(tick->up), crease));
    vec3 before = tick->moved;
    amb_slide(tick, v3_along(v3_scale(crease, distance / v3_dot(crease, way)), inward, 0.25f * abs_f(distance)));
    return v3_dot(v3_sub(tick->moved, before), stride) > 0.1f * distance * distance;
}
