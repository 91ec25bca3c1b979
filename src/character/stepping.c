// Stepping one character, or all of a world's.
#include "base/error.h"

#include "character/remote.h"
#include "character/tick.h"
#include "character/whereabouts.h"

// The longest queue that moves as one, and a wave that is not worth handing to the workers.
#define STEPPING_MOST_WAVES 64
#define STEPPING_SMALL_WAVE 16u

// Bytes at the head of a kept set that say where its primitives are.
#define STEPPING_KEPT_HEAD 192

static amble_status report_unread(amble_world *world, amble_error *error) {
    amble_status status = AMBLE_OK;
    for (uint32_t i = 0; i < world->desc.workers && status == AMBLE_OK; i++) {
        struct unread *unread = amb_neighbourhood_unread(world->workers[i].near);
        status = RARELY(unread->error.status != AMBLE_OK) ? amb_unread_report(&world->sources.unread, unread, error)
                                                          : status;
    }
    return status;
}

static amble_status take_turn(amble_character *character, const struct stepping *stepping, struct turn *turn,
                              amble_error *error) {
    if (RARELY(character->is_remote)) {
        amb_ride_remotely(character, stepping->dt, turn);
        return AMBLE_OK;
    }
    const struct character_state *state = &character->state;
    vec3 carried = RARELY(state->mode == AMBLE_MODE_CARRIED) ? point_sub(state->motion.feet, state->anchor) : v3_zero();
    amble_status status = amb_run_tick(character, stepping, turn, error);
    character->vehicle = vehicle_of(character);
    character->moved = v3_add(turn->moved, carried);
    return status;
}

// Gives out what came of its tick. `status` is that of the step so far, and an earlier failure stands.
static amble_status end_turn(amble_character *character, amble_status status, amble_error *error) {
    amble_world *world = character->world;
    if (RARELY(character->outcome.event_count > 0 || character->outcome.touches.has_impulses)) {
        amb_take_outcome(world, &character->outcome);
    }
    if (MOSTLY(world->sense_triggers == NULL || character->is_remote)) {
        return status;
    }
    amble_status sensed = world->sense_triggers(character, status == AMBLE_OK ? error : NULL);
    return status == AMBLE_OK ? sensed : status;
}

amble_status amble_character_step(amble_character *character, float dt, amble_error *error) {
    amble_world *world = character->world;
    amble_status status = amb_check_dt(dt, error);
    if (status == AMBLE_OK && dt >= LEAST_DT) {
        struct turn turn;
        world->round += character->round == world->round;
        if (others_may_meet(world)) {
            amb_take_census(world);
        }
        status = take_turn(character, &(struct stepping){.near = world->near, .dt = dt, .index = CROWD_NOBODY}, &turn,
                           error);
        character->round = world->round;
        amb_note_whereabouts(character);
        status = end_turn(character, status, error);
        status = status == AMBLE_OK ? report_unread(world, error) : status;
    }
    return status;
}

// Characters that move at once.
struct wave {
    amble_world *world;
    const uint32_t *indices; // NULL for all of them.
    float dt;
    bool may_wait;
};

// Each fetch gives the address for the next: a character, the head of its kept set, and then the primitives.
static void prefetch_ahead(const amble_world *world, uint32_t index, uint32_t end) {
    if (world->character_count >= LARGE_CROWD && index + 2 < end && end <= world->character_count) {
        world_prefetch(world, index + 3);
        amb_prefetch(world->characters[index + 2]->kept, STEPPING_KEPT_HEAD);
        amb_kept_prefetch(world->characters[index + 1]->rested_at == 0 ? world->characters[index + 1]->kept : NULL);
    }
}

static void step_characters(void *context, uint32_t begin, uint32_t end, uint32_t number) {
    const struct wave *wave = context;
    amble_world *world = wave->world;
    struct worker *worker = &world->workers[number < world->desc.workers ? number : 0];
    for (uint32_t i = begin; i < end && i < world->character_count; i++) {
        uint32_t index = wave->indices != NULL ? wave->indices[i] : i;
        prefetch_ahead(world, i, wave->indices != NULL ? 0 : end);
        struct turn lone;
        struct turn *turn = world->crowd.count > 0 ? &world->crowd.turns[index] : &lone;
        amble_error error;
        struct stepping stepping = {.near = worker->near, .dt = wave->dt, .index = index, .may_wait = wave->may_wait};
        if (take_turn(world->characters[index], &stepping, turn, &error) != AMBLE_OK && index < worker->first_failed) {
            worker->first_failed = index;
            worker->failure = error;
        }
    }
}

static void run_wave(struct wave *wave, uint32_t count) {
    const amble_world_desc *desc = &wave->world->desc;
    if (desc->workers > 1 && count > (wave->indices != NULL ? STEPPING_SMALL_WAVE : 1)) {
        desc->parallel_for(desc->parallel_for_user, step_characters, wave, count);
    } else {
        step_characters(wave, 0, count, 0);
    }
}

// Marks those of the list that have moved as done, and keeps the rest. Returns how many those are.
static uint32_t keep_waiting(struct crowd *crowd, uint32_t count, bool all) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = all ? i : crowd->waiting[i];
        crowd->turns[index].done = crowd->turns[index].waits_for == CROWD_NOBODY;
        crowd->waiting[kept] = index;
        kept += !crowd->turns[index].done;
    }
    return kept;
}

// Brings to the front of the list those whose wait is over, and returns how many they are.
static uint32_t bring_forward(struct crowd *crowd, uint32_t count) {
    uint32_t ready = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = crowd->waiting[i];
        if (crowd->turns[crowd->turns[index].waits_for].done) {
            crowd->waiting[i] = crowd->waiting[ready];
            crowd->waiting[ready++] = index;
        }
    }
    return ready;
}

// A ring of followers, or the tail of a very long queue, goes all at once and shares its room.
static void step_followers(amble_world *world, float dt) {
    struct crowd *crowd = &world->crowd;
    uint32_t count = keep_waiting(crowd, crowd->count, true);
    for (int waves = 1; count > 0; waves++) {
        uint32_t ready = waves < STEPPING_MOST_WAVES ? bring_forward(crowd, count) : 0;
        run_wave(&(struct wave){world, crowd->waiting, dt, ready > 0}, ready > 0 ? ready : count);
        count = keep_waiting(crowd, count, false);
    }
}

amble_status amble_world_step(amble_world *world, float dt, amble_error *error) {
    amble_status status = amb_check_dt(dt, error);
    if (status != AMBLE_OK || dt < LEAST_DT) {
        return status;
    }
    amb_crowd_survey(world, dt);
    for (uint32_t i = 0; i < world->desc.workers; i++) {
        world->workers[i].first_failed = UINT32_MAX;
    }
    world->round++;
    world->census.is_taken = false;
    world->crowd.in_use = true;
    run_wave(&(struct wave){world, NULL, dt, true}, world->character_count);
    step_followers(world, dt);
    world->crowd.in_use = false;
    for (uint32_t i = 0; i < world->character_count; i++) {
        status = end_turn(world->characters[i], status, error);
    }
    const struct worker *first = world->workers;
    for (const struct worker *worker = first; worker < world->workers + world->desc.workers; worker++) {
        first = worker->first_failed < first->first_failed ? worker : first;
    }
    if (first->first_failed == UINT32_MAX) {
        return status == AMBLE_OK ? report_unread(world, error) : status;
    }
    return amb_fail(error, first->failure.status, "character %llu: %s",
                    (unsigned long long)world->characters[first->first_failed]->desc.tag, first->failure.message);
}
