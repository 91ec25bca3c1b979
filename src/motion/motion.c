#include "motion/motion.h"

// Probes are spheres this small, which cannot slip between two triangles as a ray can.
#define MOTION_PROBE_RADIUS 2e-4f

// Hints for the gather, in reaches. They change no answer.
#define MOTION_LEAST_SIGHT 0.05f // For a character that starts to move.
#define MOTION_KEPT_MARGIN 1.0f

// Touches of one body whose normals have a greater dot product are listed as one.
#define MOTION_SAME_TOUCH 0.9f

// An edge counts as its wall while it is met within 45 degrees of that.
#define MOTION_SQUARELY 0.7f

static bool accepts_solid(const void *user, const amble_surface *surface) {
    const struct motion *motion = user;
    const amble_world *world = motion->world;
    bool solid =
        (motion->only.body == 0 || same_body(surface, &motion->only)) && !same_body(surface, &motion->state->passing);
    for (int i = 0; i < motion->crusher_count; i++) {
        solid = solid && !same_body(surface, &motion->crushers[i]);
    }
    return solid && (world->filter == NULL || world->filter(world->filter_user, motion->desc->tag, *surface));
}

// Field by field, since a whole struct would be made on the stack and copied.
static void open_sieve(struct sieve *sieve, const struct motion *motion, uint32_t without, bool asks) {
    sieve->without = without;
    sieve->with = 0;
    sieve->accept = asks ? accepts_solid : NULL;
    sieve->user = motion;
    sieve->filter = NULL;
}

void amb_narrow(struct motion *motion, amble_surface only) {
    bool asks = motion->crusher_count > 0 || only.body != 0 || motion->state->passing.body != 0 ||
                motion->world->filter != NULL;
    motion->only = only;
    open_sieve(&motion->ground, motion, TRAIT_SOFT | motion->unseen, asks);
    open_sieve(&motion->solid, motion, TRAIT_SOFT | TRAIT_ONE_WAY | motion->unseen, asks);
}

void amb_motion_open(struct motion *motion, struct kept_set *kept) {
    const struct motion_state *state = motion->state;
    motion->up = state->up;
    motion->gravity = motion->give = 0.0f;
    motion->moved = motion->pushed = motion->slip = motion->eased = motion->wish = motion->steered = v3_zero();

    motion->traits = UINT32_MAX;
    motion->hunches = (struct hunches){0};
    motion->unseen = 0;
    motion->mount.tag = 0;
    motion->unforeseen = false;
    motion->crusher_count = motion->barrier_count = 0;
    motion->was_crushed = motion->was_pushing = motion->just_placed = motion->careful = false;
    struct report *report = &motion->report;
    report->landed.happened = report->refused.happened = report->crushed.happened = false;
    report->met_steep = report->over_ladder = false;
    report->risen = 0.0f;
    report->ladder_normal = v3_zero();
    amb_narrow(motion, (amble_surface){0});
    amb_find_carry(&motion->carry, motion->world, motion->desc, motion->build, state, motion->stance == STANCE_AFLOAT,
                   motion->dt);

    float reach = motion->build->reach;
    vec3 travel = v3_scale(v3_add(state->velocity, motion->carry.belt), motion->dt);
    motion->sight = min_f(v3_length(travel) + MOTION_LEAST_SIGHT * reach, reach);

    struct visit visit = {
        .sources = &motion->world->sources,
        .kept = kept,
        .layers = motion->desc->layers,
        .tag = motion->desc->tag,
        .dt = motion->dt,
        .plane = motion->build->plane,
        .carry = motion->carry.move,
        .margin = MOTION_KEPT_MARGIN * reach,
        .travel = travel,
    };
    amb_neighbourhood_begin(motion->near, &visit);
    if (RARELY(motion->carry.fault != NULL)) {
        amb_neighbourhood_fail(motion->near, AMBLE_INVALID, motion->carry.fault);
    }
    amb_locate(motion);
}

static void locate_foot(struct motion *motion) {
    const struct motion_state *state = motion->state;
    vec3 foot = foot_at(motion->build, amb_neighbourhood_centre(motion->near, state->feet), state->axis);
    motion->shape.foot = foot;
    amb_neighbourhood_expect(motion->near, v3_add(foot, motion->least_seen), v3_add(foot, motion->most_seen));
}

void amb_locate(struct motion *motion) {
    const struct motion_state *state = motion->state;
    const struct build *build = motion->build;
    motion->shape = shape_at(build, motion->height, v3_zero(), state->axis);
    motion->girth = build->outer;
    if (RARELY(build->width > 0.0f)) {
        float past = build->width - build->radius;
        motion->box = amb_box_along(state->axis, v3(past, 0.5f * (motion->height - build->rest) - build->radius, past));
        motion->shape.box = &motion->box;
        motion->girth = motion->box.turned ? build->outer : build->width + motion->desc->skin;
    }
    float side = motion->girth + motion->sight + 4.0f * TOLERANCE;
    vec3 under = v3_scale(motion->up, -motion->desc->snap - build->rest - motion->sight);
    motion->least_seen = v3_sub(v3_min(under, motion->shape.spine), v3(side, side, side));
    motion->most_seen = v3_add(v3_max(under, motion->shape.spine), v3(side, side, side));
    locate_foot(motion);
}

