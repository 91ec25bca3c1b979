// What the foot may rest on. It is lowered from above the place in question, and what it meets is judged from the
// highest down.
#include "character/tick.h"

// What the lowered foot met. `distance` has become the rise that each asks for.
struct candidates {
    struct contact items[TICK_CONTACTS];
    int count;
    vec3 foot; // The place in question.
};

static void lower_foot(struct tick *tick, vec3 offset, float above, float below, float window,
                       struct candidates *found) {
    found->foot = v3_add(tick->foot, offset);
    struct sphere_sweep sweep = {v3_along(found->foot, tick->up, above), tick->build->reach, v3_neg(tick->up),
                                 above + below, window};
    found->count = amb_neighbourhood_sweep(tick->near, &sweep, &tick->ground, found->items, TICK_CONTACTS);
    for (int i = 0; i < found->count; i++) {
        found->items[i].distance = above - found->items[i].distance;
    }
}

// Gives an edge the flattest face that meets there. Returns true if the foot is on walkable ground all the same: on a
// face, or on a crest whose near side is at least as steep as the contact.
static bool read_faces(const struct tick *tick, const struct candidates *found, struct contact *contact) {
    if (!contact->on_edge) {
        return tick_is_walkable(tick, contact->normal);
    }
    float upright = tick_height_of(tick, contact->normal);
    vec3 outward = v3_across(contact->normal, tick->up);
    bool crest = false;
    for (const struct contact *other = found->items; other < found->items + found->count; other++) {
        if (v3_square(v3_sub(other->point, contact->point)) > TICK_TOLERANCE * TICK_TOLERANCE) {
            continue;
        }
        float flatness = tick_height_of(tick, other->face);
        contact->face = flatness > tick_height_of(tick, contact->face) ? other->face : contact->face;
        crest = crest || (flatness >= tick->build->climb_cos && flatness <= upright + 1e-6f &&
                          v3_dot(other->face, outward) > 0.0f);
    }
    return crest;
}

static float axis_offset(const struct tick *tick, const struct contact *contact) {
    return tick->build->reach * v3_length(tick_level(tick, contact->normal));
}

// Whether the sole began over a surface's plane, as it must for a one-way body to hold it.
static bool came_from_above(const struct tick *tick, const struct contact *contact) {
    amble_surface ground = state_ground(tick->state);
    return tick_is_walkable(tick, contact->face) &&
           (same_body(&contact->surface, &ground) ||
            v3_dot(contact->face, v3_sub(tick->foot, contact->point)) >= tick->build->reach - 2.0f * TICK_TOLERANCE);
}

static bool can_perch(const struct tick *tick, const struct contact *contact) {
    return tick->desc->perch > 0.0f && contact->on_edge && tick_is_walkable(tick, contact->face) &&
           axis_offset(tick, contact) <= tick->desc->perch + TICK_TOLERANCE;
}

// A flat foot stands at the edge's full height.
static float perch_rise(const struct tick *tick, const struct contact *contact) {
    return contact->distance + tick->build->reach * (1.0f - tick_height_of(tick, contact->normal));
}

// One stride along the ground. Heights are along up, in the neighbourhood's frame.
struct stride {
    vec3 shift;
    float run;
    vec3 support;
    float support_height, highest;
};

// A long stride can pass right over an edge, so a walkable face has to be within a slope's or a step's reach.
static bool face_in_reach(const struct tick *tick, const struct stride *stride, const struct contact *contact) {
    float height = tick_height_of(tick, contact->point);
    if (height <= stride->highest) {
        return true;
    }
    vec3 from_support = v3_sub(contact->point, stride->support);
    float over_new = v3_dot(contact->normal, from_support) / tick_height_of(tick, contact->normal);
    float over_old =
        height - stride->support_height - v3_dot(tick_gradient(tick, tick->state->ground_normal), from_support);
    return contact->distance <= stride->run * tick->build->climb_tan + TICK_TOLERANCE &&
           min_f(over_new, over_old) <= tick->desc->max_step + TICK_TOLERANCE;
}

static bool is_lifted_by(const struct tick *tick, const struct stride *stride, const struct contact *contact) {
    if (v3_dot(stride->shift, contact->normal) < 0.0f) {
        return true;
    }
    if (state_has(tick->state, STATE_ON_RISER) && contact->distance <= TICK_SLOP) {
        return false;
    }
    float slope = v3_length(tick_gradient(tick, tick->state->ground_normal));
    return tick_height_of(tick, contact->point) > stride->support_height + stride->run * slope + TICK_TOLERANCE;
}

