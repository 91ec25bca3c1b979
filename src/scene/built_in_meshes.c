// The meshes that every scene has. Each fills the cube of one metre about the origin.
#include "scene/reader.h"

#include "math/trig.h"

enum {
    SIDES = 32,
    CAP_RINGS = 8,
};

const char *const amb_built_in_meshes[] = {"block", "wedge", "cylinder", "ball", "capsule", NULL};

static const amble_vec3 block_corners[] = {{-.5f, -.5f, -.5f}, {.5f, -.5f, -.5f}, {-.5f, .5f, -.5f}, {.5f, .5f, -.5f},
                                           {-.5f, -.5f, .5f},  {.5f, -.5f, .5f},  {-.5f, .5f, .5f},  {.5f, .5f, .5f}};
static const uint32_t block_faces[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};

// It rises toward +X.
static const amble_vec3 wedge_corners[] = {{-.5f, -.5f, -.5f}, {.5f, -.5f, -.5f}, {.5f, .5f, -.5f},
                                           {-.5f, -.5f, .5f},  {.5f, -.5f, .5f},  {.5f, .5f, .5f}};
static const uint32_t wedge_faces[] = {0, 2, 1, 3, 4, 5, 0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4, 0, 3, 5, 0, 5, 2};

// A profile turned about Y. Each cap is a quarter of an ellipse this high, or flat.
static void make_round(struct arena *arena, struct scene_mesh *mesh, double cap) {
    uint32_t per_cap = cap > 0 ? CAP_RINGS : 1;
    uint32_t rings = 2 * per_cap - (cap == 0.5);
    amble_vec3 *vertices = amb_arena_take(arena, rings * SIDES + 2, sizeof *vertices);
    uint32_t *index = amb_arena_take(arena, 2 * (size_t)rings * SIDES, 3 * sizeof *index);
    if (vertices == NULL || index == NULL) {
        return;
    }
    uint32_t pole = rings * SIDES;
    *mesh = (struct scene_mesh){mesh->name, true, vertices, index, pole + 2, 2 * pole, mesh->min, mesh->max};
    vertices[pole] = (amble_vec3){0, -0.5f, 0};
    vertices[pole + 1] = (amble_vec3){0, 0.5f, 0};
    for (uint32_t i = 0; i < pole; i++) {
        uint32_t ring = i / SIDES;
        bool lower = ring < per_cap;
        struct sin_cos tilt = amb_sin_cos_degrees(90.0 * (lower ? ring + 1 : rings - ring) / per_cap);
        struct sin_cos turn = amb_sin_cos_degrees(360.0 * (i % SIDES) / SIDES);
        double height = 0.5 - cap + cap * tilt.cos;
        vertices[i] = (amble_vec3){(float)(0.5 * tilt.sin * turn.cos), (float)(lower ? -height : height),
                                   (float)(0.5 * tilt.sin * turn.sin)};
        uint32_t next = ring * SIDES + (i + 1) % SIDES;
        const uint32_t faces[6] = {i,    next, ring == 0 ? pole : next - SIDES,
                                   next, i,    ring + 1 == rings ? pole + 1 : i + SIDES};
        memcpy(&index[6 * (size_t)i], faces, sizeof faces);
    }
}

void amb_make_built_in_mesh(struct arena *arena, struct scene_mesh *mesh) {
    mesh->min = block_corners[0];
    mesh->max = block_corners[7];
    if (strcmp(mesh->name, "block") == 0) {
        *mesh = (struct scene_mesh){mesh->name, true, block_corners, block_faces, 8, 12, mesh->min, mesh->max};
    } else if (strcmp(mesh->name, "wedge") == 0) {
        *mesh = (struct scene_mesh){mesh->name, true, wedge_corners, wedge_faces, 6, 8, mesh->min, mesh->max};
    } else if (strcmp(mesh->name, "cylinder") == 0) {
        make_round(arena, mesh, 0);
    } else {
        make_round(arena, mesh, strcmp(mesh->name, "ball") == 0 ? 0.5 : 0.25);
    }
}
