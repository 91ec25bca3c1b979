// cmocka, and what the tests add to it.
#ifndef AMB_TESTS_SUPPORT_CHECK_H
#define AMB_TESTS_SUPPORT_CHECK_H

#include "soak/dice.h"
#include "soak/exact.h"
#include "support/yard.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))
#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Runs `function` for each of `count` cases, whose number a failure gives.
#define TABLE(name, count)                                                                                             \
    static void name##_case(int row);                                                                                  \
    TEST(name) {                                                                                                       \
        for (table_row = 0; table_row < (count); table_row++) {                                                        \
            name##_case(table_row);                                                                                    \
        }                                                                                                              \
        table_row = 0;                                                                                                 \
    }                                                                                                                  \
    static void name##_case(int row)

static int table_row __attribute__((unused));

// Takes one of the values, and leaves the rest of the row's number for the next choice.
#define PICK(...) pick(&row, (const double[]){__VA_ARGS__}, COUNT(((const double[]){__VA_ARGS__})))

static inline double pick(int *row, const double *values, int count) {
    double value = values[*row % count];
    *row /= count;
    return value;
}

static inline void check_within(const char *what, double value, double low, double high, const char *file, int line) {
    if (!(value >= low && value <= high)) {
        print_error("case %d: %s is %.7g, not from %.7g to %.7g\n", table_row, what, value, low, high);
        _fail(file, line);
    }
}

#define assert_within(value, low, high)                                                                                \
    check_within(#value, (double)(value), (double)(low), (double)(high), __FILE__, __LINE__)
#define assert_near(value, wanted, tolerance)                                                                          \
    assert_within(value, (double)(wanted) - (tolerance), (double)(wanted) + (tolerance))
#define assert_ok(status) assert_int_equal(status, AMBLE_OK)

static inline void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part) == NULL) {
        print_error("case %d: \"%s\" lacks \"%s\"\n", table_row, text, part);
        _fail(file, line);
    }
}

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

static inline amble_state state_of(const amble_character *character) {
    amble_state state;
    amble_character_save(character, &state);
    return state;
}

#define assert_state(character, wanted)                                                                                \
    do {                                                                                                               \
        amble_state present = state_of(character);                                                                     \
        assert_memory_equal(&present, &(wanted), sizeof present);                                                      \
    } while (0)

static inline amble_vec3 random_vector(struct dice *dice, double size) {
    amble_vec3 v;
    v.x = (float)dice_between(dice, -size, size);
    v.y = (float)dice_between(dice, -size, size);
    v.z = (float)dice_between(dice, -size, size);
    return v;
}

// Counts blocks, and fails the allocation whose number is `failing`, from 1.
struct ledger {
    int made, live, failing;
};

static inline void *ledger_allocate(void *user, size_t bytes) {
    struct ledger *ledger = user;
    void *block = ++ledger->made == ledger->failing ? NULL : malloc(bytes);
    ledger->live += block != NULL;
    return block;
}

static inline void ledger_release(void *user, void *block) {
    ((struct ledger *)user)->live--;
    free(block);
}

static inline amble_allocator ledger_allocator(struct ledger *ledger) {
    return (amble_allocator){ledger_allocate, ledger_release, ledger};
}

#define RUN(...)                                                                                                       \
    int main(void) {                                                                                                   \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                               \
        return cmocka_run_group_tests(tests, NULL, NULL);                                                              \
    }
#define T cmocka_unit_test

#endif
