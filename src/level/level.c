// A level, and the coming and going of its bodies.
#include "level/level.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/pose.h"

// Metres of slack round a kinematic body, so that its leaf need not move on every tick.
#define LEVEL_SLACK 0.25

amble_level *amble_level_create(const amble_allocator *allocator, amble_error *error) {
    amble_allocator own = allocator != NULL ? *allocator : (amble_allocator){0};
    if (amb_allocator_check(&own, error) != AMBLE_OK) {
        return NULL;
    }
    amble_level *level = amb_allocate(&own, 1, sizeof *level);
    if (level == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the level");
        return NULL;
    }
    *level = (amble_level){.allocator = own};
    amb_level_open_source(level);
    return level;
}

amble_level *amble_level_from_triangles(const amble_vec3 *corners, uint32_t triangle_count, amble_error *error) {
    amble_level *level = amble_level_create(NULL, error);
    amble_mesh_desc mesh = amble_default_mesh();
    mesh.vertices = corners;
    mesh.vertex_count = 3 * triangle_count;
    mesh.triangle_count = triangle_count;
    amble_body_desc body = amble_default_body_desc();
    body.shape = AMBLE_SHAPE_MESH;
    body.mesh = level != NULL ? amble_mesh_create(level, &mesh, error) : NULL;
    if (body.mesh == NULL || amble_level_add(level, &body, error) == 0) {
        amble_level_destroy(level);
        return NULL;
    }
    amble_mesh_destroy(body.mesh);
    return level;
}

void amble_level_destroy(amble_level *level) {
    if (level == NULL) {
        return;
    }
    for (uint32_t slot = 0; slot < level->body_count; slot++) {
        amble_mesh_destroy(level->bodies[slot].leaf != 0 ? level->bodies[slot].desc.mesh : NULL);
    }
    while (level->meshes != NULL) {
        level->meshes->users = 1;
        amble_mesh_destroy(level->meshes);
    }
    amble_allocator allocator = level->allocator;
    amb_release(&allocator, level->bodies);
    amb_release(&allocator, level->chains);
    amb_release(&allocator, level->kinematic);
    amb_release(&allocator, level->trees[0].nodes);
    amb_release(&allocator, level->trees[1].nodes);
    amb_release(&allocator, level);
}

const amble_source *amble_level_source(const amble_level *level) {
    return &level->own.port;
}

void amble_body_desc_init(amble_body_desc *desc, uint32_t size) {
    static const amble_body_desc defaults = {
        .pose.rotation.w = 1.0f,
        .half = {0.5f, 0.5f, 0.5f},
        .radius = 0.5f,
        .half_height = 0.5f,
        .axis.y = 1.0f,
        .scale = {1.0f, 1.0f, 1.0f},
        .layers.mask = UINT32_MAX,
        .push_limit = AMBLE_NONE,
    };
    amb_write_sized(desc, size, &defaults, sizeof defaults);
}

static bool size_is_valid(float size) {
    return size >= 0.0f && (double)size <= AMBLE_MAX_COORDINATE;
}

static const char *shape_fault(const amble_level *level, const amble_body_desc *desc) {
    if (!point_in_range(w3_of(desc->offset))) {
        return "offset is not finite, or is out of range";
    }
    switch (desc->shape) {
    case AMBLE_SHAPE_BOX:
        return size_is_valid(desc->half.x) && size_is_valid(desc->half.y) && size_is_valid(desc->half.z)
                   ? NULL
                   : "half must be finite and not negative";
    case AMBLE_SHAPE_SPHERE:
    case AMBLE_SHAPE_CAPSULE:
    case AMBLE_SHAPE_CYLINDER:
        if (!size_is_valid(desc->radius) || !size_is_valid(desc->half_height)) {
            return "radius and half_height must be finite and not negative";
        }
        if (desc->shape == AMBLE_SHAPE_CYLINDER && desc->half_height < 1e-6f) {
            return "half_height must be more than 0 for a cylinder";
        }
        return finite_f(v3_square(desc->axis)) && !v3_is_zero(v3_unit(desc->axis)) ? NULL : "axis has no direction";
    case AMBLE_SHAPE_MESH:
        if (desc->mesh == NULL || (desc->mesh->level != NULL && desc->mesh->level != level)) {
            return "mesh must be one of this level's, or of none";
        }
        return point_in_range(w3_of(desc->scale)) && desc->scale.x != 0 && desc->scale.y != 0 && desc->scale.z != 0
                   ? NULL
                   : "scale must be finite, and no part of it 0";
    default:
        return "shape is not one of the AMBLE_SHAPE_ values";
    }
}

