#include "modes/own.h"

#include "modes/dash.h"
#include "modes/mode.h"
#include "modes/steer.h"
#include "motion/drift.h"
#include "motion/ground.h"
#include "motion/ride.h"

// Steps of the game's modes in one tick, and entries in one pass. Two that pass to each other without moving would
// never end.
#define OWN_MOST_STEPS 4

bool amb_own_check(const struct own_call *call, bool sound, const char *fault) {
    if (!sound) {
        amb_neighbourhood_fail(call->tick->motion.near, AMBLE_INVALID, fault);
    }
    return sound;
}

void amb_show_tick(struct own_call *call) {
    const struct tick *tick = call->tick;
    const struct motion *motion = &tick->motion;
    const struct character_state *state = tick->state;
    const struct motion_state *own = motion->state;
    amble_units units = call->units;
    bool gripping = motion_has(own, MOTION_GRIPPING);
    bool stands = state->mode == AMBLE_MODE_GROUND || state->mode == AMBLE_MODE_SIT || state->mode == AMBLE_MODE_CUSTOM;
    bool grounded = stands && own->ground.body != 0 && is_walkable(motion, own->ground_normal);
    call->given = call->shown = (amble_tick){
        .size = sizeof(amble_tick),
        .dt = tick->dt,
        .tag = tick->desc->tag,
        .feet = amble_point_from_metres(units, own->feet),
        .grip = gripping ? amble_point_from_metres(units, state->anchor) : (amble_point){0},
        .desc = call->desc,
        .data = tick->data,
        .mode = state->mode,
        .up = own->up,
        .forward = own->forward,
        .ground_normal = grounded || own->ground.body == 0 ? own->ground_normal : v3_zero(),
        .water_depth = state->water_depth * units.per_metre,
        .grounded = grounded,
        .gripping = gripping,
        .jump = (tick->buttons & STATE_JUMP) != 0,
        .run = (tick->buttons & STATE_RUN) != 0,
        .sneak = (tick->buttons & STATE_SNEAK) != 0,
        .buttons = tick->own_buttons & STATE_OWN_HELD,
        .pressed = tick->own_buttons >> STATE_OWN_PRESSED_SHIFT,
        .own_mode = call->shown.own_mode,
        .velocity = amble_vector_from_metres(units, own->velocity),
        .move = motion->wish,
        .speed = amb_wished_speed(tick) * units.per_metre,
        .gravity = motion->gravity * units.per_metre,
        .jump_pressed = (tick->buttons & STATE_PRESSED) != 0,
        .crouch = (tick->buttons & STATE_CROUCH) != 0,
        .move_up = tick->wish_up,
        .carried = amble_vector_from_metres(units, own->carried),
        .dash_left = state->dash_left,
    };
}

static void take_velocity(struct tick *tick, vec3 velocity) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    velocity = v3_plain(in_plane(motion, velocity));
    if (leads_up(motion, velocity)) {
        // A climb's own velocity may lead up, and a hook that only slows that must not throw it off.
        bool clings = state->mode == AMBLE_MODE_CLIMB || state->mode == AMBLE_MODE_HANG;
        bool leaps = clings && leads_up(motion, v3_sub(velocity, state->motion.velocity));
        (leaps ? amb_let_go : amb_lift_off)(tick);
        state->air_ticks = STATE_LONG_AGO;
    }
    state->motion.velocity = state->mode == AMBLE_MODE_GROUND ? across_up(motion, velocity) : velocity;
}

