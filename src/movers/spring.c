#include "movers/spring.h"

#include "motion/barriers.h"
#include "motion/fly.h"
#include "motion/ground.h"
#include "motion/ladder.h"
#include "motion/region.h"
#include "motion/wedge.h"
#include "movers/hover.h"
#include "movers/hull.h"

// What a game's own cast may give: metres from the feet, and the error in its normal's squared length.
#define SPRING_FARTHEST 500.0f
#define SPRING_UNIT_ERROR 1e-3f

// On a slope, the leg meets ground that is higher than the feet and yet passes under them.
static bool was_underfoot(const struct motion *motion, const struct contact *hit, vec3 feet) {
    return along_up(motion, v3_sub(hit->point, feet)) <= 2.0f * TOLERANCE ||
           (is_walkable(motion, hit->face) && is_over_face(hit, feet));
}

// Takes the first that holds it, if that is higher than `ground`.
static void choose_foothold(struct motion *motion, const struct contact *hits, int count, struct contact *ground) {
    amble_surface standing = motion->state->ground;
    // An engine moved it after the last tick, by no more than it is about to move.
    bool by_engine = motion->build->by_engine;
    vec3 came = by_engine ? v3_scale(motion->state->velocity, motion->dt) : motion->moved;
    float fallen = -min_f(by_engine ? along_up(motion, came) : motion->report.risen, 0.0f);
    vec3 began = v3_along(v3_sub(motion_feet(motion), across_up(motion, came)), motion->up, fallen);
    for (const struct contact *hit = hits; hit < hits + count; hit++) {
        bool passable = (hit->traits & TRAIT_ONE_WAY) != 0 && !same_body(&hit->surface, &standing) &&
                        !was_underfoot(motion, hit, began);
        if (holds_leg(motion, hit) && !passable && !amb_is_covered(motion, hit)) {
            bool higher = ground->surface.body == 0 || along_up(motion, v3_sub(hit->point, ground->point)) > SLOP;
            *ground = higher ? *hit : *ground;
            if (motion->shape.box != NULL && motion->hull == NULL && is_walkable(motion, hit->normal)) {
                ground->face = hit->normal;
            }
            return;
        }
    }
}

static void cast_for_foothold(struct motion *motion, float below, struct contact *ground) {
    struct contact hits[MOST_CONTACTS];
    if (motion->hull == NULL) {
        choose_foothold(motion, hits, amb_lower_leg(motion, v3_zero(), below, hits), ground);
        return;
    }
    vec3 soles[HULL_PROBES];
    float radius = 0.0f;
    for (int i = amb_hull_soles(motion, soles, &radius); i-- > 0;) {
        float height = along_up(motion, v3_sub(soles[i], motion_feet(motion)));
        struct sphere_sweep sweep = {soles[i], radius, v3_neg(motion->up), height - radius + below, FLT_MAX};
        choose_foothold(motion, hits,
                        amb_neighbourhood_sweep(motion->near, &sweep, &motion->ground, hits, MOST_CONTACTS), ground);
    }
}

static bool find_foothold(struct motion *motion, float below, struct contact *ground) {
    *ground = (struct contact){.point = motion->shape.foot};
    cast_for_foothold(motion, below, ground);
    if (motion->world->pogo_cast != NULL) {
        amble_foothold foothold = {motion_world_point(motion, ground->point), ground->surface, ground->face, 0};
        motion->world->pogo_cast(motion->world->pogo_user, motion->desc->tag, motion->state->feet, motion->up,
                                 &foothold);
        vec3 offset = point_sub(foothold.at, motion->state->feet);
        if (foothold.surface.body != 0 &&
            !(v3_length(offset) < SPRING_FARTHEST && abs_f(v3_square(foothold.normal) - 1.0f) < SPRING_UNIT_ERROR)) {
            amb_neighbourhood_fail(motion->near, AMBLE_INVALID,
                                   "the pogo cast gave a place out of reach, or no unit normal");
            return false;
        }
        ground->traits = same_body(&foothold.surface, &ground->surface) ? ground->traits : TRAIT_KINEMATIC;
        ground->surface = foothold.surface;
        ground->point = v3_add(motion_feet(motion), offset);
        ground->normal = ground->face = foothold.normal;
    }
    return ground->surface.body != 0;
}

