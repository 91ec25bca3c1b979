// Seeded bots roam a scene, each alone or with its party in a simulation of their own, while the checker watches.
#ifndef AMB_SOAK_SOAK_H
#define AMB_SOAK_SOAK_H

#include "sighting.h"
#include "simulation/trace.h"

#define SOAK_KEPT_FAULTS 4 // For each bot. The rest are only counted.

struct soak_fault {
    struct verdict verdict;
    uint64_t tick;
    xyz at; // In the scene's units.
    char *recording;
};

struct soak_row {
    struct trace_row row;
    bool respawned;
};

struct soak_bot {
    double metres;
    uint32_t counts[FAULT_KINDS];
    struct soak_fault faults[SOAK_KEPT_FAULTS];
    uint32_t fault_count;
    uint32_t falls;
    struct soak_fault first_fall; // Its place is where it last stood.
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
    bool meet;                                     // In parties of eight.
    void (*progress)(uint32_t done, uint32_t all); // May be NULL.

    struct soak_bot *bots;
};

// Release it afterwards, whatever this returns.
amble_status soak_run(struct soak *soak, amble_error *error);
void soak_release(struct soak *soak);

#endif
