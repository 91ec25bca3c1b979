#include "motion/bodies.h"

#include "motion/barriers.h"
#include "motion/overlap.h"

// The most that its weight accelerates a body, in metres a second squared. Engines cannot hold a feather under an
// anvil.
#define BODIES_MOST_LOAD 100.0f

// A body within 45 degrees of straight overhead is pushed up; any other, by one who stands, across up.
#define BODIES_OVERHEAD (-0.7f)

// A body is light if the character has more than this many times its mass.
#define BODIES_LIGHT 2.0f

// Metres a second at which it backs out of a light body, in case that is jammed.
#define BODIES_BACKING 0.25f

// It leans this many times as hard on a body that goes at less than this share of its speed.
#define BODIES_LEAN 2.0f
#define BODIES_STALLED 0.25f

// A body is narrow about an axis if its radius of gyration is under this share of the character's radius.
#define BODIES_NARROW 0.5f

// The change of a point's speed along a direction, for each unit of impulse there.
static float yield_at(const amble_body *body, vec3 arm, vec3 direction) {
    vec3 torque = v3_cross(arm, direction);
    const vec3 *rows = body->inverse_inertia;
    vec3 spin = v3(v3_dot(rows[0], torque), v3_dot(rows[1], torque), v3_dot(rows[2], torque));
    return body->inverse_mass + max_f(v3_dot(spin, torque), 0.0f);
}

static void give_impulse(struct motion *motion, uint32_t touch, vec3 direction, float impulse) {
    struct touches *touches = motion->touches;
    touches->impulses[touch] = v3_along(touches->impulses[touch], direction, impulse);
    touches->items[touch].impulse += impulse;
    touches->has_impulses = true;
    touches->carry = motion->carry.move;
}

// A dynamic body as it meets the shape at one point.
struct encounter {
    vec3 into;   // The way that the character pushes it.
    float speed; // The body's, that way and within the frame.
    float give;  // The change of that for each unit of impulse,
    float share; // and the impulse that changes their closing speed by one.
};

static struct encounter encounter_at(const struct motion *motion, const amble_body *body, amble_point at, vec3 normal) {
    bool level = motion->stance == STANCE_STANDING && along_up(motion, normal) >= BODIES_OVERHEAD;
    vec3 into = v3_neg(level ? v3_unit(across_up(motion, normal)) : normal);
    at = point_add(at, v3_neg(motion->carry.move));
    float give = yield_at(body, point_sub(at, body->centre_of_mass), into);
    vec3 drift = v3_sub(amb_body_velocity(body, at, motion->dt), motion->state->carried);
    return (struct encounter){into, v3_dot(drift, into), give, 1.0f / (give + 1.0f / motion->desc->mass)};
}

// Where the shape would first touch a body on a straight way, and how far along the normal that is from here.
static bool find_impact(struct motion *motion, amble_surface body, vec3 way, struct contact *impact, float *gap) {
    struct contact contacts[MOST_CONTACTS];
    int count = stride_count(motion, way);
    bool found = false;
    amb_narrow(motion, body);
    for (int i = 1; i <= count && !found; i++) {
        vec3 offset = v3_scale(way, (float)i / (float)count);
        found = amb_touch(motion, offset, TOLERANCE, contacts) > 0;
        if (found) {
            *impact = contacts[0];
            *gap = max_f(-overlap_of(motion, impact) - v3_dot(offset, impact->normal), 0.0f);
        }
    }
    amb_narrow(motion, (amble_surface){0});
    return found;
}

static void take_blow(struct motion *motion, amble_surface surface, const amble_body *body) {
    struct motion_state *state = motion->state;
    float dt = motion->dt;
    amble_point middle = motion_world_point(motion, v3_sub(shape_middle(&motion->shape), motion->carry.move));
    vec3 drift = in_plane(motion, v3_sub(amb_body_velocity(body, middle, dt), state->carried));
    struct contact impact;
    float gap = 0.0f;
    if (v3_length(drift) * dt <= SLOP ||
        !find_impact(motion, surface, v3_scale(v3_sub(state->velocity, drift), dt), &impact, &gap)) {
        return;
    }
    struct encounter met = encounter_at(motion, body, motion_world_point(motion, impact.point), impact.normal);
    if (-met.speed * dt <= SLOP) {
        return;
    }
    // It is slowed whatever the character's strength. That limits only the character's own walk into it.
    float blow = max_f(min_f(v3_dot(state->velocity, met.into), 0.0f) - met.speed - gap / dt, 0.0f) * met.share;
    int touch = blow > 0.0f ? amb_note_touch(motion, &impact) : -1;
    if (touch >= 0) {
        give_impulse(motion, (uint32_t)touch, met.into, blow);
    }
    float coming = -met.speed - blow * met.give;
    amb_add_barrier(motion, &(struct barrier){
                                .surface = impact.surface,
                                .normal = v3_neg(met.into),
                                .offset = coming * dt - gap - v3_dot(motion->moved, met.into),
                                .point = v3_along(v3_sub(impact.point, motion->shape.foot), met.into, -gap),
                                .velocity = v3_along(state->carried, met.into, -coming),
                                .threat = coming * dt - gap,
                            });
    // In the air it changes the frame, as a wall does, since steering would take it out of its own velocity.
    if (motion->stance == STANCE_FALLING || motion->stance == STANCE_SLIDING) {
        state->carried = v3_along(state->carried, in_plane(motion, met.into), -blow / motion->desc->mass);
    } else {
        vec3 way = free_part(motion, met.into);
        state->velocity = v3_along(state->velocity, way, -blow / motion->desc->mass);
    }
}

