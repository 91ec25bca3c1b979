// The dynamic mover: a body in a rigid engine. A tick works out where it is to go, and hands that over as a velocity.
#include "movers/dynamic.h"

#include "motion/bodies.h"
#include "motion/ride.h"
#include "movers/hull.h"
#include "movers/mover.h"
#include "movers/spring.h"

// The spring's limits where none are given, in weights: it stops a long fall, and lets go of the ground at a crest.
#define DYNAMIC_PUSH 20.0f
#define DYNAMIC_PULL 2.0f

// Casts of a hull for one move. A corner of three planes takes them all.
#define DYNAMIC_ROUNDS 4

// Reaches in a tick. A dynamic body that comes faster would be deep inside before an engine saw it.
#define DYNAMIC_FAST 0.25f

// A share of the reach: the ball that no engine may take into fixed things. Ordinary contacts never sink so far.
#define DYNAMIC_CORE 0.75f

static bool any_body_is_fast(struct motion *motion) {
    amble_point middle = motion_world_point(motion, shape_middle(&motion->shape));
    struct nearby_body nearby = {0};
    while ((motion->traits & TRAIT_DYNAMIC) != 0 && amb_neighbourhood_next_body(motion->near, &nearby)) {
        amble_body body;
        if ((nearby.traits & TRAIT_DYNAMIC) != 0 && amb_look_up_body(motion, nearby.surface, &body)) {
            vec3 drift = v3_sub(amb_body_velocity(&body, middle, motion->dt), motion->state->carried);
            if (v3_length(drift) * motion->dt > DYNAMIC_FAST * motion->build->reach) {
                return true;
            }
        }
    }
    return false;
}

// An engine knows no crush: it would squeeze the body out through whatever is thinnest. So the shape rides as the
// other movers do, and leaves the engine only the slow dynamic bodies.
void amb_ride_dynamic(struct motion *motion) {
    motion->unseen = TRAIT_DYNAMIC;
    amb_narrow(motion, motion->only);
    amb_ride(motion);
    motion->unseen = 0;
    amb_narrow(motion, motion->only);
    if (any_body_is_fast(motion)) {
        amb_take_blows(motion);
    }
}

static void bear_on_ground(struct motion *motion, float height) {
    const amble_character_desc *desc = motion->desc;
    float weight = max_f(desc->mass * motion->gravity, desc->mass);
    float push = desc->pogo_push_force >= 0.0f ? desc->pogo_push_force : DYNAMIC_PUSH * weight;
    float pull = desc->pogo_pull_force >= 0.0f ? desc->pogo_pull_force : DYNAMIC_PULL * weight;
    motion->touches->forces = (struct forces){motion->touches->forces.drive, push, pull, desc->mass * motion->gravity};
    amb_weigh_on_ground(motion, amb_work_spring(motion, height, push, pull));
}

static vec3 without_part_into(vec3 v, vec3 normal) {
    return v3_along(v, normal, -min_f(v3_dot(v, normal), 0.0f));
}

// Takes the nearest move that the planes allow, and loses its velocity into those that stopped it.
static void move_within(struct motion *motion, const struct half_space *planes, const struct solution *solution) {
    struct motion_state *state = motion->state;
    for (int i = 0; i < solution->active_count; i++) {
        vec3 normal = planes[solution->active[i]].normal;
        if (motion->stance == STANCE_STANDING) {
            state->spring =
                state->spring * along_up(motion, normal) < -WALL_SIN * abs_f(state->spring) ? 0.0f : state->spring;
            normal = is_walkable(motion, normal) ? v3_zero() : v3_unit(across_up(motion, normal));
        }
        state->velocity = without_part_into(state->velocity, normal);
    }
    motion->report.risen = along_up(motion, solution->point);
    amb_move_by(motion, solution->point);
}

// It goes round all but dynamic bodies itself. Left to the engine, its drive would push it up any slope, and through
// the back of a chain or a mesh.
static void move_as_shape(struct motion *motion, vec3 move) {
    struct motion_state *state = motion->state;
    struct contact contacts[MOST_CONTACTS];
    int count = amb_touch(motion, v3_zero(), TOLERANCE, contacts);
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        amb_note_obstacle(motion, contact);
        motion->give = clamp_f(shape_depth(&motion->shape, contact), motion->give, MOST_GIVE * motion->build->reach);
    }
    motion->solid.without |= TRAIT_DYNAMIC;
    amb_spring_travel(motion, move);
    state->velocity = motion->stance == STANCE_STANDING ? across_up(motion, state->velocity) : state->velocity;
}

