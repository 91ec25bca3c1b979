// A mover turns the move that a mode wants into motion.
#ifndef AMB_MOVERS_MOVER_H
#define AMB_MOVERS_MOVER_H

#include "motion/motion.h"

struct mover {
    // On the ground or in the air. With STANCE_AFLOAT, in water.
    void (*move)(struct motion *motion, vec3 move);

    // Takes the ground that it was put down on, if there is any.
    void (*settle)(struct motion *motion);

    // Its acceleration toward a velocity, on ground with this grip, and in the air.
    float (*drive_on_ground)(struct motion *motion, vec3 target, float grip);
    float (*drive_in_air)(const struct motion *motion);

    // Ends the tick.
    void (*finish)(struct motion *motion);
};

const struct mover *amb_kinematic_mover(void);
const struct mover *amb_pogo_mover(void);
const struct mover *amb_dynamic_mover(void);

static inline const struct mover *mover_of(const amble_character_desc *desc) {
    if (desc->mover == AMBLE_MOVER_KINEMATIC) {
        return amb_kinematic_mover();
    }
    return desc->mover == AMBLE_MOVER_POGO ? amb_pogo_mover() : amb_dynamic_mover();
}

// What the description says, for a mover that adds nothing to it.
static inline float mover_acceleration(const struct motion *motion) {
    const amble_character_desc *desc = motion->desc;
    return v3_is_zero(motion->wish) && desc->braking >= 0.0f ? desc->braking : desc->acceleration;
}

static inline float mover_air_acceleration(const struct motion *motion) {
    return motion->desc->air_acceleration;
}

#endif
