// How the cost grows: with crowds, threads, triangles and moving platforms; and what rest costs.
#include "levels.h"
#include "race.h"
#include "soak/dice.h"
#include "soak/pool.h"

#include <amble/commands.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACING 3.0    // Metres between characters.
#define WARM_TICKS 120 // Long enough for a landing to fade.
#define TIMED_TICKS 120

struct setup {
    const char *name;
    uint32_t level; // 0 has 10,000 triangles, 1 a million, and 2 has 10,000 and 1,000 platforms. 3 is 0 under way.
    uint32_t side;  // Of the square of characters.
    uint32_t workers;
    bool meet, rest;
    int compared_with;
};

static const struct setup setups[] = {
    {"100 walking, on 10,000 triangles", 0, 10, 1, false, false, -1},
    {"100 at rest", 0, 10, 1, false, true, 0},
    {"100 walking, on 1,000,000 triangles", 1, 10, 1, false, false, 0},
    {"100 walking, 1,000 platforms elsewhere", 2, 10, 1, false, false, 0},
    {"100 walking, on a mesh going at 20 m/s", 3, 10, 1, false, false, 0},
    {"a crowd of 100 that collide", 1, 10, 1, true, false, -1},
    {"a crowd of 100 at rest", 1, 10, 1, true, true, 5},
    {"a crowd of 10,000", 1, 100, 1, true, false, 5},
    {"a crowd of 10,000, on two threads", 1, 100, 2, true, false, 7},
};

enum {
    SETUPS = sizeof setups / sizeof setups[0],
};

// Each circles about its own place, so that the density stays as it began.
static void steer_all(const struct setup *setup, amble_character **characters, int tick) {
    for (uint32_t i = 0; i < setup->side * setup->side && !setup->rest; i++) {
        struct dice dice = dice_seeded(3, i);
        double angle = dice_between(&dice, 0, 6.28);
        angle += dice_between(&dice, 1.5, 3) * tick * (double)BENCH_DT;
        amble_intent intent = amble_default_intent();
        intent.move = (amble_vec3){(float)cos(angle), 0, (float)sin(angle)};
        amble_character_steer(characters[i], &intent, NULL);
    }
}

static double step_all(const struct setup *setup, amble_level *level, amble_world *world, amble_character **characters,
                       double *sum) {
    uint32_t count = setup->side * setup->side;
    double spent = 0;
    for (int tick = 0; tick < WARM_TICKS + TIMED_TICKS; tick++) {
        steer_all(setup, characters, tick);
        amble_level_step(level, BENCH_DT, NULL);
        double start = seconds_now();
        amble_world_step(world, BENCH_DT, NULL);
        spent += tick >= WARM_TICKS ? seconds_now() - start : 0;
    }
    *sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        amble_point feet = amble_character_view(characters[i]).feet;
        *sum += feet.x + feet.y + feet.z;
    }
    return 1e6 * spent / TIMED_TICKS / count;
}

// Microseconds for each character's tick, or a negative number. `sum` gets the sum of where they all end.
static double time_setup(const struct setup *setup, amble_level *level, double *sum) {
    amble_world_desc desc = amble_default_world();
    desc.characters_meet = setup->meet;
    desc.workers = setup->workers;
    desc.parallel_for = pool_run;
    desc.parallel_for_user = pool_create(setup->workers, NULL);
    amble_world *world = desc.parallel_for_user != NULL ? amble_world_create(&desc, NULL) : NULL;
    amble_character **characters = calloc((size_t)setup->side * setup->side, sizeof(amble_character *));
    bool made = world != NULL && characters != NULL &&
                amble_world_add_source(world, amble_level_source(level), NULL) == AMBLE_OK;
    for (uint32_t i = 0; made && i < setup->side * setup->side; i++) {
        uint32_t row = i / setup->side;
        double x = SPACING * (i % setup->side - 0.5 * setup->side);
        double z = SPACING * (row - 0.5 * setup->side);
        characters[i] = amble_character_create(world, NULL, (amble_point){x, hills_height(x, z), z}, NULL);
        made = characters[i] != NULL;
    }
    double microseconds = made ? step_all(setup, level, world, characters, sum) : -1;
    amble_world_destroy(world);
    pool_destroy(desc.parallel_for_user);
    free(characters);
    return microseconds;
}

static void *allocate_counted(void *user, size_t bytes) {
    max_align_t *block = malloc(bytes + sizeof *block);
    if (block != NULL) {
        memcpy(block, &bytes, sizeof bytes);
        *(size_t *)user += bytes;
    }
    return block != NULL ? block + 1 : NULL;
}

static void release_counted(void *user, void *block) {
    size_t bytes = 0;
    memcpy(&bytes, (max_align_t *)block - 1, sizeof bytes);
    *(size_t *)user -= bytes;
    free((max_align_t *)block - 1);
}

