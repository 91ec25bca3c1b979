// The tick, as the list of its steps.
#include "character/tick.h"

#include "character/fields.h"
#include "character/gait.h"

#include "modes/climb.h"
#include "modes/dash.h"
#include "modes/jump.h"
#include "modes/mantle.h"
#include "modes/mode.h"
#include "modes/own.h"
#include "modes/place.h"
#include "modes/rungs.h"
#include "modes/steer.h"
#include "modes/swim.h"
#include "motion/ground.h"
#include "motion/overlap.h"
#include "motion/ride.h"
#include "motion/turn.h"
#include "movers/dynamic.h"

void amb_tick_open(struct tick *tick, const amble_character *character, struct neighbourhood *near, float dt) {
    const amble_character_desc *desc = &character->desc;
    tick->desc = desc;
    tick->mover = mover_of(desc);
    tick->dt = dt;
    tick->is_taken = amb_place_is_taken;
    tick->character = character;
    tick->scale_desc = amb_scale_lengths;
    tick->buttons = tick->own_buttons = 0;
    tick->kicked_off = tick->pressing_wall = tick->own_moved = false;
    tick->own_speed = AMBLE_NONE;
    tick->wish_up = 0.0f;
    tick->added_motion = v3_zero();

    struct motion *motion = &tick->motion;
    motion->world = character->world;
    motion->desc = desc;
    motion->build = &character->build;
    motion->state = &tick->state->motion;
    motion->touches = &tick->outcome->touches;
    motion->near = near;
    motion->clearings = NULL;
    motion->height = character_height(desc, tick->state);
    motion->dt = dt;
    motion->stance = amb_stance_of(tick->state->mode);
    motion->hull = character->hull;
    amb_motion_open(motion, character->kept);
}

static void feel_gravity(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct motion_state *own = motion->state;
    if (MOSTLY(!amb_feel_gravity(motion) || tick->state->mode != AMBLE_MODE_GROUND)) {
        return;
    }
    if (is_walkable(motion, own->ground_normal)) {
        own->velocity = v3_scale(v3_unit(across_up(motion, own->velocity)), v3_length(own->velocity));
    } else {
        amb_let_go(tick);
    }
}

// For the rest of the tick it has no up.
static void lose_gravity(struct tick *tick) {
    struct motion *motion = &tick->motion;
    if (tick->state->mode != AMBLE_MODE_AIR && tick->state->mode != AMBLE_MODE_CUSTOM) {
        amb_let_go(tick);
    } else if (has_footing(motion)) {
        amb_leave_ground(motion);
    }
    motion->stance = STANCE_STEERED;
    motion->up = motion->state->lean = v3_zero();
}

// Before it steers, so that being moved never becomes speed.
static void be_moved(struct tick *tick) {
    struct motion *motion = &tick->motion;
    motion->just_placed = state_has(tick->state, STATE_UNSETTLED);
    (motion->build->by_engine ? amb_ride_dynamic : amb_ride)(motion);
    if (RARELY(motion_has(motion->state, MOTION_GRIPPING))) {
        amb_carry_grip(tick);
    }
    if (RARELY(motion->just_placed)) {
        amb_settle(tick);
        look_about(motion);
        state_mark(tick->state, STATE_UNSETTLED, false);
    }
    if (RARELY((motion->traits & TRAIT_SOFT) != 0)) {
        amb_ease_out_of_soft(motion);
    }
}

static void move_in_mode(struct tick *tick) {
    struct character_state *state = tick->state;
    if (RARELY(tick->motion.world->hook != NULL && !state_has(state, STATE_ON_SEAT))) {
        amb_ask_hook(tick);
    }
    if (RARELY(state_has(state, STATE_DRIVEN))) {
        amb_change_mode(tick, AMBLE_MODE_CUSTOM);
    }
    if (RARELY(!v3_is_zero(state->added_motion))) {
        amb_add_root_motion(tick);
    }
    if (RARELY(state_has(state, STATE_DASHING) && (state_is_afoot(state) || state_is_swimming(state)))) {
        amb_step_dashing(tick);
    } else {
        amb_mode_of(state->mode)->step(tick);
    }
}

