// The pogo and dynamic movers: a shorter capsule, held over the ground by a damped spring.
#include "character/tick.h"

// Of the capsule's. A ray would fall through cracks.
#define HOVER_PROBE_SHARE 0.5f

static void cast_for_foothold(struct tick *tick, float below, struct contact *ground) {
    const struct build *build = tick->build;
    float radius = HOVER_PROBE_SHARE * tick->desc->radius;
    struct sphere_sweep sweep = {tick->foot, radius, v3_neg(tick->up), build->reach + build->rest - radius + below,
                                 FLT_MAX};
    struct contact hits[TICK_CONTACTS];
    int count = amb_neighbourhood_sweep(tick->near, &sweep, &tick->ground, hits, TICK_CONTACTS);
    amble_surface standing = state_ground(tick->state);
    float slack = 2.0f * TICK_TOLERANCE - min_f(tick->risen, 0.0f);
    for (const struct contact *hit = hits; hit < hits + count; hit++) {
        float height = tick_height_of(tick, v3_sub(hit->point, tick_feet(tick)));
        bool passable = (hit->traits & TRAIT_ONE_WAY) != 0 && height > slack && !same_body(&hit->surface, &standing);
        if (tick_is_walkable(tick, hit->face) && !passable) {
            *ground = *hit;
            return;
        }
    }
}

static bool find_foothold(struct tick *tick, float below, struct contact *ground) {
    *ground = (struct contact){.point = tick->foot};
    cast_for_foothold(tick, below, ground);
    if (tick->world->pogo_cast != NULL) {
        amble_foothold foothold = {tick_world_point(tick, ground->point), ground->surface, ground->face, 0};
        tick->world->pogo_cast(tick->world->pogo_user, tick->desc->tag, tick->state->feet, tick->up, &foothold);
        vec3 offset = point_sub(foothold.at, tick->state->feet);
        if (foothold.surface.body != 0 &&
            !(v3_length(offset) < 500.0f && abs_f(v3_square(foothold.normal) - 1.0f) < 1e-3f)) {
            amb_neighbourhood_fail(tick->near, AMBLE_INVALID,
                                   "the pogo cast gave a place out of reach, or no unit normal");
            return false;
        }
        ground->traits = same_body(&foothold.surface, &ground->surface) ? ground->traits : TRAIT_KINEMATIC;
        ground->surface = foothold.surface;
        ground->point = v3_add(tick_feet(tick), offset);
        ground->normal = ground->face = foothold.normal;
    }
    return ground->surface.body != 0;
}

// Returns how far the ground is above its feet.
static float keep_foothold(struct tick *tick) {
    struct character_state *state = tick->state;
    bool grounded = state->mode == AMBLE_MODE_GROUND;
    float falling = tick_height_of(tick, v3_add(state->velocity, state->carried));
    // A spring that is still on its way down to a lower step keeps reaching for it.
    float below = grounded ? tick->desc->snap + max_f(-tick_height_of(tick, state->support), 0.0f) : 0.0f;
    below = min_f(below, tick->desc->snap + tick->build->rest) + TICK_TOLERANCE;
    struct contact ground;
    if ((grounded || tick_height_of(tick, state->velocity) <= 0.0f) && find_foothold(tick, below, &ground)) {
        amb_land(tick, &(struct footing){.contact = ground});
        state->spring = grounded || state_is_swimming(state) ? state->spring : falling;
        return tick_height_of(tick, state->support);
    }
    if (grounded) {
        amb_leave_ground(tick);
    } else if (state_is_swimming(state)) {
        amb_state_leave_ground(state, state->mode);
    }
    return 0.0f;
}

