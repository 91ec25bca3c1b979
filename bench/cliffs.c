// What should cost little more than the plain case: fine meshes, hulls, things that are far away, and long rays.
#include "levels.h"
#include "race.h"

#include <amble/mover.h>
#include <amble/tiles.h>

#include <stdio.h>
#include <stdlib.h>

#define WARM_TICKS 60
#define TIMED_TICKS 240
#define FIELD 8.0  // Metres across the ground that all but the crowd walk on.
#define WALKERS 16 // Who pass through each other,
#define CROWD 20   // and the side of a square of those who do not.
#define FAR_THINGS 1000
#define RAYS 2000

struct stage {
    amble_level *level;
    amble_world *world;
    amble_character *characters[CROWD * CROWD];
    uint32_t count;
    amble_body_desc ground;
    amble_tiles *tiles; // Or NULL.
    uint64_t chunk;     // A body that is replaced on every tick, or 0.
};

struct trial {
    const char *name;
    double (*run)(struct stage *stage, double size); // Microseconds for each tick or ray, or a negative number.
    double size;
    int compared_with; // So many rows up, or 0.
};

static bool add_mesh(struct stage *stage, struct made_level made) {
    amble_mesh_desc mesh = made_level_mesh(&made);
    stage->ground.mesh = made.exhausted ? NULL : amble_mesh_create(stage->level, &mesh, NULL);
    made_level_release(&made);
    return stage->ground.mesh != NULL && amble_level_add(stage->level, &stage->ground, NULL) != 0;
}

static bool add_ground(struct stage *stage, double cell) {
    return add_mesh(stage, make_hills((uint32_t)(FIELD / cell + 0.5), cell));
}

static bool add_character(struct stage *stage, const amble_character_desc *desc, amble_point feet) {
    stage->characters[stage->count] = amble_character_create(stage->world, desc, feet, NULL);
    return stage->characters[stage->count++] != NULL;
}

static void replace_chunk(struct stage *stage) {
    amble_body_desc body = stage->ground;
    body.pose.position.x = 500;
    amble_level_remove(stage->level, stage->chunk, NULL);
    stage->chunk = amble_level_add(stage->level, &body, NULL);
}

// Each runs in a circle a metre in radius, unless it is on tiles.
static double time_ticks(struct stage *stage) {
    double spent = 0;
    for (int tick = 0; tick < WARM_TICKS + TIMED_TICKS; tick++) {
        for (uint32_t i = 0; i < stage->count; i++) {
            double angle = i + 1.57 + 5.0 * tick * (double)BENCH_DT;
            amble_intent intent = amble_default_intent();
            intent.move = (amble_vec3){(float)cos(angle), 0, (float)sin(angle)};
            if (stage->tiles != NULL) {
                intent.move.x = ((uint32_t)tick + 20 * i) / 150 % 2 == 0 ? 1 : -1;
                intent.jump = ((uint32_t)tick + 7 * i) % 120 == 0;
            }
            amble_character_steer(stage->characters[i], &intent, NULL);
        }
        if (stage->chunk != 0) {
            replace_chunk(stage);
        }
        amble_level_step(stage->level, BENCH_DT, NULL);
        double start = seconds_now();
        if (amble_world_step(stage->world, BENCH_DT, NULL) != AMBLE_OK) {
            return -1;
        }
        spent += tick >= WARM_TICKS ? seconds_now() - start : 0;
    }
    // One that had fallen off would be cheap.
    for (uint32_t i = 0; i < stage->count; i++) {
        spent = amble_character_feet(stage->characters[i]).y < -5 ? -1 : spent;
    }
    return 1e6 * spent / TIMED_TICKS / stage->count;
}

static double walk(struct stage *stage) {
    amble_character_desc desc = amble_default_character();
    bool made = true;
    for (uint32_t i = 0; made && i < WALKERS; i++) {
        made = add_character(stage, &desc, (amble_point){cos(i), hills_height(cos(i), sin(i)) + 0.1, sin(i)});
    }
    return made ? time_ticks(stage) : -1;
}

static double on_ground(struct stage *stage, double cell) {
    return add_ground(stage, cell) ? walk(stage) : -1;
}

static double on_kinematic_ground(struct stage *stage, double cell) {
    stage->ground.kind = AMBLE_BODY_KINEMATIC;
    stage->ground.velocity.x = 1;
    return on_ground(stage, cell);
}

