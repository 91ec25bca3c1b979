// The foot is lowered from above the place in question, and what it meets is judged from the highest down.
#include "motion/footing.h"

#include "motion/region.h"
#include "motion/sole.h"
#include "motion/step.h"

// Of a normal's part along up: a face and a contact that differ by less are equally steep.
#define FOOTING_SAME_TILT 1e-6f

// Places along one reach at which the far side of a crack is looked for.
#define FOOTING_LOOKS_AHEAD 4

// The height that the foot is lowered from goes in these parts of a metre, or the support's last bit would feed back
// into itself and never let it rest.
#define FOOTING_HEIGHT_STEPS 4096.0f

static void lower_foot(struct motion *motion, vec3 offset, float above, float below, float window,
                       struct candidates *found) {
    struct shape shape = shape_moved(&motion->shape, offset);
    if (RARELY(motion->give > 0.0f)) {
        shape = shape_thinned(&shape, motion->up, motion->give); // Or it would rest on top of what squeezes it.
    }
    found->foot = shape.foot;
    found->count = amb_lower_to_ground(motion, &shape, &(struct lowering){motion->up, above, below, window},
                                       found->items, MOST_CONTACTS);
}

// Gives an edge the flattest face that meets there. Returns true if the foot is on walkable ground all the same: on a
// face, or on a crest whose near side is at least as steep as the contact.
static bool read_faces(const struct motion *motion, const struct candidates *found, struct contact *contact) {
    if (!contact->on_edge) {
        return is_walkable(motion, contact->normal);
    }
    float upright = along_up(motion, contact->normal);
    vec3 outward = v3_across(contact->normal, motion->up);
    bool crest = false;
    for (const struct contact *other = found->items; other < found->items + found->count; other++) {
        if (v3_square(v3_sub(other->point, contact->point)) > TOLERANCE * TOLERANCE) {
            continue;
        }
        float flatness = along_up(motion, other->face);
        contact->face = flatness > along_up(motion, contact->face) ? other->face : contact->face;
        crest = crest || (flatness >= motion->build->climb_cos && flatness <= upright + FOOTING_SAME_TILT &&
                          v3_dot(other->face, outward) > 0.0f);
    }
    return crest;
}

static float axis_offset(const struct motion *motion, const struct contact *contact) {
    return shape_overhang(&motion->shape, across_up(motion, contact->normal));
}

// Whether the sole began over a surface's plane, as it must for a one-way body to hold it.
static bool came_from_above(const struct motion *motion, const struct contact *contact) {
    amble_surface ground = motion->state->ground;
    return is_walkable(motion, contact->face) && (same_body(&contact->surface, &ground) ||
                                                  v3_dot(contact->face, v3_sub(motion->shape.foot, contact->point)) >=
                                                      motion->build->reach - 2.0f * TOLERANCE);
}

static bool can_perch(const struct motion *motion, const struct contact *contact) {
    return motion->desc->perch > 0.0f && contact->on_edge && is_walkable(motion, contact->face) &&
           axis_offset(motion, contact) <= motion->desc->perch + TOLERANCE;
}

// A flat foot stands at the edge's full height.
static float perch_rise(const struct motion *motion, const struct contact *contact) {
    return contact->distance + shape_sag(&motion->shape, along_up(motion, contact->normal));
}

// One stride along the ground. Heights are along up, in the neighbourhood's frame.
struct stride {
    vec3 shift;
    float run;
    vec3 support;
    float support_height, highest;
    float slope;  // The most that walkable ground rises along it.
    float lowest; // The least rise.
};

// A long stride can pass right over an edge, so a walkable face has to be within a slope's or a step's reach.
static bool face_in_reach(const struct motion *motion, const struct stride *stride, const struct contact *contact) {
    float height = along_up(motion, contact->point);
    if (MOSTLY(height <= stride->highest)) {
        return true;
    }
    vec3 from_support = v3_sub(contact->point, stride->support);
    float over_new = v3_dot(contact->normal, from_support) / along_up(motion, contact->normal);
    float over_old =
        height - stride->support_height - v3_dot(gradient_of(motion, motion->state->ground_normal), from_support);
    return contact->distance <= stride->run * motion->build->climb_tan + TOLERANCE &&
           min_f(over_new, over_old) <= motion->desc->max_step + TOLERANCE;
}

