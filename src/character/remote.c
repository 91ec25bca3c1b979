#include "character/remote.h"

#include "base/error.h"
#include "character/whereabouts.h"
#include "math/pose.h"
#include "modes/mode.h"

// The squared lengths between which a vector is taken for a direction.
#define POSTURE_SHORTEST 0.25f
#define POSTURE_LONGEST 4.0f

// Rounding, and a launch on top of a fall, leave a velocity a little over the limit.
#define POSTURE_FASTEST (4.0f * AMBLE_MAX_SPEED)

void amble_posture_init(amble_posture *posture, uint32_t size) {
    static const amble_posture defaults = {
        .mode = AMBLE_MODE_GROUND, .up.y = 1.0f, .forward.z = 1.0f, .grounded = true};
    amb_write_sized(posture, size, &defaults, sizeof defaults);
}

amble_posture amb_posture_of(const amble_character *character) {
    amble_quat turn;
    struct spot spot = amb_likeness_of(character, &turn).spot;
    amble_view view = amble_character_view(character);
    amble_gait gait = amble_character_gait(character);
    return (amble_posture){
        .size = sizeof(amble_posture),
        .mode = view.mode,
        .tag = view.tag,
        .frame = spot.frame,
        .feet = spot.feet,
        .up = spot.up,
        .forward = quat_rotate(quat_inverse(turn), view.forward),
        .velocity = quat_rotate(quat_inverse(turn), view.velocity),
        .vertical_speed = gait.vertical_speed,
        .stride_phase = gait.stride_phase,
        .swim_phase = gait.swim_phase,
        .sit_progress = gait.sit_progress,
        .landing = gait.landing,
        .step_offset = gait.step_offset,
        .water_depth = gait.water_depth,
        .dash_left = view.dash_left,
        .own_mode = view.own_mode,
        .grounded = view.grounded,
        .crouching = view.crouching,
        .running = gait.running,
        .sneaking = gait.sneaking,
        .on_seat = gait.on_seat,
    };
}

static bool is_direction(vec3 v) {
    return v3_square(v) >= POSTURE_SHORTEST && v3_square(v) <= POSTURE_LONGEST;
}

amble_status amb_posture_check(const amble_posture *posture, amble_error *error) {
    if (*amble_mode_name(posture->mode) == '\0' || posture->own_mode > AMBLE_MAX_OWN_MODES) {
        return amb_fail(error, AMBLE_INVALID, "the posture's mode or own_mode is unknown");
    }
    if (!point_in_range(posture->feet) || !(v3_length(posture->velocity) <= POSTURE_FASTEST)) {
        return amb_fail(error, AMBLE_INVALID, "the posture's feet or velocity is not finite, or is out of range");
    }
    if (!is_direction(posture->up) || !is_direction(posture->forward)) {
        return amb_fail(error, AMBLE_INVALID, "the posture's up and forward must be unit vectors");
    }
    const float numbers[] = {posture->vertical_speed, posture->stride_phase, posture->swim_phase,
                             posture->sit_progress,   posture->landing,      posture->step_offset,
                             posture->water_depth,    posture->dash_left};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        if (!(abs_f(numbers[i]) <= STATE_MOST)) {
            return amb_fail(error, AMBLE_INVALID,
                            "the posture's gait has a number that is not finite, or is too great");
        }
    }
    return AMBLE_OK;
}

static float mixed(float from, float to, float share) {
    return clamp_f(from + (to - from) * share, -STATE_MOST, STATE_MOST);
}

static float fraction_of(float number) {
    float part = (float)((double)number - (double)floor_d((double)number));
    return part < 1.0f ? part : 0.0f;
}

// A phase only goes forward.
static float mixed_phase(float from, float to, float share) {
    return fraction_of(from + fraction_of(to - from) * share);
}

static void take_gait(struct character_state *state, const amble_posture *from, const amble_posture *to, float share) {
    state->vertical_speed = mixed(from->vertical_speed, to->vertical_speed, share);
    state->gait_phase = mixed_phase(from->stride_phase, to->stride_phase, share);
    state->swim_phase = mixed_phase(from->swim_phase, to->swim_phase, share);
    state->progress = mixed(from->sit_progress, to->sit_progress, share);
    state->landing = mixed(from->landing, to->landing, share);
    state->motion.step_offset = mixed(from->step_offset, to->step_offset, share);
    state->water_depth = mixed(from->water_depth, to->water_depth, share);
    state->dash_left = mixed(from->dash_left, to->dash_left, share);
}