// Implicit, so that it is stable at any rate. Returns the impulse that it takes.
static float work_spring(struct tick *tick, float height) {
    const amble_character_desc *desc = tick->desc;
    float dt = tick->dt;
    float omega = 2.0f * AMB_PI * desc->pogo_hertz;
    float speed = tick->state->spring;
    float wanted =
        (speed + omega * omega * height * dt) / (1.0f + omega * dt * (2.0f * desc->pogo_damping + omega * dt));
    float weight = desc->mass * tick->gravity;
    float impulse = desc->mass * (wanted - speed) + weight * dt;
    if (desc->mover == AMBLE_MOVER_DYNAMIC) {
        float least_weight = max_f(weight, desc->mass);
        float push = desc->pogo_push_force >= 0.0f ? desc->pogo_push_force : 20.0f * least_weight;
        float pull = desc->pogo_pull_force >= 0.0f ? desc->pogo_pull_force : 2.0f * least_weight;
        impulse = clamp_f(impulse, -pull * dt, push * dt);
        wanted = speed + (impulse - weight * dt) / desc->mass;
    }
    tick->state->spring = abs_f(wanted) < TICK_SLOP && abs_f(height) < TICK_SLOP ? 0.0f : wanted;
    return impulse;
}

static vec3 along_slope(const struct tick *tick, vec3 move) {
    bool grounded = tick->state->mode == AMBLE_MODE_GROUND;
    return v3_along(move, tick->up, grounded ? v3_dot(tick_gradient(tick, tick->state->ground_normal), move) : 0.0f);
}

static void hover_as_pogo(struct tick *tick, vec3 move) {
    struct character_state *state = tick->state;
    amb_fly(tick, along_slope(tick, move));
    state->velocity = state->mode == AMBLE_MODE_GROUND ? tick_level(tick, state->velocity) : state->velocity;
    float height = keep_foothold(tick);
    if (state->mode == AMBLE_MODE_GROUND || (state->ground_body != 0 && height > 0.0f)) {
        amb_weigh_on_ground(tick, work_spring(tick, height));
        vec3 before = tick->moved;
        amb_slide(tick, v3_scale(tick->up, state->spring * tick->dt));
        vec3 moved = v3_sub(tick->moved, before);
        state->support = v3_sub(state->support, moved);
        tick->risen += tick_height_of(tick, moved);
        state->spring =
            abs_f(tick_height_of(tick, moved)) < 0.5f * abs_f(state->spring) * tick->dt ? 0.0f : state->spring;
    }
}

// The engine will move it. This only says where to, short of anything that so long a move might pass through.
static void hover_as_body(struct tick *tick, vec3 move) {
    struct character_state *state = tick->state;
    float height = keep_foothold(tick);
    if (state->mode == AMBLE_MODE_GROUND) {
        // A kinematic floor is already where this tick ends.
        bool ahead = tick->carrier.body != 0;
        amb_weigh_on_ground(
            tick, work_spring(tick, height - (ahead ? tick_height_of(tick, state->carried) * tick->dt : 0.0f)));
        move = v3_along(along_slope(tick, tick_level(tick, move)), v3_along(state->carried, tick->up, state->spring),
                        tick->dt);
    } else if (state->ground_body != 0) {
        move = v3_along(move, tick->up, max_f(height - tick_height_of(tick, move), 0.0f));
    }
    struct contact contacts[TICK_CONTACTS];
    int count = amb_tick_touch(tick, v3_zero(), tick->desc->skin, contacts);
    for (int i = 0; i < count; i++) {
        amb_tick_note_obstacle(tick, &contacts[i]);
        tick->give = clamp_f(tick->build->reach - contacts[i].distance, tick->give, 0.45f * tick->build->reach);
    }
    if (v3_length(move) > tick->build->stride) {
        tick->solid.without |= TRAIT_DYNAMIC;
        amb_fly(tick, move);
        state->velocity = state->mode == AMBLE_MODE_GROUND ? tick_level(tick, state->velocity) : state->velocity;
    } else {
        tick->risen = tick_height_of(tick, move);
        amb_tick_move(tick, move);
    }
}

void amb_hover(struct tick *tick, vec3 move) {
    (tick->desc->mover == AMBLE_MOVER_POGO ? hover_as_pogo : hover_as_body)(tick, move);
}

bool amb_hover_settle(struct tick *tick) {
    struct contact ground;
    bool found = find_foothold(tick, tick->desc->skin + TICK_TOLERANCE, &ground);
    if (found) {
        amb_land(tick, &(struct footing){.contact = ground});
    }
    return found;
}
