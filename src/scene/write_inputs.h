// Writing commands and recordings as TOML that reads back to the same bits.
#ifndef AMB_SCENE_WRITE_INPUTS_H
#define AMB_SCENE_WRITE_INPUTS_H

#include "scene/inputs.h"
#include "scene/text.h"

struct object_namer {
    const char *(*name)(const void *user, uint32_t object);
    const void *user;
};

// Adds a whole file to `text`: the commands, which are in order of tick, then the recording's table.
// Refuses what would be too long to read back.
amble_status amb_write_recording(struct text *text, struct object_namer namer, const struct scene_command *commands,
                                 uint32_t command_count, const struct scene_recording *recording, amble_error *error);

#endif