static void reach_out(struct tick *tick) {
    struct character_state *state = tick->state;
    if (state->mode != AMBLE_MODE_AIR || v3_is_zero(tick->motion.wish) || (tick->buttons & STATE_PRESSED) != 0) {
        state_mark(state, STATE_DROPPED, false);
    }
    if (RARELY(!(state_is_afoot(state) || state_is_swimming(state)) || tick->desc->floating)) {
        return;
    }
    if (RARELY(tick->wish_up != 0.0f)) {
        amb_reach_for_rungs(tick);
    }
    if (state->mode == AMBLE_MODE_CLIMB || v3_is_zero(tick->motion.wish)) {
        return;
    }
    if (RARELY(!v3_is_zero(tick->motion.report.ladder_normal))) {
        amb_reach_for_ladder(tick);
    }
    if (RARELY((tick->desc->mantle_height > 0.0f && state->mode == AMBLE_MODE_AIR) || state->mode == AMBLE_MODE_SWIM)) {
        amb_reach_for_ledge(tick);
    }
}

static void run_steps(struct tick *tick, struct turning *turning) {
    struct character_state *state = tick->state;
    struct motion *motion = &tick->motion;
    struct motion_state *own = &state->motion;
    const amble_world *world = motion->world;

    own->wall_normal = own->ceiling_normal = v3_zero();
    motion->was_crushed = motion_has(own, MOTION_CRUSHED);
    motion->was_pushing = motion_has(own, MOTION_PUSHING);
    motion_mark(own, MOTION_CRUSHED | MOTION_PUSHING, false);
    if (RARELY(state_has(state, STATE_ON_SEAT))) {
        feel_gravity(tick);
    } else if (RARELY(tick->desc->floating)) {
        lose_gravity(tick);
        be_moved(tick);
    } else {
        feel_gravity(tick);
        be_moved(tick);
        if (RARELY(!v3_equal(own->axis, motion->up))) {
            amb_turn_to_gravity(motion);
        }
    }
    if (RARELY(world->water_zones.count > 0 || world->water_field != NULL || state->water_depth > 0.0f ||
               state->breath_lost > 0.0f)) {
        amb_sense_water(tick);
    }
    amb_read_intent(tick);
    move_in_mode(tick);
    reach_out(tick);
    if (RARELY(motion->build->by_engine && state_ignores_engine(state))) {
        own->body_velocity = own->carried;
    } else {
        tick->mover->finish(motion);
    }
    if (RARELY(motion->report.refused.happened || motion->report.crushed.happened)) {
        amb_tick_tell(tick, AMBLE_EVENT_TOO_STEEP, &motion->report.refused);
        amb_tick_tell(tick, AMBLE_EVENT_CRUSHED, &motion->report.crushed);
    }
    amb_count_jump_ticks(tick);
    amb_update_gait(tick, turning);
    state_mark(state, STATE_DISPLACED | STATE_DRIVEN, false);
    own->shoved = MOSTLY(v3_is_zero(motion->pushed))
                      ? v3_zero()
                      : v3_limit(v3_scale(motion->pushed, 1.0f / tick->dt), AMBLE_MAX_SPEED);
    own->velocity = v3_plain(v3_limit(own->velocity, AMBLE_MAX_SPEED));
    own->carried = v3_plain(v3_limit(own->carried, AMBLE_MAX_SPEED));
}

// A tick that changed nothing will do so again while all round it stays the same. The game's callbacks may answer
// differently at any time.
static void note_rest(amble_character *character, struct tick *tick, struct character_state *before) {
    const struct motion *motion = &tick->motion;
    const amble_world *world = character->world;
    before->ticks++;
    // A seat can be too far above its ground to see that start.
    bool rides_seat = state_has(tick->state, STATE_ON_SEAT) && motion->carry.by_body;
    bool rests = !rides_seat && v3_is_zero(motion->moved) && v3_is_zero(motion->carry.move) &&
                 tick->outcome->event_count == 0 && motion->barrier_count == 0 && v3_is_zero(motion->eased) &&
                 world->filter == NULL && world->gravity_field == NULL && world->water_field == NULL &&
                 world->pogo_cast == NULL && !motion->unforeseen && memcmp(before, tick->state, sizeof *before) == 0 &&
                 amb_neighbourhood_note_stillness(motion->near, &character->stillness);
    character->rested_at = rests ? world->epoch : 0;
}

static bool still_rests(amble_character *character, float dt) {
    return character->rested_at == character->world->epoch && character->stillness.gather.dt == dt &&
           amb_is_still(&character->world->sources, &character->stillness);
}