static bool is_lifted_by(const struct motion *motion, const struct stride *stride, const struct contact *contact) {
    if (v3_dot(stride->shift, contact->normal) < 0.0f) {
        return true;
    }
    if (motion_has(motion->state, MOTION_ON_RISER) && contact->distance <= SLOP) {
        return false;
    }
    float slope = v3_length(gradient_of(motion, motion->state->ground_normal));
    return along_up(motion, contact->point) > stride->support_height + stride->run * slope + TOLERANCE;
}

// Whether the foot, lowered past an edge or a steep face, would come to ground on its near side, no lower than
// `lowest`. Another edge of the same ledge is none.
static bool meets_ground_beside(const struct motion *motion, const struct candidates *found, const struct contact *edge,
                                bool steep, float lowest) {
    bool any = false;
    for (const struct contact *other = found->items; other < found->items + found->count; other++) {
        vec3 between = v3_sub(other->point, edge->point);
        any = any ||
              (is_walkable(motion, other->face) && (steep || along_up(motion, between) < -TOLERANCE) &&
               along_up(motion, other->point) >= lowest && v3_dot(between, across_up(motion, edge->normal)) > 0.0f);
    }
    return any;
}

// Whether it is crossing a crack that does not lie square to the edge: within a reach along its way, the foot comes to
// other ground before it has sunk far.
static bool meets_ground_ahead(struct motion *motion, vec3 shift, float lowest) {
    vec3 way = v3_unit(shift);
    for (int i = 1; i <= FOOTING_LOOKS_AHEAD && !v3_is_zero(way); i++) {
        struct candidates ahead;
        float lip = motion->build->lip;
        lower_foot(motion, v3_along(shift, way, motion->build->reach * (float)i / FOOTING_LOOKS_AHEAD), lip, lip,
                   FLT_MAX, &ahead);
        for (const struct contact *it = ahead.items; it < ahead.items + ahead.count; it++) {
            if (is_walkable(motion, it->face) && is_walkable(motion, it->normal) &&
                along_up(motion, it->point) >= lowest && (!it->on_edge || v3_dot(it->normal, way) < -FACES_UP)) {
                return true;
            }
        }
    }
    return false;
}

// An edge, or a steep face.
static enum footing_verdict judge_edge(struct motion *motion, const struct stride *stride,
                                       const struct candidates *found, struct footing *footing) {
    const struct contact *contact = &footing->contact;
    const amble_character_desc *desc = motion->desc;
    float height = along_up(motion, contact->point);
    bool same_height = abs_f(height - stride->support_height) <= TOLERANCE;
    bool was_climbing = motion_has(motion->state, MOTION_ON_STEP);
    bool perched = can_perch(motion, contact);
    footing->on_riser = !is_walkable(motion, contact->normal) && !is_walkable(motion, contact->face);
    footing->rise = perched ? perch_rise(motion, contact) : footing->rise;

    // A held move does not lose the support that it has by getting nowhere, nor by pressing on toward a step.
    bool presses_on =
        (stride->run == 0.0f ? !v3_is_zero(motion->wish)
                             : was_climbing && !footing->on_riser && v3_dot(motion->wish, contact->normal) < 0.0f) &&
        v3_length(across_up(motion, v3_sub(contact->point, stride->support))) <= stride->run + TOLERANCE;
    bool lifted = is_lifted_by(motion, stride, contact);
    if (lifted || presses_on) {
        footing->climbing = was_climbing || (lifted && !same_height);
        bool goes_on = !lifted || (was_climbing && same_height && !footing->on_riser);
        return goes_on || amb_can_step_onto(motion, contact, found->foot, stride->highest) ? FOOTING_FOUND
                                                                                           : FOOTING_REFUSED;
    }
    if (perched || axis_offset(motion, contact) <= TOLERANCE) {
        return FOOTING_FOUND;
    }
    footing->climbing = was_climbing && (same_height || motion_has(motion->state, MOTION_ON_RISER));
    float drop = footing->climbing ? max_f(desc->snap, desc->max_step) : desc->snap;
    float lowest = (footing->on_riser ? stride->support_height : height) - drop - TOLERANCE;
    bool sliver = !footing->climbing && !footing->on_riser && amb_is_sliver(motion, contact);
    bool held = !sliver && (amb_has_ground_beside(motion, contact, lowest, stride->run == 0.0f) ||
                            meets_ground_beside(motion, found, contact, footing->on_riser, lowest) ||
                            (!motion->careful && is_walkable(motion, contact->normal) &&
                             meets_ground_ahead(motion, stride->shift, lowest)));
    return held ? FOOTING_FOUND : FOOTING_LEDGE;
}