// An edge, or a steep face.
static enum footing_verdict judge_brink(struct tick *tick, const struct stride *stride, vec3 axis,
                                        struct footing *footing) {
    const struct contact *contact = &footing->contact;
    const amble_character_desc *desc = tick->desc;
    float height = tick_height_of(tick, contact->point);
    bool same_height = abs_f(height - stride->support_height) <= TICK_TOLERANCE;
    bool was_climbing = state_has(tick->state, STATE_CLIMBING_STEP);
    bool perched = can_perch(tick, contact);
    footing->on_riser = !tick_is_walkable(tick, contact->normal) && !tick_is_walkable(tick, contact->face);
    footing->rise = perched ? perch_rise(tick, contact) : footing->rise;

    if (is_lifted_by(tick, stride, contact)) {
        footing->climbing = was_climbing || !same_height;
        bool goes_on = was_climbing && same_height && !footing->on_riser;
        return goes_on || amb_can_step_onto(tick, contact, axis, stride->highest) ? FOOTING_FOUND : FOOTING_REFUSED;
    }
    if (perched || axis_offset(tick, contact) <= TICK_TOLERANCE) {
        return FOOTING_FOUND;
    }
    footing->climbing = was_climbing && (same_height || state_has(tick->state, STATE_ON_RISER));
    float drop = footing->climbing ? max_f(desc->snap, desc->max_step) : desc->snap;
    float from = footing->on_riser ? stride->support_height : height;
    return amb_has_ground_beside(tick, contact, from - drop - TICK_TOLERANCE, stride->run == 0.0f) ? FOOTING_FOUND
                                                                                                   : FOOTING_LEDGE;
}

// Whether it can be left out: it holds the foot no deeper than the slop, where the foot would rest without it.
static bool only_grazes(const struct tick *tick, const struct candidates *found, int index) {
    const struct contact *contact = &found->items[index];
    float upright = tick_height_of(tick, contact->normal);
    if (upright * upright * tick->build->reach < TICK_SLOP) {
        return true;
    }
    for (const struct contact *lower = contact + 1; lower < found->items + found->count; lower++) {
        if (!lower->on_edge && tick_is_walkable(tick, lower->normal) && (lower->traits & TRAIT_ONE_WAY) == 0) {
            return (contact->distance - lower->distance) * upright < 0.5f * TICK_SLOP;
        }
    }
    return false;
}

static enum footing_verdict judge_candidate(struct tick *tick, const struct stride *stride,
                                            const struct candidates *found, int index, struct footing *footing) {
    *footing = (struct footing){.contact = found->items[index], .rise = found->items[index].distance};
    struct contact *contact = &footing->contact;
    bool walkable = read_faces(tick, found, contact);
    bool overhead = tick_height_of(tick, v3_sub(contact->point, v3_add(tick->foot, tick->spine))) > tick->build->reach;
    if (overhead || ((contact->traits & TRAIT_ONE_WAY) != 0 && !came_from_above(tick, contact))) {
        return FOOTING_NOTHING;
    }
    if (walkable) {
        contact->face = contact->normal;
        return face_in_reach(tick, stride, contact) ? FOOTING_FOUND : FOOTING_REFUSED;
    }
    return only_grazes(tick, found, index) ? FOOTING_NOTHING : judge_brink(tick, stride, found->foot, footing);
}

enum footing_verdict amb_find_footing(struct tick *tick, vec3 shift, struct footing *footing) {
    const amble_character_desc *desc = tick->desc;
    const struct character_state *state = tick->state;
    struct stride stride = {
        .shift = shift, .run = v3_length(shift), .support = v3_add(tick_feet(tick), state->support)};
    stride.support_height = tick_height_of(tick, stride.support);
    stride.highest = stride.support_height + desc->max_step + TICK_TOLERANCE;
    float slope = stride.run * tick->build->climb_tan + 2.0f * TICK_TOLERANCE;
    // In whole quarter millimetres, or the support's last bit would feed back into itself and never let it rest.
    float raised = max_f(stride.support_height - tick_height_of(tick, tick_sole(tick)), 0.0f);
    float above = (float)(int32_t)(raised * 4096.0f + 0.5f) / 4096.0f + desc->max_step + slope;
    float below = (state_has(state, STATE_CLIMBING_STEP) ? max_f(desc->snap, desc->max_step) : desc->snap) + slope +
                  (desc->perch > 0.0f ? tick->build->reach : 0.0f);

    // Nearly always the first thing met is plain ground, and the rest need not be listed.
    struct candidates found;
    lower_foot(tick, shift, above, below, TICK_SLOP, &found);
    if (found.count == 0) {
        return FOOTING_NOTHING;
    }
    struct contact first = found.items[0];
    if (read_faces(tick, &found, &first) && judge_candidate(tick, &stride, &found, 0, footing) == FOOTING_FOUND) {
        return FOOTING_FOUND;
    }

