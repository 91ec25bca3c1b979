// Stepping one character, or all of a world's.
#include "base/error.h"
#include "character/presence.h"
#include "character/tick.h"

// Seconds. A shorter tick counts as one of no length.
#define STEPPING_LEAST_DT 1e-9f

// Bytes at the head of a kept set that say where its primitives are.
#define STEPPING_KEPT_HEAD 192

// Queues a character's events and gives out its impulses.
static void take_outcome(amble_world *world, const struct outcome *outcome) {
    for (uint32_t i = 0; i < outcome->event_count; i++) {
        amb_world_queue_event(world, &outcome->events[i]);
    }
    const struct touches *touches = &outcome->touches;
    for (uint32_t i = 0; touches->has_impulses && i < touches->count; i++) {
        const amble_touch *touch = &touches->items[i];
        const amble_source *source =
            v3_is_zero(touches->impulses[i]) ? NULL : &world->sources.items[touch->surface.source];
        if (source != NULL && source->apply_impulse != NULL) {
            source->apply_impulse(source->user, touch->surface.body, touch->at, touches->impulses[i]);
        }
    }
}

amble_status amble_character_step(amble_character *character, float dt, amble_error *error) {
    amble_status status = amb_check_dt(dt, error);
    if (status == AMBLE_OK && dt >= STEPPING_LEAST_DT) {
        status = amb_run_tick(character, character->world->near, true, dt, error);
        take_outcome(character->world, &character->outcome);
    }
    return status;
}

struct world_step {
    amble_world *world;
    float dt;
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
    const struct world_step *step = context;
    amble_world *world = step->world;
    struct worker *worker = &world->workers[number < world->desc.workers ? number : 0];
    for (uint32_t i = begin; i < end && i < world->character_count; i++) {
        prefetch_ahead(world, i, end);
        amble_error error;
        if (amb_run_tick(world->characters[i], worker->near, false, step->dt, &error) != AMBLE_OK &&
            i < worker->first_failed) {
            worker->first_failed = i;
            worker->failure = error;
        }
    }
}

amble_status amble_world_step(amble_world *world, float dt, amble_error *error) {
    amble_status status = amb_check_dt(dt, error);
    if (status != AMBLE_OK || dt < STEPPING_LEAST_DT) {
        return status;
    }
    amb_crowd_survey(world, dt);
    for (uint32_t i = 0; i < world->desc.workers; i++) {
        world->workers[i].first_failed = UINT32_MAX;
    }
    struct world_step step = {world, dt};
    if (world->desc.workers > 1 && world->character_count > 1) {
        world->desc.parallel_for(world->desc.parallel_for_user, step_characters, &step, world->character_count);
    } else {
        step_characters(&step, 0, world->character_count, 0);
    }
    for (uint32_t i = 0; i < world->character_count; i++) {
        take_outcome(world, &world->characters[i]->outcome);
    }
    const struct worker *first = world->workers;
    for (const struct worker *worker = first; worker < world->workers + world->desc.workers; worker++) {
        first = worker->first_failed < first->first_failed ? worker : first;
    }
    if (first->first_failed == UINT32_MAX) {
        return AMBLE_OK;
    }
    return amb_fail(error, first->failure.status, "character %llu: %s",
                    (unsigned long long)world->characters[first->first_failed]->desc.tag, first->failure.message);
}
