// Every side on one level, with the same starts and inputs.
#ifndef AMB_BENCH_RACE_H
#define AMB_BENCH_RACE_H

#include "side.h"

#define MOST_ROUNDS 99
#define MOST_SIDES 5

// The median of some rounds, and their range.
struct figure_of_merit {
    double median, least, most;
};

struct result {
    const struct side *side;
    struct figure_of_merit microseconds; // For one character's tick.
    double p99_microseconds;
    double metres;
    uint32_t faults; // Times that it passed through a surface or sank more than a centimetre into one.
};

struct race {
    uint32_t characters, ticks, rounds;
};

// `results` come with their sides. False if something could not be made.
bool run_race(const struct race *race, const amble_mesh_desc *level, struct result *results, uint32_t side_count);

double seconds_now(void);
struct figure_of_merit summarise(double *values, size_t count); // Sorts them.

// Crowds, threads, rest and very large levels. False if something could not be made.
bool run_scaling(uint32_t rounds);

// Fine meshes, hulls, far things and long rays, each beside its plain case. False if one fails.
bool run_cliffs(uint32_t rounds);

// Going back and playing again, and stepping one of many. False if something could not be made.
bool run_rollback(uint32_t rounds);

#endif
