// Entities: making them from the scene's objects, taking them away, and reading them.
#include "base/memory.h"
#include "math/pose.h"
#include "math/wide.h"
#include "simulation/simulation.h"

#include <stdio.h>
#include <stdlib.h>

static bool list_reserve(const amble_allocator *allocator, struct entity_list *list) {
    void *items = amb_grow(allocator, list->items, &list->capacity, list->count + 1, sizeof(struct entity *));
    list->items = items != NULL ? items : list->items;
    return items != NULL;
}

static void list_insert(struct entity_list *list, struct entity *entity) {
    uint32_t place = list->count++;
    for (; place > 0 && list->items[place - 1]->id > entity->id; place--) {
        list->items[place] = list->items[place - 1];
    }
    list->items[place] = entity;
}

amble_status amb_entity_activate(amble_simulation *simulation, struct entity *entity, amble_error *error) {
    if (!entity->listed) {
        if (!list_reserve(&simulation->allocator, &simulation->active)) {
            return amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
        }
        list_insert(&simulation->active, entity);
        entity->listed = true;
    }
    return AMBLE_OK;
}

// It is not yet alive.
struct entity *amb_entity_create(amble_simulation *simulation, const struct scene_object *object, amble_error *error) {
    const amble_allocator *allocator = &simulation->allocator;
    uint32_t index = simulation->entities.count;
    bool copy = index >= simulation->scene->object_count;
    if (index == SIMULATION_MAX_ENTITIES) {
        amb_fail(error, AMBLE_OVERFLOW, "a simulation makes at most %u entities", SIMULATION_MAX_ENTITIES);
        return NULL;
    }
    size_t name_size = copy ? strlen(object->name) + 16 : 0;
    bool room = list_reserve(allocator, &simulation->entities) && list_reserve(allocator, &simulation->active) &&
                list_reserve(allocator, &simulation->triggers) && list_reserve(allocator, &simulation->fields);
    struct entity *entity = room ? amb_allocate(allocator, 1, sizeof *entity + name_size) : NULL;
    if (entity == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
        return NULL;
    }
    *entity = (struct entity){.id = index + 1, .object = object, .name = copy ? (char *)(entity + 1) : object->name};
    entity->state.pose = entity->state.previous = entity->state.start = object->pose;
    if (copy) {
        (void)snprintf((char *)(entity + 1), name_size, "%s#%u", object->name,
                       (unsigned)(index + 1 - simulation->scene->object_count));
    }
    list_insert(&simulation->entities, entity);
    if (copy || object_moves(object) || object->carrier != 0) {
        amb_entity_activate(simulation, entity, NULL);
    }
    if (object->trigger != NULL) {
        list_insert(&simulation->triggers, entity);
    }
    if (object->gravity != NULL || object->water != NULL) {
        list_insert(&simulation->fields, entity);
    }
    return entity;
}

void amb_entity_destroy_last(amble_simulation *simulation) {
    struct entity *entity = simulation->entities.items[simulation->entities.count - 1];
    struct entity_list *lists[] = {&simulation->entities, &simulation->active, &simulation->triggers,
                                   &simulation->fields};
    amb_entity_unbuild(simulation, entity);
    for (int i = 0; i < 4; i++) {
        lists[i]->count -= lists[i]->count > 0 && lists[i]->items[lists[i]->count - 1] == entity;
    }
    amb_release(&simulation->allocator, entity);
}

static amble_status build_body(amble_simulation *simulation, struct entity *entity, amble_error *error) {
    const struct scene_object *object = entity->object;
    amble_pose pose = entity->state.pose;
    entity->body = (struct engine_body){.entity = entity->id, .object = object, .pose = pose};
    entity->body.material = (uint32_t)(object - simulation->scene->objects) + 1;
    if (object->hinge != NULL) {
        entity->hinge = *object->hinge;
        entity->hinge.anchor = amb_pose_to_world(&pose, amb_pose_to_local(&object->pose, object->hinge->anchor));
        entity->hinge.axis =
            quat_rotate(quat_mul(pose.rotation, quat_inverse(object->pose.rotation)), object->hinge->axis);
        entity->body.hinge = &entity->hinge;
    }
    amble_status status = simulation->engine->add_body(simulation->engine_self, &entity->body, error);
    entity->body.object = status == AMBLE_OK ? object : NULL;
    if (object->body->kind != AMBLE_BODY_FIXED) {
        entity->state.velocity = object->body->velocity;
        entity->state.spin = object->body->spin;
    }
    simulation->stale_source = true;
    return status;
}

