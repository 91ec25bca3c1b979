// Moving a level's bodies.
#include "base/error.h"
#include "level/level.h"
#include "math/pose.h"

static amble_status find_to_move(amble_level *level, uint64_t id, bool kinematic, const amble_pose *pose,
                                 struct level_body **body, amble_error *error) {
    *body = amb_level_find(level, id, error);
    if (*body == NULL) {
        return AMBLE_NOT_FOUND;
    }
    if (kinematic && (*body)->desc.kind != AMBLE_BODY_KINEMATIC) {
        return amb_fail(error, AMBLE_INVALID, "body %llu is fixed; only a kinematic body moves",
                        (unsigned long long)id);
    }
    if (!pose_valid(pose)) {
        return amb_fail(error, AMBLE_INVALID, "pose needs a finite position in range and a unit quaternion");
    }
    return AMBLE_OK;
}

amble_status amble_level_move(amble_level *level, uint64_t body, amble_pose pose, amble_error *error) {
    struct level_body *found;
    amble_status status = find_to_move(level, body, true, &pose, &found, error);
    if (status == AMBLE_OK) {
        found->target = pose;
        found->has_target = true;
    }
    return status;
}

amble_status amble_level_teleport(amble_level *level, uint64_t body, amble_pose pose, amble_error *error) {
    struct level_body *found;
    amble_status status = find_to_move(level, body, false, &pose, &found, error);
    if (status == AMBLE_OK) {
        found->desc.pose = found->from = pose;
        found->has_target = false;
        amb_level_refit(level, found);
    }
    return status;
}

// One that would leave the world's range stops at its edge.
static amble_pose coasted(const amble_body_desc *desc, float dt) {
    amble_pose pose = desc->pose;
    pose.position = w3_along(pose.position, w3_of(desc->velocity), (double)dt);
    if (!v3_is_zero(desc->spin) && dt > 0.0f) {
        pose.rotation = amb_quat_unit(quat_mul(amb_quat_from_spin(desc->spin, (double)dt), pose.rotation));
    }
    return pose_valid(&pose) ? pose : desc->pose;
}

amble_status amble_level_step(amble_level *level, float dt, amble_error *error) {
    if (amb_check_dt(dt, error) != AMBLE_OK) {
        return AMBLE_INVALID;
    }
    for (uint32_t i = 0; i < level->kinematic_count; i++) {
        struct level_body *body = &level->bodies[level->kinematic[i]];
        bool was_still = pose_equal(&body->from, &body->desc.pose);
        // A tick of no length moves no character, so a body that is sent somewhere waits for the next.
        bool sent = body->has_target && dt > 0.0f;
        body->from = body->desc.pose;
        body->desc.pose = sent ? body->target : coasted(&body->desc, dt);
        body->has_target = body->has_target && !sent;
        if (!was_still || !pose_equal(&body->from, &body->desc.pose)) {
            amb_level_refit(level, body);
        }
    }
    return AMBLE_OK;
}

amble_status amble_level_get_motion(const amble_level *level, uint64_t body, amble_motion *motion, amble_error *error) {
    const struct level_body *found = amb_level_find(level, body, error);
    if (found == NULL) {
        return AMBLE_NOT_FOUND;
    }
    const amble_body_desc *desc = &found->desc;
    *motion = (amble_motion){desc->pose, found->from, found->target, desc->velocity, desc->spin, found->has_target, 0};
    return AMBLE_OK;
}

amble_status amble_level_set_motion(amble_level *level, uint64_t body, const amble_motion *motion, amble_error *error) {
    struct level_body *found;
    amble_status status = find_to_move(level, body, true, &motion->pose, &found, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (!pose_valid(&motion->from) || (motion->has_target && !pose_valid(&motion->target)) ||
        !speed_in_range(motion->velocity) || !speed_in_range(motion->spin)) {
        return amb_fail(error, AMBLE_INVALID, "from, target, velocity or spin is not finite, or is out of range");
    }
    found->desc.pose = motion->pose;
    found->desc.velocity = motion->velocity;
    found->desc.spin = motion->spin;
    found->from = motion->from;
    found->target = motion->target;
    found->has_target = motion->has_target != 0;
    amb_level_refit(level, found);
    return AMBLE_OK;
}
