// A trace as CSV.
#ifndef AMB_CLI_TRACE_FILE_H
#define AMB_CLI_TRACE_FILE_H

#include "simulation/trace.h"

#include <stdio.h>

void write_trace_header(FILE *to);

// `more` is one more event's name, or NULL.
void write_trace_row(FILE *to, uint64_t tick, const struct trace_row *row, const char *more);

#endif
