// An object's shape as triangles, for drawing it, and as a box.
#ifndef AMB_SCENE_OUTLINE_H
#define AMB_SCENE_OUTLINE_H

#include "scene/scene.h"

typedef void outline_triangle(void *user, const amble_point corners[3]);

// Round shapes come as facets, and a hull as the mesh inside it.
void amb_outline_shape(const amble_scene *scene, const struct scene_object *object, const struct scene_shape *shape,
                       const amble_pose *pose, outline_triangle *triangle, void *user);

// The box round it, in the object's frame.
amble_bounds amb_shape_bounds(const struct scene_object *object, const struct scene_shape *shape);

#endif
