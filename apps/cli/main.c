#include "base/version.h"
#include "commands.h"
#include "options.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *help;
} commands[] = {
    {"run", run_command, "play a scene or walk a level, with no window"},
    {"replay", replay_command, "play a recording again and compare it"},
    {"check", check_command, "print every finding in a scene"},
    {"reach", reach_command, "find where the player can get to, and not get back from"},
    {"soak", soak_command, "let bots roam a level, and report its faults"},
    {"play", play_command, "open the playground"},
    {"set", set_command, "change one character key in a scene file"},
    {"version", version_command, "print the version"},
};

static const size_t command_count = sizeof commands / sizeof commands[0];

static void print_commands(FILE *to) {
    (void)fputs("usage: amble COMMAND [arguments]\n\n", to);
    for (size_t i = 0; i < command_count; i++) {
        (void)fprintf(to, "  %-8s %s\n", commands[i].name, commands[i].help);
    }
    (void)fputs("\nEach command has its own --help.\n", to);
}

int version_command(int argc, char **argv) {
    const struct usage usage = {"amble version", "Prints the version.", (const struct argument[]){{0}}};
    int status = EXIT_DONE;
    if (parse_arguments(&usage, argc, argv, &status)) {
        puts("amble " AMB_RELEASE);
    }
    return status;
}

static int dispatch(const char *name, int argc, char **argv) {
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_commands(stdout);
        return EXIT_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        return version_command(argc, argv);
    }
    for (size_t i = 0; i < command_count; i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return commands[i].run(argc, argv);
        }
    }
    (void)fprintf(stderr, "amble: there is no command \"%s\"\n", name);
    print_commands(stderr);
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_commands(stderr);
        return EXIT_BAD_INPUT;
    }
    int status = dispatch(argv[1], argc - 2, argv + 2);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        (void)fputs("amble: standard output could not be written\n", stderr);
        return EXIT_BAD_INPUT;
    }
    return status;
}