// A wide, low dome, whose corners are spread evenly along a spiral.
static double on_hull(struct stage *stage, double corners) {
    amble_vec3 points[AMBLE_MAX_HULL_CORNERS];
    for (int i = 0; i < (int)corners; i++) {
        double y = 1 - 2 * (i + 0.5) / corners;
        double radius = 6 * sqrt(1 - y * y);
        points[i] = (amble_vec3){(float)(radius * cos(2.4 * i)), (float)(2 * y - 2.5), (float)(radius * sin(2.4 * i))};
    }
    stage->ground.mesh = amble_mesh_create_hull(stage->level, points, (uint32_t)corners, NULL);
    return stage->ground.mesh != NULL && amble_level_add(stage->level, &stage->ground, NULL) != 0 ? walk(stage) : -1;
}

// On all sides of the field.
static amble_pose far_pose(int i) {
    double distance = 20 + 0.5 * i;
    return (amble_pose){{distance * cos(2.4 * i), 0, distance * sin(2.4 * i)}, {0, 0, 0, 1}};
}

static double among_waters(struct stage *stage, double cell) {
    static amble_water waters[FAR_THINGS];
    for (int i = 0; i < FAR_THINGS; i++) {
        waters[i] = (amble_water){.pose = far_pose(i), .half = {3, 3, 3}};
    }
    return amble_world_set_waters(stage->world, waters, FAR_THINGS, NULL) == AMBLE_OK ? on_ground(stage, cell) : -1;
}

static double among_zones(struct stage *stage, double cell) {
    static amble_gravity zones[FAR_THINGS];
    for (int i = 0; i < FAR_THINGS; i++) {
        zones[i] = (amble_gravity){.pose = far_pose(i), .vector = {0, 5, 0}, .half = {3, 3, 3}};
    }
    return amble_world_set_gravity_sources(stage->world, zones, FAR_THINGS, NULL) == AMBLE_OK ? on_ground(stage, cell)
                                                                                              : -1;
}

static double beside_edits(struct stage *stage, double cell) {
    if (!add_ground(stage, cell)) {
        return -1;
    }
    replace_chunk(stage);
    return walk(stage);
}

// The last stands apart from the rest, and has this radius.
static double in_crowd(struct stage *stage, double radius) {
    bool made = add_mesh(stage, make_hills(120, 1));
    for (uint32_t i = 0; made && i < CROWD * CROWD; i++) {
        amble_character_desc desc = amble_default_character();
        uint32_t row = i / CROWD;
        double x = 3 * (i % CROWD - 0.5 * CROWD);
        double z = 3 * (row - 0.5 * CROWD);
        if (i + 1 == CROWD * CROWD) {
            desc.radius = (float)radius;
            desc.height = 6 * desc.radius;
            x = z = 45;
        }
        made = add_character(stage, &desc, (amble_point){x, hills_height(x, z) + 0.5, z});
    }
    return made ? time_ticks(stage) : -1;
}

// A side-on room with slopes, a block and a shelf. Each runs to and fro, and jumps every two seconds.
static double on_tiles(struct stage *stage, double shape) {
    static const char rows[] = "1000000000000000000001"
                               "1000000000000000000001"
                               "1000000000000000000001"
                               "1000000000000222000001"
                               "1000003114000000001001"
                               "1111111111111111111111";
    amble_tile cells[sizeof rows];
    for (size_t i = 0; i < sizeof rows - 1; i++) {
        cells[i] = (amble_tile)(rows[i] - '0');
    }
    amble_tiles_desc map = amble_default_tiles();
    map.columns = 22;
    map.rows = 6;
    map.tiles = cells;
    map.origin.y = 5;
    stage->tiles = amble_tiles_create(&map, NULL);
    bool made = stage->tiles != NULL &&
                amble_world_add_source(stage->world, amble_tiles_source(stage->tiles), NULL) == AMBLE_OK;
    amble_character_desc desc = amble_default_character();
    desc.kind = AMBLE_KIND_2D;
    desc.shape = (amble_shape)shape;
    desc.radius = 0.5f;
    desc.height = 1.375f;
    for (uint32_t i = 0; made && i < WALKERS; i++) {
        made = add_character(stage, &desc, (amble_point){2 + 1.1 * i, 1.1, 0});
    }
    return made ? time_ticks(stage) : -1;
}

