// Plays the same scenarios on every platform, with and without vector instructions. It needs no test library, which
// WebAssembly lacks. With the argument "ode" it plays the scenes with loose bodies, for run.sh to compare.
#include "base/bytes.h"
#include "scene/scene.h"

#include <amble/amble.h>
#include <amble/simulation.h>

#include <math.h>
#include <stdio.h>

struct ending {
    const char *object;
    amble_point at;
    double within;
};

struct trial {
    const char *path;
    int ticks;
    uint64_t fingerprint; // Of the trace, and then of the saved state's bytes. 0 where it depends on an engine's build.
    struct ending endings[2];
};

static const struct trial on_the_level[] = {
    {"tests/platforms/lift.toml",
     720,
     0x4863a492b200fe64,
     {{"walker", {11.68, 0, 0.48}, 0.01}, {"rider", {1.92, 3.2, -4}, 0.01}}},
    {"tests/platforms/boxes.toml",
     360,
     0x33609b3bfc0e733c,
     {{"leader", {19.68, 0, 0}, 0.01}, {"follower", {18.86, 0, 0.2}, 0.01}}},
    {"scenes/crates.toml", 360, 0x71b36c009a22e464, {{"player", {4.68, 0, 0}, 0.01}}},
    {"scenes/crowd.toml", 360, 0x38b1862396173653, {{"player", {3.49, 0, 0}, 0.01}}},
    {"scenes/island.toml", 360, 0x3f36c8bced67e609, {{"player", {18.7, -1.35, 0.57}, 0.01}}},
    {"scenes/movers.toml",
     360,
     0xdad8e7fb66b5040c,
     {{"kinematic", {9.68, 1.095, 2.5}, 0.01}, {"pogo", {9.68, 1.095, 0}, 0.01}}},
    {"scenes/parkour.toml", 420, 0xcb7b05c8c6347939, {{"player", {50.8, 1, -0.29}, 0.01}}},
    {"scenes/planet.toml", 360, 0x8ed3f30c90a37c67, {{"player", {-5.99, -0.38, 0}, 0.01}}},
    {"scenes/platformer.toml", 360, 0x3cdfcc8ffca70329, {{"player", {21.85, 3, 0}, 0.01}}},
    {"scenes/rides.toml", 360, 0xacb00c9e9ea74ede, {{"player", {3.285, 0, 5.62}, 0.01}}},
    {"scenes/room.toml", 360, 0x9a5e56e76e6ab04c, {{"player", {2.5, 0, 1.945}, 0.01}}},
    {0},
};

static const struct trial on_ode[] = {
    {"tests/platforms/loose.toml", 720, 0, {{"rider", {1.92, 3.2, -4}, 0.01}, {"near crate", {10.8, 0.4, 0}, 1.5}}},
    {"scenes/crates.toml", 360, 0, {{"player", {8.7, 0, 0}, 0.5}}},
    {"scenes/movers.toml", 360, 0, {{"dynamic", {9.68, 1.095, -2.5}, 0.05}}},
    {"scenes/room.toml", 360, 0, {{"player", {2.5, 0, 1.945}, 0.01}, {"crate", {1.4, 0.4, 2}, 0.01}}},
    {0},
};

static int failures;

static void expect_place(struct ending ending, amble_point at) {
    if (!(fabs(at.x - ending.at.x) <= ending.within && fabs(at.y - ending.at.y) <= ending.within &&
          fabs(at.z - ending.at.z) <= ending.within)) {
        printf("FAILED: %s ends at %.3f %.3f %.3f\n", ending.object, at.x, at.y, at.z);
        failures++;
    }
}

static void expect_fingerprint(const char *name, uint64_t pinned, uint64_t found) {
    bool good = pinned == 0 || pinned == found;
    printf("%s%08x%08x %s\n", good ? "" : "FAILED: ", (unsigned)(found >> 32), (unsigned)found, name);
    failures += !good;
}

// No engine runs on all the platforms, so there the loose bodies are fixed and the dynamic mover is a pogo.
static void pin_what_is_dynamic(amble_scene *scene) {
    for (struct scene_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        if (object->body != NULL && object->body->kind == AMBLE_BODY_DYNAMIC) {
            struct scene_body *body = (struct scene_body *)object->body;
            body->kind = AMBLE_BODY_FIXED;
            body->velocity = body->spin = (amble_vec3){0};
        }
        if (object->character != NULL && object->character->mover == AMBLE_MOVER_DYNAMIC) {
            ((amble_character_desc *)object->character)->mover = AMBLE_MOVER_POGO;
        }
    }
}

