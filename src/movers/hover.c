#include "movers/hover.h"

#include "motion/barriers.h"
#include "motion/clip.h"
#include "motion/overlap.h"
#include "motion/slide.h"
#include "motion/step.h"

// Places that a stride tries. A corner of three planes takes four.
#define HOVER_ROUNDS 6

// A step may be over `max_step` by the lesser of these shares, of that and of the lip. Within the lip, the shape meets
// the step as a floor however short its strides are.
#define HOVER_STEP_GRACE 0.25f
#define HOVER_LIP_GRACE 0.75f

// The ground that rises are measured from.
struct foothold {
    vec3 point; // From the feet.
    vec3 gradient;
};

struct hover_trial {
    vec3 shift;
    float rise;
    struct foothold foothold;
    struct blockers blockers;
    struct contact contacts[MOST_CONTACTS];
    int contact_count;
};

static float tallest_step(const struct motion *motion) {
    float step = motion->desc->max_step;
    return step + min_f(HOVER_STEP_GRACE * step, HOVER_LIP_GRACE * motion->build->lip) + TOLERANCE;
}

// Whether a point is within a step of the foothold, along the slope of either.
static bool is_in_reach(const struct motion *motion, const struct foothold *from, const struct contact *contact) {
    vec3 between = v3_sub(v3_sub(contact->point, motion_feet(motion)), from->point);
    float slope = max_f(v3_dot(from->gradient, between), 0.0f);
    if (is_walkable(motion, contact->face)) {
        slope = max_f(slope, v3_dot(gradient_of(motion, contact->face), between));
    }
    return along_up(motion, between) - slope <= tallest_step(motion);
}

static bool lifts_shape(const struct motion *motion, const struct foothold *from, const struct contact *contact) {
    return is_walkable(motion, contact->normal) && contact->surface.source != AMBLE_SOURCE_CHARACTERS &&
           is_in_reach(motion, from, contact);
}

// The level way out of a contact, for something that follows ground of this gradient.
static vec3 level_way_out(const struct motion *motion, const struct contact *contact, vec3 gradient) {
    return v3_along(across_up(motion, contact->normal), gradient, along_up(motion, contact->normal));
}

static void touch_at(struct motion *motion, struct hover_trial *trial) {
    trial->contact_count =
        touch_all(motion, v3_along(trial->shift, motion->up, trial->rise), TOLERANCE, trial->contacts);
}

// Floors lift the shape, and all else is a wall. Returns true if the place is clear.
static bool try_shape(struct motion *motion, const struct foothold *from, struct hover_trial *trial) {
    vec3 gradient = gradient_of(motion, motion->state->ground_normal);
    trial->rise = v3_dot(gradient, trial->shift);
    touch_at(motion, trial);
    float lift = 0.0f;
    for (int i = 0; i < trial->contact_count && overlap_of(motion, &trial->contacts[i]) > SLOP; i++) {
        const struct contact *contact = &trial->contacts[i];
        if (lifts_shape(motion, from, contact) &&
            overlap_of(motion, contact) > lift * along_up(motion, contact->normal)) {
            lift = overlap_of(motion, contact) / along_up(motion, contact->normal);
            gradient = gradient_of(motion, contact->normal);
        }
    }
    if (lift > 0.0f) {
        trial->rise += lift;
        touch_at(motion, trial);
    }
    bool clear = true;
    for (int i = 0; i < trial->contact_count && overlap_of(motion, &trial->contacts[i]) > SLOP; i++) {
        const struct contact *contact = &trial->contacts[i];
        amb_blockers_add(&trial->blockers, contact, level_way_out(motion, contact, gradient),
                         overlap_of(motion, contact), trial->shift);
        clear = false;
    }
    return clear;
}

// Whether the leg passes something that it meets on its way down to `ground`, which may be NULL.
static bool leg_passes(struct motion *motion, const struct foothold *from, const struct contact *hit,
                       const struct contact *ground, vec3 axis) {
    float support = along_up(motion, v3_add(motion_feet(motion), from->point));
    float beside = ground != NULL ? along_up(motion, ground->point) : support;
    return (hit->traits & (TRAIT_ONE_WAY | TRAIT_DYNAMIC | TRAIT_LADDER)) != 0 ||
           (ground != NULL && along_up(motion, hit->point) <= beside + TOLERANCE) ||
           along_up(motion, hit->point) < support - motion->desc->snap - TOLERANCE ||
           amb_can_step_onto(motion, hit, axis, support + tallest_step(motion));
}

