// What `amble reach` makes of a search.
#ifndef AMB_CLI_REACH_H
#define AMB_CLI_REACH_H

#include "scene/scene.h"

#include <amble/simulation.h>

#include <stdio.h>

struct reach_result {
    const amble_scene *scene;
    amble_reach *reach;
    const char *to; // As it was typed, or NULL.
    uint32_t found; // The place at which that was reached, or AMBLE_REACH_NONE.
    uint32_t effort;
    char cut_short[96]; // Why it stopped with no answer, or empty.
    const char *folder; // That has a recording for each trap and exit, or NULL.
};

uint32_t count_marks(const amble_reach *reach, uint32_t kind);

// Whether a designer would care that an object is not reached, and what it is to them: "trigger", "body" or "point".
const char *goal_kind(const amble_scene *scene, uint32_t object);

// "m²", or "m" for a 2D character that walks.
const char *area_unit(const amble_scene *scene);

// Of a trap's or an exit's recording. They are numbered from 1, each kind by itself.
void mark_path(const char *folder, uint32_t kind, uint32_t number, char *path, size_t size);

void print_reach_summary(const struct reach_result *result);
amble_status print_reach_json(const struct reach_result *result, amble_error *error);

// As SVG: from above, or for a 2D character from the side.
amble_status write_reach_map(const struct reach_result *result, FILE *to, amble_error *error);

#endif
