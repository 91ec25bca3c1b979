// amble-bench: Amble beside its peers. docs/performance.md has the method.
#include "cli/files.h"
#include "cli/options.h"
#include "levels.h"
#include "race.h"

#include <stdlib.h>
#include <string.h>

static const struct side *const sides[] = {
    &amble_side,
#ifdef BENCH_HAS_JOLT
    &amble_on_jolt_side,
#endif
#ifdef BENCH_HAS_PHYSX
    &physx_side,
#endif
#ifdef BENCH_HAS_JOLT
    &jolt_side,
#endif
#ifdef BENCH_HAS_BULLET
    &bullet_side,
#endif
};

enum {
    SIDES = sizeof sides / sizeof sides[0],
    PEERS = 2,
};

_Static_assert(SIDES <= MOST_SIDES, "a race has room for every side");

// Each side's speed is given as a multiple of theirs.
static const char *const peers[PEERS] = {"physx", "jolt"};

struct bench {
    struct race race;
    bool json;
    const char *only; // Sides' names, with commas between, or NULL.
    uint32_t levels;
    double log_ratios[SIDES][PEERS];
};

static bool is_chosen(const struct bench *bench, const char *name) {
    size_t length = strlen(name);
    for (const char *at = bench->only; at != NULL; at = strchr(at, ',')) {
        at += *at == ',';
        if (strncmp(at, name, length) == 0 && (at[length] == ',' || at[length] == '\0')) {
            return true;
        }
    }
    return bench->only == NULL;
}

static void print_result(const struct bench *bench, const char *level, const struct result *result,
                         const double ratios[PEERS], bool first) {
    const struct figure_of_merit *time = &result->microseconds;
    if (!bench->json) {
        printf("%-14s %-14s %8.2f %7.2f-%-7.2f %8.2f %9.0f %7u", first ? level : "", result->side->name, time->median,
               time->least, time->most, result->p99_microseconds, result->metres, (unsigned)result->faults);
        for (int peer = 0; peer < PEERS; peer++) {
            printf(ratios[peer] > 0 ? " %9.2f" : "         -", ratios[peer]);
        }
        printf("\n");
        return;
    }
    printf("%s\n  {\"level\": ", bench->levels > 0 || !first ? "," : "");
    print_json_text(stdout, level);
    printf(", \"side\": \"%s\", \"us_per_tick\": %.4f, \"least_us\": %.4f, \"most_us\": %.4f, \"p99_us\": %.4f, "
           "\"metres\": %.1f, \"faults\": %u}",
           result->side->name, time->median, time->least, time->most, result->p99_microseconds, result->metres,
           (unsigned)result->faults);
}

// 0 if that side did not run.
static double median_of(const struct result *results, uint32_t count, const char *side) {
    for (uint32_t k = 0; k < count; k++) {
        if (strcmp(results[k].side->name, side) == 0) {
            return results[k].microseconds.median;
        }
    }
    return 0;
}

static bool bench_level(struct bench *bench, const char *name, amble_mesh_desc mesh) {
    struct result results[SIDES] = {0};
    uint32_t count = 0;
    for (int k = 0; k < SIDES; k++) {
        if (is_chosen(bench, sides[k]->name)) {
            results[count++].side = sides[k];
        }
    }
    if (count == 0 || !run_race(&bench->race, &mesh, results, count)) {
        (void)fprintf(stderr, "%s: there is no such side, no floor to start on, or too little memory\n", name);
        return false;
    }
    for (uint32_t k = 0; k < count; k++) {
        double ratios[PEERS];
        for (int peer = 0; peer < PEERS; peer++) {
            ratios[peer] = median_of(results, count, peers[peer]) / results[k].microseconds.median;
            bench->log_ratios[k][peer] += ratios[peer] > 0 ? log(ratios[peer]) : 0;
        }
        print_result(bench, name, &results[k], ratios, k == 0);
    }
    bench->levels++;
    return fflush(stdout) == 0;
}

