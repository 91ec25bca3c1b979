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

// A hull with fewer faces is always gathered whole.
#define MESH_LARGE_HULL 96

static amble_status index_hull(amble_mesh *mesh, const amble_allocator *allocator, amble_error *error) {
    const struct convex_hull *hull = &mesh->hull;
    wide3 middle = {0};
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        middle = w3_along(middle, w3_of(hull->vertices[i]), 1.0 / hull->vertex_count);
    }
    mesh->middle = w3_round(middle);
    mesh->depth = FLT_MAX;
    for (const uint32_t *index = hull->indices; index < hull->indices + 3 * (size_t)hull->triangle_count; index += 3) {
        wide3 first = w3_of(hull->vertices[index[0]]);
        wide3 area = triangle_area(first, w3_of(hull->vertices[index[1]]), w3_of(hull->vertices[index[2]]));
        mesh->depth = min_f(mesh->depth, (float)w3_dot(w3_unit(area), w3_sub(first, middle)));
    }
    amble_mesh_desc faces = {sizeof faces,  sizeof(vec3), hull->vertex_count, hull->triangle_count, hull->vertices,
                             hull->indices, NULL};
    return amb_triangle_tree_build(&mesh->tree, &faces, allocator, error);
}

amble_mesh *amble_mesh_create_hull(amble_level *level, const amble_vec3 *points, uint32_t count, amble_error *error) {
    amble_mesh made = {.box = extent_empty()};
    if (amb_convex_hull_build(&made.hull, points, count, allocator_for_mesh(level), error) != AMBLE_OK) {
        return NULL;
    }
    for (uint32_t i = 0; i < made.hull.vertex_count; i++) {
        made.box = extent_join(made.box, (struct extent){made.hull.vertices[i], made.hull.vertices[i]});
    }
    if (made.hull.triangle_count >= MESH_LARGE_HULL && !made.hull.flat &&
        index_hull(&made, allocator_for_mesh(level), error) != AMBLE_OK) {
        amb_convex_hull_release(&made.hull, allocator_for_mesh(level));
        return NULL;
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
