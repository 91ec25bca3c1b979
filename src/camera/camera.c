// The camera lies on a straight, clear line from a point inside the character, so it is never behind anything.
#include "base/error.h"
#include "character/character.h"
#include "math/pose.h"
#include "math/trig.h"

#include <amble/camera.h>
#include <amble/mover.h>

#define CAMERA_FOLLOW_TIME 0.06f // Half-life of a change of up, or of height.
#define CAMERA_SITTING 0.45f     // The share of its height that sitting takes off.
#define CAMERA_MARGIN 2e-3f      // Metres short of what it meets.

void amble_camera_init(amble_camera *camera, uint32_t size) {
    static const amble_camera defaults = {
        .pivot_height = 1.45f,
        .eye_height = 1.62f,
        .side_share = 0.3f,
        .min_side = 0.6f,
        .max_side = 1.9f,
        .min_distance = 1.2f,
        .max_distance = 12.0f,
        .min_pitch = -1.35f,
        .max_pitch = 1.1f,
        .clearance = 0.2f,
        .ease_time = 0.15f,
        .settle_time = 0.7f,
        .settle_delay = 1.2f,
        .pitch = -0.25f,
        .distance = 4.0f,
        .vertical.y = 1.0f,
        .reach = 1.0f,
        .idle = 1e3f,
    };
    amb_write_sized(camera, size, &defaults, sizeof defaults);
}

static vec3 turned_left(vec3 heading, vec3 vertical, float angle) {
    struct sin_cos turn = amb_sin_cos((double)amble_angle_wrap(angle));
    return v3_unit(v3_along(v3_scale(heading, (float)turn.cos), v3_cross(vertical, heading), (float)turn.sin));
}

void amble_camera_look(amble_camera *camera, float right, float up) {
    if (finite_f(right + up) && (right != 0.0f || up != 0.0f)) {
        camera->heading = turned_left(camera->heading, camera->vertical, -right);
        camera->pitch = clamp_f(camera->pitch + up, camera->min_pitch, camera->max_pitch);
        camera->idle = 0.0f;
    }
}

void amble_camera_zoom(amble_camera *camera, float factor) {
    if (finite_f(factor)) {
        camera->distance = clamp_f(camera->distance * factor, camera->min_distance, camera->max_distance);
    }
}

static amble_status refuse_eyes(const struct character_state *state, amble_error *error) {
    if (state->mode == AMBLE_MODE_SIT) {
        return amb_fail(error, AMBLE_SITTING, "there is no first person while it is sitting");
    }
    if (state->mode == AMBLE_MODE_CARRIED) {
        return amb_fail(error, AMBLE_RIDING, "there is no first person while it is riding");
    }
    return state_has(state, STATE_NO_EYES) ? amb_fail(error, AMBLE_FORBIDDEN, "the game forbids first person just now")
                                           : AMBLE_OK;
}

amble_status amble_camera_use_eyes(amble_camera *camera, const amble_character *character, bool first_person,
                                   amble_error *error) {
    amble_status status = first_person ? refuse_eyes(&character->state, error) : AMBLE_OK;
    if (status == AMBLE_OK && first_person != (camera->first_person != 0)) {
        camera->first_person = first_person;
        camera->reach = first_person ? 1.0f : 0.0f;
    }
    return status;
}

amble_vec3 amble_camera_move(const amble_camera *camera, float right, float ahead) {
    vec3 move = v3_along(v3_scale(camera->heading, ahead), v3_cross(camera->heading, camera->vertical), right);
    return finite_f(v3_square(move)) ? v3_limit(move, 1.0f) : v3_zero();
}

static void follow_up(amble_camera *camera, const struct character_state *state, float keep) {
    bool fresh = v3_is_zero(camera->heading);
    vec3 from = v3_unit(camera->vertical);
    // Upside down, there is no shorter way to ease; it goes over the top.
    vec3 goal = v3_dot(from, state->motion.axis) < -0.99f ? camera->heading : state->motion.axis;
    vec3 vertical = fresh || v3_is_zero(from) ? state->motion.axis : v3_unit(v3_along(goal, v3_sub(from, goal), keep));
    vec3 heading = v3_unit(v3_across(
        fresh ? state->motion.forward : quat_rotate(amb_quat_between(from, vertical), camera->heading), vertical));
    camera->vertical = v3_is_zero(heading) ? state->motion.axis : vertical;
    camera->heading = v3_is_zero(heading) ? state->motion.forward : heading;
}

// Less for a body that comes toward it, which would otherwise send it round and round.
static void settle_behind(amble_camera *camera, const struct character_state *state, float dt) {
    vec3 way =
        v3_across(state->mode == AMBLE_MODE_CARRIED ? state->motion.carried : state->motion.velocity, camera->vertical);
    camera->idle = min_f(camera->idle + dt, 1e3f);
    if (camera->locked || camera->first_person || camera->idle < camera->settle_delay || v3_square(way) < 0.01f) {
        return;
    }
    float ahead = v3_dot(v3_unit(way), camera->heading);
    float angle =
        (float)amb_atan2((double)v3_dot(v3_unit(way), v3_cross(camera->vertical, camera->heading)), (double)ahead);
    float eagerness = min_f(1.05f + ahead, 1.0f);
    camera->heading =
        turned_left(camera->heading, camera->vertical, angle * (1.0f - amb_decay(dt * eagerness, camera->settle_time)));
}

