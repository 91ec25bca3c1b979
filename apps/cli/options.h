// Reading a command's arguments from a table, which also gives its --help.
#ifndef AMB_CLI_OPTIONS_H
#define AMB_CLI_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

// Room for as many words as there are arguments.
struct operands {
    const char **items;
    uint32_t count;
};

#define MOST_REPEATS 256

// The values of an option that may be given many times. They end with NULL.
struct repeats {
    const char *items[MOST_REPEATS + 1];
    uint32_t count;
};

// An operand such as "SCENE", or an option such as "--ticks". Exactly one of the six pointers says where its value
// goes; an option that is not given leaves the value as it was. Operands are all required, in the table's order.
struct argument {
    const char *name;
    const char *placeholder; // "N" or "FILE", for an option that takes a value.
    const char *help;
    bool *flag;
    const char **text;
    uint64_t *count;
    double *number;
    struct repeats *repeats;
    struct operands *rest; // For the last operand: all that are left, if any.
    double min, max;       // Inclusive, for a count or a number. With both 0, any will do.
};

struct usage {
    const char *command;
    const char *description;
    const struct argument *arguments; // Ends with a NULL name.
};

// Takes `--name value` and `--name=value`, before or after the operands; all that follows `--` is an operand.
// Returns false, having printed the help or what is wrong, if the command should end with `*exit_status`.
bool parse_arguments(const struct usage *usage, int argc, char **argv, int *exit_status);

#endif