static const char *body_desc_fault(const amble_level *level, const amble_body_desc *desc) {
    if (desc->kind != AMBLE_BODY_FIXED && desc->kind != AMBLE_BODY_KINEMATIC) {
        return "kind must be fixed or kinematic; dynamic bodies need an engine";
    }
    if (!pose_valid(&desc->pose)) {
        return "pose needs a finite position in range and a unit quaternion";
    }
    if (desc->push_limit != AMBLE_NONE && !(desc->push_limit >= 0.0f && desc->push_limit <= AMBLE_MAX_SPEED)) {
        return "push_limit must be AMBLE_NONE, or a speed that is not negative";
    }
    if (!speed_in_range(desc->velocity) || !speed_in_range(desc->spin) || !speed_in_range(desc->surface_velocity)) {
        return "velocity, spin or surface_velocity is not finite, or is too great";
    }
    return shape_fault(level, desc);
}

static amble_bounds shape_bounds(const amble_body_desc *desc) {
    wide3 offset = w3_of(desc->offset);
    if (desc->shape == AMBLE_SHAPE_BOX) {
        return bounds_about(offset, w3_of(desc->half));
    }
    if (desc->shape == AMBLE_SHAPE_MESH && desc->mesh != NULL) {
        wide3 low = w3_add(w3_times(w3_of(desc->mesh->box.min), w3_of(desc->scale)), offset);
        wide3 high = w3_add(w3_times(w3_of(desc->mesh->box.max), w3_of(desc->scale)), offset);
        return bounds_join((amble_bounds){low, low}, (amble_bounds){high, high});
    }
    vec3 arm = v3_scale(v3_unit(desc->axis), desc->shape == AMBLE_SHAPE_SPHERE ? 0.0f : desc->half_height);
    return bounds_grow(bounds_about(offset, w3_of(v3_max(arm, v3_neg(arm)))), (double)desc->radius);
}

static amble_status read_body_desc(const amble_level *level, const amble_body_desc *given, amble_body_desc *desc,
                                   amble_error *error) {
    amble_status status = AMB_READ_SIZED(amble_body_desc, desc, given, error);
    const char *fault = status == AMBLE_OK ? body_desc_fault(level, desc) : NULL;
    if (fault != NULL) {
        return amb_fail(error, AMBLE_INVALID, "%s", fault);
    }
    desc->mesh = desc->shape == AMBLE_SHAPE_MESH ? desc->mesh : NULL;
    return status;
}

static void take_leaf(amble_level *level, const struct level_body *body) {
    struct box_tree *tree = &level->trees[body->desc.kind];
    if (body->desc.kind == AMBLE_BODY_FIXED) {
        amb_note_edit(&level->own, &tree->nodes[body->leaf].box);
    }
    amb_box_tree_remove(tree, body->leaf);
}

void amb_level_refit(amble_level *level, struct level_body *body) {
    bool fixed = body->desc.kind == AMBLE_BODY_FIXED;
    struct box_tree *tree = &level->trees[body->desc.kind];
    amble_bounds box = amb_bounds_swept(&body->from, &body->desc.pose, body->local);
    if (body->leaf != 0) {
        amble_bounds roomy = bounds_grow(box, 4.0 * LEVEL_SLACK);
        const amble_bounds *held = &tree->nodes[body->leaf].box;
        if (!fixed && bounds_hold(held, &box) && bounds_hold(&roomy, held)) {
            return;
        }
        take_leaf(level, body);
    }
    box = bounds_grow(box, fixed ? (double)SET_CULL_MARGIN : LEVEL_SLACK);
    if (fixed) {
        amb_note_edit(&level->own, &box);
    }
    body->leaf = amb_box_tree_insert(tree, box, (uint32_t)(body - level->bodies));
}

