// Meshes, and how long they last.
#include "base/error.h"
#include "base/memory.h"
#include "level/level.h"

static const amble_allocator *allocator_for_mesh(const amble_level *level) {
    static const amble_allocator standard = {0};
    return level != NULL ? &level->allocator : &standard;
}

static amble_mesh *keep_mesh(amble_level *level, amble_mesh *made, amble_error *error) {
    amble_mesh *mesh = amb_allocate(allocator_for_mesh(level), 1, sizeof *mesh);
    if (mesh == NULL) {
        amb_triangle_tree_release(&made->tree, allocator_for_mesh(level));
        amb_convex_hull_release(&made->hull, allocator_for_mesh(level));
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the mesh");
        return NULL;
    }
    *mesh = *made;
    mesh->level = level;
    mesh->users = 1;
    mesh->next = level != NULL ? level->meshes : NULL;
    if (mesh->next != NULL) {
        mesh->next->previous = mesh;
    }
    if (level != NULL) {
        level->meshes = mesh;
    }
    return mesh;
}

amble_mesh *amble_mesh_create(amble_level *level, const amble_mesh_desc *desc, amble_error *error) {
    amble_mesh_desc own = amble_default_mesh();
    if (AMB_READ_SIZED(amble_mesh_desc, &own, desc, error) != AMBLE_OK) {
        return NULL;
    }
    if (own.vertices == NULL || own.vertex_stride < sizeof(amble_vec3)) {
        amb_fail(error, AMBLE_INVALID, "vertices must be given, with a vertex_stride of at least 12");
        return NULL;
    }
    if (own.triangle_count == 0 || own.triangle_count > AMBLE_MAX_MESH_TRIANGLES) {
        amb_fail(error, AMBLE_INVALID, "triangle_count must be from 1 to %u", AMBLE_MAX_MESH_TRIANGLES);
        return NULL;
    }
    amble_mesh made = {0};
    if (amb_triangle_tree_build(&made.tree, &own, allocator_for_mesh(level), error) != AMBLE_OK) {
        return NULL;
    }
    made.box = made.tree.box;
    return keep_mesh(level, &made, error);
}

amble_mesh *amble_mesh_create_hull(amble_level *level, const amble_vec3 *points, uint32_t count, amble_error *error) {
    amble_mesh made = {.box = extent_empty()};
    if (amb_convex_hull_build(&made.hull, points, count, allocator_for_mesh(level), error) != AMBLE_OK) {
        return NULL;
    }
    for (uint32_t i = 0; i < made.hull.vertex_count; i++) {
        made.box = extent_join(made.box, (struct extent){made.hull.vertices[i], made.hull.vertices[i]});
    }
    return keep_mesh(level, &made, error);
}

void amble_mesh_destroy(amble_mesh *mesh) {
    if (mesh == NULL || --mesh->users > 0) {
        return;
    }
    amble_level *level = mesh->level;
    if (level != NULL) {
        *(mesh->previous != NULL ? &mesh->previous->next : &level->meshes) = mesh->next;
    }
    if (mesh->next != NULL) {
        mesh->next->previous = mesh->previous;
    }
    amb_triangle_tree_release(&mesh->tree, allocator_for_mesh(level));
    amb_convex_hull_release(&mesh->hull, allocator_for_mesh(level));
    amb_release(allocator_for_mesh(level), mesh);
}
