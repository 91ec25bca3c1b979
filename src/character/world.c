// A world's life, its step, and its queue of events.
#include "character/tick.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/trig.h"

#define WORLD_MAX_WORKERS 1024u
#define WORLD_MAX_PRIMITIVES (1u << 22)
#define WORLD_MAX_EVENTS (1u << 24)

void amble_world_desc_init(amble_world_desc *desc, uint32_t size) {
    static const amble_world_desc defaults = {
        .gravity = {0.0f, -9.81f, 0.0f},
        .max_primitives = 16384,
        .kept_primitives = 384,
        .max_events = 1024,
        .characters_meet = true,
        .workers = 1,
    };
    amb_write_sized(desc, size, &defaults, sizeof defaults);
}

static amble_status check_world_desc(const amble_world_desc *desc, amble_error *error) {
    if (!amb_arithmetic_is_exact()) {
        return amb_fail(
            error, AMBLE_UNSUPPORTED,
            "arithmetic is fused or flushed to zero: compile with -ffp-contract=off, and leave denormals on");
    }
    if (!point_in_range((amble_point){(double)desc->gravity.x, (double)desc->gravity.y, (double)desc->gravity.z})) {
        return amb_fail(error, AMBLE_INVALID, "gravity is not finite, or is too great");
    }
    if (desc->max_primitives < 16 || desc->max_primitives > WORLD_MAX_PRIMITIVES ||
        desc->kept_primitives > WORLD_MAX_PRIMITIVES) {
        return amb_fail(error, AMBLE_INVALID, "max_primitives must be from 16 to %u, and kept_primitives no more",
                        WORLD_MAX_PRIMITIVES);
    }
    if (desc->max_events > WORLD_MAX_EVENTS) {
        return amb_fail(error, AMBLE_INVALID, "max_events must be at most %u", WORLD_MAX_EVENTS);
    }
    if (desc->workers < 1 || desc->workers > WORLD_MAX_WORKERS) {
        return amb_fail(error, AMBLE_INVALID, "workers must be from 1 to %u", WORLD_MAX_WORKERS);
    }
    return amb_allocator_check(&desc->allocator, error);
}

static bool furnish_world(amble_world *world) {
    const amble_world_desc *desc = &world->desc;
    world->events = amb_allocate(&desc->allocator, desc->max_events, sizeof *world->events);
    world->workers = amb_allocate(&desc->allocator, desc->workers, sizeof *world->workers);
    bool furnished = world->events != NULL && world->workers != NULL;
    for (uint32_t i = 0; world->workers != NULL && i < desc->workers; i++) {
        world->workers[i].near = amb_neighbourhood_create(&desc->allocator, desc->max_primitives, desc->scalar);
        furnished = furnished && world->workers[i].near != NULL;
    }
    world->space.near = furnished ? world->workers[0].near : NULL;
    return furnished;
}

amble_world *amble_world_create(const amble_world_desc *desc, amble_error *error) {
    amble_world_desc own = amble_default_world();
    if (AMB_READ_SIZED(amble_world_desc, &own, desc, error) != AMBLE_OK || check_world_desc(&own, error) != AMBLE_OK) {
        return NULL;
    }
    own.workers = own.parallel_for != NULL ? own.workers : 1;
    amble_world *world = amb_allocate(&own.allocator, 1, sizeof *world);
    if (world != NULL) {
        *world = (amble_world){.desc = own, .epoch = 1};
    }
    if (world == NULL || !furnish_world(world)) {
        amble_world_destroy(world);
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the world");
        return NULL;
    }
    return world;
}

void amble_world_destroy(amble_world *world) {
    if (world == NULL) {
        return;
    }
    amble_allocator allocator = world->desc.allocator;
    while (world->character_count > 0) {
        amble_character_destroy(world->characters[world->character_count - 1]);
    }
    for (uint32_t i = 0; world->workers != NULL && i < world->desc.workers; i++) {
        amb_release(&allocator, world->workers[i].near);
    }
    void *blocks[] = {world->workers, world->characters, world->crowd.listed, world->gravities,
                      world->waters,  world->materials,  world->events,       world};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        amb_release(&allocator, blocks[i]);
    }
}

static void gather_nothing(void *user, const amble_gather *gather, amble_collector *collector) {
    (void)user, (void)gather, (void)collector;
}

