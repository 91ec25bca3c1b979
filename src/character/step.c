// Judging an edge or a steep face by probing round it, since where the round foot meets it says little.
#include "character/tick.h"

// Metres past an edge at which its top is looked for.
#define STEP_INSET 2e-3f

static bool probe_down(struct tick *tick, vec3 over, float from, float to, struct contact *hit) {
    vec3 start = v3_along(over, tick->up, from - tick_height_of(tick, over));
    return amb_tick_probe(tick, start, v3_neg(tick->up), from - to, &tick->ground, hit);
}

// Whether the top is still there `depth` farther in, and has not fallen halfway back to the ground `rise` below it.
// What feels for it is wide enough to bridge the gaps between slats.
static bool top_goes_on(struct tick *tick, const struct contact *top, vec3 inward, float depth, float rise) {
    if (depth <= 0.0f || rise <= TICK_TOLERANCE) {
        return true;
    }
    float radius = min_f(0.5f * tick->desc->step_width, 0.5f * rise);
    float slope = v3_dot(tick_gradient(tick, top->face), inward);
    vec3 level = v3_along(top->point, inward, depth + radius);
    vec3 low = v3_along(level, tick->up, min_f(slope, 0.0f) * (depth + radius) + radius - 0.5f * rise);
    vec3 high = v3_along(level, tick->up, max_f(slope, 0.0f) * depth);
    struct contact contact;
    return amb_neighbourhood_touch(tick->near, low, high, radius, &tick->ground, &contact, 1) > 0;
}

// `top` was found `past` metres beyond the crest. Ground that rises walkably from there is still the top.
static bool top_has_room(struct tick *tick, const struct contact *top, vec3 inward, float past, float highest) {
    const amble_character_desc *desc = tick->desc;
    const struct build *build = tick->build;
    vec3 start = v3_along(top->point, tick->up, TICK_TOLERANCE);
    vec3 rising = v3_unit(v3_along(inward, tick->up, build->climb_tan));
    float depth = desc->step_width - TICK_TOLERANCE - past;
    float headroom = character_height(desc, tick->state) + 2.0f * (desc->skin - TICK_TOLERANCE) - tick->give;
    struct contact hit;
    return !amb_tick_probe(tick, start, rising, depth / v3_dot(rising, inward), &tick->solid, &hit) &&
           !amb_tick_probe(tick, start, tick->up, headroom, &tick->solid, &hit) &&
           top_goes_on(tick, top, inward, depth, tick_height_of(tick, top->point) - (highest - desc->max_step));
}

// Where the riser's plane meets the top's, as a distance inward from the contact.
static float crest_offset(const struct tick *tick, const struct contact *riser, const struct contact *top, vec3 inward,
                          float offset) {
    float top_slope = v3_dot(tick_gradient(tick, top->face), inward);
    float steeper = v3_dot(tick_gradient(tick, riser->normal), inward) - top_slope;
    float rise = tick_height_of(tick, v3_sub(top->point, riser->point)) - offset * top_slope;
    return steeper > 1e-3f ? rise / steeper : offset;
}

// `highest` is the height that the top may have, and `axis` a point of the axis as it would be.
bool amb_can_step_onto(struct tick *tick, const struct contact *contact, vec3 axis, float highest) {
    const amble_character_desc *desc = tick->desc;
    float height = tick_height_of(tick, contact->point);
    if (height > highest) {
        return false;
    }
    // The foot rolls over a low lip as over a slope. On a taller edge a gentle contact only means a long stride.
    vec3 inward = v3_unit(v3_neg(tick_level(tick, contact->normal)));
    float lip = highest - desc->max_step + tick->build->lip;
    if (tick_is_walkable(tick, contact->normal) && (height <= lip || v3_is_zero(inward))) {
        return true;
    }
    if (desc->max_step <= 0.0f || v3_is_zero(inward)) {
        return false;
    }

    // A top lies short of whatever stands higher than a step.
    float farthest = desc->max_step + desc->radius;
    float ahead = v3_dot(v3_sub(contact->point, axis), inward);
    float ceiling = highest + 0.5f * TICK_TOLERANCE;
    struct contact hit;
    bool is_top = contact->on_edge && tick_is_walkable(tick, contact->face);
    vec3 eye = v3_along(v3_along(contact->point, inward, -ahead), tick->up, ceiling - height);
    if (amb_tick_probe(tick, eye, inward, ahead + (is_top ? 2.0f * STEP_INSET : farthest), &tick->solid, &hit)) {
        farthest = hit.distance - ahead;
        if (!contact->on_edge && abs_f(v3_dot(v3_sub(hit.point, contact->point), contact->face)) < TICK_TOLERANCE) {
            return false;
        }
    }

    float pace = clamp_f(0.5f * desc->step_width, 0.1f * desc->radius, 0.25f * desc->radius);
    for (int i = 0; STEP_INSET + (float)i * pace < farthest; i++) {
        float offset = STEP_INSET + (float)i * pace;
        float lowest = height - TICK_TOLERANCE - min_f(offset, pace) * tick->build->climb_tan;
        if (!probe_down(tick, v3_along(contact->point, inward, offset), ceiling, lowest, &hit)) {
            // The corner of a top can be narrower than the inset.
            return is_top && i == 0 && top_has_room(tick, contact, inward, 0.0f, highest);
        }
        if (tick_is_walkable(tick, hit.face)) {
            float crest =
                clamp_f(crest_offset(tick, contact, &hit, inward, offset), max_f(offset - pace, 0.0f), offset);
            return top_has_room(tick, &hit, inward, offset - crest, highest);
        }
    }
    return false;
}

// Whether walkable ground lies on the near side of a contact, no lower than `lowest`: under a drop, or across a crack.
// To one that is `still`, any gap that it cannot fall through is a crack. In motion it flies over the widest of those.
bool amb_has_ground_beside(struct tick *tick, const struct contact *contact, float lowest, bool still) {
    static const float shares[] = {0.03f, 0.35f, 0.7f, 1.05f, 1.5f, 1.99f};
    const struct build *build = tick->build;
    vec3 outward = v3_unit(tick_level(tick, contact->normal));
    float from =
        tick_height_of(tick, contact->point) + min_f(tick->desc->max_step, 0.5f * build->reach) + TICK_TOLERANCE;
    for (size_t i = 0; i < sizeof shares / sizeof shares[0] - !still; i++) {
        float offset = shares[i] * build->reach;
        struct contact hit;
        if (probe_down(tick, v3_along(contact->point, outward, offset), from,
                       lowest - min_f(offset, 0.35f * build->reach) * build->climb_tan, &hit) &&
            tick_is_walkable(tick, hit.face)) {
            // Ground that slopes away is judged where it would meet the drop.
            float fall = max_f(-v3_dot(tick_gradient(tick, hit.face), outward), 0.0f);
            if (tick_height_of(tick, hit.point) + offset * fall >= lowest) {
                return true;
            }
        }
    }
    return false;
}