// With nothing under the spring, the shape itself may be held between steep faces.
static bool keep_wedge(struct motion *motion) {
    struct contact contacts[MOST_CONTACTS];
    struct wedge wedge;
    int count = touch_all(motion, v3_zero(), WEDGE_MARGIN, contacts);
    if (!amb_find_wedge(motion, contacts, count, motion_has(motion->state, MOTION_WEDGED), &wedge)) {
        return false;
    }
    amb_take_wedge(motion, &wedge, v3_zero());
    return true;
}

float amb_keep_foothold(struct motion *motion) {
    struct motion_state *state = motion->state;
    bool grounded = motion->stance == STANCE_STANDING;
    vec3 velocity = v3_add(state->velocity, state->carried);
    // A spring that is still on its way down to a lower step keeps reaching for it.
    float below = grounded ? motion->desc->snap + max_f(-along_up(motion, state->support), 0.0f) : 0.0f;
    below = min_f(below, motion->desc->snap + motion->build->rest) + TOLERANCE;
    struct contact ground;
    if ((grounded || along_up(motion, state->velocity) <= 0.0f) && find_foothold(motion, below, &ground)) {
        amb_land(motion, &(struct footing){.contact = ground});
        state->spring = grounded || motion->stance == STANCE_AFLOAT
                            ? state->spring
                            : along_up(motion, v3_sub(velocity, state->carried));
        return along_up(motion, state->support);
    }
    if (grounded && !keep_wedge(motion)) {
        amb_leave_ground(motion);
        amb_steps_onto_ladder(motion);
    } else if (motion->stance == STANCE_AFLOAT) {
        amb_forget_ground(state);
    }
    return 0.0f;
}

// Implicit, so that it is stable at any rate.
float amb_work_spring(struct motion *motion, float height, float push, float pull) {
    const amble_character_desc *desc = motion->desc;
    float dt = motion->dt;
    float omega = 2.0f * AMB_PI * desc->pogo_hertz;
    float speed = motion->state->spring;
    float wanted =
        (speed + omega * omega * height * dt) / (1.0f + omega * dt * (2.0f * desc->pogo_damping + omega * dt));
    float weight = desc->mass * motion->gravity;
    float impulse = desc->mass * (wanted - speed) + weight * dt;
    if (push < FLT_MAX) {
        impulse = clamp_f(impulse, -pull * dt, push * dt);
        wanted = speed + (impulse - weight * dt) / desc->mass;
    }
    // Any other ground stops the shape itself.
    if (motion_has(motion->state, MOTION_ON_ONE_WAY) && dt > 0.0f) {
        float length = motion->hull != NULL ? motion->hull->clearance : motion->build->rest;
        wanted = max_f(wanted, min_f(height - length, 0.0f) / dt);
    }
    motion->state->spring = abs_f(wanted) < SLOP && abs_f(height) < SLOP ? 0.0f : wanted;
    return impulse;
}

vec3 amb_along_slope(const struct motion *motion, vec3 move) {
    bool grounded = motion->stance == STANCE_STANDING;
    return v3_along(move, motion->up,
                    grounded ? v3_dot(gradient_of(motion, motion->state->ground_normal), move) : 0.0f);
}

// If the shape is wedged, takes the move along the groove and returns true.
static bool hover_in_groove(struct motion *motion, vec3 move) {
    int count = stride_count(motion, move);
    vec3 stride = v3_scale(across_up(motion, move), 1.0f / (float)count);
    bool wedged = motion->stance == STANCE_STANDING && motion_has(motion->state, MOTION_WEDGED);
    enum groove_verdict first = wedged ? amb_walk_groove(motion, stride) : GROOVE_NONE;
    for (int i = 1; first == GROOVE_WALKED && i < count && amb_walk_groove(motion, stride) == GROOVE_WALKED;) {
        i++;
    }
    return first != GROOVE_NONE;
}

void amb_spring_travel(struct motion *motion, vec3 move) {
    if (motion->stance != STANCE_STANDING) {
        amb_fly(motion, move);
    } else if (!hover_in_groove(motion, move)) {
        vec3 level = across_up(motion, move);
        float rise = along_up(motion, v3_sub(move, amb_along_slope(motion, level)));
        amb_hover(motion, level, abs_f(rise) > LEVEL_ROUNDING * v3_length(move) ? rise : 0.0f);
    }
}

void amb_spring_settle(struct motion *motion) {
    struct contact ground;
    if (find_foothold(motion, motion->desc->skin + TOLERANCE, &ground)) {
        amb_land(motion, &(struct footing){.contact = ground});
    }
}
