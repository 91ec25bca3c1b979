// A world's life, and its sources.
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/own_source.h"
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
    world->near = furnished ? world->workers[0].near : NULL;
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
        *world = (amble_world){.sources.units = {1.0f, AMBLE_UP_Y}, .desc = own, .epoch = 1, .round = 1};
    }
    if (world == NULL || !furnish_world(world)) {
        amb_world_release(world);
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the world");
        return NULL;
    }
    return world;
}

void amb_world_release(amble_world *world) {
    if (world == NULL) {
        return;
    }
    amble_allocator allocator = world->desc.allocator;

    for (uint32_t i = 0; world->workers != NULL && i < world->desc.workers; i++) {
        amb_release(&allocator, world->workers[i].near);
    }
    amb_zones_release(&world->gravity_zones, &allocator);
    amb_zones_release(&world->override_zones, &allocator);
    amb_zones_release(&world->water_zones, &allocator);
    void *blocks[] = {world->workers,
                      world->characters,
                      world->crowd.listed,
                      world->census.buckets,
                      world->gravities,
                      world->overrides,
                      world->waters,
                      world->materials,
                      world->events,
                      world->own_modes,
                      world};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        amb_release(&allocator, blocks[i]);
    }
}

static const amble_source vacant_source = {.size = sizeof vacant_source, .gather = amb_gather_nothing};

// Its number, or the count of sources.
static uint32_t find_source(const amble_world *world, const amble_source *source) {
    const struct source_list *sources = &world->sources;
    uint32_t i = 0;
    while (i < sources->count &&
           (sources->items[i].gather != source->gather || sources->items[i].user != source->user)) {
        i++;
    }
    return i;
}

uint32_t amb_world_free_sources(const amble_world *world) {
    uint32_t count = AMBLE_MAX_SOURCES;
    for (uint32_t i = 0; i < world->sources.count; i++) {
        count -= world->sources.items[i].gather != amb_gather_nothing;
    }
    return count;
}

static void set_source(amble_world *world, uint32_t number, const amble_source *source) {
    world->sources.items[number] = *source;
    world->epoch++;
    world->sources.changes++;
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
    if (world->trigger_world != NULL && find_source(world->trigger_world, &own) == 0) {
        return amb_fail(error, AMBLE_INVALID, "that level holds the world's triggers, and would make them solid");
    }
    uint32_t number = find_source(world, &vacant_source);
    if (number == AMBLE_MAX_SOURCES) {
        return amb_fail(error, AMBLE_OVERFLOW, "a world has at most %d sources", AMBLE_MAX_SOURCES);
    }
    world->sources.count += number == world->sources.count;
    set_source(world, number, &own);
    return AMBLE_OK;
}

amble_status amble_world_remove_source(amble_world *world, const amble_source *source, amble_error *error) {
    uint32_t number = source != NULL ? find_source(world, source) : world->sources.count;
    if (number == world->sources.count) {
        return amb_fail(error, AMBLE_NOT_FOUND, "that source is not in this world");
    }
    set_source(world, number, &vacant_source);
    return AMBLE_OK;
}

const char *amble_world_instructions(const amble_world *world) {
    return amb_neighbourhood_instructions(world->near);
}
