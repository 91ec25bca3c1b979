// Loading what a command was given, with findings and failures on standard error.
#ifndef AMB_CLI_FILES_H
#define AMB_CLI_FILES_H

#include "options.h"
#include "scene/file_limits.h"

#include <amble/scene.h>

#include <stdio.h>

// The options that say how to read a level, and who walks it.
struct level_options {
    double scale;
    const char *up;
    struct repeats nodes, skip;
    uint64_t max_primitives;
    const char *mover; // For load_scene(). NULL leaves the scene's.
};

#define LEVEL_DEFAULTS                                                                                                 \
    { .scale = 1, .up = "y" }
#define LEVEL_ARGUMENTS(options)                                                                                       \
    {"--scale",   "S",       "for a mesh file or a map: metres in one of its units (1)", .number = &(options).scale,   \
     .min = 1e-6, .max = 1e6},                                                                                         \
        {"--up", "y|z", "for a mesh file: its upward axis (y)", .text = &(options).up},                                \
        {"--node", "PATTERN", "for a mesh file: take only these nodes; may be repeated", .repeats = &(options).nodes}, \
        {"--skip", "PATTERN", "for a mesh file: leave these nodes out; may be repeated", .repeats = &(options).skip},  \
    {                                                                                                                  \
        "--max-primitives", "N", "triangles and shapes within one character's reach (the scene's, or 16384)",          \
            .count = &(options).max_primitives, .min = SCENE_MIN_PRIMITIVES, .max = SCENE_MAX_PRIMITIVES               \
    }

#define MOVER_ARGUMENT(options)                                                                                        \
    { "--mover", "M", "kinematic, pogo or dynamic, for the first character", .text = &(options).mover }

// An amble_report.
void print_finding(void *user, const amble_finding *finding);

// Prints it, and returns the exit status for bad input.
int print_failure(const amble_error *error);

// The options point into `level`.
bool make_scene_options(const struct level_options *level, amble_scene_options *options);

// NULL once it has said why.
amble_scene *load_scene(const char *path, const struct level_options *level);
amble_inputs *load_inputs(const amble_scene *scene, const char *path);

// Whether two paths name one file that exists.
bool same_file(const char *first, const char *second);

void print_json_text(FILE *to, const char *text);
void print_svg_text(FILE *to, const char *text);

#endif