    lower_foot(tick, shift, above, below, FLT_MAX, &found);
    enum footing_verdict verdict = FOOTING_NOTHING;
    vec3 refused = v3(FLT_MAX, 0.0f, 0.0f);
    for (int i = 0; i < found.count; i++) {
        if (verdict == FOOTING_REFUSED && v3_square(v3_sub(found.items[i].point, refused)) < TICK_SLOP * TICK_SLOP) {
            continue;
        }
        enum footing_verdict judged = judge_candidate(tick, &stride, &found, i, footing);
        if (judged == FOOTING_FOUND || judged == FOOTING_LEDGE) {
            return judged;
        }
        verdict = judged == FOOTING_REFUSED ? judged : verdict;
        refused = judged == FOOTING_REFUSED ? found.items[i].point : refused;
    }
    return verdict;
}

static bool can_land_on(struct tick *tick, vec3 move, bool walkable, struct footing *footing) {
    struct contact *contact = &footing->contact;
    const amble_character_desc *desc = tick->desc;
    bool rising = tick_height_of(tick, move) > 0.0f;
    bool from_above = came_from_above(tick, contact);
    if ((contact->traits & TRAIT_ONE_WAY) != 0 && !from_above) {
        return false;
    }
    if (walkable) {
        // A fast move can pass over a lip that it would have caught.
        contact->face = contact->normal;
        return v3_dot(move, contact->normal) <= 0.0f &&
               (from_above || (!rising && footing->rise + tick_height_of(tick, move) <= tick->build->lip));
    }
    if (rising || !contact->on_edge || tick_height_of(tick, contact->normal) <= TICK_FACES_UP) {
        return false;
    }
    if (can_perch(tick, contact) && (from_above || footing->rise >= -TICK_TOLERANCE)) {
        footing->rise = perch_rise(tick, contact);
        return true;
    }
    if (footing->rise < -TICK_TOLERANCE || !tick_is_walkable(tick, contact->face)) {
        return axis_offset(tick, contact) <= TICK_TOLERANCE;
    }
    footing->climbing = v3_dot(tick_level(tick, move), contact->normal) < 0.0f;
    float drop = footing->climbing ? max_f(desc->snap, desc->max_step) : desc->snap;
    return axis_offset(tick, contact) <= TICK_TOLERANCE ||
           (footing->climbing && tick_is_walkable(tick, contact->normal)) ||
           amb_has_ground_beside(tick, contact, tick_height_of(tick, contact->point) - drop - TICK_TOLERANCE, false);
}

// Ground that the foot has reached by the end of a move, or is no more than `below` short of.
bool amb_find_landing(struct tick *tick, vec3 move, float below, struct footing *footing) {
    float above = v3_length(move) * (1.0f + min_f(tick->build->climb_tan, 3.0f)) + tick->give + 4.0f * TICK_TOLERANCE;
    struct candidates found;
    lower_foot(tick, move, above, below + (tick->desc->perch > 0.0f ? tick->build->reach : 0.0f), FLT_MAX, &found);
    for (int i = 0; i < found.count; i++) {
        *footing = (struct footing){.contact = found.items[i], .rise = found.items[i].distance};
        if (can_land_on(tick, move, read_faces(tick, &found, &footing->contact), footing) && footing->rise >= -below) {
            return true;
        }
    }
    return false;
}

// Call it before the move that takes the foot there, while the contact is in the neighbourhood's frame.
void amb_take_footing(struct tick *tick, const struct footing *footing) {
    struct character_state *state = tick->state;
    const struct contact *contact = &footing->contact;
    vec3 support = v3_sub(contact->point, tick_feet(tick));
    if (footing->on_riser) {
        support = v3_along(support, tick->up, tick_height_of(tick, v3_sub(state->support, support)));
    }
    state->support = support;
    state->ground_body = contact->surface.body;
    state->ground_source = contact->surface.source;
    state->ground_material = contact->surface.material;
    state->ground_normal = tick_is_walkable(tick, contact->face) ? contact->face : tick->up;
    state_mark(state, STATE_CLIMBING_STEP, footing->climbing);
    state_mark(state, STATE_ON_RISER, footing->on_riser);
    state_mark(state, STATE_WEDGED, false);
    state_mark(state, STATE_ON_ONE_WAY, (contact->traits & TRAIT_ONE_WAY) != 0);
    state_mark(state, STATE_GROUND_MOVES, (contact->traits & (TRAIT_KINEMATIC | TRAIT_DYNAMIC | TRAIT_CONVEYOR)) != 0);
    amb_tick_note_touch(tick, contact);
}
