// A scene on the built-in level.
#include "base/error.h"
#include "base/memory.h"
#include "simulation/engine.h"

#include <string.h>

struct level_engine {
    const amble_scene *scene;
    amble_allocator allocator;
    amble_level *level;
    amble_mesh *meshes[];
};

uint64_t amb_add_scene_shape(amble_level *level, amble_mesh **meshes, const amble_scene *scene,
                             const struct scene_object *object, const struct scene_shape *shape, amble_body_desc desc,
                             amble_error *error) {
    static const amble_shape shapes[] = {AMBLE_SHAPE_BOX,      AMBLE_SHAPE_SPHERE, AMBLE_SHAPE_CAPSULE,
                                         AMBLE_SHAPE_CYLINDER, AMBLE_SHAPE_MESH,   AMBLE_SHAPE_MESH};
    desc.shape = shapes[shape->kind];
    desc.offset = shape->offset;
    desc.half = shape->half;
    desc.radius = shape->radius;
    desc.half_height = shape->half_height;
    desc.scale = object->scale;
    if (desc.shape == AMBLE_SHAPE_MESH) {
        const struct scene_mesh *from = object->mesh;
        bool hull = shape->kind == SCENE_SHAPE_HULL;
        amble_mesh **mesh = &meshes[2 * (from - scene->meshes) + hull];
        amble_mesh_desc triangles = {sizeof triangles,
                                     sizeof(amble_vec3),
                                     from->vertex_count,
                                     from->triangle_count,
                                     from->vertices,
                                     from->indices,
                                     NULL};
        if (*mesh == NULL) {
            *mesh = hull ? amble_mesh_create_hull(level, from->vertices, from->vertex_count, error)
                         : amble_mesh_create(level, &triangles, error);
        }
        desc.mesh = *mesh;
    }
    return desc.shape != AMBLE_SHAPE_MESH || desc.mesh != NULL ? amble_level_add(level, &desc, error) : 0;
}

static void destroy_level_engine(void *self) {
    struct level_engine *engine = self;
    amble_allocator allocator = engine->allocator;
    amble_level_destroy(engine->level);
    amb_release(&allocator, engine);
}

static void *create_level_engine(const struct engine_setup *setup, amble_error *error) {
    size_t size = sizeof(struct level_engine) + 2 * (size_t)setup->scene->mesh_count * sizeof(amble_mesh *);
    struct level_engine *engine = amb_allocate(&setup->allocator, 1, size);
    if (engine == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
        return NULL;
    }
    memset(engine, 0, size);
    engine->scene = setup->scene;
    engine->allocator = setup->allocator;
    engine->level = amble_level_create(&setup->allocator, error);
    if (engine->level == NULL) {
        destroy_level_engine(engine);
        return NULL;
    }
    return engine;
}

static amble_level *level_of(void *self) {
    return ((struct level_engine *)self)->level;
}

static const amble_source *level_source(void *self) {
    return amble_level_source(level_of(self));
}

static uint64_t level_entity_of(void *self, uint64_t id) {
    amble_body_desc desc = {.size = sizeof desc};
    return amble_level_describe(level_of(self), id, &desc, NULL) == AMBLE_OK
               ? ((const struct engine_body *)desc.user)->entity
               : 0;
}

static amble_status add_level_body(void *self, struct engine_body *body, amble_error *error) {
    struct level_engine *engine = self;
    const struct scene_body *own = body->object->body;
    amble_body_desc desc = amble_default_body_desc();
    desc.kind = own->kind;
    desc.pose = body->pose;
    desc.flags = own->flags;
    desc.layers = own->layers;
    desc.material = body->material;
    desc.push_limit = own->push_limit;
    desc.surface_velocity = own->surface_velocity;
    desc.user = body;
    amble_error cause = {0};
    body->id =
        amb_add_scene_shape(engine->level, engine->meshes, engine->scene, body->object, &own->shape, desc, &cause);
    return body->id != 0 ? AMBLE_OK : amb_fail(error, cause.status, "%s", cause.message);
}

static void remove_level_body(void *self, struct engine_body *body) {
    amble_level_remove(level_of(self), body->id, NULL);
}

static amble_status teleport_level_body(void *self, struct engine_body *body, amble_pose pose, amble_error *error) {
    return amble_level_teleport(level_of(self), body->id, pose, error);
}

static amble_status move_level_body(void *self, struct engine_body *body, amble_pose pose, float dt,
                                    amble_error *error) {
    (void)dt;
    return amble_level_move(level_of(self), body->id, pose, error);
}

static amble_status begin_level_tick(void *self, float dt, amble_error *error) {
    return amble_level_step(level_of(self), dt, error);
}

const struct engine amb_level_engine = {
    .name = "level",
    .can_be_saved = true,
    .create = create_level_engine,
    .destroy = destroy_level_engine,
    .source = level_source,
    .entity_of = level_entity_of,
    .add_body = add_level_body,
    .remove_body = remove_level_body,
    .teleport_body = teleport_level_body,
    .move_body = move_level_body,
    .begin_tick = begin_level_tick,
};