void amb_take_blows(struct motion *motion) {
    struct nearby_body nearby = {0};
    while ((motion->traits & TRAIT_DYNAMIC) != 0 && amb_neighbourhood_next_body(motion->near, &nearby)) {
        amble_body body;
        if ((nearby.traits & (TRAIT_DYNAMIC | TRAIT_SOFT | TRAIT_ONE_WAY)) == TRAIT_DYNAMIC &&
            !same_body(&nearby.surface, &motion->state->ground) && amb_look_up_body(motion, nearby.surface, &body)) {
            take_blow(motion, nearby.surface, &body);
        }
    }
}

void amb_shrug_off_light_bodies(struct motion *motion) {
    struct contact contacts[MOST_CONTACTS];
    int count = (motion->traits & TRAIT_DYNAMIC) != 0 ? amb_touch(motion, v3_zero(), -SLOP, contacts) : 0;
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        bool is_first = true;
        for (const struct contact *deeper = contacts; deeper < contact; deeper++) {
            is_first = is_first && !same_body(&deeper->surface, &contact->surface);
        }
        amble_body body;
        if (is_first && (contact->traits & TRAIT_DYNAMIC) != 0 && !contact->inside &&
            !is_walkable(motion, contact->normal) && !same_body(&contact->surface, &motion->state->ground) &&
            amb_look_up_body(motion, contact->surface, &body) &&
            body.inverse_mass * motion->desc->mass > BODIES_LIGHT && amb_let_pass(motion, contact)) {
            float back = clamp_f(overlap_of(motion, contact) - motion->desc->skin, 0.0f, BODIES_BACKING * motion->dt) *
                         v3_square(across_up(motion, contact->normal));
            amb_add_barrier(motion, &(struct barrier){
                                        .surface = contact->surface,
                                        .normal = contact->normal,
                                        .offset = back + v3_dot(motion->moved, contact->normal),
                                        .point = v3_sub(contact->point, motion->shape.foot),
                                        .velocity = motion->state->carried,
                                    });
        }
    }
}

static void push_body(struct motion *motion, uint32_t index, const amble_body *body) {
    struct motion_state *state = motion->state;
    const amble_character_desc *desc = motion->desc;
    const amble_touch *touch = &motion->touches->items[index];
    struct encounter met = encounter_at(motion, body, touch->at, touch->normal);
    float own_speed = v3_dot(motion->steered, met.into);
    float most = desc->push ? desc->push_force * motion->dt : 0.0f;
    // One that the last push hardly moved has more behind it than its own mass.
    float lean = motion->was_pushing && met.speed < BODIES_STALLED * own_speed ? BODIES_LEAN : 1.0f;
    float shove = clamp_f((own_speed - max_f(met.speed, 0.0f)) * lean * met.share, 0.0f, most);
    if (shove > 0.0f) {
        motion_mark(state, MOTION_PUSHING, true);
        give_impulse(motion, index, met.into, shove);
    }

    // The stride stopped it as at a wall, but it can follow as fast as the body now gives way.
    // One that is jammed does not, so after the first push it is trusted only as far as it has been seen to go.
    float gain = touch->impulse * met.give;
    float follow = min_f(own_speed, max_f(met.speed + (motion->was_pushing ? min_f(gain, met.speed) : gain), 0.0f));
    vec3 way = free_part(motion, met.into);
    state->velocity = v3_along(state->velocity, way, max_f(follow - v3_dot(state->velocity, met.into), 0.0f));
}

// Where its weight bears. A sole covers a body that is much narrower than itself, and does not roll that.
static amble_point find_bearing(const struct motion *motion, const amble_body *body) {
    amble_point at = point_add(motion->state->feet, motion->state->support);
    vec3 arm = across_up(motion, point_sub(point_add(at, v3_neg(motion->carry.move)), body->centre_of_mass));
    float turning = yield_at(body, arm, motion->up) - body->inverse_mass;
    float narrow = BODIES_NARROW * motion->desc->radius;
    return turning * narrow * narrow > body->inverse_mass * v3_square(arm) ? point_add(at, v3_neg(arm)) : at;
}

void amb_weigh_on_ground(struct motion *motion, float impulse) {
    struct touches *touches = motion->touches;
    amble_surface ground = motion->state->ground;
    amble_body body;
    if (!motion_has(motion->state, MOTION_GROUND_MOVES) || !amb_look_up_body(motion, ground, &body) ||
        body.kind != AMBLE_BODY_DYNAMIC) {
        return;
    }
    for (uint32_t i = 0; i < touches->count; i++) {
        if (same_body(&touches->items[i].surface, &ground) && along_up(motion, touches->items[i].normal) > 0.0f) {
            float most = BODIES_MOST_LOAD * motion->dt / max_f(body.inverse_mass, FLT_MIN);
            touches->items[i].at = find_bearing(motion, &body);
            give_impulse(motion, i, v3_neg(motion->up), clamp_f(impulse, -most, most));
            return;
        }
    }
}

void amb_push_bodies(struct motion *motion) {
    const struct touches *touches = motion->touches;
    amble_surface ground = motion->state->ground;
    for (uint32_t i = 0; (motion->traits & TRAIT_DYNAMIC) != 0 && i < touches->count; i++) {
        const amble_touch *touch = &touches->items[i];
        bool repeated = same_body(&touch->surface, &ground);
        for (uint32_t k = 0; k < i; k++) {
            repeated = repeated || same_body(&touches->items[k].surface, &touch->surface);
        }
        amble_body body;
        if (!repeated && amb_look_up_body(motion, touch->surface, &body) && body.kind == AMBLE_BODY_DYNAMIC &&
            body.push_limit < 0.0f) {
            push_body(motion, i, &body);
        }
    }
}
