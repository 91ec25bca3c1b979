#include "trace_file.h"

#include <amble/units.h>

#include <string.h>

void write_trace_header(FILE *to) {
    (void)fputs("tick,object,x,y,z,vx,vy,vz,ux,uy,uz,mode,ground,wall,events\n", to);
}

// A name that a spreadsheet would run as a formula gets an apostrophe first.
static void write_name(FILE *to, const char *name) {
    bool formula = name[0] != '\0' && strchr("=+-@\t\r", name[0]) != NULL;
    if (!formula && strpbrk(name, ",\"\r\n") == NULL) {
        (void)fputs(name, to);
        return;
    }
    (void)fputs(formula ? "\"'" : "\"", to);
    for (const char *at = name; *at != '\0'; at++) {
        (void)fprintf(to, *at == '"' ? "\"%c" : "%c", *at);
    }
    (void)fputc('"', to);
}

void write_trace_row(FILE *to, uint64_t tick, const struct trace_row *row, const char *more) {
    amble_point at = amble_point_from_metres(row->units, row->at);
    amble_vec3 velocity = amble_vector_from_metres(row->units, row->velocity);
    (void)fprintf(to, "%llu,", (unsigned long long)tick);
    write_name(to, row->name);
    (void)fprintf(to, ",%.17g,%.17g,%.17g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%s,", at.x, at.y, at.z, (double)velocity.x,
                  (double)velocity.y, (double)velocity.z, (double)row->up.x, (double)row->up.y, (double)row->up.z,
                  row->mode);
    write_name(to, row->ground);
    (void)fprintf(to, ",%d,%s", row->wall, more != NULL ? more : "");
    const char *gap = more != NULL ? " " : "";
    for (uint32_t type = 0; row->events >> type != 0; type++) {
        if ((row->events >> type & 1) != 0) {
            (void)fprintf(to, "%s%s", gap, amble_event_name(type));
            gap = " ";
        }
    }
    (void)fputc('\n', to);
}
