#include "options.h"

#include "commands.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_option(const char *word) {
    return word[0] == '-' && word[1] == '-';
}

static void print_synopsis(const struct usage *usage, FILE *to) {
    (void)fprintf(to, "usage: %s", usage->command);
    bool has_options = false;
    for (const struct argument *argument = usage->arguments; argument->name != NULL; argument++) {
        if (is_option(argument->name)) {
            has_options = true;
        } else {
            (void)fprintf(to, argument->rest != NULL ? " [%s...]" : " %s", argument->name);
        }
    }
    (void)fputs(has_options ? " [options]\n" : "\n", to);
}

static void print_help(const struct usage *usage) {
    print_synopsis(usage, stdout);
    printf("\n%s\n\n", usage->description);
    for (const struct argument *argument = usage->arguments; argument->name != NULL; argument++) {
        char left[64];
        (void)snprintf(left, sizeof left, "%s %s", argument->name,
                       argument->placeholder != NULL ? argument->placeholder : "");
        printf("  %-18s %s\n", left, argument->help);
    }
    printf("  %-18s %s\n", "--help", "print this");
}

static bool in_range(const struct argument *argument, double value) {
    return (argument->min == 0 && argument->max == 0) || (value >= argument->min && value <= argument->max);
}

static bool read_count(const struct argument *argument, const char *text) {
    char *end;
    errno = 0;
    unsigned long long count = strtoull(text, &end, 10);
    if (text[0] < '0' || text[0] > '9' || *end != '\0' || errno != 0 || !in_range(argument, (double)count)) {
        return false;
    }
    *argument->count = count;
    return true;
}

static bool read_number(const struct argument *argument, const char *text) {
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end != '\0' || !isfinite(number) || !in_range(argument, number)) {
        return false;
    }
    *argument->number = number;
    return true;
}

static bool store(const struct usage *usage, const struct argument *argument, const char *text) {
    if (argument->repeats != NULL && argument->repeats->count == MOST_REPEATS) {
        (void)fprintf(stderr, "%s: %s is given more than %d times\n", usage->command, argument->name, MOST_REPEATS);
        return false;
    }
    if (argument->repeats != NULL) {
        argument->repeats->items[argument->repeats->count++] = text;
        return true;
    }
    if (argument->text != NULL) {
        *argument->text = text;
        return true;
    }
    if (argument->count != NULL ? read_count(argument, text) : read_number(argument, text)) {
        return true;
    }
    (void)fprintf(stderr, "%s: %s is \"%s\", but must be a %s", usage->command, argument->name, text,
                  argument->count != NULL ? "whole number" : "number");
    if (argument->min != 0 || argument->max != 0) {
        (void)fprintf(stderr, " from %.10g to %.10g", argument->min, argument->max);
    }
    (void)fputc('\n', stderr);
    return false;
}

static const struct argument *find_option(const struct usage *usage, const char *word, size_t length) {
    for (const struct argument *argument = usage->arguments; argument->name != NULL; argument++) {
        if (strlen(argument->name) == length && strncmp(argument->name, word, length) == 0) {
            return argument;
        }
    }
    return NULL;
}

// Moves `*at` past a value that stands in a word of its own.
static bool read_option(const struct usage *usage, int argc, char **argv, int *at) {
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    const char *joined = word[length] == '=' ? word + length + 1 : NULL;
    const struct argument *option = find_option(usage, word, length);
    if (option == NULL) {
        (void)fprintf(stderr, "%s: there is no option %.*s\n", usage->command, (int)length, word);
        return false;
    }
    if (option->flag != NULL) {
        *option->flag = true;
        if (joined != NULL) {
            (void)fprintf(stderr, "%s: %s takes no value\n", usage->command, option->name);
        }
        return joined == NULL;
    }
    if (joined == NULL && (*at + 1 == argc || is_option(argv[*at + 1]))) {
        (void)fprintf(stderr, "%s: %s needs its %s\n", usage->command, option->name, option->placeholder);
        return false;
    }
    return store(usage, option, joined != NULL ? joined : argv[++*at]);
}

static const struct argument *next_operand(const struct argument *from) {
    while (from->name != NULL && is_option(from->name)) {
        from++;
    }
    return from;
}

static bool read_arguments(const struct usage *usage, int argc, char **argv) {
    const struct argument *operand = next_operand(usage->arguments);
    bool options_ended = false;
    for (int at = 0; at < argc; at++) {
        if (!options_ended && strcmp(argv[at], "--") == 0) {
            options_ended = true;
        } else if (!options_ended && is_option(argv[at])) {
            if (!read_option(usage, argc, argv, &at)) {
                return false;
            }
        } else if (operand->name == NULL) {
            (void)fprintf(stderr, "%s: \"%s\" is one argument too many\n", usage->command, argv[at]);
            return false;
        } else if (operand->rest != NULL) {
            operand->rest->items[operand->rest->count++] = argv[at];
        } else if (store(usage, operand, argv[at])) {
            operand = next_operand(operand + 1);
        } else {
            return false;
        }
    }
    bool missing = operand->name != NULL && operand->rest == NULL;
    if (missing) {
        (void)fprintf(stderr, "%s: %s is missing\n", usage->command, operand->name);
    }
    return !missing;
}

bool parse_arguments(const struct usage *usage, int argc, char **argv, int *exit_status) {
    for (int at = 0; at < argc && strcmp(argv[at], "--") != 0; at++) {
        if (strcmp(argv[at], "--help") == 0 || strcmp(argv[at], "-h") == 0) {
            print_help(usage);
            *exit_status = EXIT_DONE;
            return false;
        }
    }
    if (!read_arguments(usage, argc, argv)) {
        print_synopsis(usage, stderr);
        (void)fprintf(stderr, "See %s --help.\n", usage->command);
        *exit_status = EXIT_BAD_INPUT;
        return false;
    }
    return true;
}