amble_status amb_entity_add_character(amble_simulation *simulation, struct entity *entity,
                                      const amble_character_desc *given, amble_error *error) {
    amble_character_desc desc = *given;
    amble_pose pose = entity->state.pose;
    desc.tag = entity->id;
    if (desc.mover == AMBLE_MOVER_DYNAMIC && simulation->engine->step == NULL) {
        return amb_fail(error, AMBLE_UNSUPPORTED, "the dynamic mover needs the engine ode or jolt");
    }
    amble_error cause;
    amble_character *character = amb_simulation_refresh(simulation, &cause) == AMBLE_OK
                                     ? amble_character_create(simulation->world, &desc, pose.position, &cause)
                                     : NULL;
    entity->actor = (struct engine_character){entity->id, character, NULL};
    if (character == NULL ||
        (simulation->engine->add_character != NULL &&
         simulation->engine->add_character(simulation->engine_self, &entity->actor, &cause) != AMBLE_OK)) {
        amble_character_destroy(character);
        entity->actor.character = NULL;
        return amb_fail(error, cause.status, "%s", cause.message);
    }
    if (pose.rotation.x != 0 || pose.rotation.y != 0 || pose.rotation.z != 0) {
        amble_character_face(character, quat_rotate(pose.rotation, v3(0, 0, 1)), NULL);
    }
    amb_entity_read_character(entity);
    entity->state.previous = entity->state.pose;
    return AMBLE_OK;
}

void amb_entity_remove_character(amble_simulation *simulation, struct entity *entity) {
    if (entity->actor.character != NULL && simulation->engine->remove_character != NULL) {
        simulation->engine->remove_character(simulation->engine_self, &entity->actor);
    }
    amble_character_destroy(entity->actor.character);
    entity->actor.character = NULL;
}

// A trigger's shape stays put in a level of its own, and visitors are taken into its frame.
static amble_status build_trigger(amble_simulation *simulation, struct entity *entity, amble_error *error) {
    const struct scene_object *object = entity->object;
    struct entity *original = simulation->entities.items[object - simulation->scene->objects];
    amble_error cause;
    if (original->trigger == 0) {
        amble_body_desc desc = amble_default_body_desc();
        uint64_t row = original->id / 512;
        desc.pose.position.x = SIMULATION_TRIGGER_SPACING * (double)(original->id % 512);
        desc.pose.position.z = SIMULATION_TRIGGER_SPACING * (double)row;
        original->trigger = amb_add_scene_shape(simulation->trigger_level, simulation->trigger_meshes,
                                                simulation->scene, object, &object->trigger->shape, desc, &cause);
        if (original->trigger == 0) {
            return amb_fail(error, cause.status, "%s", cause.message);
        }
    }
    entity->trigger = original->trigger;
    return AMBLE_OK;
}

amble_status amb_entity_build(amble_simulation *simulation, struct entity *entity, amble_pose pose,
                              amble_error *error) {
    const struct scene_object *object = entity->object;
    entity->state = (struct entity_state){pose, pose, pose, simulation->tick, .alive = true};
    simulation->stale_fields |= object->gravity != NULL || object->water != NULL;
    amble_status status = object->trigger != NULL ? build_trigger(simulation, entity, error) : AMBLE_OK;
    if (status == AMBLE_OK && object->body != NULL) {
        status = build_body(simulation, entity, error);
    }
    if (status == AMBLE_OK && object->character != NULL) {
        status = amb_entity_add_character(simulation, entity, object->character, error);
    }
    entity->state.alive = status == AMBLE_OK;
    return status;
}

void amb_entity_unbuild(amble_simulation *simulation, struct entity *entity) {
    if (entity->body.object != NULL) {
        simulation->engine->remove_body(simulation->engine_self, &entity->body);
        entity->body.object = NULL;
        simulation->stale_source = true;
    }
    amb_entity_remove_character(simulation, entity);
    simulation->stale_fields |= entity->object->gravity != NULL || entity->object->water != NULL;
    entity->state.alive = false;
    entity->callback = NULL;
}

amble_status amb_entity_teleport(amble_simulation *simulation, struct entity *entity, amble_pose pose,
                                 amble_error *error) {
    amble_status status = amb_entity_activate(simulation, entity, error);
    if (status == AMBLE_OK && entity->body.object != NULL) {
        status = simulation->engine->teleport_body(simulation->engine_self, &entity->body, pose, error);
        simulation->stale_source = true;
    }
    if (status == AMBLE_OK) {
        entity->state.pose = entity->state.previous = entity->state.start = pose;
        entity->state.start_tick = simulation->tick;
        entity->state.drive.is_sent = false;
        simulation->stale_fields |= entity->object->gravity != NULL || entity->object->water != NULL;
    }
    return status;
}

void amb_entity_read_character(struct entity *entity) {
    amble_view view = amble_character_view(entity->actor.character);
    entity->state.pose = (amble_pose){view.feet, view.rotation};
    entity->state.velocity = view.velocity;
    entity->state.carrier = view.mode == AMBLE_MODE_CARRIED ? entity->state.carrier : 0;
}

static amble_pose box_pose(const struct entity *entity, const struct scene_shape *box) {
    return (amble_pose){amb_pose_to_world(&entity->state.pose, w3_of(box->offset)), entity->state.pose.rotation};
}

