#include "motion/step.h"

#include "motion/region.h"

// Metres past an edge at which its top is looked for.
#define STEP_INSET 2e-3f

// Probes for a top are half of `step_width` apart, but within these shares of the radius: few, and missing no tread.
#define STEP_LEAST_PACE 0.1f
#define STEP_MOST_PACE 0.25f

// A riser whose gradient is no more than this over its top's never meets it.
#define STEP_PARALLEL 1e-3f

// In reaches: how far ground that slopes away from the bottom of a drop is followed.
#define STEP_SLOPE_SIGHT 0.35f

static bool probe_down(struct motion *motion, vec3 over, float from, float to, struct contact *hit) {
    vec3 start = v3_along(over, motion->up, from - along_up(motion, over));
    if (!amb_probe(motion, start, v3_neg(motion->up), from - to, &motion->ground, hit)) {
        return false;
    }
    return !amb_is_covered(motion, hit) || probe_down(motion, over, from - hit->distance - TOLERANCE, to, hit);
}

// Whether the top is still there `depth` farther in, and has not fallen halfway back to the ground `rise` below it.
// What feels for it is wide enough to bridge the gaps between slats.
static bool top_goes_on(struct motion *motion, const struct contact *top, vec3 inward, float depth, float rise) {
    if (depth <= 0.0f || rise <= TOLERANCE) {
        return true;
    }
    float radius = min_f(0.5f * motion->desc->step_width, 0.5f * rise);
    float slope = v3_dot(gradient_of(motion, top->face), inward);
    vec3 level = v3_along(top->point, inward, depth + radius);
    vec3 low = v3_along(level, motion->up, min_f(slope, 0.0f) * (depth + radius) + radius - 0.5f * rise);
    vec3 high = v3_along(level, motion->up, max_f(slope, 0.0f) * depth);
    struct contact contact;
    return amb_neighbourhood_touch(motion->near, low, high, radius, &motion->ground, &contact, 1) > 0;
}

// Ground that rises walkably from there is still the top.
static bool is_free_inward(struct motion *motion, vec3 top, vec3 inward, float depth) {
    vec3 rising = v3_unit(v3_along(inward, motion->up, motion->build->climb_tan));
    struct contact hit;
    return !amb_probe(motion, v3_along(top, motion->up, TOLERANCE), rising, depth / v3_dot(rising, inward),
                      &motion->solid, &hit);
}

bool amb_has_top(struct motion *motion, const struct contact *edge) {
    vec3 behind = v3_along(edge->point, v3_unit(across_up(motion, edge->normal)), -STEP_INSET);
    float height = along_up(motion, edge->point);
    float slack = STEP_INSET * motion->build->climb_tan + TOLERANCE;
    struct contact top;
    return probe_down(motion, behind, height + slack, height - slack, &top) && is_walkable(motion, top.face) &&
           !amb_is_sliver(motion, edge);
}

bool amb_is_sliver(struct motion *motion, const struct contact *edge) {
    vec3 inward = v3_unit(v3_neg(across_up(motion, edge->normal)));
    return !is_walkable(motion, edge->normal) &&
           !is_free_inward(motion, edge->point, inward, motion->desc->step_width - TOLERANCE);
}

// `top` was found `past` metres beyond the crest.
static bool top_has_room(struct motion *motion, const struct contact *top, vec3 inward, float past, float highest) {
    const amble_character_desc *desc = motion->desc;
    vec3 start = v3_along(top->point, motion->up, TOLERANCE);

    float depth = desc->step_width - TOLERANCE - past;
    float headroom = motion->height + 2.0f * (desc->skin - TOLERANCE) - motion->give;
    struct contact hit;
    return is_free_inward(motion, top->point, inward, depth) &&
           !amb_probe(motion, start, motion->up, headroom, &motion->solid, &hit) &&
           top_goes_on(motion, top, inward, depth, along_up(motion, top->point) - (highest - desc->max_step));
}

