// Seeded bots roam a scene, each in a simulation of its own, while the checker watches.
#ifndef AMB_SOAK_SOAK_H
#define AMB_SOAK_SOAK_H

#include "judge.h"
#include "simulation/trace.h"

#define SOAK_KEPT_FAULTS 4 // For each bot. The rest are only counted.
#define SOAK_FAULT_KINDS (FAULT_PINNED + 1)

struct soak_fault {
    struct verdict verdict;
    uint64_t tick;
    xyz at;
    char *recording;
};

struct soak_row {
    struct trace_row row;
    bool respawned;
};

struct soak_bot {
    double metres;
    uint32_t counts[SOAK_FAULT_KINDS];
    struct soak_fault faults[SOAK_KEPT_FAULTS];
    uint32_t fault_count;
    uint32_t falls;
    uint64_t first_fall_tick;
    xyz first_fall; // Where it last stood.
    uint64_t fingerprint;
    struct soak_row *rows; // With `traced`, one for each tick and the start.
    amble_error failure;
};

struct soak {
    const amble_scene *scene;
    const char *engine;
    uint32_t bot_count, threads;
    uint64_t ticks, seed;
    bool traced;
    void (*progress)(uint32_t done, uint32_t all); // May be NULL.

    struct soak_bot *bots;
};

// Release it afterwards, whatever this returns.
amble_status soak_run(struct soak *soak, amble_error *error);
void soak_release(struct soak *soak);

const char *fault_name(enum fault_kind kind);

#endif
