// Scenes as C data. toml++ is not packaged for the other platforms, so the host parses each file for them.
#ifndef AMB_TESTS_PLATFORMS_BAKED_H
#define AMB_TESTS_PLATFORMS_BAKED_H

#include "scene/toml.h"

struct baked_scene {
    const char *path;
    const struct toml_value *root;
};

// Ends with a NULL path.
extern const struct baked_scene baked_scenes[];

#endif
