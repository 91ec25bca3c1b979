// The rows of a trace, which the fingerprint covers.
#ifndef AMB_SIMULATION_TRACE_H
#define AMB_SIMULATION_TRACE_H

#include <amble/simulation.h>

struct trace_row {
    amble_entity entity;
    const char *name, *mode, *ground;
    amble_point at;
    amble_vec3 velocity, up;
    bool wall;
    uint32_t events;   // A bit for each type.
    amble_units units; // To show it in. It is in metres itself.
};

// Steps through the characters and the bodies that can move. Start `cursor` at 0.
bool amb_next_trace_row(const amble_simulation *simulation, uint32_t *cursor, struct trace_row *row);

// Takes the present rows into the fingerprint.
void amb_fingerprint_rows(amble_simulation *simulation);

#endif