static bool bench_file(struct bench *bench, const char *path) {
    amble_scene *scene = load_scene(path, &(struct level_options)LEVEL_DEFAULTS);
    if (scene != NULL && (!scene->bare || scene->tallies != NULL)) {
        (void)fprintf(stderr, "%s: the benchmark takes a mesh file, not a scene\n", path);
    }
    const struct scene_mesh *mesh = scene != NULL && scene->bare && scene->tallies == NULL ? scene->meshes : NULL;
    const char *slash = strrchr(path, '/');
    bool done =
        mesh != NULL && bench_level(bench, slash != NULL ? slash + 1 : path,
                                    (amble_mesh_desc){sizeof(amble_mesh_desc), sizeof(amble_vec3), mesh->vertex_count,
                                                      mesh->triangle_count, mesh->vertices, mesh->indices, NULL});
    amble_scene_destroy(scene);
    return done;
}

static void print_means(const struct bench *bench) {
    for (int k = 0, chosen = 0; k < SIDES; chosen += is_chosen(bench, sides[k++]->name)) {
        for (int peer = 0; peer < PEERS && is_chosen(bench, sides[k]->name); peer++) {
            if (bench->log_ratios[chosen][peer] != 0) {
                printf("%s is %.2f times as fast as %s, as the geometric mean\n", sides[k]->name,
                       exp(bench->log_ratios[chosen][peer] / bench->levels), peers[peer]);
            }
        }
    }
}

static bool bench_levels(struct bench *bench, const char *const *paths, uint32_t path_count) {
    bool done = true;
    printf(bench->json ? "[" : "%-14s %-14s %8s %15s %8s %9s %7s %9s %9s\n", "level", "side", "us/tick", "range    ",
           "p99", "metres", "faults", "x physx", "x jolt");
    for (uint32_t i = 0; i < path_count && done; i++) {
        done = bench_file(bench, paths[i]);
    }
    for (const char *const *name = made_level_names; path_count == 0 && *name != NULL && done; name++) {
        struct made_level level = make_level(*name);
        done = bench_level(bench, *name, made_level_mesh(&level));
        made_level_release(&level);
    }
    printf(bench->json ? "\n]\n" : "\n");
    if (done && !bench->json) {
        print_means(bench);
    }
    return done;
}

int main(int argc, char **argv) {
    uint64_t characters = 32;
    uint64_t ticks = 600;
    uint64_t rounds = 5;
    bool scaling = false;
    bool cliffs = false;
    struct bench bench = {0};
    struct operands paths = {calloc((size_t)argc, sizeof(char *)), 0};
    const struct argument arguments[] = {
        {"LEVEL", NULL, "mesh files; without any, levels of its own, --scaling and --cliffs", .rest = &paths},
        {"--json", NULL, "print a list with one object for each level and side", .flag = &bench.json},
        {"--scaling", NULL, "also time crowds, threads, rest, rollback and a million triangles", .flag = &scaling},
        {"--cliffs", NULL, "time fine meshes, hulls, far things and long rays; alone, only those", .flag = &cliffs},
        {"--sides", "A,B", "of amble, amble-on-jolt, physx, jolt and bullet (all that were built)",
         .text = &bench.only},
        {"--characters", "N", "on each level (32)", .count = &characters, .min = 1, .max = 1e4},
        {"--ticks", "N", "in each round (600)", .count = &ticks, .min = 1, .max = 1e5},
        {"--rounds", "N", "of which the median is given (5)", .count = &rounds, .min = 1, .max = MOST_ROUNDS},
        {0},
    };
    int status = 2;
    if (paths.items != NULL &&
        parse_arguments(&(struct usage){"amble-bench",
                                        "Times Amble beside its peers, on the same levels, starts and inputs.",
                                        arguments},
                        argc - 1, argv + 1, &status)) {
#ifndef BENCH_HAS_JOLT
        (void)fputs("This build has no Jolt to compare with: run make jolt, and then make bench.\n", stderr);
#endif
        bench.race = (struct race){(uint32_t)characters, (uint32_t)ticks, (uint32_t)rounds};
        bool unasked = paths.count == 0 && bench.only == NULL;
        bool everything = unasked && !cliffs;
        bool done = (unasked && cliffs && !bench.json) || bench_levels(&bench, paths.items, paths.count);
        if (done && !bench.json && (scaling || everything)) {
            done = run_scaling(bench.race.rounds) && run_rollback(bench.race.rounds);
        }
        if (done && !bench.json && (cliffs || everything)) {
            done = run_cliffs(bench.race.rounds);
        }
        status = done ? 0 : 2;
    }
    free(paths.items);
    return status;
}
