#ifndef AMB_SCENE_MESHES_NUMBER_H
#define AMB_SCENE_MESHES_NUMBER_H

// The number that `text` starts with, and where it ends; or NULL.
const char *amb_mesh_number(const char *text, float *number);

#endif