static void compare_builds(const amble_mesh_desc *mesh, uint32_t rounds) {
    double seconds[2][MOST_ROUNDS] = {{0}};
    size_t bytes[2] = {0};
    for (uint32_t round = 0; round < rounds; round++) {
        size_t held = 0;
        double start = seconds_now();
        amble_level *level = level_of_mesh(mesh, &(amble_allocator){allocate_counted, release_counted, &held});
        seconds[0][round] = seconds_now() - start;
        bytes[0] = held;
        amble_level_destroy(level);
#ifdef BENCH_HAS_JOLT
        start = seconds_now();
        bytes[1] = jolt_build_mesh(mesh);
        seconds[1][round] = seconds_now() - start;
#endif
    }
    for (int k = 0; k < 2 && bytes[k] > 0; k++) {
        struct figure_of_merit time = summarise(seconds[k], rounds);
        printf("%-5s builds %u triangles in %.2f s (%.2f to %.2f), and keeps %.1f MB\n", k == 0 ? "amble" : "jolt",
               (unsigned)mesh->triangle_count, time.median, time.least, time.most, (double)bytes[k] / 1e6);
    }
}

static bool add_platforms(amble_level *level) {
    amble_body_desc body = amble_default_body_desc();
    body.kind = AMBLE_BODY_KINEMATIC;
    body.spin.y = 1;
    bool added = true;
    for (int i = 0; i < 1000 && added; i++) {
        body.pose.position = (amble_point){45 * cos(i), 0.02 * i, 45 * sin(i)};
        added = amble_level_add(level, &body, NULL) != 0;
    }
    return added;
}

// Its body is at the origin, so each round needs a new one.
static double time_aboard(const struct setup *setup, const amble_mesh_desc *mesh, double *sum) {
    amble_level *level = amble_level_create(NULL, NULL);
    amble_body_desc body = amble_default_body_desc();
    body.kind = AMBLE_BODY_KINEMATIC;
    body.shape = AMBLE_SHAPE_MESH;
    body.velocity.x = 20;
    body.mesh = level != NULL ? amble_mesh_create(level, mesh, NULL) : NULL;
    double microseconds =
        body.mesh != NULL && amble_level_add(level, &body, NULL) != 0 ? time_setup(setup, level, sum) : -1;
    amble_level_destroy(level);
    return microseconds;
}

static bool compare_setups(amble_level *const levels[3], const amble_mesh_desc *small, uint32_t rounds) {
    double times[SETUPS][MOST_ROUNDS];
    double sums[SETUPS] = {0};
    for (uint32_t turn = 0; turn < rounds * SETUPS; turn++) {
        const struct setup *setup = &setups[turn % SETUPS];
        double *sum = &sums[turn % SETUPS];
        times[turn % SETUPS][turn / SETUPS] =
            setup->level == 3 ? time_aboard(setup, small, sum) : time_setup(setup, levels[setup->level], sum);
        if (times[turn % SETUPS][turn / SETUPS] < 0) {
            return false;
        }
    }
    printf("\n%-40s %9s %15s %s\n", "Amble, on hills", "us/tick", "range", "times the row that it follows from");
    for (int i = 0; i < SETUPS; i++) {
        struct figure_of_merit time = summarise(times[i], rounds);
        printf("%-40s %9.3f %7.3f-%-7.3f", setups[i].name, time.median, time.least, time.most);
        if (setups[i].compared_with >= 0) {
            printf(" %.2f", time.median / summarise(times[setups[i].compared_with], rounds).median);
        }
        printf("\n");
    }
    printf("two threads end %s one\n",
           sums[SETUPS - 1] == sums[SETUPS - 2] ? "on the same bits as" : "DIFFERENTLY FROM");
    printf("a character's state is %zu bytes\n", sizeof(amble_state));
    return true;
}

bool run_scaling(uint32_t rounds) {
    struct made_level small = make_hills(71, 1);
    struct made_level large = make_hills(708, 1);
    amble_mesh_desc meshes[] = {made_level_mesh(&small), made_level_mesh(&large)};
    amble_level *const levels[3] = {level_of_mesh(&meshes[0], NULL), level_of_mesh(&meshes[1], NULL),
                                    level_of_mesh(&meshes[0], NULL)};
    bool done = levels[0] != NULL && levels[1] != NULL && levels[2] != NULL && add_platforms(levels[2]) &&
                compare_setups(levels, &meshes[0], rounds);
    if (done) {
        compare_builds(&meshes[1], rounds);
    }
    for (int i = 0; i < 3; i++) {
        amble_level_destroy(levels[i]);
    }
    made_level_release(&small);
    made_level_release(&large);
    return done;
}
