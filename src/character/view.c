// Reading a character.
#include "character/character.h"

#include "base/error.h"
#include "math/pose.h"
#include "math/trig.h"

const char *amble_mode_name(amble_mode mode) {
    static const char *const names[] = {"air",     "ground", "slide",  "swim",   "dive", "sit",
                                        "carried", "climb",  "mantle", "custom", "hang"};
    return mode < sizeof names / sizeof names[0] ? names[mode] : "";
}

static bool is_grounded(const struct character_state *state) {
    if (state_own_mode(state) != 0) {
        return state->motion.ground.body != 0 && !motion_has(&state->motion, MOTION_GRIPPING);
    }
    return state->mode == AMBLE_MODE_GROUND || (state->mode == AMBLE_MODE_SIT && !state_has(state, STATE_ON_SEAT));
}

void amble_character_read(const amble_character *character, amble_view *view, uint32_t size) {
    const struct character_state *state = &character->state;
    const amble_character_desc *desc = &character->desc;
    amble_quat tilt = amb_quat_between(v3(0.0f, 1.0f, 0.0f), state->motion.axis);
    vec3 heading = quat_rotate(quat_inverse(tilt), state->motion.forward);
    amble_quat turn = heading.z > 0.0f ? (amble_quat){0.0f, heading.x, 0.0f, 1.0f + heading.z}
                                       : (amble_quat){0.0f, 1.0f - heading.z, 0.0f, heading.x};
    float height = character_height(desc, state);
    bool grounded = is_grounded(state);
    amble_view own = {
        .mode = state->mode,
        .tag = desc->tag,
        .ticks = state->ticks,
        .feet = state->motion.feet,
        .centre = point_add(state->motion.feet,
                            v3_scale(state->motion.axis, desc->skin + 0.5f * (height + character->build.rest))),
        .ground = grounded ? state->motion.ground : (amble_surface){0},
        .velocity = state->motion.velocity,
        .carried = state->motion.carried,
        .up = state->motion.axis,
        .forward = state->motion.forward,
        .ground_normal = grounded || state->mode == AMBLE_MODE_SLIDE ? state->motion.ground_normal : v3_zero(),
        .wall_normal = state->motion.wall_normal,
        .ceiling_normal = state->motion.ceiling_normal,
        .yaw = (float)amb_atan2((double)heading.x, (double)heading.z),
        .grounded = grounded,
        .sliding = state->mode == AMBLE_MODE_SLIDE,
        .on_wall = !v3_is_zero(state->motion.wall_normal),
        .crushed = motion_has(&state->motion, MOTION_CRUSHED),
        .crouching = height != desc->height,
        .radius = desc->radius,
        .height = height,
        .clearance = desc->skin + character->build.rest,
        .rotation = quat_mul(tilt, amb_quat_unit(turn)),
        .dropped_touches = character->outcome.touches.dropped + character->dropped_triggers,
        .own_mode = state_own_mode(state),
        .dash_left = state->dash_left,
    };
    amb_write_sized(view, size, &own, sizeof own);
}

amble_point amble_character_feet(const amble_character *character) {
    return character->state.motion.feet;
}

// A foot touches a slope to one side of its axis. The ground is taken to go on as it is at that point.
static float ground_drop(const amble_character *character) {
    const struct motion_state *state = &character->state.motion;
    const struct build *build = &character->build;
    if (!is_grounded(&character->state) || state_has(&character->state, STATE_ON_SEAT) ||
        motion_has(state, MOTION_ON_STEP | MOTION_ON_RISER | MOTION_WEDGED)) {
        return 0.0f;
    }
    vec3 normal = build->hovers || build->width > 0.0f
                      ? state->ground_normal
                      : v3_unit(v3_sub(v3_scale(state->axis, build->reach), state->support));
    float upright = v3_dot(normal, state->axis);
    bool perched = !build->hovers && build->width == 0.0f && v3_dot(state->support, state->axis) < SLOP;
    return perched || upright < build->climb_cos - TOLERANCE ? 0.0f
                                                             : max_f(-v3_dot(state->support, normal) / upright, 0.0f);
}

void amble_character_read_gait(const amble_character *character, amble_gait *gait, uint32_t size) {
    const struct character_state *state = &character->state;
    bool sneaking = state_has(state, STATE_SNEAK | STATE_SNEAKING);
    bool can_run = !state_has(state, STATE_SPENT | STATE_LIMP | STATE_SNEAKING | STATE_CROUCHING) &&
                   !state_is_held(state) && state->mode <= AMBLE_MODE_GROUND;
    float speed = v3_length(v3_across(state->motion.velocity, state->motion.up));
    float breath = character_max_breath(&character->desc, state);
    amble_gait own = {
        .speed = speed,
        .vertical_speed = state->vertical_speed,
        .stride_phase = state->gait_phase,
        .landing = state->landing,
        .step_offset = state->motion.step_offset,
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
        .too_steep = motion_has(&state->motion, MOTION_TOO_STEEP) || state->mode == AMBLE_MODE_SLIDE,
        .ground_drop = ground_drop(character),
    };
    amb_write_sized(gait, size, &own, sizeof own);
}

const amble_touch *amble_character_touches(const amble_character *character, uint32_t *count) {
    *count = character->outcome.touches.count;
    return character->outcome.touches.items;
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

float amble_smoothstep(float share) {
    return smoothstep_f(share > 0.0f ? min_f(share, 1.0f) : 0.0f);
}

void amble_character_read_intent(const amble_character *character, amble_intent *intent) {
    const struct character_state *state = &character->state;
    amble_intent own = {0,
                        state->move,
                        state->face,
                        state_has(state, STATE_JUMP),
                        state_has(state, STATE_RUN),
                        state_has(state, STATE_SNEAK),
                        state_has(state, STATE_CROUCH),
                        state->own_buttons & STATE_OWN_HELD};
    amb_write_sized(intent, intent->size, &own, sizeof own);
}

bool amble_character_slope_blocks(const amble_character *character, amble_vec3 normal) {
    return !(v3_dot(v3_unit(normal), character->state.motion.up) >= character->build.climb_cos);
}