// Whether it can be left out: it holds the foot no deeper than the slop, where the foot would rest without it.
static bool only_grazes(const struct motion *motion, const struct candidates *found, int index) {
    const struct contact *contact = &found->items[index];
    float upright = along_up(motion, contact->normal);
    if (upright * upright * motion->build->reach < SLOP) {
        return true;
    }
    for (const struct contact *lower = contact + 1; lower < found->items + found->count; lower++) {
        if (!lower->on_edge && is_walkable(motion, lower->normal) && (lower->traits & TRAIT_ONE_WAY) == 0) {
            return (contact->distance - lower->distance) * upright < 0.5f * SLOP;
        }
    }
    return false;
}

static enum footing_verdict judge_candidate(struct motion *motion, const struct stride *stride,
                                            const struct candidates *found, int index, struct footing *footing) {
    if (motion->shape.box != NULL && amb_read_sole(motion, found, index, footing)) {
        return amb_judge_sole(motion, stride->shift, footing);
    }
    *footing = (struct footing){.contact = found->items[index], .rise = found->items[index].distance};
    struct contact *contact = &footing->contact;
    bool walkable = read_faces(motion, found, contact);
    bool overhead = along_up(motion, v3_sub(contact->point, shape_head(&motion->shape))) > motion->build->reach;
    if (overhead || ((contact->traits & TRAIT_ONE_WAY) != 0 && !came_from_above(motion, contact))) {
        return FOOTING_NOTHING;
    }
    if (footing->rise < stride->lowest && !can_perch(motion, contact)) {
        return FOOTING_NOTHING;
    }
    if (walkable) {
        contact->face = contact->normal;
        return face_in_reach(motion, stride, contact) ? FOOTING_FOUND : FOOTING_REFUSED;
    }
    return only_grazes(motion, found, index) ? FOOTING_NOTHING : judge_edge(motion, stride, found, footing);
}

// The same edge again, or another behind it. The foot would have to sink into what it was refused to meet that.
static bool is_part_of(const struct contact *refused, const struct contact *contact) {
    return contact->on_edge && v3_dot(v3_sub(contact->point, refused->point), refused->normal) < TOLERANCE;
}

static bool stands_plumb(const struct motion *motion) {
    return motion->shape.box == NULL && motion->give == 0.0f && v3_equal(motion->state->axis, motion->up);
}

// The foot passes over what it overlaps at its start. From higher than a lip, all that is more than its sole can touch.
static bool fell_past_sole(const struct motion *motion, const struct footing *footing, float above) {
    return stands_plumb(motion) && is_walkable(motion, footing->contact.normal) &&
           above - footing->rise > motion->build->lip + 4.0f * TOLERANCE;
}

static bool first_is_plain(const struct motion *motion, const struct candidates *found) {
    struct contact first = found->items[0];
    return motion->shape.box != NULL ? is_walkable(motion, first.normal) : read_faces(motion, found, &first);
}