static void set_body_desc(amble_level *level, struct level_body *body, const amble_body_desc *desc) {
    if (desc->mesh != NULL) {
        desc->mesh->users++;
    }
    amble_mesh_destroy(body->desc.mesh);
    if (!pose_equal(&body->desc.pose, &desc->pose)) {
        body->from = desc->pose;
        body->has_target = false;
    }
    body->desc = *desc;
    body->local = shape_bounds(desc);
    amb_level_refit(level, body);
}

static bool reserve_body(amble_level *level, amble_body_kind kind) {
    const amble_allocator *allocator = &level->allocator;
    void *bodies =
        amb_grow(allocator, level->bodies, &level->body_capacity, level->body_count + 1, sizeof *level->bodies);
    level->bodies = bodies != NULL ? bodies : level->bodies;
    void *kinematic =
        amb_grow(allocator, level->kinematic, &level->kinematic_capacity, level->kinematic_count + 1, sizeof(uint32_t));
    level->kinematic = kinematic != NULL ? kinematic : level->kinematic;
    return bodies != NULL && kinematic != NULL && amb_box_tree_reserve(&level->trees[kind], allocator);
}

uint64_t amble_level_add(amble_level *level, const amble_body_desc *desc, amble_error *error) {
    amble_body_desc own = amble_default_body_desc();
    if (read_body_desc(level, desc, &own, error) != AMBLE_OK) {
        return 0;
    }
    if (amb_level_find(level, own.id, NULL) != NULL) {
        amb_fail(error, AMBLE_INVALID, "id %llu is another body's", (unsigned long long)own.id);
        return 0;
    }
    if (!reserve_body(level, own.kind) || (own.id != 0 && !amb_level_reserve_id(level))) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the body");
        return 0;
    }
    bool reused = level->free_slot != 0;
    uint32_t slot = reused ? level->free_slot - 1 : level->body_count++;
    struct level_body *body = &level->bodies[slot];
    level->free_slot = reused ? body->link : 0;
    *body = (struct level_body){.generation = reused ? body->generation + 1 : 0, .target = own.pose};
    if (own.kind == AMBLE_BODY_KINEMATIC) {
        body->link = level->kinematic_count;
        level->kinematic[level->kinematic_count++] = slot;
        level->own.has_moving = true;
    }
    amb_level_give_id(level, body, own.id);
    set_body_desc(level, body, &own);
    return body->id;
}

amble_status amble_level_remove(amble_level *level, uint64_t body, amble_error *error) {
    struct level_body *found = amb_level_find(level, body, error);
    if (found == NULL) {
        return AMBLE_NOT_FOUND;
    }
    if (found->desc.kind == AMBLE_BODY_KINEMATIC) {
        uint32_t last = level->kinematic[--level->kinematic_count];
        level->kinematic[found->link] = last;
        level->bodies[last].link = found->link;
        level->own.has_moving = level->kinematic_count > 0;
    }
    take_leaf(level, found);
    amble_mesh_destroy(found->desc.mesh);
    amb_level_take_id(level, found);
    found->leaf = 0;
    found->link = level->free_slot;
    level->free_slot = (uint32_t)(found - level->bodies) + 1;
    return AMBLE_OK;
}

amble_status amble_level_describe(const amble_level *level, uint64_t body, amble_body_desc *desc, amble_error *error) {
    const struct level_body *found = amb_level_find(level, body, error);
    if (found == NULL) {
        return AMBLE_NOT_FOUND;
    }
    amb_write_sized(desc, desc->size, &found->desc, sizeof found->desc);
    return AMBLE_OK;
}

amble_status amble_level_configure(amble_level *level, uint64_t body, const amble_body_desc *desc, amble_error *error) {
    struct level_body *found = amb_level_find(level, body, error);
    if (found == NULL) {
        return AMBLE_NOT_FOUND;
    }
    amble_body_desc own = found->desc;
    amble_status status = read_body_desc(level, desc, &own, error);
    if (status == AMBLE_OK && own.kind != found->desc.kind) {
        return amb_fail(error, AMBLE_INVALID, "kind cannot change while the body lives");
    }
    if (status == AMBLE_OK && own.id != 0 && own.id != body) {
        return amb_fail(error, AMBLE_INVALID, "id cannot change while the body lives");
    }
    if (status == AMBLE_OK) {
        own.id = found->desc.id;
        set_body_desc(level, found, &own);
    }
    return status;
}
