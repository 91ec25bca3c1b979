#include "scene/outline.h"

#include "math/bounds.h"
#include "math/pose.h"
#include "math/wide.h"

static const struct scene_mesh *built_in_mesh(const amble_scene *scene, const char *name) {
    const struct scene_mesh *mesh = &scene->meshes[scene->mesh_count - 1];
    while (mesh > scene->meshes && strcmp(mesh->name, name) != 0) {
        mesh--;
    }
    return mesh;
}

void amb_outline_shape(const amble_scene *scene, const struct scene_object *object, const struct scene_shape *shape,
                       const amble_pose *pose, outline_triangle *triangle, void *user) {
    static const char *const names[] = {"block", "ball", "ball", "cylinder"};
    bool own = shape->kind >= SCENE_SHAPE_HULL;
    bool capsule = shape->kind == SCENE_SHAPE_CAPSULE;
    const struct scene_mesh *mesh = own ? object->mesh : built_in_mesh(scene, names[shape->kind]);
    wide3 scale = own ? w3_of(object->scale) : w3_scale(w3_of(shape->half), 2);
    scale.y = capsule ? scale.x : scale.y;
    bool mirrored = scale.x * scale.y * scale.z < 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        amble_point corners[3];
        for (size_t k = 0; k < 3; k++) {
            wide3 point = w3_times(w3_of(mesh->vertices[mesh->indices[3 * i + k]]), scale);
            point.y += capsule ? copysign((double)shape->half_height, point.y) : 0;
            corners[mirrored ? 2 - k : k] = amb_pose_to_world(pose, w3_add(point, w3_of(shape->offset)));
        }
        triangle(user, corners);
    }
}

amble_bounds amb_shape_bounds(const struct scene_object *object, const struct scene_shape *shape) {
    wide3 middle = w3_of(shape->offset);
    if (shape->kind >= SCENE_SHAPE_HULL) {
        middle = w3_along(
            middle, w3_times(w3_add(w3_of(object->mesh->min), w3_of(object->mesh->max)), w3_of(object->scale)), 0.5);
    }
    return bounds_about(middle, w3_of(shape->half));
}
