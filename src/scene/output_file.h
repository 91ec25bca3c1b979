// A file that appears whole or not at all. It is written beside its place and renamed over what was there, keeping that
// file's permissions and any symbolic link to it. Devices and pipes, such as /dev/stdout, are written directly.
#ifndef AMB_SCENE_OUTPUT_FILE_H
#define AMB_SCENE_OUTPUT_FILE_H

#include <amble/base.h>

#include <stdio.h>

#define OUTPUT_PATH_BYTES 4096

struct output_file {
    FILE *stream; // Write here. Errors need no checking until amb_output_commit().
    char path[OUTPUT_PATH_BYTES];
    char temporary[OUTPUT_PATH_BYTES + 32]; // Empty when it is written directly.
};

// Refuses a folder, and a file whose permissions let no one write it.
amble_status amb_output_open(struct output_file *file, const char *path, amble_error *error);

// Closes it and puts it in place. On failure what was there stands.
amble_status amb_output_commit(struct output_file *file, amble_error *error);

// Closes it and leaves nothing. Harmless on a zeroed file, and after a commit or a failed open.
void amb_output_discard(struct output_file *file);

#endif
