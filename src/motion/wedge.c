#include "motion/wedge.h"

#include "motion/ground.h"
#include "query/solve.h"

// `crease` gets the unit way along the groove, or zero in a pit. `stopped` says that it could not fall at all.
bool amb_find_wedge(const struct motion *motion, const struct contact *contacts, int count, bool stopped,
                    vec3 *crease) {
    struct half_space planes[MOST_CONTACTS + 3];
    int used = 0;
    bool upheld = false;
    for (int i = 0; i < count; i++) {
        planes[used++] = (struct half_space){v3_unit(in_plane(motion, contacts[i].normal)), 0.0f};
        upheld = upheld || along_up(motion, contacts[i].normal) > 0.0f;
    }
    *crease = v3_zero();
    if (used < 2 || !upheld || motion->build->hovers) {
        return false;
    }
    struct solution fall = amb_solve(planes, used, v3_neg(motion->up));
    if (fall.active_count < 2) {
        return false;
    }
    vec3 first = planes[fall.active[0]].normal;
    vec3 second = planes[fall.active[1]].normal;
    float descent = fall.feasible ? v3_length(fall.point) : 0.0f; // The sine of the way down.
    if (fall.active_count == 2 && descent <= motion->build->climb_sin) {
        *crease = v3_unit(in_plane(motion, v3_cross(first, second)));
    }
    // Two edges of one ledge also meet in a gentle crease, but it slips off those.
    bool opposed = v3_dot(v3_unit(across_up(motion, first)), v3_unit(across_up(motion, second))) < -0.3f;
    return stopped || descent < 0.02f || (opposed && descent <= motion->build->climb_sin);
}

// Its support is the contact that is most nearly under it.
void amb_take_wedge(struct motion *motion, const struct contact *contacts, int count) {
    struct footing footing = {.contact = contacts[0]};
    for (const struct contact *contact = contacts + 1; contact < contacts + count; contact++) {
        if (along_up(motion, contact->normal) > along_up(motion, footing.contact.normal)) {
            footing.contact = *contact;
        }
    }
    footing.contact.face = motion->up;
    amb_land(motion, &footing);
    motion_mark(motion->state, MOTION_WEDGED, true);
}
