// One controller in the benchmark. Each side has the capsule, limits and rates of Amble's default character.
#ifndef AMB_BENCH_SIDE_H
#define AMB_BENCH_SIDE_H

#include <amble/character.h>
#include <amble/level.h>

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BENCH_DT (1.0f / 60)
#define BENCH_GRAVITY 9.81f

struct side {
    const char *name;
    // Its characters do not meet each other. NULL if it fails.
    void *(*create)(const amble_mesh_desc *level, uint32_t characters);
    void (*destroy)(void *self);
    void (*place)(void *self, uint32_t character, amble_point feet);
    void (*tick)(void *self, uint32_t character, const amble_intent *intent);
    amble_point (*feet)(void *self, uint32_t character);
};

extern const struct side amble_side, amble_on_jolt_side, physx_side, jolt_side, bullet_side;

// Amble's characters on any source.
struct walkers {
    amble_world *world;
    amble_character **characters;
};

bool walkers_create(struct walkers *walkers, const amble_source *source, uint32_t count);
void walkers_release(struct walkers *walkers);

// For a side whose data starts with its walkers.
void walkers_place(void *self, uint32_t character, amble_point feet);
void walkers_tick(void *self, uint32_t character, const amble_intent *intent);
amble_point walkers_feet(void *self, uint32_t character);

// A level with the mesh as its one body.
amble_level *level_of_mesh(const amble_mesh_desc *mesh, const amble_allocator *allocator);

// Builds Jolt's mesh shape, and returns its bytes.
size_t jolt_build_mesh(const amble_mesh_desc *level);

// The peers are given a velocity, so this steers theirs as Amble steers its own.
static inline amble_vec3 steer_like_amble(amble_vec3 velocity, amble_vec3 move, bool grounded) {
    float x = 5 * move.x - velocity.x;
    float z = 5 * move.z - velocity.z;
    float share = fminf((grounded ? 60.0f : 20.0f) * BENCH_DT / (sqrtf(x * x + z * z) + 1e-9f), 1);
    velocity.x += x * share;
    velocity.z += z * share;
    return velocity;
}

#ifdef __cplusplus
}
#endif

#endif
