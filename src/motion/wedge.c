#include "motion/wedge.h"

#include "motion/barriers.h"
#include "motion/flight.h"
#include "motion/ground.h"

// The sine of a way down so gentle that it counts as level, whatever makes it.
#define WEDGE_LEVEL 0.02f

// Two faces oppose each other if they are at least 107 degrees apart, seen from above. Two edges of one ledge also meet
// in a gentle groove, but it slips off those.
#define WEDGE_OPPOSED (-0.3f)

static const struct contact *most_upright(const struct motion *motion, const struct contact *contacts, int count) {
    const struct contact *best = contacts;
    for (int i = 1; i < count; i++) {
        best = along_up(motion, contacts[i].normal) > along_up(motion, best->normal) ? &contacts[i] : best;
    }
    return best;
}

bool amb_find_wedge(const struct motion *motion, const struct contact *contacts, int count, bool stopped,
                    struct wedge *wedge) {
    struct half_space planes[MOST_CONTACTS + 3];
    for (int i = 0; i < count; i++) {
        planes[i] = (struct half_space){v3_unit(in_plane(motion, contacts[i].normal)), 0.0f};
    }
    const struct contact *support = most_upright(motion, contacts, count);
    if (count < 2 || along_up(motion, support->normal) <= 0.0f) {
        return false;
    }
    struct solution fall = amb_solve(planes, count, v3_neg(motion->up));
    if (fall.active_count < 2) {
        return false;
    }
    vec3 first = planes[fall.active[0]].normal;
    vec3 second = planes[fall.active[1]].normal;
    float descent = fall.feasible ? v3_length(fall.point) : 0.0f; // The sine of the way down.
    bool walkable = descent <= motion->build->climb_sin;
    wedge->support = *support;
    wedge->groove = fall.active_count == 2 && walkable ? v3_unit(in_plane(motion, v3_cross(first, second))) : v3_zero();
    bool opposed = v3_dot(v3_unit(across_up(motion, first)), v3_unit(across_up(motion, second))) < WEDGE_OPPOSED;
    return stopped || descent < WEDGE_LEVEL || (opposed && walkable);
}

void amb_take_wedge(struct motion *motion, const struct wedge *wedge, vec3 delta) {
    struct motion_state *state = motion->state;
    struct footing footing = {.contact = wedge->support};
    footing.contact.face = motion->up;
    amb_land(motion, &footing);
    motion_mark(state, MOTION_WEDGED, true);
    state->support = v3_sub(state->support, delta);
    vec3 way = v3_unit(across_up(motion, wedge->groove));
    state->velocity = v3_scale(way, v3_dot(state->velocity, way));
    state->spring = 0.0f;
}

// In a pit where grooves meet, it takes the one that the stride would follow if it were pressed down into them.
static vec3 groove_ahead(const struct motion *motion, const struct contact *contacts, int count, vec3 stride) {
    vec3 best = v3_zero();
    float farthest = 0.0f;
    for (int i = 0; i < count * count; i++) {
        struct contact pair[2] = {contacts[i / count], contacts[i % count]};
        struct wedge wedge;
        if (i / count >= i % count || !amb_find_wedge(motion, pair, 2, false, &wedge)) {
            continue;
        }
        vec3 groove = v3_dot(wedge.groove, stride) < 0.0f ? v3_neg(wedge.groove) : wedge.groove;
        float distance = v3_dot(v3_unit(across_up(motion, groove)), stride);
        for (int k = 0; k < count; k++) {
            distance = v3_dot(groove, contacts[k].normal) < -TOLERANCE ? 0.0f : distance;
        }
        best = distance > farthest ? groove : best;
        farthest = max_f(farthest, distance);
    }
    return best;
}

// Pressed into the groove, it follows where that bends. False if it would gain height that nothing would hold it at.
static bool plan_groove(struct motion *motion, vec3 groove, float distance, struct flight *flight) {
    float gradient = min_f(motion->build->climb_tan, STEEPEST_LANDING);
    vec3 inward = v3_unit(v3_across(v3_neg(motion->up), groove));
    flight->stride = v3_along(v3_scale(groove, distance / v3_length(across_up(motion, groove))), inward,
                              0.5f * distance * gradient + SLOP);
    flight->own = false;
    flight->climb = distance * gradient + TOLERANCE;
    if (!amb_plan_flight(motion, flight) || v3_dot(across_up(motion, flight->delta), groove) <= 0.0f) {
        return false;
    }
    flight->contact_count = touch_all(motion, flight->delta, WEDGE_MARGIN, flight->contacts);
    struct wedge wedge;
    struct footing footing;
    // A short stride into a groove's mouth leaves the floor within the margin, and a rising box does not land on that.
    bool over_floor = motion->shape.box != NULL && flight->contact_count > 0 &&
                      is_walkable(motion, most_upright(motion, flight->contacts, flight->contact_count)->normal);
    return along_up(motion, flight->delta) <= ROUNDING || over_floor ||
           amb_find_wedge(motion, flight->contacts, flight->contact_count, false, &wedge) ||
           amb_find_landing(motion, v3_along(flight->delta, motion->up, -SLOP), WEDGE_MARGIN, &footing);
}

enum groove_verdict amb_walk_groove(struct motion *motion, vec3 stride) {
    struct motion_state *state = motion->state;
    struct contact contacts[MOST_CONTACTS];
    int count = touch_all(motion, v3_zero(), WEDGE_MARGIN, contacts);
    struct wedge wedge;
    bool wedged = motion_has(state, MOTION_WEDGED) && amb_find_wedge(motion, contacts, count, true, &wedge);
    vec3 groove = groove_ahead(motion, contacts, count, stride);
    vec3 way = v3_unit(across_up(motion, groove));
    struct flight flight;
    if (!v3_is_zero(groove) && plan_groove(motion, groove, v3_dot(stride, way), &flight)) {
        bool goes_on = amb_find_wedge(motion, flight.contacts, flight.contact_count, false, &wedge);
        // Where the groove ends, the next stride finds out what holds it.
        wedge.support = goes_on ? wedge.support : *most_upright(motion, contacts, count);
        wedge.groove = flight.delta;
        state->velocity =
            v3_scale(state->velocity, min_f(v3_length(across_up(motion, flight.delta)) / v3_dot(stride, way), 1.0f));
        amb_take_wedge(motion, &wedge, flight.delta);
        motion_mark(state, MOTION_WEDGED, goes_on);
        motion->report.risen += along_up(motion, flight.delta);
        amb_move_by(motion, flight.delta);
        return GROOVE_WALKED;
    }
    if (!wedged) {
        return GROOVE_NONE;
    }
    // A stride too short to be taken leaves it the speed that it is gathering.
    wedge.groove = v3_dot(stride, way) < SLOP ? groove : v3_zero();
    amb_take_wedge(motion, &wedge, v3_zero());
    return GROOVE_BLOCKED;
}
