// A simulation's life.
#include "simulation/simulation.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "simulation/trace.h"
#include "world/world.h"

void amble_simulation_desc_init(amble_simulation_desc *desc, uint32_t size) {
    amble_simulation_desc full = amble_default_simulation();
    amb_write_sized(desc, size, &full, sizeof full);
}

// A body's material is its object's index, plus 1.
static amble_status set_materials(amble_simulation *simulation, amble_error *error) {
    const amble_scene *scene = simulation->scene;
    amble_material *materials =
        amb_allocate(&simulation->allocator, scene->object_count + (size_t)1, sizeof *materials);
    if (materials == NULL) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    for (uint32_t i = 0; i <= scene->object_count; i++) {
        const struct scene_body *body = i > 0 ? scene->objects[i - 1].body : NULL;
        materials[i] = body != NULL ? body->material : (amble_material){1, 1};
    }
    amble_status status = amble_world_set_materials(simulation->world, materials, scene->object_count + 1, error);
    amb_release(&simulation->allocator, materials);
    return status;
}

// An engine that is brought up to date between ticks, or restored, shows every body at rest.
static void tell_last_motion(const void *user, amble_surface surface, amble_body *body) {
    const struct entity *entity = living_entity(user, amble_simulation_entity_of(user, surface));
    if (entity != NULL) {
        body->from = entity->state.previous;
        body->pose = entity->state.pose;
    }
}

static bool furnish(amble_simulation *simulation, amble_world_desc world, amble_error *error) {
    const amble_scene *scene = simulation->scene;
    simulation->event_capacity = world.max_events;
    world.gravity = scene->gravity;
    world.max_primitives = scene->max_primitives != 0 ? scene->max_primitives : world.max_primitives;
    // The world's queue is emptied on each tick, and a trace must miss nothing.
    world.max_events += 8 * scene->character_count;
    simulation->world = amble_world_create(&world, error);
    if (simulation->world == NULL || set_materials(simulation, error) != AMBLE_OK) {
        return false;
    }
    simulation->world->sources.units = scene->units;
    simulation->world->last_motion = tell_last_motion;
    simulation->world->last_motion_user = simulation;
    struct engine_setup setup = {scene, simulation->allocator, simulation->desc.report, simulation->desc.report_user};
    simulation->engine_self = simulation->engine->create(&setup, error);
    if (simulation->engine_self == NULL ||
        amble_world_add_source(simulation->world, simulation->engine->source(simulation->engine_self), error) !=
            AMBLE_OK) {
        return false;
    }
    simulation->events = amb_allocate(&simulation->allocator, simulation->event_capacity, sizeof *simulation->events);
    simulation->trigger_meshes =
        amb_allocate(&simulation->allocator, 2 * (size_t)scene->mesh_count, sizeof(amble_mesh *));
    if (simulation->events == NULL || simulation->trigger_meshes == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
        return false;
    }
    memset(simulation->trigger_meshes, 0, 2 * (size_t)scene->mesh_count * sizeof(amble_mesh *));
    world.parallel_for = NULL;
    world.max_events = 0;
    simulation->trigger_level = amble_level_create(&simulation->allocator, error);
    simulation->trigger_world = simulation->trigger_level != NULL ? amble_world_create(&world, error) : NULL;
    return simulation->trigger_world != NULL &&
           amble_world_add_source(simulation->trigger_world, amble_level_source(simulation->trigger_level), error) ==
               AMBLE_OK;
}

// Characters come last, so that each finds its ground.
static bool build_scene(amble_simulation *simulation, amble_error *error) {
    const amble_scene *scene = simulation->scene;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        if (amb_entity_create(simulation, &scene->objects[i], error) == NULL) {
            return false;
        }
    }
    for (uint32_t i = 0; i < 2 * scene->object_count; i++) {
        struct entity *entity = simulation->entities.items[i % scene->object_count];
        const struct scene_object *object = entity->object;
        amble_error cause;
        if ((object->character != NULL) == (i >= scene->object_count) &&
            amb_entity_build(simulation, entity, object->pose, &cause) != AMBLE_OK) {
            amb_fail(error, cause.status, "%s:%u:%u: %s: %s", scene->path, (unsigned)object->place.line,
                     (unsigned)object->place.column, object->name, cause.message);
            return false;
        }
    }
    return amb_simulation_refresh(simulation, error) == AMBLE_OK;
}

amble_simulation *amble_simulation_create(const amble_scene *scene, const amble_simulation_desc *desc,
                                          amble_error *error) {
    amble_simulation_desc own = amble_default_simulation();
    amble_world_desc world = amble_default_world();
    if (AMB_READ_SIZED(amble_simulation_desc, &own, desc, error) != AMBLE_OK ||
        AMB_READ_SIZED(amble_world_desc, &world, own.world, error) != AMBLE_OK ||
        amb_allocator_check(&world.allocator, error) != AMBLE_OK) {
        return NULL;
    }
    const struct engine *engine = amb_engine_choose(own.engine, scene, error);
    amble_simulation *simulation = engine != NULL ? amb_allocate(&world.allocator, 1, sizeof *simulation) : NULL;
    if (simulation == NULL) {
        amb_fail(engine != NULL ? error : NULL, AMBLE_NO_MEMORY, "out of memory");
        return NULL;
    }
    *simulation = (amble_simulation){.scene = scene,
                                     .desc = own,
                                     .allocator = world.allocator,
                                     .engine = engine,
                                     .stale_source = true,
                                     .fingerprint = BYTES_HASH_START,
                                     .inputs = &scene->inputs};
    simulation->contacts.allocator = simulation->last_contacts.allocator = &simulation->allocator;
    simulation->recorder.arena.allocator = simulation->recorder.text.allocator = world.allocator;
    if (!furnish(simulation, world, error) || !build_scene(simulation, error)) {
        amble_simulation_destroy(simulation);
        return NULL;
    }
    amb_fingerprint_rows(simulation);
    amb_record_row(simulation);
    return simulation;
}

void amble_simulation_destroy(amble_simulation *simulation) {
    if (simulation == NULL) {
        return;
    }
    while (simulation->entities.count > 0) {
        amb_entity_destroy_last(simulation);
    }
    amble_world_destroy(simulation->world);
    amble_world_destroy(simulation->trigger_world);
    amble_level_destroy(simulation->trigger_level);
    if (simulation->engine_self != NULL) {
        simulation->engine->destroy(simulation->engine_self);
    }
    amb_recorder_release(simulation);
    amble_allocator allocator = simulation->allocator;
    void *blocks[] = {simulation->entities.items,
                      simulation->active.items,
                      simulation->triggers.items,
                      simulation->fields.items,
                      simulation->gravities,
                      simulation->trigger_meshes,
                      simulation->visitors.nodes,
                      simulation->contacts.items,
                      simulation->last_contacts.items,
                      simulation->events,
                      simulation};
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0]; i++) {
        amb_release(&allocator, blocks[i]);
    }
}

amble_world *amble_simulation_world(const amble_simulation *simulation) {
    return simulation->world;
}

void amble_simulation_read(const amble_simulation *simulation, amble_simulation_view *view, uint32_t size) {
    amble_simulation_view own = {0,
                                 0,
                                 simulation->tick,
                                 simulation->fingerprint,
                                 simulation->scene->rate,
                                 simulation->remainder,
                                 simulation->engine->name};
    amb_write_sized(view, size, &own, sizeof own);
}

void amble_simulation_set_inputs(amble_simulation *simulation, const amble_inputs *inputs) {
    simulation->inputs = inputs;
}