// One that is steered away from what failed tries again from rest, or its speed would take it there on every tick.
static bool stops_short(const struct motion_state *own, vec3 move) {
    vec3 velocity = v3_add(own->velocity, own->carried);
    return !v3_is_zero(move) && !v3_is_zero(velocity) && v3_dot(move, velocity) <= 0.0f;
}

static struct stepping widened(const struct stepping *stepping, const struct motion *motion) {
    struct stepping wider = *stepping;
    wider.burst = v3_length(motion->moved);
    return wider;
}

// One that went farther than the others were told, and has any near, looks farther and takes its tick again.
static bool outran_company(amble_character *character, const struct character_state *before,
                           const struct motion *motion, struct company company, const struct stepping *stepping) {
    if (MOSTLY(!motion->unforeseen || stepping->burst > 0.0f ||
               v3_length(motion->moved) <= company.travel + ROUNDING)) {
        return false;
    }
    struct stepping wider = widened(stepping, motion);
    struct character_state after = character->state;
    character->state = *before;
    bool any = meet_others(character, NULL, &wider).any;
    character->state = after;
    return any;
}

// In pieces, which compilers move through vector registers. The whole would take a string instruction, slow to start.
static void copy_state(struct character_state *to, const struct character_state *from) {
    for (size_t at = 0; at < sizeof *to; at += sizeof *to / 4) {
        memcpy((char *)to + at, (const char *)from + at, sizeof *to / 4);
    }
}

static amble_status try_tick(amble_character *character, const struct stepping *stepping, struct turn *turn,
                             amble_error *error) {
    struct character_state *state = &character->state;
    struct outcome *outcome = &character->outcome;
    struct tick tick;
    tick.state = state;
    tick.outcome = outcome;
    tick.data = &character->data;
    amb_tick_open(&tick, character, stepping->near, stepping->dt);
    outcome->touches.count = outcome->touches.dropped = 0;
    if (RARELY(state->mode == AMBLE_MODE_CARRIED)) {
        state->ticks++;
        amb_carried_mode()->step(&tick);
        return AMBLE_OK;
    }
    struct company company = meet_others(character, &tick.motion, stepping);
    turn->waits_for = company.waits_for;
    if (RARELY(turn->waits_for != CROWD_NOBODY)) {
        return AMBLE_OK;
    }
    struct character_state before;
    copy_state(&before, state);
    struct own_data data;
    bool calls_game = character->world->hook != NULL || character->world->own_modes != NULL;
    if (RARELY(calls_game)) {
        data = character->data;
    }
    state->ticks++;
    tick.motion.clearings = &character->clearings;
    tick.motion.hunches = character->hunches;
    run_steps(&tick, &character->turning);
    character->hunches = tick.motion.hunches;
    amble_status status = amb_neighbourhood_status(stepping->near, error);
    bool again = status == AMBLE_OK && outran_company(character, &before, &tick.motion, company, stepping);
    if (RARELY(status != AMBLE_OK || again)) {
        *state = before;
        if (calls_game) {
            character->data = data;
        }
        outcome->event_count = outcome->touches.count = 0;
        outcome->touches.has_impulses = false;
        character->rested_at = 0;
        struct stepping wider = widened(stepping, &tick.motion);
        return again ? try_tick(character, &wider, turn, error) : status;
    }
    turn->moved = v3_add(tick.motion.moved, tick.motion.carry.move);
    note_rest(character, &tick, &before);
    return AMBLE_OK;
}

amble_status amb_run_tick(amble_character *character, const struct stepping *stepping, struct turn *turn,
                          amble_error *error) {
    struct motion_state *own = &character->state.motion;
    turn->moved = v3_zero();
    turn->waits_for = CROWD_NOBODY;
    character->outcome.event_count = 0;
    character->outcome.touches.has_impulses = false;
    if (still_rests(character, stepping->dt) && !meet_others(character, NULL, stepping).any) {
        character->state.ticks++;
        return AMBLE_OK;
    }
    amble_error failure;
    amble_status status = try_tick(character, stepping, turn, &failure);
    if (RARELY(status != AMBLE_OK && stops_short(own, character->state.move))) {
        struct motion_state before = *own;
        own->velocity = own->carried = v3_zero();
        status = try_tick(character, stepping, turn, NULL) == AMBLE_OK ? AMBLE_OK : status;
        *own = status == AMBLE_OK ? *own : before;
    }
    if (RARELY(status != AMBLE_OK && error != NULL)) {
        *error = failure;
    }
    return status;
}
