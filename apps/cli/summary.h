// What a run prints at its end: where the characters are, and last of all the fingerprint.
#ifndef AMB_CLI_SUMMARY_H
#define AMB_CLI_SUMMARY_H

#include <amble/simulation.h>

void print_summary(const char *path, const amble_simulation *simulation, uint32_t falls);

#endif