// It stands where one was removed, so that the others keep their numbers.
static const amble_source vacant_source = {.size = sizeof vacant_source, .gather = gather_nothing};

// Its number, or the count of sources.
static uint32_t find_source(const amble_world *world, const amble_source *source) {
    const struct source_list *sources = &world->space.sources;
    uint32_t i = 0;
    while (i < sources->count &&
           (sources->items[i].gather != source->gather || sources->items[i].user != source->user)) {
        i++;
    }
    return i;
}

static void set_source(amble_world *world, uint32_t number, const amble_source *source) {
    world->space.sources.items[number] = *source;
    world->epoch++;
    for (uint32_t i = 0; i < world->character_count; i++) {
        amb_kept_forget(world->characters[i]->kept);
    }
}

amble_status amble_world_add_source(amble_world *world, const amble_source *source, amble_error *error) {
    amble_source own = amble_default_source();
    amble_status status = AMB_READ_SIZED(amble_source, &own, source, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (own.gather == NULL) {
        return amb_fail(error, AMBLE_INVALID, "gather must be given");
    }
    uint32_t number = find_source(world, &vacant_source);
    if (number == AMBLE_MAX_SOURCES) {
        return amb_fail(error, AMBLE_OVERFLOW, "a world has at most %d sources", AMBLE_MAX_SOURCES);
    }
    world->space.sources.count += number == world->space.sources.count;
    set_source(world, number, &own);
    return AMBLE_OK;
}

amble_status amble_world_remove_source(amble_world *world, const amble_source *source, amble_error *error) {
    uint32_t number = source != NULL ? find_source(world, source) : world->space.sources.count;
    if (number == world->space.sources.count) {
        return amb_fail(error, AMBLE_NOT_FOUND, "that source is not in this world");
    }
    set_source(world, number, &vacant_source);
    return AMBLE_OK;
}

const char *amble_world_instructions(const amble_world *world) {
    return amb_neighbourhood_instructions(world->space.near);
}

void amb_world_take_outcome(amble_world *world, amble_character *character) {
    const struct outcome *outcome = &character->outcome;
    uint32_t capacity = world->desc.max_events;
    for (uint32_t i = 0; i < outcome->event_count; i++) {
        if (world->event_count < capacity) {
            world->events[(world->first_event + world->event_count++) % capacity] = outcome->events[i];
        } else {
            world->dropped_events++;
        }
    }
    for (uint32_t i = 0; outcome->has_impulses && i < outcome->touch_count; i++) {
        const amble_touch *touch = &outcome->touches[i];
        const amble_source *source =
            v3_is_zero(outcome->impulses[i]) ? NULL : &world->space.sources.items[touch->surface.source];
        if (source != NULL && source->apply_impulse != NULL) {
            source->apply_impulse(source->user, touch->surface.body, touch->at, outcome->impulses[i]);
        }
    }
}

struct world_step {
    amble_world *world;
    float dt;
};

// Each fetch gives the address for the next: a character, the head of its kept set, and then the primitives.
static void prefetch_ahead(const amble_world *world, uint32_t index, uint32_t end) {
    if (world->character_count >= WORLD_LARGE_CROWD && index + 2 < end && end <= world->character_count) {
        world_prefetch(world, index + 3);
        amb_prefetch(world->characters[index + 2]->kept, 192);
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
    if (status != AMBLE_OK || dt < WORLD_LEAST_DT) {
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
        amb_world_take_outcome(world, world->characters[i]);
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

bool amble_world_next_event(amble_world *world, amble_event *event) {
    if (world->event_count == 0) {
        return false;
    }
    *event = world->events[world->first_event];
    world->first_event = (world->first_event + 1) % world->desc.max_events;
    world->event_count--;
    return true;
}

uint64_t amble_world_take_dropped_events(amble_world *world) {
    uint64_t dropped = world->dropped_events;
    world->dropped_events = 0;
    return dropped;
}

const char *amble_event_name(amble_event_type type) {
    static const char *const names[] = {"jumped",    "wall_jumped",      "landed",     "footfall",
                                        "too_steep", "started_swimming", "left_water", "out_of_air",
                                        "current",   "crushed",          "entered",    "exited"};
    return type < sizeof names / sizeof names[0] ? names[type] : "";
}
