// A seeded jumble of every kind of shape, and a seeded player for it.
#ifndef AMB_TESTS_SUPPORT_CLUTTER_H
#define AMB_TESTS_SUPPORT_CLUTTER_H

#include "math/pose.h"
#include "soak/dice.h"
#include "support/yard.h"

static inline float roll(struct dice *dice, double low, double high) {
    return (float)dice_between(dice, low, high);
}

// A walled floor of 16 m. With `moving`, some of what is on it spins, and some is one-way or soft.
static inline void add_clutter(struct yard *yard, uint64_t seed, bool moving) {
    struct dice dice = dice_seeded(seed, 0);
    yard_box(yard, -9, -1, -9, 9, 0, 9);
    for (int side = -1; side <= 1; side += 2) {
        yard_box(yard, 8.5 * side - 0.5, 0, -9, 8.5 * side + 0.5, 9, 9);
        yard_box(yard, -9, 0, 8.5 * side - 0.5, 9, 9, 8.5 * side + 0.5);
    }
    for (uint32_t i = 0; i < 60; i++) {
        float n[12];
        for (int k = 0; k < 12; k++) {
            n[k] = roll(&dice, -1, 1);
        }
        amble_body_desc body = amble_default_body_desc();
        body.pose = (amble_pose){{7.5 * (double)n[0], 0.4 * (double)n[1], 7.5 * (double)n[2]},
                                 amb_quat_unit((amble_quat){0.3f * n[3], n[4], 0.3f * n[5], 1})};
        body.shape = i % 5;
        body.half = v3(0.8f + 0.6f * n[6], 0.4f + 0.3f * n[7], 0.8f + 0.6f * n[8]);
        body.radius = 0.5f + 0.3f * n[9];
        body.axis = v3(n[10], 0.5f, n[11]);
        const amble_vec3 points[] = {{n[3], 0, n[4]}, {1, n[5], 0},  {-1, n[6], 0.5f},
                                     {n[7], 0.8f, 1}, {0, n[8], -1}, {n[9], 1.5f, n[10]}};
        if (body.shape == AMBLE_SHAPE_MESH) {
            body.mesh = i % 2 == 0 ? amble_mesh_create_hull(yard->level, points, 6, NULL)
                                   : amble_mesh_create(yard->level,
                                                       &(amble_mesh_desc){sizeof(amble_mesh_desc), sizeof *points, 6, 2,
                                                                          points, NULL, NULL},
                                                       NULL);
        }
        if (moving) {
            body.kind = i % 7 == 0 ? AMBLE_BODY_KINEMATIC : AMBLE_BODY_FIXED;
            body.spin.y = n[11];
            body.flags = i % 15 == 5 ? AMBLE_BODY_ONE_WAY : 0U;
            body.push_limit = i % 19 == 3 ? 1.0f : AMBLE_NONE;
        }
        yard_add(yard, body);
    }
}

// From its seed and the tick alone.
static inline amble_intent seeded_intent(uint64_t seed, int tick) {
    struct dice dice = dice_seeded(seed, (uint64_t)(tick / 37));
    amble_intent intent = amble_default_intent();
    intent.move.x = roll(&dice, -1, 1);
    intent.move.z = roll(&dice, -1, 1);
    intent.move = dice_chance(&dice, 0.15) ? v3_zero() : intent.move;
    intent.jump = dice_chance(&dice, 0.3) && tick % 37 < 9;
    intent.crouch = dice_chance(&dice, 0.1);
    return intent;
}

#endif