int amb_lower_leg(struct motion *motion, vec3 offset, float below, struct contact hits[MOST_CONTACTS]) {
    const struct build *build = motion->build;
    float radius = SPRING_PROBE_SHARE * motion->desc->radius;
    struct sphere_sweep sweep = {v3_add(motion->shape.foot, offset), radius, v3_neg(motion->up),
                                 build->reach + build->rest - radius + below, FLT_MAX};
    if (motion->shape.box == NULL) {
        return amb_neighbourhood_sweep(motion->near, &sweep, &motion->ground, hits, MOST_CONTACTS);
    }
    // From above whatever an engine has let it sink into, and within the skin, which touches walls.
    float sunk = MOST_GIVE * build->reach;
    struct shape sole = shape_thinned(&motion->shape, motion->up, max_f(motion->give, 0.5f * motion->desc->skin));
    sweep.from = v3_along(v3_add(sole.foot, offset), motion->up, sunk);
    sweep.length = sunk + build->rest + below;
    return amb_shape_sweep(&sole, motion->near, &sweep, &motion->ground, hits, MOST_CONTACTS);
}

// Lowers the leg to its foothold. Returns true if nothing that it may not climb is in its way.
static bool try_leg(struct motion *motion, const struct foothold *from, struct hover_trial *trial) {
    vec3 offset = v3_along(trial->shift, motion->up, trial->rise);
    vec3 axis = v3_add(motion->shape.foot, offset);
    float below = motion->desc->snap + max_f(-along_up(motion, from->point), 0.0f);
    struct contact hits[MOST_CONTACTS];
    int count = amb_lower_leg(motion, offset, below, hits);
    int above = 0;
    while (above < count && !(holds_leg(motion, &hits[above]) && is_in_reach(motion, from, &hits[above]))) {
        above++;
    }
    const struct contact *ground = above < count ? &hits[above] : NULL;
    trial->foothold = ground == NULL ? *from
                                     : (struct foothold){v3_sub(ground->point, motion_feet(motion)),
                                                         gradient_of(motion, ground->face)};
    bool clear = true;
    for (struct contact *hit = hits; hit < hits + above; hit++) {
        if (motion->shape.box != NULL && hit->on_edge && is_walkable(motion, hit->normal)) {
            hit->normal = outward_of(motion, hit);
        }
        vec3 way_out = level_way_out(motion, hit, ground != NULL ? trial->foothold.gradient : v3_zero());
        if (is_walkable(motion, hit->face) && !hit->on_edge) {
            way_out = v3_unit(v3_neg(trial->shift));
        }
        // A leg that came down in something only goes no deeper.
        float depth = -v3_dot(trial->shift, way_out);
        if (ground != NULL && !is_walkable(motion, hit->face)) {
            depth = min_f(depth, (ground->distance - hit->distance) * along_up(motion, hit->normal));
        }
        if (depth > ROUNDING && !leg_passes(motion, from, hit, ground, axis)) {
            struct contact unfelt = *hit;
            unfelt.distance = FLT_MAX;
            amb_blockers_add(&trial->blockers, &unfelt, way_out, depth, trial->shift);
            clear = false;
        }
    }
    return clear;
}

static bool plan_hover(struct motion *motion, const struct foothold *from, vec3 stride, struct hover_trial *trial) {
    blockers_clear(&trial->blockers);
    trial->foothold = *from;
    for (int round = 0; round < HOVER_ROUNDS; round++) {
        int known = trial->blockers.added;
        if (known > 0 && !amb_blockers_solve(&trial->blockers, stride, NULL)) {
            return false;
        }
        trial->shift = known > 0 ? trial->blockers.solution.point : stride;
        if (try_shape(motion, from, trial) && (v3_is_zero(trial->shift) || try_leg(motion, from, trial))) {
            return true;
        }
        if (trial->blockers.added == known) {
            return false;
        }
    }
    return false;
}

