#include "summary.h"

#include "simulation/trace.h"

#include <amble/units.h>

#include <stdio.h>
#include <string.h>

void print_summary(const char *path, const amble_simulation *simulation, uint32_t falls) {
    amble_simulation_view view = amble_simulation_get_view(simulation);
    printf("%s: %llu ticks at %g Hz, engine %s, instructions %s\n", path, (unsigned long long)view.tick, view.rate,
           view.engine, amble_world_instructions(amble_simulation_world(simulation)));
    struct trace_row row;
    uint32_t characters = 0;
    for (uint32_t cursor = 0; amb_next_trace_row(simulation, &cursor, &row);) {
        if (strcmp(row.mode, "body") != 0 && characters++ < 10) {
            row.at = amble_point_from_metres(row.units, row.at);
            printf("%s ends at %.3f %.3f %.3f, mode %s%s%s\n", row.name, row.at.x, row.at.y, row.at.z, row.mode,
                   row.ground[0] != '\0' ? ", on " : "", row.ground);
        }
    }
    if (characters > 10) {
        printf("and %u more characters\n", (unsigned)characters - 10);
    }
    if (falls > 0) {
        printf("falls off the level: %u\n", (unsigned)falls);
    }
    printf("fingerprint %016llx\n", (unsigned long long)view.fingerprint);
}
