// The tick, as the list of its steps.
#include "character/tick.h"

#include "base/error.h"

static void drive(struct tick *tick) {
    struct character_state *state = tick->state;
    if (state->mode == AMBLE_MODE_GROUND) {
        amb_leave_ground(tick);
    }
    amb_end_swim(tick, AMBLE_MODE_CUSTOM);
    amb_state_leave_ground(state, AMBLE_MODE_CUSTOM);
    state->carried = state->lean = v3_zero();
    tick->steered = state->velocity = tick_in_plane(tick, state->order);
    amb_fly(tick, v3_along(tick->eased, state->velocity, tick->dt));
}

static void go_afoot(struct tick *tick) {
    amb_jump(tick);
    vec3 move = amb_steer(tick);
    if (tick->desc->mover != AMBLE_MOVER_KINEMATIC) {
        amb_hover(tick, move);
    } else if (tick->state->mode == AMBLE_MODE_GROUND) {
        amb_walk(tick, move);
    } else {
        amb_fly(tick, move);
    }
}

static void move_in_mode(struct tick *tick) {
    struct character_state *state = tick->state;
    bool jumps = (tick->buttons & STATE_PRESSED) != 0 && !state_has(state, STATE_SPENT);
    if (state->mode == AMBLE_MODE_CLIMB && jumps) {
        amb_jump_off_ladder(tick);
        tick->buttons &= ~(uint32_t)STATE_PRESSED;
    } else if (state->mode == AMBLE_MODE_CUSTOM) {
        state->mode = AMBLE_MODE_AIR;
    }
    if (state_has(state, STATE_DRIVEN)) {
        drive(tick);
    } else if (state_is_swimming(state)) {
        amb_swim(tick);
    } else if (state->mode == AMBLE_MODE_SIT) {
        amb_sit(tick);
    } else if (state->mode == AMBLE_MODE_CLIMB) {
        amb_climb(tick);
    } else if (state->mode == AMBLE_MODE_MANTLE) {
        amb_mantle(tick);
    } else {
        go_afoot(tick);
    }
}

static void reach_for_holds(struct tick *tick) {
    const struct character_state *state = tick->state;
    if (state->mode > AMBLE_MODE_DIVE || v3_is_zero(tick->wish)) {
        return;
    }
    if (!v3_is_zero(tick->ladder_normal)) {
        amb_reach_for_ladder(tick);
    }
    if (tick->desc->mantle_height > 0.0f && (state->mode == AMBLE_MODE_AIR || state->mode == AMBLE_MODE_SWIM)) {
        amb_reach_for_ledge(tick);
    }
}

// Before it steers, so that being moved never becomes speed.
static void be_moved(struct tick *tick) {
    bool by_engine = tick->desc->mover == AMBLE_MOVER_DYNAMIC;
    amb_ride_ground(tick);
    tick->traits = amb_neighbourhood_traits(tick->near);
    if (!by_engine) {
        amb_yield_to_bodies(tick);
    }
    if (state_has(tick->state, STATE_UNSETTLED)) {
        amb_settle(tick);
        state_mark(tick->state, STATE_UNSETTLED, false);
    }
    if ((tick->traits & TRAIT_SOFT) != 0) {
        amb_ease_out_of_soft(tick);
    }
}

static void act_on_bodies(struct tick *tick) {
    if ((tick->traits & TRAIT_DYNAMIC) != 0 && tick->desc->mover != AMBLE_MOVER_DYNAMIC) {
        amb_push_bodies(tick);
    }
    if (tick->desc->mover == AMBLE_MOVER_KINEMATIC && !state_is_swimming(tick->state)) {
        amb_weigh_on_ground(tick, tick->desc->mass * tick->gravity * tick->dt);
    }
    amb_ride_loose_ground(tick);
}

