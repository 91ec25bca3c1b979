// The pogo mover: it flies, and a spring keeps it over the ground.
#include "movers/mover.h"

#include "motion/bodies.h"
#include "movers/hover.h"
#include "movers/spring.h"

static void move_pogo(struct motion *motion, vec3 move) {
    struct motion_state *state = motion->state;
    amb_spring_travel(motion, amb_along_slope(motion, move));
    state->velocity = motion->stance == STANCE_STANDING ? across_up(motion, state->velocity) : state->velocity;
    float height = amb_keep_foothold(motion);
    if (motion->stance == STANCE_STANDING || (state->ground.body != 0 && height > 0.0f)) {
        amb_weigh_on_ground(motion, amb_work_spring(motion, height, FLT_MAX, FLT_MAX));
        vec3 before = motion->moved;
        amb_bob(motion, state->spring * motion->dt);
        vec3 moved = v3_sub(motion->moved, before);
        state->support = v3_sub(state->support, moved);
        state->spring =
            abs_f(along_up(motion, moved)) < 0.5f * abs_f(state->spring) * motion->dt ? 0.0f : state->spring;
    }
}

// Friction takes the speed that its move does not ask for.
static float drive_pogo(struct motion *motion, vec3 target, float grip) {
    struct motion_state *state = motion->state;
    const amble_character_desc *desc = motion->desc;
    vec3 way = v3_unit(target);
    vec3 asked = v3_scale(way, clamp_f(v3_dot(state->velocity, way), 0.0f, v3_length(target)));
    vec3 rest = v3_sub(state->velocity, asked);
    float speed = v3_length(rest);
    float lost = max_f(speed, desc->stop_speed) * desc->friction * grip * motion->dt;
    state->velocity = v3_along(asked, rest, lost < speed ? 1.0f - lost / speed : 0.0f);
    // It is lost over the tick and not at its start, or the move would not be what the velocity says.
    float share = lost < speed ? lost / speed : speed / max_f(lost, FLT_MIN);
    motion->eased = v3_along(motion->eased, rest, 0.5f * share * motion->dt);
    return v3_is_zero(motion->wish) && desc->braking < 0.0f ? 0.0f : grip * mover_acceleration(motion);
}

const struct mover *amb_pogo_mover(void) {
    static const struct mover mover = {move_pogo, amb_spring_settle, drive_pogo, mover_air_acceleration,
                                       amb_push_bodies};
    return &mover;
}