// The nearest move that `count` planes allow, and the fixed things on its way, whose planes are added to them.
static struct solution solve_hull(struct motion *motion, vec3 move, struct half_space *planes, int count) {
    struct solution solution = count > 0 ? amb_solve(planes, count, move) : (struct solution){.point = move};
    for (int round = 0; round < DYNAMIC_ROUNDS; round++) {
        int before = count;
        count = amb_hull_cast(motion, solution.point, planes, count, MOST_CONTACTS);
        if (count == before) {
            break;
        }
        solution = amb_solve(planes, count, move);
    }
    return solution;
}

static void move_as_hull(struct motion *motion, vec3 move) {
    struct half_space planes[MOST_CONTACTS];
    int count = amb_hull_feel(motion, planes, MOST_CONTACTS / 2);
    for (int i = 0; i < motion->barrier_count && count < MOST_CONTACTS / 2; i++) {
        const struct barrier *barrier = &motion->barriers[i];
        planes[count++] = hull_plane(motion, barrier->normal, -barrier->offset);
    }
    struct solution solution = solve_hull(motion, amb_hull_fall(motion, move), planes, count);
    move_within(motion, planes, &solution);
}

vec3 amb_keep_own_side(struct motion *motion, vec3 move, vec3 *velocity) {
    if (motion->hull != NULL) {
        struct half_space planes[MOST_CONTACTS];
        struct solution solution = solve_hull(motion, move, planes, 0);
        for (int i = 0; i < solution.active_count; i++) {
            *velocity = without_part_into(*velocity, planes[solution.active[i]].normal);
        }
        return solution.point;
    }
    struct sieve fixed = motion->solid;
    fixed.with |= TRAIT_FIXED;
    const vec3 centres[] = {motion->shape.foot, shape_middle(&motion->shape), shape_head(&motion->shape)};
    for (size_t i = 0; i < sizeof centres / sizeof centres[0] && !v3_is_zero(move); i++) {
        struct sphere_sweep sweep = {centres[i], DYNAMIC_CORE * motion->shape.reach, v3_unit(move), v3_length(move),
                                     0.0f};
        struct contact hit;
        if (amb_neighbourhood_sweep(motion->near, &sweep, &fixed, &hit, 1) > 0) {
            move = v3_scale(v3_unit(move), max_f(hit.distance - TOLERANCE, 0.0f));
            *velocity = without_part_into(*velocity, hit.normal);
        }
    }
    return move;
}

// The engine will move it. This only says where to, short of anything that so long a move might pass through.
static void move_dynamic(struct motion *motion, vec3 move) {
    struct motion_state *state = motion->state;
    float height = amb_keep_foothold(motion);
    if (motion->stance == STANCE_STANDING) {
        bear_on_ground(motion, height);
        move = v3_along(amb_along_slope(motion, across_up(motion, move)), motion->up, state->spring * motion->dt);
    } else if (state->ground.body != 0) {
        move = v3_along(move, motion->up, max_f(height - along_up(motion, move), 0.0f));
    }
    (motion->hull != NULL ? move_as_hull : move_as_shape)(motion, move);
}

static float drive_dynamic(struct motion *motion, vec3 target, float grip) {
    const amble_character_desc *desc = motion->desc;
    (void)target;
    float acceleration =
        grip * (desc->max_ground_force >= 0.0f ? desc->max_ground_force / desc->mass : mover_acceleration(motion));
    motion->touches->forces.drive = desc->mass * acceleration;
    return acceleration;
}

static float drive_dynamic_in_air(const struct motion *motion) {
    const amble_character_desc *desc = motion->desc;
    float acceleration = desc->max_air_force >= 0.0f ? desc->max_air_force / desc->mass : desc->air_acceleration;
    motion->touches->forces.drive = desc->mass * acceleration;
    return acceleration;
}

static void finish_dynamic(struct motion *motion) {
    struct motion_state *state = motion->state;
    vec3 moved = v3_add(motion->moved, motion->carry.move);
    state->body_velocity = v3_limit(v3_scale(moved, 1.0f / motion->dt), AMBLE_MAX_SPEED);
    state->feet = point_add(state->feet, v3_neg(moved));
}

const struct mover *amb_dynamic_mover(void) {
    static const struct mover mover = {move_dynamic, amb_spring_settle, drive_dynamic, drive_dynamic_in_air,
                                       finish_dynamic};
    return &mover;
}
