#include "motion/sole.h"

#include "motion/step.h"

// Metres under a surface from which the sole still comes down on it.
#define SOLE_FROM_ABOVE (2.0f * TOLERANCE)

static bool tells_more(const struct motion *motion, vec3 foot, const struct contact *a, const struct contact *b) {
    if (is_walkable(motion, a->face) != is_walkable(motion, b->face)) {
        return is_walkable(motion, a->face);
    }
    if (a->on_edge != b->on_edge) {
        return b->on_edge;
    }
    return v3_square(v3_sub(a->point, foot)) < v3_square(v3_sub(b->point, foot));
}

bool amb_read_sole(const struct motion *motion, const struct candidates *found, int index, struct footing *footing) {
    const struct contact *first = &found->items[index];
    const struct contact *best = first;
    for (const struct contact *it = first + 1; it < found->items + found->count; it++) {
        best = it->distance >= first->distance - SLOP && tells_more(motion, found->foot, it, best) ? it : best;
    }
    *footing = (struct footing){.contact = *best, .rise = first->distance};
    return is_walkable(motion, best->face) || is_walkable(motion, best->normal);
}

// The slope that the box follows there. On a crest that is level, whatever the faces are.
static vec3 slope_under(const struct motion *motion, const struct contact *contact) {
    return is_walkable(motion, contact->normal) ? contact->normal : contact->face;
}

// How far that slope, carried back, is over the place where the move began.
static float height_over_start(const struct motion *motion, vec3 move, const struct footing *footing) {
    vec3 normal = slope_under(motion, &footing->contact);
    return v3_dot(normal, move) / along_up(motion, normal) + footing->rise;
}

static bool came_down_on(const struct motion *motion, vec3 move, const struct footing *footing) {
    return height_over_start(motion, move, footing) <= SOLE_FROM_ABOVE + motion->give;
}

// The contact as an edge that is met from the side, which is how probes for a top want it.
static struct contact edge_beside(const struct motion *motion, vec3 move, const struct contact *contact) {
    struct contact edge = *contact;
    vec3 outward = across_up(motion, v3_sub(v3_add(motion->shape.foot, move), contact->point));
    edge.normal = v3_unit(v3_length(outward) > TOLERANCE ? outward : across_up(motion, v3_neg(move)));
    edge.on_edge = true;
    return edge;
}

static bool has_headroom(struct motion *motion, vec3 offset) {
    struct contact contacts[MOST_CONTACTS];
    int count = amb_touch(motion, offset, -motion->give - SLOP, contacts);
    bool clear = true;
    for (int i = 0; i < count; i++) {
        clear = clear && along_up(motion, contacts[i].normal) >= -WALL_SIN;
    }
    return clear;
}

// A box's side can ride up the edge of a ramp. That is a riser, though its face is walkable, and it can be crept up.
static bool is_step(const struct motion *motion, float sudden, const struct footing *footing) {
    return sudden > (is_walkable(motion, footing->contact.normal) ? TOLERANCE : SLOP);
}

// `sudden` is the part of the rise that no slope accounts for. A lip with no top is taken as a riser is, with the
// support left where it was, so that a face of such lips is not climbed.
static bool may_rise(struct motion *motion, vec3 shift, float sudden, struct footing *footing) {
    const amble_character_desc *desc = motion->desc;
    bool was_on_riser = motion_has(motion->state, MOTION_ON_RISER);
    float sole = along_up(motion, motion_sole(motion));
    float base = was_on_riser ? along_up(motion, v3_add(motion_feet(motion), motion->state->support)) : sole;
    base += footing->rise - max_f(sudden, 0.0f);
    float rise = sole + footing->rise - base;
    bool steps = is_step(motion, sudden, footing);
    if (steps &&
        (rise > desc->max_step + TOLERANCE || !has_headroom(motion, v3_along(shift, motion->up, footing->rise)))) {
        return false;
    }
    struct contact edge = edge_beside(motion, shift, &footing->contact);
    footing->on_riser = !is_walkable(motion, footing->contact.normal);
    if (steps && rise > motion->build->lip) {
        return amb_can_step_onto(motion, &edge, v3_add(motion->shape.foot, shift), base + desc->max_step + TOLERANCE);
    }
    footing->on_riser =
        footing->on_riser || (rise > TOLERANCE && (!is_walkable(motion, edge.face) || amb_is_sliver(motion, &edge)));
    return true;
}

enum footing_verdict amb_judge_sole(struct motion *motion, vec3 shift, struct footing *footing) {
    const struct motion_state *state = motion->state;
    const struct contact *contact = &footing->contact;
    if ((contact->traits & TRAIT_ONE_WAY) != 0 && !same_body(&contact->surface, &state->ground) &&
        !came_down_on(motion, shift, footing)) {
        return FOOTING_NOTHING;
    }
    // At a crest or a crease, one of the two slopes accounts for all of the rise or the drop.
    float over_new = height_over_start(motion, shift, footing);
    float over_old = footing->rise - v3_dot(gradient_of(motion, state->ground_normal), shift);
    float drop =
        motion_has(state, MOTION_ON_STEP) ? max_f(motion->desc->snap, motion->desc->max_step) : motion->desc->snap;
    if (max_f(over_new, over_old) < -drop - TOLERANCE) {
        return FOOTING_NOTHING;
    }
    float sudden = min_f(min_f(over_new, over_old), footing->rise);
    if ((is_step(motion, sudden, footing) || motion_has(state, MOTION_ON_RISER)) &&
        !may_rise(motion, shift, sudden, footing)) {
        return FOOTING_REFUSED;
    }
    footing->contact.face = slope_under(motion, contact);
    return FOOTING_FOUND;
}

vec3 amb_sole_overhang(struct motion *motion, vec3 shift, const struct footing *footing) {
    struct contact edge = edge_beside(motion, shift, &footing->contact);
    float overhang = v3_dot(v3_sub(v3_add(motion->shape.foot, shift), edge.point), edge.normal);
    float past = min_f(overhang - motion->desc->perch, v3_dot(shift, edge.normal));
    bool hangs =
        footing->contact.on_edge && past > SLOP &&
        !amb_has_ground_beside(motion, &edge, along_up(motion, edge.point) - motion->desc->snap - TOLERANCE, false);
    return v3_scale(edge.normal, hangs ? past : 0.0f);
}

// A sliver of a ledge does not hold it, unless it has no way off.
static bool slips_off(struct motion *motion, vec3 move, const struct footing *footing) {
    if (!footing->contact.on_edge) {
        return false;
    }
    struct contact edge = edge_beside(motion, move, &footing->contact);
    vec3 beside = v3_along(move, edge.normal, motion->desc->step_width);
    return !v3_is_zero(edge.normal) && amb_is_sliver(motion, &edge) &&
           amb_is_clear(motion, v3_along(beside, motion->up, footing->rise - 2.0f * TOLERANCE - motion->give));
}

bool amb_sole_lands(struct motion *motion, vec3 move, struct footing *footing) {
    bool lands = came_down_on(motion, move, footing) && v3_dot(move, slope_under(motion, &footing->contact)) <= 0.0f &&
                 !slips_off(motion, move, footing);
    footing->contact.face = slope_under(motion, &footing->contact);
    return lands;
}