// Its frame is its ground even in the air, where it is held as by a grip.
static void take_stance(struct character_state *state, const amble_posture *posture) {
    struct motion_state *own = &state->motion;
    amb_show_mode(state, posture->mode);
    state->own_mode = posture->own_mode;
    state_mark(state, STATE_CROUCHING, posture->crouching != 0);
    state_mark(state, STATE_RUN, posture->running != 0);
    state_mark(state, STATE_SNEAK, posture->sneaking != 0);
    state_mark(state, STATE_ON_SEAT, posture->on_seat != 0);
    own->ground = posture->frame.body != 0 ? posture->frame : (amble_surface){0};
    own->ground_normal = posture->grounded ? own->axis : v3_zero();
    motion_mark(own, MOTION_GROUND_MOVES, own->ground.body != 0);
    motion_mark(own, MOTION_GRIPPING, own->ground.body != 0 && !posture->grounded);
}

static struct character_state posed_state(const amble_character *character, const amble_posture ends[2],
                                          const struct blend *blend) {
    struct character_state state = amb_fresh_state(&character->desc);
    struct motion_state *own = &state.motion;
    const amble_posture *nearer = &ends[blend->nearer];
    state.ticks = character->state.ticks;
    own->feet = blend->feet;
    own->axis = own->up = blend->up;
    own->forward = v3_unit(amb_blend_vectors(blend, ends[0].forward, ends[1].forward));
    if (v3_is_zero(own->forward)) {
        own->forward = v3_unit(quat_rotate(blend->turns[1], ends[1].forward));
    }
    own->velocity = v3_limit(amb_blend_vectors(blend, ends[0].velocity, ends[1].velocity), AMBLE_MAX_SPEED);
    take_gait(&state, &ends[0], &ends[1], blend->share);
    take_stance(&state, nearer);
    if (own->ground.body != 0 && same_body(&own->ground, &character->state.motion.ground)) {
        own->carried = character->state.motion.carried;
    }
    return state;
}

static amble_status set_down(amble_character *character, amble_error *error) {
    amble_status status = AMBLE_OK;
    if (character->is_remote) {
        status = amble_character_reset(character, character->state.motion.feet, error);
        character->is_remote = status != AMBLE_OK;
    }
    return status;
}

amble_status amble_character_pose(amble_character *character, const amble_posture *from, const amble_posture *to,
                                  float share, amble_error *error) {
    if (from == NULL) {
        return to == NULL ? set_down(character, error) : amb_fail(error, AMBLE_INVALID, "`to` needs a `from`");
    }
    if (!(share >= 0.0f && share <= 1.0f)) {
        return amb_fail(error, AMBLE_INVALID, "share must be from 0 to 1");
    }
    if (character->build.by_engine) {
        return amb_fail(error, AMBLE_INVALID, "an engine moves the dynamic mover: give a remote character another");
    }
    amble_posture ends[2];
    struct spot spots[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = amble_default_posture();
        amble_status status = AMB_READ_SIZED(amble_posture, &ends[i], i == 1 && to != NULL ? to : from, error);
        if (status != AMBLE_OK || amb_posture_check(&ends[i], error) != AMBLE_OK) {
            return AMBLE_INVALID;
        }
        spots[i] = (struct spot){ends[i].frame, ends[i].feet, ends[i].up};
    }
    if (ends[0].tag != ends[1].tag) {
        return amb_fail(error, AMBLE_INVALID, "the postures are of two characters, %llu and %llu",
                        (unsigned long long)ends[0].tag, (unsigned long long)ends[1].tag);
    }
    struct blend blend;
    if (!amb_blend_spots(character->world, &spots[0], &spots[1], share, &blend)) {
        return amb_fail(error, AMBLE_NOT_FOUND, "the posture's frame is a body that this world does not have");
    }
    if (!point_in_range(blend.feet)) {
        return amb_fail(error, AMBLE_INVALID, "the posture's feet are out of range");
    }
    bool had_own_climb = character->state.own_climb >= 0.0f;
    *wake(character) = posed_state(character, ends, &blend);
    if (had_own_climb) {
        character->build = character_build(&character->desc, &character->state);
    }
    character->is_remote = true;
    character->round = 0;
    character->triggers.count = character->dropped_triggers = 0;
    character->outcome.touches.count = 0;
    amb_note_whereabouts(character);
    return AMBLE_OK;
}

void amb_ride_remotely(amble_character *character, float dt, struct turn *turn) {
    struct motion_state *own = &character->state.motion;
    character->state.ticks++;
    character->outcome.event_count = character->outcome.touches.count = 0;
    character->outcome.touches.has_impulses = false;
    turn->moved = v3_zero();
    turn->waits_for = CROWD_NOBODY;
    if (own->ground.body == 0) {
        return;
    }
    struct carry carry;
    amb_find_carry(&carry, character->world, &character->desc, &character->build, own, false, dt);
    if (carry.by_body && point_in_range(point_add(own->feet, carry.move))) {
        own->feet = point_add(own->feet, carry.move);
        own->forward = v3_unit(amb_carry_direction(&carry, own->forward));
        own->carried = v3_limit(carry.velocity, AMBLE_MAX_SPEED);
        turn->moved = carry.move;
    }
}