// Only what was changed is taken, so that a hook which changes nothing leaves every bit as it was.
void amb_take_changes(struct own_call *call) {
    struct tick *tick = call->tick;
    struct motion *motion = &tick->motion;
    const amble_tick *shown = &call->shown;
    const amble_tick *given = &call->given;
    vec3 velocity = amble_vector_to_metres(call->units, shown->velocity);
    float speed = shown->speed / call->units.per_metre;
    float gravity = shown->gravity / call->units.per_metre;
    bool new_velocity = !v3_equal(shown->velocity, given->velocity);
    if (!amb_own_check(call, !new_velocity || speed_in_range(velocity),
                       "a callback gave a velocity that is not finite, or is too great") ||
        !amb_own_check(call, speed_in_range(shown->move) && finite_f(shown->move_up),
                       "a callback gave a move that is not finite, or is too long") ||
        !amb_own_check(call, shown->speed == given->speed || (speed >= 0.0f && speed <= AMBLE_MAX_SPEED),
                       "a callback gave a speed that is negative, not finite or too great") ||
        !amb_own_check(call, gravity >= 0.0f && gravity <= STATE_MOST,
                       "a callback gave a gravity that is negative, not finite or too great")) {
        return;
    }
    if (new_velocity) {
        take_velocity(tick, velocity);
    }
    motion->wish = v3_equal(shown->move, given->move) ? motion->wish : v3_limit(across_up(motion, shown->move), 1.0f);
    tick->own_speed = shown->speed == given->speed ? tick->own_speed : speed;
    motion->gravity = shown->gravity == given->gravity ? motion->gravity : gravity;
    tick->wish_up = clamp_f(shown->move_up, -1.0f, 1.0f);
    tick->buttons &= ~(uint32_t)(STATE_PRESSED | STATE_CROUCH);
    tick->buttons |= (shown->jump_pressed ? STATE_PRESSED : 0U) | (shown->crouch ? STATE_CROUCH : 0U);
    if (shown->crouch != given->crouch) {
        amb_crouch_or_stand(tick);
    }
}

// Returns the mode that the game asks for.
static uint32_t call_game(struct tick *tick, enum own_phase phase, amble_tick_hook *callback, void *user) {
    struct own_call call = {.shown.own_mode = state_own_mode(tick->state),
                            .tick = tick,
                            .phase = phase,
                            .units = tick->motion.world->sources.units,
                            .desc = tick->desc};
    amble_character_desc scaled;
    if (callback != NULL && call.units.per_metre != 1.0f) {
        scaled = *tick->desc;
        tick->scale_desc(&scaled, (double)call.units.per_metre);
        call.desc = &scaled;
    }
    if (callback != NULL) {
        amb_show_tick(&call);
        callback(user, &call.shown);
        amb_take_changes(&call);
        tick->motion.unforeseen = true;
    }
    return call.shown.own_mode;
}

static const amble_mode_desc *find_own_mode(struct tick *tick, uint32_t number) {
    const amble_mode_desc *modes = tick->motion.world->own_modes;
    if (modes == NULL || number > AMBLE_MAX_OWN_MODES || modes[number - 1].step == NULL) {
        amb_neighbourhood_fail(tick->motion.near, AMBLE_NOT_FOUND,
                               "own_mode has a number that amble_world_add_mode() was not given");
        return NULL;
    }
    return &modes[number - 1];
}

void amb_exit_own_mode(struct tick *tick) {
    const amble_mode_desc *modes = tick->motion.world->own_modes;
    uint32_t number = tick->state->own_mode;
    if (modes != NULL && number != 0) {
        call_game(tick, OWN_EXIT, modes[number - 1].exit, modes[number - 1].user);
    }
    tick->state->own_mode = 0;
}

void amb_leave_custom_mode(struct tick *tick) {
    struct motion *motion = &tick->motion;
    // First, since the game's exit may take it off the ground.
    amb_exit_own_mode(tick);
    if (has_footing(motion)) {
        motion->state->velocity = across_up(motion, motion->state->velocity);
        amb_change_mode(tick, AMBLE_MODE_GROUND);
    } else if (motion->state->ground.body != 0) {
        amb_let_go_soon(tick);
    } else {
        amb_change_mode(tick, AMBLE_MODE_AIR);
    }
}

// Returns the mode that its enter asks for.
static uint32_t enter_own_mode(struct tick *tick, uint32_t number) {
    struct character_state *state = tick->state;
    const amble_mode_desc *mode = number != 0 ? find_own_mode(tick, number) : NULL;
    if (state->mode == AMBLE_MODE_CUSTOM) {
        amb_leave_custom_mode(tick);
    } else if (state_has_grabbed(state)) {
        amb_let_go(tick);
    }
    if (mode == NULL) {
        return 0;
    }
    amb_stop_dash(state);
    amb_change_mode(tick, AMBLE_MODE_CUSTOM);
    state->own_mode = number;
    state->motion.lean = v3_zero();
    state_mark(state, STATE_CUTTABLE, false);
    return call_game(tick, OWN_ENTER, mode->enter, mode->user);
}

