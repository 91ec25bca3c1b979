// Writing commands and recordings as TOML that reads back to the same bits.
#ifndef AMB_SCENE_WRITE_INPUTS_H
#define AMB_SCENE_WRITE_INPUTS_H

#include "scene/scene.h"
#include "scene/text.h"

// Adds a whole file to `text`: the commands, which are in order of tick, then `recording` unless it is NULL.
// Refuses what would be too long to read back.
amble_status amb_write_inputs(struct text *text, const amble_scene *scene, const struct scene_command *commands,
                              uint32_t command_count, const struct scene_recording *recording, amble_error *error);

// The same, into a file that appears whole or not at all.
amble_status amb_save_inputs(const char *path, const amble_scene *scene, const struct scene_command *commands,
                             uint32_t command_count, const struct scene_recording *recording, amble_error *error);

#endif
