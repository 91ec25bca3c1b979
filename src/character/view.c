// Reading a character.
#include "character/world.h"

#include "base/error.h"
#include "math/pose.h"
#include "math/trig.h"

const char *amble_mode_name(amble_mode mode) {
    static const char *const names[] = {"air", "ground",  "slide", "swim",   "dive",
                                        "sit", "carried", "climb", "mantle", "custom"};
    return mode < sizeof names / sizeof names[0] ? names[mode] : "";
}

static bool is_grounded(const struct character_state *state) {
    return state->mode == AMBLE_MODE_GROUND || (state->mode == AMBLE_MODE_SIT && state->ground_body != 0);
}

void amble_character_read(const amble_character *character, amble_view *view, uint32_t size) {
    const struct character_state *state = &character->state;
    const amble_character_desc *desc = &character->desc;
    amble_quat tilt = amb_quat_between(v3(0.0f, 1.0f, 0.0f), state->axis);
    vec3 heading = quat_rotate(quat_inverse(tilt), state->forward);
    amble_quat turn = heading.z > 0.0f ? (amble_quat){0.0f, heading.x, 0.0f, 1.0f + heading.z}
                                       : (amble_quat){0.0f, 1.0f - heading.z, 0.0f, heading.x};
    float height = character_height(desc, state);
    bool grounded = is_grounded(state);
    amble_view own = {
        .mode = state->mode,
        .tag = desc->tag,
        .ticks = state->ticks,
        .feet = state->feet,
        .centre = point_add(state->feet, v3_scale(state->axis, desc->skin + 0.5f * (height + character->build.rest))),
        .ground = grounded ? state_ground(state) : (amble_surface){0},
        .velocity = state->velocity,
        .carried = state->carried,
        .up = state->axis,
        .forward = state->forward,
        .ground_normal = grounded || state->mode == AMBLE_MODE_SLIDE ? state->ground_normal : v3_zero(),
        .wall_normal = state->wall_normal,
        .ceiling_normal = state->ceiling_normal,
        .yaw = (float)amb_atan2((double)heading.x, (double)heading.z),
        .grounded = grounded,
        .sliding = state->mode == AMBLE_MODE_SLIDE,
        .on_wall = !v3_is_zero(state->wall_normal),
        .crushed = state_has(state, STATE_CRUSHED),
        .crouching = height != desc->height,
        .radius = desc->radius,
        .height = height,
        .clearance = desc->skin + character->build.rest,
        .rotation = quat_mul(tilt, amb_quat_unit(turn)),
    };
    amb_write_sized(view, size, &own, sizeof own);
}

void amble_character_read_gait(const amble_character *character, amble_gait *gait, uint32_t size) {
    const struct character_state *state = &character->state;
    bool sneaking = state_has(state, STATE_SNEAK | STATE_SNEAKING);
    bool can_run = !state_has(state, STATE_SPENT | STATE_LIMP | STATE_SNEAKING | STATE_CROUCHING) &&
                   !state_is_held(state) && state->mode <= AMBLE_MODE_GROUND;
    float speed = v3_length(v3_across(state->velocity, state->up));
    float breath = character_max_breath(character);
    amble_gait own = {
        .speed = speed,
        .vertical_speed = state->vertical_speed,
        .stride_phase = state->stride_phase,
        .landing = state->landing,
        .step_offset = state->step_offset,
        .water_depth = state->water_depth,
        .swim_phase = state->swim_phase,
        .breath = max_f(breath - state->breath_lost, 0.0f),
        .max_breath = breath,
        .sit_progress = state->mode == AMBLE_MODE_SIT ? state->progress : 0.0f,
        .moving = speed > 0.01f,
        .running = speed > 0.01f && can_run && !sneaking && state_has(state, STATE_RUN),
        .can_run = can_run,
        .sneaking = sneaking,
        .floating = state->mode == AMBLE_MODE_SWIM,
        .on_seat = state_has(state, STATE_ON_SEAT),
        .held = state_is_held(state),
        .too_steep = state_has(state, STATE_TOO_STEEP) || state->mode == AMBLE_MODE_SLIDE,
    };
    amb_write_sized(gait, size, &own, sizeof own);
}

const amble_touch *amble_character_touches(const amble_character *character, uint32_t *count) {
    *count = character->outcome.touch_count;
    return character->outcome.touches;
}

float amble_angle_wrap(float angle) {
    const double turn = 6.283185307179586;
    return abs_f(angle) < 1e15f ? (float)((double)angle - turn * (double)floor_d((double)angle / turn + 0.5)) : 0.0f;
}

float amble_angle_approach(float angle, float target, float most) {
    return amble_angle_wrap(angle + clamp_f(amble_angle_wrap(target - angle), -most, most));
}

float amble_angle_ease(float angle, float target, float half_life, float dt) {
    return amble_angle_wrap(angle + amble_angle_wrap(target - angle) * (1.0f - amb_decay(dt, half_life)));
}
