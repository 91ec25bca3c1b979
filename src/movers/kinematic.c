// The kinematic mover: the shape itself stands on the ground, and goes exactly where it is sent.
#include "movers/mover.h"

#include "motion/bodies.h"
#include "motion/fly.h"
#include "motion/ground.h"

#include "motion/travel.h"
#include "motion/walk.h"

static void move_kinematic(struct motion *motion, vec3 move) {
    if (motion->stance != STANCE_AFLOAT) {
        amb_travel(motion, move);
        return;
    }
    float rise = along_up(motion, move);
    amb_walk(motion, across_up(motion, move));
    if (rise > 0.0f || (rise < 0.0f && motion->state->ground.body == 0)) {
        amb_forget_ground(motion->state);
        amb_fly(motion, v3_scale(motion->up, rise));
    }
}

static void settle_kinematic(struct motion *motion) {
    struct footing footing;
    if (!amb_find_landing(motion, v3_zero(), motion->desc->skin + TOLERANCE, &footing)) {
        return;
    }
    vec3 delta = v3_scale(motion->up, abs_f(footing.rise) > ROUNDING ? footing.rise : 0.0f);
    if (amb_is_clear(motion, delta)) {
        amb_land(motion, &footing);
        motion->state->support = v3_sub(motion->state->support, delta);
        amb_move_by(motion, delta);
    }
}

static float drive_kinematic(struct motion *motion, vec3 target, float grip) {
    (void)target;
    return grip * mover_acceleration(motion);
}

static void finish_kinematic(struct motion *motion) {
    if ((motion->traits & TRAIT_DYNAMIC) == 0) {
        return;
    }
    amb_push_bodies(motion);
    if (motion->stance != STANCE_AFLOAT) {
        amb_weigh_on_ground(motion, motion->desc->mass * motion->gravity * motion->dt);
    }
}

const struct mover *amb_kinematic_mover(void) {
    static const struct mover mover = {move_kinematic, settle_kinematic, drive_kinematic, mover_air_acceleration,
                                       finish_kinematic};
    return &mover;
}