static void run_steps(struct tick *tick) {
    struct character_state *state = tick->state;
    const amble_world *world = tick->world;
    state->wall_normal = state->ceiling_normal = v3_zero();
    tick->was_crushed = state_has(state, STATE_CRUSHED);
    state_mark(state, STATE_CRUSHED, false);
    amb_feel_gravity(tick);
    if (!state_has(state, STATE_ON_SEAT)) {
        be_moved(tick);
        amb_turn_to_gravity(tick);
    }
    if (world->water_count > 0 || world->water_field != NULL || state->water_depth > 0.0f ||
        state->breath_lost > 0.0f) {
        amb_sense_water(tick);
    }
    amb_read_intent(tick);
    move_in_mode(tick);
    reach_for_holds(tick);
    act_on_bodies(tick);
    amb_count_jump_ticks(tick);
    amb_update_gait(tick);
    state_mark(state, STATE_DISPLACED | STATE_DRIVEN, false);
    state->velocity = v3_plain(v3_limit(state->velocity, AMBLE_MAX_SPEED));
    state->carried = v3_plain(v3_limit(state->carried, AMBLE_MAX_SPEED));
}

static void be_carried(struct character_state *state, float dt) {
    state->carried = v3_limit(v3_scale(point_sub(state->feet, state->anchor), 1.0f / dt), AMBLE_MAX_SPEED);
    state->anchor = state->feet;
    state_mark(state, STATE_PRESSED | STATE_DISPLACED | STATE_DRIVEN, false);
}

// A tick that changed nothing will do so again while all round it stays the same. The game's callbacks may answer
// differently at any time.
static void note_rest(struct tick *tick, struct character_state *before) {
    amble_character *character = tick->character;
    const amble_world *world = tick->world;
    before->ticks++;
    bool rests = v3_is_zero(tick->moved) && tick->outcome->event_count == 0 && tick->others.count == 0 &&
                 v3_is_zero(tick->eased) && world->filter == NULL && world->gravity_field == NULL &&
                 world->water_field == NULL && world->pogo_cast == NULL &&
                 memcmp(before, tick->state, sizeof *before) == 0 &&
                 amb_neighbourhood_note_stillness(tick->near, &character->stillness);
    character->rested_at = rests ? world->epoch : 0;
}

static bool still_rests(const amble_character *character, float dt) {
    return character->rested_at == character->world->epoch && character->stillness.gather.dt == dt &&
           amb_is_still(&character->world->space.sources, &character->stillness);
}

amble_status amb_run_tick(amble_character *character, struct neighbourhood *near, bool alone, float dt,
                          amble_error *error) {
    struct character_state *state = &character->state;
    struct outcome *outcome = &character->outcome;
    outcome->event_count = 0;
    outcome->has_impulses = false;
    if (state->mode == AMBLE_MODE_CARRIED) {
        outcome->touch_count = 0;
        state->ticks++;
        be_carried(state, dt);
        return AMBLE_OK;
    }
    if (still_rests(character, dt) && !amb_crowd_presses(character, alone, dt)) {
        state->ticks++;
        return AMBLE_OK;
    }
    struct tick tick;
    amb_tick_open(&tick, character, state, outcome, near, dt);
    amb_meet_others(&tick, alone);

    struct character_state before = *state;
    outcome->touch_count = 0;
    state->ticks++;
    run_steps(&tick);
    if (character->desc.mover == AMBLE_MOVER_DYNAMIC) {
        state->body_velocity = v3_limit(v3_scale(tick.moved, 1.0f / dt), AMBLE_MAX_SPEED);
        state->feet = point_add(state->feet, v3_neg(tick.moved));
    }
    amble_status status = amb_neighbourhood_status(near, error);
    if (status != AMBLE_OK) {
        *state = before;
        *outcome = (struct outcome){0};
        character->rested_at = 0;
        return status;
    }
    note_rest(&tick, &before);
    return AMBLE_OK;
}

struct tick *amb_errand_begin(struct errand *errand, const amble_character *character) {
    // What changes in the character is a cache, which no answer depends on.
    amble_character *own = (amble_character *)character;
    own->rested_at = 0;
    errand->state = own->state;
    errand->outcome.event_count = errand->outcome.touch_count = 0;
    amb_tick_open(&errand->tick, own, &errand->state, &errand->outcome, own->world->space.near, 0.0f);
    return &errand->tick;
}

amble_status amb_errand_commit(struct errand *errand, amble_error *error) {
    amble_status status = amb_neighbourhood_status(errand->tick.near, error);
    if (status == AMBLE_OK) {
        errand->tick.character->state = errand->state;
    }
    return status;
}

amble_status amb_errand_refuse(const struct errand *errand, amble_status status, const char *why, amble_error *error) {
    amble_status failure = amb_neighbourhood_status(errand->tick.near, error);
    return failure != AMBLE_OK ? failure : amb_fail(error, status, "%s", why);
}
