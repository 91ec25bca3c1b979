#include "levels.h"

#include "base/memory.h"
#include "soak/dice.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const made_level_names[] = {"hills", "town", "rubble", NULL};

static void add_pieces(struct made_level *level, const amble_vec3 *vertices, uint32_t vertex_count,
                       const uint32_t *indices, uint32_t index_count, uint32_t base) {
    const amble_allocator heap = {0};
    void *more_vertices =
        amb_grow(&heap, level->vertices, &level->vertex_capacity, level->vertex_count + vertex_count, sizeof *vertices);
    level->vertices = more_vertices != NULL ? more_vertices : level->vertices;
    void *more_indices = amb_grow(&heap, level->indices, &level->index_capacity,
                                  3 * level->triangle_count + index_count, sizeof *indices);
    level->indices = more_indices != NULL ? more_indices : level->indices;
    level->exhausted |= more_vertices == NULL || more_indices == NULL;
    for (uint32_t i = 0; i < vertex_count && !level->exhausted; i++) {
        level->vertices[level->vertex_count++] = vertices[i];
    }
    for (uint32_t i = 0; i < index_count && !level->exhausted; i++) {
        level->indices[3 * level->triangle_count + i] = base + indices[i];
    }
    level->triangle_count += level->exhausted ? 0 : index_count / 3;
}

double hills_height(double x, double z) {
    return 1.5 * sin(x * 0.21) * cos(z * 0.17) + 0.3 * sin(x * 0.9 + z * 0.7);
}

static void add_ground(struct made_level *level, uint32_t cells, double cell, double relief) {
    for (uint32_t row = 0; row <= cells; row++) {
        for (uint32_t column = 0; column <= cells; column++) {
            double x = (column - 0.5 * cells) * cell;
            double z = (row - 0.5 * cells) * cell;
            const uint32_t quad[] = {0, cells + 1, 1, 1, cells + 1, cells + 2};
            amble_vec3 vertex = {(float)x, (float)(relief * hills_height(x, z)), (float)z};
            add_pieces(level, &vertex, 1, quad, row < cells && column < cells ? 6 : 0, level->vertex_count);
        }
    }
}

// A block on the ground, turned about Y, whose top slopes from one height to another and is `taper` of its base.
static void add_block(struct made_level *level, double x, double z, double yaw, const double half[2],
                      const double tops[2], double taper) {
    static const uint32_t faces[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 2, 6, 7,
                                     2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    amble_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        double along = (i & 1 ? half[0] : -half[0]) * (i & 2 ? taper : 1);
        double across = (i & 4 ? half[1] : -half[1]) * (i & 2 ? taper : 1);
        corners[i] =
            (amble_vec3){(float)(x + along * cos(yaw) - across * sin(yaw)), (float)(i & 2 ? tops[i & 1] : -0.1),
                         (float)(z + along * sin(yaw) + across * cos(yaw))};
    }
    add_pieces(level, corners, 8, faces, sizeof faces / sizeof faces[0], level->vertex_count);
}

static void add_town(struct made_level *level, struct dice *dice) {
    add_ground(level, 16, 5, 0);
    for (int lot = 0; lot < 144; lot++) {
        int row = lot / 12;
        double x = 6.5 * (lot % 12 - 5.5);
        double z = 6.5 * (row - 5.5);
        double yaw = dice_between(dice, 0, 6.28);
        for (int step = 0; lot % 3 == 0 && step < 10; step++) {
            double top = 0.18 * (step + 1);
            add_block(level, x + 0.3 * step * cos(yaw), z + 0.3 * step * sin(yaw), yaw, (double[]){0.15, 1.5},
                      (double[]){top, top}, 1);
        }
        if (lot % 3 != 0) {
            add_block(level, x, z, yaw, (double[]){2.2, 1.4}, lot % 3 == 1 ? (double[]){3, 3} : (double[]){0, 2}, 1);
        }
    }
}

static void add_rubble(struct made_level *level, struct dice *dice) {
    add_ground(level, 100, 0.3, 0.1);
    for (int i = 0; i < 2500; i++) {
        double numbers[6];
        for (int k = 0; k < 6; k++) {
            numbers[k] = dice_between(dice, 0, 1);
        }
        double top = 0.1 + (i % 12 == 0 ? 1.5 : 0.2) * numbers[3];
        add_block(level, 30 * numbers[0] - 15, 30 * numbers[1] - 15, 6.28 * numbers[2],
                  (double[]){0.08 + 0.2 * numbers[4], 0.08 + 0.2 * numbers[5]}, (double[]){top, 0.9 * top}, 0.7);
    }
}

struct made_level make_hills(uint32_t cells, double cell) {
    struct made_level level = {0};
    add_ground(&level, cells, cell, 1);
    return level;
}

struct made_level make_level(const char *name) {
    if (strcmp(name, "hills") == 0) {
        return make_hills(100, 1);
    }
    struct made_level level = {0};
    struct dice dice = dice_seeded(7, 0);
    (strcmp(name, "town") == 0 ? add_town : add_rubble)(&level, &dice);
    return level;
}

amble_mesh_desc made_level_mesh(const struct made_level *level) {
    return (amble_mesh_desc){sizeof(amble_mesh_desc),
                             sizeof(amble_vec3),
                             level->vertex_count,
                             level->triangle_count,
                             level->vertices,
                             level->indices,
                             NULL};
}

void made_level_release(struct made_level *level) {
    free(level->vertices);
    free(level->indices);
}