static enum footing_verdict search_for_footing(struct motion *motion, const struct stride *stride, float above,
                                               float below, enum hunch hunch, struct footing *footing) {
    // Nearly always the first thing met is plain ground, and the rest need not be listed. A box's lists differ too
    // much for one to stand for the other.
    struct candidates found;
    bool lists_all = hunch == HUNCH_ROUGH && motion->shape.box == NULL;
    lower_foot(motion, stride->shift, above, below,
               lists_all                   ? FLT_MAX
               : motion->shape.box != NULL ? SLOP
                                           : 2.0f * SLOP,
               &found);
    int count = found.count;
    if (count == 0) {
        return FOOTING_NOTHING;
    }
    while (motion->shape.box == NULL && found.items[found.count - 1].distance < found.items[0].distance - SLOP) {
        found.count--;
    }
    if (first_is_plain(motion, &found) && judge_candidate(motion, stride, &found, 0, footing) == FOOTING_FOUND) {
        footing->is_plain = true;
        footing->is_first = fell_past_sole(motion, footing, above);
        return FOOTING_FOUND;
    }

    found.count = count;
    if (!lists_all) {
        lower_foot(motion, stride->shift, above, below, FLT_MAX, &found);
    }
    const struct contact *refused = NULL;
    for (int i = 0; i < found.count; i++) {
        if (refused != NULL && motion->shape.box == NULL && is_part_of(refused, &found.items[i])) {
            continue;
        }
        enum footing_verdict judged = judge_candidate(motion, stride, &found, i, footing);
        // What it was refused is in the way down to anything much lower.
        if (refused != NULL && footing->rise < min_f(refused->distance, 0.0f) - stride->slope) {
            break;
        }
        if (judged == FOOTING_FOUND || judged == FOOTING_LEDGE) {
            footing->is_first = footing->rise == found.items[0].distance && fell_past_sole(motion, footing, above);
            return judged;
        }

        refused = judged == FOOTING_REFUSED && refused == NULL ? &found.items[i] : refused;
    }
    if (refused != NULL) {
        *footing = (struct footing){.contact = *refused, .rise = refused->distance};
    }
    return refused != NULL ? FOOTING_REFUSED : FOOTING_NOTHING;
}

// The short way to what the search would find, on most ticks.
static bool find_open_floor(struct motion *motion, const struct stride *stride, float above, float below,
                            struct footing *footing) {
    const struct shape *shape = &motion->shape;
    if (RARELY(!stands_plumb(motion))) {
        return false;
    }
    struct descent descent = {
        .from = v3_along(v3_add(shape->foot, stride->shift), motion->up, above),
        .down = v3_neg(motion->up),
        .radius = shape->reach,
        .length = above + below,
        .headroom = max_f(along_up(motion, shape->spine) + stride->slope - above, 0.0f),
        .margin = TOLERANCE + SLOP,
        .gentle_cos = motion->build->gentle_cos,
    };
    struct contact *contact = &footing->contact;
    if (RARELY(!amb_neighbourhood_find_open_floor(motion->near, &descent, &motion->solid, contact))) {
        return false;
    }
    footing->rise = contact->distance = above - contact->distance;
    footing->climbing = footing->on_riser = false;
    footing->is_plain = footing->is_first = footing->is_open = true;
    return is_walkable(motion, contact->normal) && footing->rise >= stride->lowest && footing->rise <= stride->slope &&
           face_in_reach(motion, stride, contact);
}

enum footing_verdict amb_find_footing(struct motion *motion, vec3 shift, enum hunch hunch, struct footing *footing) {
    const amble_character_desc *desc = motion->desc;
    const struct motion_state *state = motion->state;
    struct stride stride = {
        .shift = shift, .run = v3_length(shift), .support = v3_add(motion_feet(motion), state->support)};
    stride.support_height = along_up(motion, stride.support);
    stride.highest = stride.support_height + desc->max_step + TOLERANCE;
    float slope = stride.slope = stride.run * motion->build->climb_tan + 2.0f * TOLERANCE;

    float raised = max_f(stride.support_height - along_up(motion, motion_sole(motion)), 0.0f);
    float above =
        (float)(int32_t)(raised * FOOTING_HEIGHT_STEPS + 0.5f) / FOOTING_HEIGHT_STEPS + desc->max_step + slope;
    float below = (motion_has(state, MOTION_ON_STEP) ? max_f(desc->snap, desc->max_step) : desc->snap) + slope;
    stride.lowest = -below;
    // A flat foot stands on an edge that the round one would have to sink to meet.
    below += desc->perch > 0.0f ? motion->build->reach : 0.0f;

    return hunch == HUNCH_OPEN && find_open_floor(motion, &stride, above, below, footing)
               ? FOOTING_FOUND
               : search_for_footing(motion, &stride, above, below, hunch, footing);
}

