// The commands of the amble program. Each is given the arguments after its name, and returns the exit status.
#ifndef AMB_CLI_COMMANDS_H
#define AMB_CLI_COMMANDS_H

enum {
    EXIT_DONE = 0,
    EXIT_FAULTS = 1,    // A replay differed, or a soak or a reach found faults.
    EXIT_BAD_INPUT = 2, // Or bad usage.
};

int run_command(int argc, char **argv);
int replay_command(int argc, char **argv);
int check_command(int argc, char **argv);
int reach_command(int argc, char **argv);
int soak_command(int argc, char **argv);
int play_command(int argc, char **argv);
int set_command(int argc, char **argv);
int version_command(int argc, char **argv);

#endif
