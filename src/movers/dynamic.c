// The dynamic mover: a body in a rigid engine. A tick works out where it is to go, and hands that over as a velocity.
#include "movers/mover.h"

#include "motion/bodies.h"
#include "movers/hull.h"
#include "movers/spring.h"

// The spring's limits where none are given, in weights: it stops a long fall, and lets go of the ground at a crest.
#define DYNAMIC_PUSH 20.0f
#define DYNAMIC_PULL 2.0f

// Casts of a hull for one move. A corner of three planes takes them all.
#define DYNAMIC_ROUNDS 4

static void bear_on_ground(struct motion *motion, float height) {
    const amble_character_desc *desc = motion->desc;
    float weight = max_f(desc->mass * motion->gravity, desc->mass);
    float push = desc->pogo_push_force >= 0.0f ? desc->pogo_push_force : DYNAMIC_PUSH * weight;
    float pull = desc->pogo_pull_force >= 0.0f ? desc->pogo_pull_force : DYNAMIC_PULL * weight;
    motion->touches->forces = (struct forces){motion->touches->forces.drive, push, pull, desc->mass * motion->gravity};
    amb_weigh_on_ground(motion, amb_work_spring(motion, height, push, pull));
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
        state->velocity = v3_along(state->velocity, normal, -min_f(v3_dot(state->velocity, normal), 0.0f));
    }
    motion->report.risen = along_up(motion, solution->point);
    amb_move_by(motion, solution->point);
}

// It goes round all but dynamic bodies itself. Left to the engine, its drive would push it up any slope, and through
// the back of a chain or a mesh.
static void move_as_capsule(struct motion *motion, vec3 move) {
    struct motion_state *state = motion->state;
    struct contact contacts[MOST_CONTACTS];
    int count = amb_touch(motion, v3_zero(), TOLERANCE, contacts);
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        float depth = shape_depth(&motion->shape, contact);
        amb_note_obstacle(motion, contact);
        motion->give = clamp_f(depth, motion->give, MOST_GIVE * motion->build->reach);
        if ((contact->traits & TRAIT_FIXED) != 0 && !contact->inside) {
            struct half_space plane = engine_plane(motion, contact->normal, -depth);
            move = v3_along(move, plane.normal,
                            plane.offset > 0.0f ? max_f(plane.offset - v3_dot(move, plane.normal), 0.0f) : 0.0f);
        }
    }
    motion->solid.without |= TRAIT_DYNAMIC;
    amb_spring_travel(motion, move);
    state->velocity = motion->stance == STANCE_STANDING ? across_up(motion, state->velocity) : state->velocity;
}

static void move_as_hull(struct motion *motion, vec3 move) {
    struct half_space planes[MOST_CONTACTS];
    struct solution solution = {.point = move};
    amb_hull_feel(motion);
    for (int round = 0, count = 0; round < DYNAMIC_ROUNDS; round++) {
        int before = count;
        count = amb_hull_cast(motion, solution.point, planes, count, MOST_CONTACTS);
        if (count == before) {
            break;
        }
        solution = amb_solve(planes, count, move);
    }
    move_within(motion, planes, &solution);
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
    (motion->hull != NULL ? move_as_hull : move_as_capsule)(motion, move);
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