// From the feet.
static vec3 wished_place(const amble_camera *camera, const struct character_state *state) {
    float height = (camera->first_person ? camera->eye_height : camera->pivot_height) - camera->lowered +
                   state->motion.step_offset;
    vec3 place = v3_scale(state->motion.axis, height);
    if (camera->first_person) {
        return place;
    }
    float side = camera->side_share == 0.0f
                     ? 0.0f
                     : clamp_f(abs_f(camera->side_share) * camera->distance, camera->min_side, camera->max_side);
    return v3_along(v3_along(place, camera->right, camera->side_share < 0.0f ? -side : side), camera->forward,
                    -camera->distance);
}

static amble_status keep_clear(amble_camera *camera, const amble_character *character, amble_point feet, float dt,
                               amble_error *error) {
    const struct character_state *state = &character->state;
    const amble_character_desc *desc = &character->desc;
    float lowest = character->build.reach + character->build.rest;
    float height = (camera->first_person ? camera->eye_height : camera->pivot_height) - camera->lowered +
                   state->motion.step_offset;
    vec3 start =
        v3_scale(state->motion.axis,
                 max_f(min_f(height, character_height(desc, state) + desc->skin - character->build.radius), lowest));
    vec3 way = v3_sub(wished_place(camera, state), start);

    amble_query query = amble_default_query(point_add(feet, start));
    query.layers = desc->layers;
    query.tag = desc->tag;
    query.filter = character->world->filter;
    query.filter_user = character->world->filter_user;
    amble_hit hit;
    amble_status status = amble_cast_sphere(character->world, &query, min_f(camera->clearance, character->build.radius),
                                            way, &hit, error);
    if (status == AMBLE_OK) {
        float free = hit.fraction < 1.0f ? max_f(hit.fraction - CAMERA_MARGIN / v3_length(way), 0.0f) : 1.0f;
        float keep = camera->first_person ? 0.0f : amb_decay(dt, camera->ease_time);
        camera->reach = clamp_f(free + (camera->reach - free) * keep, 0.0f, free);
        camera->position = point_add(query.origin, v3_scale(way, camera->reach));
    }
    return status;
}

static bool camera_is_sound(const amble_camera *camera) {
    bool sound = camera->clearance >= 0.0f;
    for (size_t at = offsetof(amble_camera, pivot_height); at < offsetof(amble_camera, forward); at += sizeof(float)) {
        float number;
        memcpy(&number, (const char *)camera + at, sizeof number);
        sound = sound && (abs_f(number) <= 2e3f || at == offsetof(amble_camera, locked) ||
                          at == offsetof(amble_camera, first_person));
    }
    return sound;
}

amble_status amble_camera_update(amble_camera *camera, const amble_character *character, const amble_point *feet,
                                 float dt, amble_error *error) {
    const struct character_state *state = &character->state;
    amble_camera own = amble_default_camera();
    amble_status status = AMB_READ_SIZED(amble_camera, &own, camera, error);
    status = status == AMBLE_OK ? amb_check_dt(dt, error) : status;
    if (status != AMBLE_OK || !camera_is_sound(&own)) {
        return status != AMBLE_OK
                   ? status
                   : amb_fail(error, AMBLE_INVALID, "a number of the camera's is not finite, or is out of range");
    }
    if (refuse_eyes(state, NULL) != AMBLE_OK) {
        amble_camera_use_eyes(&own, character, false, NULL);
    }
    float keep = amb_decay(dt, CAMERA_FOLLOW_TIME);
    float height = character->desc.height;
    float lowered = height - character_height(&character->desc, state) +
                    (state->mode == AMBLE_MODE_SIT ? CAMERA_SITTING * height : 0.0f);
    own.lowered = lowered + (own.lowered - lowered) * keep;
    follow_up(&own, state, keep);
    settle_behind(&own, state, dt);
    own.pitch = clamp_f(own.pitch, own.min_pitch, own.max_pitch);
    own.distance = clamp_f(own.distance, own.min_distance, own.max_distance);
    struct sin_cos pitch = amb_sin_cos((double)own.pitch);
    own.forward = v3_along(v3_scale(own.heading, (float)pitch.cos), own.vertical, (float)pitch.sin);
    own.right = v3_cross(own.heading, own.vertical);
    own.up = v3_cross(own.right, own.forward);
    status = keep_clear(&own, character, feet != NULL ? *feet : state->motion.feet, dt, error);
    if (status == AMBLE_OK) {
        amb_write_sized(camera, camera->size, &own, sizeof own);
    }
    return status;
}