void amb_move_by(struct motion *motion, vec3 delta) {
    amble_point feet = point_add(motion->state->feet, delta);
    if (RARELY(!point_in_range(feet))) {
        amb_neighbourhood_fail(motion->near, AMBLE_INVALID, "the character would leave the range of coordinates");
    } else if (MOSTLY(!v3_is_zero(delta))) {
        motion->state->feet = feet;
        motion->moved = v3_add(motion->moved, delta);
        locate_foot(motion);
    }
}

// A 2D character cannot get away from what lies straight across its plane, so that is no obstacle.
static int drop_sidelong(const struct motion *motion, struct contact *contacts, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (abs_f(v3_dot(contacts[i].normal, motion->build->plane)) < SAME_SURFACE) {
            contacts[kept++] = contacts[i];
        }
    }
    return kept;
}

int amb_touch_after(struct motion *motion, vec3 offset, vec3 came, float margin,
                    struct contact contacts[MOST_CONTACTS]) {
    struct shape shape = shape_moved(&motion->shape, offset);
    int count = 0;
    if (RARELY(shape.box != NULL)) {
        shape.reach -= motion->give; // What it is let overlap is not what it has come into.
        count = amb_shape_touch_box(&shape, motion->near, came, margin + motion->give, &motion->solid, contacts,
                                    MOST_CONTACTS);
    } else {
        count = shape_touch(&shape, motion->near, margin, &motion->solid, contacts, MOST_CONTACTS);
    }
    return RARELY(motion->desc->kind == AMBLE_KIND_2D) ? drop_sidelong(motion, contacts, count) : count;
}

bool amb_is_clear(struct motion *motion, vec3 offset) {
    struct contact contacts[MOST_CONTACTS];
    return amb_touch_after(motion, offset, v3_zero(), -motion->give - 2.0f * SLOP, contacts) == 0;
}

bool amb_probe(struct motion *motion, vec3 from, vec3 way, float length, const struct sieve *sieve,
               struct contact *hit) {
    struct sphere_sweep sweep = {from, MOTION_PROBE_RADIUS, way, length, 0.0f};
    return length > 0.0f && amb_neighbourhood_sweep(motion->near, &sweep, sieve, hit, 1) > 0;
}

bool amb_look_up_body(struct motion *motion, amble_surface surface, amble_body *body) {
    const char *fault = NULL;
    bool found = amb_find_body(&motion->world->sources, surface, motion->dt, body, &fault);
    if (fault != NULL) {
        amb_neighbourhood_fail(motion->near, AMBLE_INVALID, fault);
    }
    return found;
}

vec3 amb_drift_of(struct motion *motion, const struct contact *contact) {
    vec3 carried = motion->state->carried;
    if ((contact->traits & TRAIT_FIXED) != 0) {
        return v3_neg(carried);
    }
    for (const struct barrier *it = motion->barriers; it < motion->barriers + motion->barrier_count; it++) {
        if (same_body(&it->surface, &contact->surface)) {
            return in_plane(motion, v3_sub(it->velocity, carried));
        }
    }
    amble_body body;
    if (!amb_look_up_body(motion, contact->surface, &body)) {
        return v3_zero();
    }
    amble_point at = motion_world_point(motion, contact->point);
    at = body.kind == AMBLE_BODY_DYNAMIC ? point_add(at, v3_neg(motion->carry.move)) : at;
    vec3 drift = in_plane(motion, v3_sub(amb_body_velocity(&body, at, motion->dt), carried));
    return v3_length(drift) * motion->dt > ROUNDING ? drift : v3_zero();
}

void amb_note_incident(const struct motion *motion, struct incident *incident, float value, amble_surface other) {
    if (!incident->happened) {
        *incident = (struct incident){true, value, motion->state->feet, other};
    }
}

int amb_note_touch(struct motion *motion, const struct contact *contact) {
    motion->traits |= contact->traits;
    struct touches *touches = motion->touches;
    for (uint32_t i = 0; i < touches->count; i++) {
        const amble_touch *touch = &touches->items[i];
        if (same_body(&touch->surface, &contact->surface) &&
            v3_dot(touch->normal, contact->normal) > MOTION_SAME_TOUCH) {
            return (int)i;
        }
    }
    if (touches->count == MOST_TOUCHES) {
        touches->dropped++;
        return -1;
    }
    touches->impulses[touches->count] = v3_zero();
    touches->items[touches->count] =
        (amble_touch){motion_world_point(motion, contact->point), contact->surface, contact->normal, 0.0f};
    return (int)touches->count++;
}

void amb_note_obstacle(struct motion *motion, const struct contact *contact) {
    struct motion_state *state = motion->state;
    amb_note_touch(motion, contact);
    if (contact->surface.source == AMBLE_SOURCE_CHARACTERS) {
        return;
    }
    bool by_face = is_wall(motion, contact->face) && v3_dot(contact->face, contact->normal) > MOTION_SQUARELY;
    if (by_face || is_wall(motion, contact->normal)) {
        state->wall_normal = by_face ? contact->face : contact->normal;
        motion->report.ladder_normal =
            (contact->traits & TRAIT_LADDER) != 0 ? state->wall_normal : motion->report.ladder_normal;
    } else if (along_up(motion, contact->normal) < 0.0f) {
        state->ceiling_normal = contact->face;
    } else if (!is_walkable(motion, contact->face) && !is_wall(motion, contact->face)) {
        bool climbable = (contact->traits & TRAIT_LADDER) != 0 && motion->desc->climb_speed > 0.0f;
        motion->report.ladder_normal = climbable ? contact->face : motion->report.ladder_normal;
        motion->report.met_steep = motion->report.met_steep || !climbable;
    }
}