static uint64_t fingerprint_with_state(const amble_simulation *simulation) {
    static uint8_t bytes[1 << 16];
    amble_snapshot *snapshot = amble_snapshot_create(NULL, NULL);
    size_t count = amble_simulation_save(simulation, snapshot, NULL) == AMBLE_OK
                       ? amble_snapshot_encode(snapshot, bytes, sizeof bytes)
                       : 0;
    amble_snapshot_destroy(snapshot);
    return bytes_hash(amble_simulation_get_view(simulation).fingerprint, bytes, count <= sizeof bytes ? count : 0);
}

static void play(const struct trial *trial, const char *engine, const amble_world_desc *world) {
    amble_error error = {0};
    amble_scene *scene = amble_scene_load(trial->path, NULL, &error);
    if (scene != NULL && strcmp(engine, "level") == 0) {
        pin_what_is_dynamic(scene);
    }
    amble_simulation_desc desc = amble_default_simulation();
    desc.engine = engine;
    desc.world = world;
    amble_simulation *simulation = scene != NULL ? amble_simulation_create(scene, &desc, &error) : NULL;
    for (int tick = 0; tick < trial->ticks && error.status == AMBLE_OK; tick++) {
        amble_simulation_step(simulation, &error);
    }
    if (error.status != AMBLE_OK) {
        printf("FAILED: %s\n", error.message);
        failures++;
    } else {
        expect_fingerprint(trial->path, trial->fingerprint, fingerprint_with_state(simulation));
        for (int i = 0; i < 2 && trial->endings[i].object != NULL; i++) {
            amble_entity entity = amble_simulation_find(simulation, trial->endings[i].object);
            expect_place(trial->endings[i], amble_entity_get_view(simulation, entity).pose.position);
        }
    }
    amble_simulation_destroy(simulation);
    amble_scene_destroy(scene);
}

// A dome 2 m high and 20 m across, on a plain.
static float dome(void *user, double x, double z) {
    (void)user;
    double rest = 1 - (x * x + z * z) / 100;
    return rest > 0 ? (float)(2 * rest * rest) : 0;
}

// What scenes do not reach: a height function and the camera.
static void cross_the_dome(const amble_world_desc *world_desc) {
    amble_terrain_desc ground = amble_default_terrain();
    ground.height = dome;
    amble_terrain *terrain = amble_terrain_create(&ground, NULL);
    amble_world *world = amble_world_create(world_desc, NULL);
    amble_world_add_source(world, amble_terrain_source(terrain), NULL);
    amble_character *character = amble_character_create(world, NULL, (amble_point){-12, 0, 1}, NULL);
    amble_camera camera = amble_default_camera();
    amble_intent intent = amble_default_intent();
    intent.move.x = 1;
    uint64_t fingerprint = BYTES_HASH_START;
    for (int tick = 0; tick < 300; tick++) {
        intent.jump = tick == 100;
        amble_character_steer(character, &intent, NULL);
        amble_world_step(world, 1.0f / 60, NULL);
        amble_camera_look(&camera, 0.02f, 0.002f);
        amble_camera_update(&camera, character, NULL, 1.0f / 60, NULL);
        fingerprint = bytes_hash(fingerprint, (const uint8_t *)&camera.position, sizeof camera.position);
    }
    expect_fingerprint("the dome", 0xfc0b8268bd784ae4, fingerprint);
    expect_place((struct ending){"the dome's walker", {12.83, 0, 1}, 0.05}, amble_character_view(character).feet);
    printf("instructions: %s\n", amble_world_instructions(world));
    amble_world_destroy(world);
    amble_terrain_destroy(terrain);
}

int main(int argc, char **argv) {
    const char *engine = argc > 1 ? argv[1] : "level";
    amble_world_desc world = amble_default_world();
    for (world.scalar = 0; world.scalar < 2; world.scalar++) {
        for (const struct trial *trial = argc > 1 ? on_ode : on_the_level; trial->path != NULL; trial++) {
            play(trial, engine, &world);
        }
        cross_the_dome(&world);
    }
    return failures > 0;
}
