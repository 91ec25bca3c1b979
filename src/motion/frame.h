// A tick is worked in the frame of what carries the character, or last did. Whatever travels with that frame is fixed,
// and every other surface has a drift: its velocity as seen from there.
#ifndef AMB_MOTION_FRAME_H
#define AMB_MOTION_FRAME_H

#include "motion/shape.h"
#include "motion/state.h"
#include "world/world.h"

// How the frame moves over one tick.
struct carry {
    vec3 move;
    vec3 velocity;      // At the end of the tick, with the belt's.
    vec3 belt;          // A conveyor's velocity. It is walked, so that steps and slopes count.
    float inherit_left; // At the end of the tick.
    bool by_body;       // The poses are set.
    amble_pose from, to;
    const char *fault; // In what the source said of the ground, or NULL.
};

void amb_find_carry(struct carry *carry, const amble_world *world, const amble_character_desc *desc,
                    const struct build *build, const struct motion_state *state, bool afloat, float dt);

// Where a point or a direction that is fixed in the frame ends the tick.
amble_point amb_carry_point(const struct carry *carry, amble_point point);
vec3 amb_carry_direction(const struct carry *carry, vec3 direction);

// How a point that is fixed to a body moves between two poses. Mapping it through them cannot drift.
vec3 amb_travel_at(const amble_pose *from, const amble_pose *to, amble_point at);

// Of the point of a body that ends the tick at `at`, which for a dynamic one is where it is now.
vec3 amb_body_velocity(const amble_body *body, amble_point at, float dt);

#endif