static void report_hover(struct motion *motion, struct hover_trial *trial) {
    struct blockers *blockers = &trial->blockers;
    for (int i = 0; i < trial->contact_count; i++) {
        amb_note_obstacle(motion, &trial->contacts[i]);
    }
    for (int i = 0; i < blockers->solution.active_count; i++) {
        const struct contact *contact = &blockers->contacts[blockers->solution.active[i]];
        if (contact->distance < FLT_MAX) {
            amb_note_obstacle(motion, contact);
        }
    }
    amb_clip_level(motion, blockers);
}

// Returns the share of the stride that it has dealt with, or 0 if it could not move.
static float hover_stride(struct motion *motion, struct foothold *foothold, vec3 stride) {
    struct hover_trial trial;
    bool planned = plan_hover(motion, foothold, stride, &trial);
    if (!planned && !motion->build->by_engine && amb_leave_overlaps(motion)) {
        planned = plan_hover(motion, foothold, stride, &trial);
    }
    float share = 1.0f;
    float shortest = motion->build->stride * SHORTEST_STRIDE;
    for (int i = 0; i < STRIDE_HALVINGS && !planned && share * v3_length(stride) > shortest; i++) {
        share *= 0.5f;
        planned = plan_hover(motion, foothold, v3_scale(stride, share), &trial);
    }
    if (!planned) {
        trial.shift = v3_zero();
        trial.rise = 0.0f;
        touch_at(motion, &trial);
        report_hover(motion, &trial);
        amb_stop_dead(motion);
        return 0.0f;
    }
    report_hover(motion, &trial);
    vec3 delta = v3_along(trial.shift, motion->up, trial.rise);
    *foothold = (struct foothold){v3_sub(trial.foothold.point, delta), trial.foothold.gradient};
    motion->report.risen += trial.rise;
    amb_move_by(motion, delta);
    return share;
}

void amb_hover(struct motion *motion, vec3 move, float rise) {
    // It is at its highest while it goes across, or the next stair would stop it.
    vec3 before = motion->moved;
    amb_bob(motion, max_f(rise, 0.0f));
    struct foothold foothold = {v3_sub(motion->state->support, v3_sub(motion->moved, before)),
                                gradient_of(motion, motion->state->ground_normal)};
    int count = stride_count(motion, v3_along(move, motion->up, v3_dot(foothold.gradient, move)));
    vec3 stride = v3_scale(move, 1.0f / (float)count);
    float left = (float)count;
    float share = 1.0f;
    for (int pieces = 0; left > 0.0f && share > 0.0f && pieces < count << STRIDE_HALVINGS; pieces++) {
        float tried = min_f(left, 1.0f);
        share = hover_stride(motion, &foothold, v3_scale(stride, tried));
        left -= tried * share;
    }
    amb_bob(motion, min_f(rise, 0.0f));
}

// How much of a move along up comes before anything but a wall.
static float room_along_up(struct motion *motion, float rise) {
    struct shape shape = shape_thinned(&motion->shape, v3_zero(), motion->give);
    vec3 back = rise < 0.0f ? motion->up : v3_neg(motion->up);
    shape = rise < 0.0f ? shape : shape_reversed(&shape);
    struct contact hits[MOST_CONTACTS];
    int count = amb_shape_lower(&shape, motion->near, &(struct lowering){back, TOLERANCE, abs_f(rise), FLT_MAX},
                                &motion->solid, hits, MOST_CONTACTS);
    for (const struct contact *hit = hits; hit < hits + count; hit++) {
        if (v3_dot(hit->normal, back) > WALL_SIN) {
            amb_note_obstacle(motion, hit);
            return min_f(hit->distance, 0.0f) * along_up(motion, back);
        }
    }
    return rise;
}

void amb_bob(struct motion *motion, float rise) {
    if (rise != 0.0f) {
        vec3 before = motion->moved;
        amb_slide(motion, v3_scale(motion->up, room_along_up(motion, rise)));
        motion->report.risen += along_up(motion, v3_sub(motion->moved, before));
    }
}