// Level rays in every direction, just over the hills of a valley whose sides rise past their ends.
static double cast_rays(struct stage *stage, double length) {
    struct made_level valley = make_hills(200, 12);
    for (amble_vec3 *it = valley.vertices; it < valley.vertices + valley.vertex_count; it++) {
        it->y += fmaxf(hypotf(it->x, it->z) - 1020, 0);
    }
    if (!add_mesh(stage, valley)) {
        return -1;
    }
    double start = seconds_now();
    for (int i = 0; i < RAYS; i++) {
        amble_query query = amble_default_query((amble_point){0, 3, 0});
        amble_vec3 translation = {(float)(length * cos(i)), 0, (float)(length * sin(i))};
        amble_hit hit;
        if (amble_cast_ray(stage->world, &query, translation, &hit, NULL) != AMBLE_OK || hit.fraction < 1) {
            return -1;
        }
    }
    return 1e6 * (seconds_now() - start) / RAYS;
}

static const struct trial trials[] = {
    {"ground of 1 m triangles", on_ground, 1, 0},
    {"of 10 cm", on_ground, 0.1, 1},
    {"of 5 cm", on_ground, 0.05, 2},
    {"of 2.5 cm", on_ground, 0.025, 3},
    {"of 1 m, kinematic and moving", on_kinematic_ground, 1, 4},
    {"of 1 m, with 1,000 waters elsewhere", among_waters, 1, 5},
    {"of 1 m, with 1,000 gravity zones elsewhere", among_zones, 1, 6},
    {"of 1 m, with a far edit on every tick", beside_edits, 1, 7},
    {"ground of 5 cm triangles", on_ground, 0.05, 0},
    {"kinematic and moving", on_kinematic_ground, 0.05, 1},
    {"a hull of 32 corners", on_hull, 32, 0},
    {"of 2,048", on_hull, 2048, 1},
    {"a capsule on tiles", on_tiles, AMBLE_SHAPE_CAPSULE, 0},
    {"a box", on_tiles, AMBLE_SHAPE_BOX, 1},
    {"a crowd of 400", in_crowd, 0.3, 0},
    {"with one 3 m in radius", in_crowd, 3, 1},
    {"a ray of 10 m through open air", cast_rays, 10, 0},
    {"of 1 km", cast_rays, 1000, 1},
};

enum {
    TRIALS = sizeof trials / sizeof trials[0],
};

static double run_trial(const struct trial *trial) {
    amble_world_desc desc = amble_default_world();
    desc.characters_meet = trial->run == in_crowd;
    struct stage stage = {amble_level_create(NULL, NULL), amble_world_create(&desc, NULL),
                          .ground = amble_default_body_desc()};
    stage.ground.shape = AMBLE_SHAPE_MESH;
    bool made = stage.level != NULL && stage.world != NULL &&
                amble_world_add_source(stage.world, amble_level_source(stage.level), NULL) == AMBLE_OK;
    double microseconds = made ? trial->run(&stage, trial->size) : -1;
    amble_world_destroy(stage.world);
    amble_level_destroy(stage.level);
    amble_tiles_destroy(stage.tiles);
    return microseconds;
}

bool run_cliffs(uint32_t rounds) {
    double times[TRIALS][MOST_ROUNDS];
    for (uint32_t turn = 0; turn < rounds * TRIALS; turn++) {
        times[turn % TRIALS][turn / TRIALS] = run_trial(&trials[turn % TRIALS]);
        if (times[turn % TRIALS][turn / TRIALS] < 0) {
            (void)fprintf(stderr, "the case \"%s\" failed\n", trials[turn % TRIALS].name);
            return false;
        }
    }
    printf("\n%-46s %9s %15s %s\n", "Amble, in hard cases", "us", "range", "times the plain case: median, least");
    for (int i = 0; i < TRIALS; i++) {
        const struct trial *trial = &trials[i];
        struct figure_of_merit time = summarise(times[i], rounds);
        struct figure_of_merit plain = summarise(times[i - trial->compared_with], rounds);
        int indent = trial->compared_with > 0 ? 2 : 0;
        printf("%*s%-*s %9.3f %7.3f-%-7.3f", indent, "", 46 - indent, trial->name, time.median, time.least, time.most);
        printf(indent > 0 ? " %.2f, %.2f\n" : "\n", time.median / plain.median, time.least / plain.least);
    }
    return true;
}