static void pass_to_mode(struct tick *tick, uint32_t number) {
    for (int entries = 0; entries < OWN_MOST_STEPS && number != state_own_mode(tick->state); entries++) {
        number = enter_own_mode(tick, number);
    }
}

void amb_ask_hook(struct tick *tick) {
    const amble_world *world = tick->motion.world;
    uint32_t number = call_game(tick, OWN_HOOK, world->hook, world->hook_user);
    if (!state_has(tick->state, STATE_DRIVEN)) {
        pass_to_mode(tick, number);
    }
}

static void move_gripping(struct motion *motion, vec3 move) {
    struct motion_state *own = motion->state;
    uint32_t known = motion->touches->count;
    vec3 before = motion->moved;
    amb_drift(motion, move);
    motion->report.risen += along_up(motion, v3_sub(motion->moved, before));
    own->wall_normal = own->ground_normal = v3_zero();
    for (uint32_t i = 0; i < motion->touches->count; i++) {
        const amble_touch *touch = &motion->touches->items[i];
        if (is_walkable(motion, touch->normal)) {
            own->ground_normal = i >= known ? touch->normal : own->ground_normal;
        } else if (touch->surface.source != AMBLE_SOURCE_CHARACTERS && is_wall(motion, touch->normal)) {
            own->wall_normal = touch->normal;
        }
    }
}

void amb_own_move(struct tick *tick, vec3 distance) {
    struct motion *motion = &tick->motion;
    struct motion_state *own = motion->state;
    vec3 move = v3_limit(in_plane(motion, distance), AMBLE_MAX_SPEED * tick->dt);
    if (has_footing(motion) && leads_up(motion, move)) {
        amb_leave_ground(motion);
    }
    bool stands = has_footing(motion);
    motion->stance = stands ? STANCE_STANDING : STANCE_FALLING;
    motion->steered = own->velocity = stands ? across_up(motion, own->velocity) : own->velocity;
    move = tick->own_moved ? move : amb_whole_move(motion, move);
    tick->own_moved = true;
    if (motion_has(own, MOTION_GRIPPING)) {
        move_gripping(motion, move);
    } else {
        amb_move(tick, stands ? across_up(motion, move) : move);
        amb_note_landing(tick);
    }
}

void amb_step_own_mode(struct tick *tick) {
    struct character_state *state = tick->state;
    for (int steps = 0; steps < OWN_MOST_STEPS && !tick->own_moved && state_own_mode(state) != 0; steps++) {
        const amble_mode_desc *mode = find_own_mode(tick, state->own_mode);
        uint32_t number = mode != NULL ? call_game(tick, OWN_STEP, mode->step, mode->user) : state->own_mode;
        if (number == state->own_mode) {
            break;
        }
        pass_to_mode(tick, number);
    }
    // One that the game leaves where it is must still ride belts, give way and lose its ground.
    if (!tick->own_moved && state_own_mode(state) != 0) {
        amb_own_move(tick, v3_zero());
    } else if (!tick->own_moved) {
        amb_afoot_mode()->step(tick);
    }
    if (motion_has(&state->motion, MOTION_GRIPPING)) {
        state->motion.support = point_sub(state->anchor, state->motion.feet);
        if (v3_length(state->motion.support) > OWN_FARTHEST_GRIP) {
            amb_leave_ground(&tick->motion);
        }
    }
}

void amb_carry_grip(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    amble_point grip = amb_carry_point(&motion->carry, state->anchor);
    bool gone = motion_has(motion->state, MOTION_GROUND_MOVES) && tick->desc->ride && !motion->carry.by_body;
    if (gone || !point_in_range(grip) || state_own_mode(state) == 0) {
        amb_leave_ground(motion);
    } else {
        state->anchor = grip;
    }
}