// Where the riser's plane meets the top's, as a distance inward from the contact.
static float crest_offset(const struct motion *motion, const struct contact *riser, const struct contact *top,
                          vec3 inward, float offset) {
    float top_slope = v3_dot(gradient_of(motion, top->face), inward);
    float steeper = v3_dot(gradient_of(motion, riser->normal), inward) - top_slope;
    float rise = along_up(motion, v3_sub(top->point, riser->point)) - offset * top_slope;
    return steeper > STEP_PARALLEL ? rise / steeper : offset;
}

bool amb_can_step_onto(struct motion *motion, const struct contact *contact, vec3 axis, float highest) {
    const amble_character_desc *desc = motion->desc;
    float height = along_up(motion, contact->point);
    if (height > highest) {
        return false;
    }
    // The foot rolls over a low lip as over a slope. On a taller edge a gentle contact only means a long stride.
    vec3 inward = v3_unit(v3_neg(across_up(motion, contact->normal)));
    float lip = highest - desc->max_step + motion->build->lip;
    if (is_walkable(motion, contact->normal) && (height <= lip || v3_is_zero(inward))) {
        return true;
    }
    if (desc->max_step <= 0.0f || v3_is_zero(inward)) {
        return false;
    }

    // A top lies short of whatever stands higher than a step.
    float farthest = desc->max_step + desc->radius;
    float ahead = v3_dot(v3_sub(contact->point, axis), inward);
    float ceiling = highest + 0.5f * TOLERANCE;
    struct contact hit;
    bool is_top = contact->on_edge && is_walkable(motion, contact->face);
    vec3 eye = v3_along(v3_along(contact->point, inward, -ahead), motion->up, ceiling - height);
    if (amb_probe(motion, eye, inward, ahead + (is_top ? 2.0f * STEP_INSET : farthest), &motion->solid, &hit)) {
        farthest = hit.distance - ahead;
        if (!contact->on_edge && abs_f(v3_dot(v3_sub(hit.point, contact->point), contact->face)) < TOLERANCE) {
            return false;
        }
    }

    float pace = clamp_f(0.5f * desc->step_width, STEP_LEAST_PACE * desc->radius, STEP_MOST_PACE * desc->radius);
    // The last probe goes as far in as it can, where a rounded top is flattest.
    float last = farthest - STEP_INSET;
    for (int i = 0; (float)(i - 1) * pace < last - STEP_INSET && farthest > STEP_INSET; i++) {
        float offset = max_f(min_f(STEP_INSET + (float)i * pace, last), STEP_INSET);
        float lowest = height - TOLERANCE - min_f(offset, pace) * motion->build->climb_tan;
        if (!probe_down(motion, v3_along(contact->point, inward, offset), ceiling, lowest, &hit)) {
            // The corner of a top can be narrower than the inset.
            return is_top && i == 0 && top_has_room(motion, contact, inward, 0.0f, highest);
        }
        if (is_walkable(motion, hit.face)) {
            float crest =
                clamp_f(crest_offset(motion, contact, &hit, inward, offset), max_f(offset - pace, 0.0f), offset);
            return top_has_room(motion, &hit, inward, offset - crest, highest);
        }
    }
    return false;
}

bool amb_has_ground_beside(struct motion *motion, const struct contact *contact, float lowest, bool still) {
    // In reaches: at the edge, and then at even paces to just short of the widest gap that the foot bridges.
    static const float shares[] = {0.03f, 0.35f, 0.7f, 1.05f, 1.5f, 1.99f};
    const struct build *build = motion->build;
    vec3 outward = v3_unit(across_up(motion, contact->normal));
    float from = along_up(motion, contact->point) + min_f(motion->desc->max_step, 0.5f * build->reach) + TOLERANCE;
    for (size_t i = 0; i < sizeof shares / sizeof shares[0] - !still; i++) {
        float offset = shares[i] * build->reach;
        struct contact hit;
        if (probe_down(motion, v3_along(contact->point, outward, offset), from,
                       lowest - min_f(offset, STEP_SLOPE_SIGHT * build->reach) * build->climb_tan, &hit) &&
            is_walkable(motion, hit.face)) {
            // Ground that slopes away is judged where it would meet the drop.
            float fall = max_f(-v3_dot(gradient_of(motion, hit.face), outward), 0.0f);
            if (along_up(motion, hit.point) + offset * fall >= lowest) {
                return true;
            }
        }
    }
    return false;
}
