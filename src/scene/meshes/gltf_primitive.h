// One glTF primitive's triangles, morphed, skinned and placed.
#ifndef AMB_SCENE_MESHES_GLTF_PRIMITIVE_H
#define AMB_SCENE_MESHES_GLTF_PRIMITIVE_H

#include "scene/meshes/gltf.h"
#include "scene/meshes/transform.h"

struct gltf_placing {
    struct gltf_numbers weights;    // Of the morph targets.
    const struct transform *copies; // The node's place, or one for each instance.
    const struct transform *joints; // From the mesh to the level. They take the place of the node's, if there are any.
    uint32_t copy_count, joint_count;
};

// As the document states it: 0 for points and lines.
uint32_t amb_gltf_triangle_count(const struct gltf *gltf, const struct gltf_primitive *primitive);

bool amb_gltf_add_primitive(struct gltf *gltf, const struct gltf_primitive *primitive,
                            const struct gltf_placing *placing);

#endif