// Into `gravities`: those that replace the rest, or those that add to it. Returns how many.
static uint32_t list_gravities(amble_simulation *simulation, bool replacing) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < simulation->fields.count; i++) {
        const struct entity *entity = simulation->fields.items[i];
        const struct scene_gravity *gravity = entity->object->gravity;
        if (entity->state.alive && gravity != NULL && gravity->replaces == replacing) {
            simulation->gravities[count++] =
                (amble_gravity){gravity->radius > 0 ? entity->state.pose : box_pose(entity, &gravity->box),
                                gravity->strength, gravity->radius, gravity->vector, gravity->box.half};
        }
    }
    return count;
}

static amble_status refresh_fields(amble_simulation *simulation, amble_error *error) {
    uint32_t most = simulation->fields.count;
    if (most > simulation->field_capacity || simulation->gravities == NULL) {
        amb_release(&simulation->allocator, simulation->gravities);
        simulation->gravities =
            amb_allocate(&simulation->allocator, 2 * (size_t)most, sizeof(amble_gravity) + sizeof(amble_water));
        simulation->field_capacity = simulation->gravities != NULL ? 2 * most : 0;
        if (simulation->gravities == NULL) {
            return amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
        }
    }
    amble_gravity *gravities = simulation->gravities;
    amble_water *waters = (void *)(gravities + simulation->field_capacity);
    uint32_t water_count = 0;
    for (uint32_t i = 0; i < most; i++) {
        const struct entity *entity = simulation->fields.items[i];
        const struct scene_water *water = entity->object->water;
        if (entity->state.alive && water != NULL) {
            waters[water_count++] = (amble_water){box_pose(entity, &water->box), water->box.half, water->current};
        }
    }
    amble_world *world = simulation->world;
    amble_status status = amble_world_set_gravity_sources(world, gravities, list_gravities(simulation, false), error);
    status = status == AMBLE_OK
                 ? amble_world_set_gravity_overrides(world, gravities, list_gravities(simulation, true), error)
                 : status;
    return status == AMBLE_OK ? amble_world_set_waters(world, waters, water_count, error) : status;
}

amble_status amb_simulation_refresh(amble_simulation *simulation, amble_error *error) {
    amble_status status = simulation->stale_fields ? refresh_fields(simulation, error) : AMBLE_OK;
    simulation->stale_fields = status != AMBLE_OK;
    if (status == AMBLE_OK && simulation->stale_source) {
        status = simulation->engine->begin_tick(simulation->engine_self, 0, error);
        simulation->stale_source = status != AMBLE_OK;
    }
    return status;
}

amble_entity amble_simulation_find(const amble_simulation *simulation, const char *name) {
    const amble_scene *scene = simulation->scene;
    uint32_t index = scene_find_object(scene, name);
    const char *mark = strrchr(name, '#');
    amble_entity id = index == SCENE_NONE && mark != NULL ? scene->object_count + strtoull(mark + 1, NULL, 10)
                                                          : index + (amble_entity)1;
    const struct entity *entity = living_entity(simulation, id);
    return entity != NULL && strcmp(entity->name, name) == 0 ? id : 0;
}

amble_entity amble_simulation_next(const amble_simulation *simulation, amble_entity entity) {
    while (entity < simulation->entities.count) {
        if (simulation->entities.items[entity++]->state.alive) {
            return entity;
        }
    }
    return 0;
}

amble_entity amble_simulation_entity_of(const amble_simulation *simulation, amble_surface surface) {
    if (surface.source == AMBLE_SOURCE_CHARACTERS || surface.source == AMBLE_SOURCE_TRIGGERS) {
        return surface.body;
    }
    return surface.source == 0 && surface.body != 0
               ? simulation->engine->entity_of(simulation->engine_self, surface.body)
               : 0;
}

static amble_pose blend_poses(const amble_pose *from, const amble_pose *to, double blend) {
    amble_quat a = from->rotation;
    amble_quat b = to->rotation;
    float keep = (float)(1 - blend) * (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1.0f : 1.0f);
    float take = (float)blend;
    return (amble_pose){w3_along(from->position, w3_sub(to->position, from->position), blend),
                        amb_quat_unit((amble_quat){a.x * keep + b.x * take, a.y * keep + b.y * take,
                                                   a.z * keep + b.z * take, a.w * keep + b.w * take})};
}

void amble_entity_read(const amble_simulation *simulation, amble_entity entity, amble_entity_view *view,
                       uint32_t size) {
    const struct entity *found = living_entity(simulation, entity);
    amble_entity_view own = {0};
    if (found != NULL) {
        const struct entity_state *state = &found->state;
        own = (amble_entity_view){0,
                                  (uint32_t)(found->object - simulation->scene->objects),
                                  entity,
                                  state->pose,
                                  blend_poses(&state->previous, &state->pose, simulation->remainder),
                                  state->velocity,
                                  state->spin,
                                  found->name,
                                  found->actor.character};
    }
    amb_write_sized(view, size, &own, sizeof own);
}
