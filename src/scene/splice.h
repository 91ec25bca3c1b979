// Setting one character key in a scene's text.
#ifndef AMB_SCENE_SPLICE_H
#define AMB_SCENE_SPLICE_H

#include "scene/text.h"

// Replaces the value, or adds the key in the style of its table. On failure the text stands.
amble_status amb_splice_key(struct text *text, const char *object, const char *key, const char *value,
                            amble_error *error);

#endif