// The sole overlaps nothing that the foot was lowered onto, but by rounding. So the short cut, which is not always
// open, gives the same answer as the long way.
int amb_touch_from_footing(struct motion *motion, const struct footing *footing, vec3 offset, enum hunch hunch,
                           struct contact contacts[MOST_CONTACTS]) {
    const struct build *build = motion->build;
    struct standing_capsule capsule = {v3_add(motion->shape.foot, offset),
                                       motion->up,
                                       along_up(motion, motion->shape.spine),
                                       build->reach + 2.0f * TOLERANCE,
                                       build->climb_cos,
                                       build->climb_sin,
                                       footing->contact.normal};
    if (hunch == HUNCH_OPEN && amb_neighbourhood_touches_only_floor(motion->near, &capsule)) {
        return 0;
    }
    int count = amb_touch(motion, offset, TOLERANCE, contacts);
    bool only_ground = true;
    for (int i = 0; i < count; i++) {
        only_ground = only_ground && is_walkable(motion, contacts[i].normal);
    }
    return count > 0 && only_ground && overlap_of(motion, &contacts[0]) <= TOLERANCE ? 0 : count;
}

static bool can_land_on(struct motion *motion, vec3 move, bool walkable, struct footing *footing) {
    struct contact *contact = &footing->contact;
    const amble_character_desc *desc = motion->desc;
    bool rising = along_up(motion, move) > 0.0f;
    bool from_above = came_from_above(motion, contact);
    if ((contact->traits & TRAIT_ONE_WAY) != 0 && !from_above) {
        return false;
    }
    if (walkable) {
        // A fast move can pass over a lip that it would have caught.
        contact->face = contact->normal;
        return v3_dot(move, contact->normal) <= 0.0f &&
               (from_above || (!rising && footing->rise + along_up(motion, move) <= motion->build->lip));
    }
    if (rising || !contact->on_edge || along_up(motion, contact->normal) <= FACES_UP) {
        return false;
    }
    if (can_perch(motion, contact) && (from_above || footing->rise >= -TOLERANCE)) {
        footing->rise = perch_rise(motion, contact);
        return true;
    }
    if (footing->rise < -TOLERANCE || !is_walkable(motion, contact->face)) {
        return axis_offset(motion, contact) <= TOLERANCE;
    }
    footing->climbing = v3_dot(across_up(motion, move), contact->normal) < 0.0f;
    float drop = footing->climbing ? max_f(desc->snap, desc->max_step) : desc->snap;
    return axis_offset(motion, contact) <= TOLERANCE || (footing->climbing && is_walkable(motion, contact->normal)) ||
           (!amb_is_sliver(motion, contact) &&
            amb_has_ground_beside(motion, contact, along_up(motion, contact->point) - drop - TOLERANCE, false));
}

static float height_to_land_from(const struct motion *motion, vec3 move) {
    return v3_length(move) * (1.0f + min_f(motion->build->climb_tan, STEEPEST_LANDING)) + motion->give +
           4.0f * TOLERANCE;
}

bool amb_is_over_one_way(struct motion *motion, vec3 move, float below) {
    float above = height_to_land_from(motion, move);
    vec3 foot = v3_add(motion->shape.foot, move);
    uint32_t traits = amb_neighbourhood_traits_along(motion->near, v3_along(foot, motion->up, above),
                                                     v3_along(foot, motion->up, -below), motion->girth + motion->give);
    if (MOSTLY((traits & TRAIT_ONE_WAY) == 0)) {
        return false;
    }
    struct candidates found;
    motion->ground.with |= TRAIT_ONE_WAY;
    lower_foot(motion, move, above, below, 0.0f, &found);
    amb_narrow(motion, motion->only);
    return found.count > 0;
}

bool amb_find_landing(struct motion *motion, vec3 move, float below, struct footing *footing) {
    struct candidates found;
    lower_foot(motion, move, height_to_land_from(motion, move),
               below + (motion->desc->perch > 0.0f ? motion->build->reach : 0.0f), FLT_MAX, &found);
    for (int i = 0; i < found.count; i++) {
        *footing = (struct footing){.contact = found.items[i], .rise = found.items[i].distance};
        bool lands = motion->shape.box != NULL
                         ? amb_read_sole(motion, &found, i, footing) && amb_sole_lands(motion, move, footing)
                         : can_land_on(motion, move, read_faces(motion, &found, &footing->contact), footing);
        if (lands && footing->rise >= -below) {
            return true;
        }
    }
    return false;
}
