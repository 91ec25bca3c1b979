// What the adapters' tests share. It is also C++.
#ifndef AMB_TESTS_ADAPTERS_PROBE_H
#define AMB_TESTS_ADAPTERS_PROBE_H

#include <amble/amble.h>
#include <amble/conformance.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <cmocka.h>
#ifdef __cplusplus
}
#endif

static inline void count_check(void *user, const char *check, amble_check_result result, const char *why) {
    ((int *)user)[result]++;
    if (result != AMBLE_CHECK_PASSED) {
        print_message("%s: %s\n", check, why);
    }
}

static inline void assert_conforms(const amble_test_engine *engine, int skipped) {
    int counts[3] = {0, 0, 0};
    assert_int_equal(amble_check_conformance(engine, count_check, counts), 0);
    assert_int_equal(counts[AMBLE_CHECK_SKIPPED], skipped);
    assert_true(counts[AMBLE_CHECK_PASSED] > 10);
}

// It walks along X at 2 m/s, with nothing else moving. Returns how many ticks failed.
static inline int walk_a_second(amble_world *world, amble_character *hero, amble_error *error) {
    amble_intent intent = amble_default_intent();
    intent.move.x = 0.4f;
    amble_character_steer(hero, &intent, NULL);
    int failures = 0;
    for (int tick = 0; tick < 60; tick++) {
        failures += amble_world_step(world, 1.0f / 60, error) != AMBLE_OK ? 1 : 0;
    }
    return failures;
}

#define NO_HEIGHT (-10.0)

// The height of the top of a source over a place, or NO_HEIGHT.
static inline double height_of(const amble_source *source, double x, double z, uint32_t mask, amble_error *error) {
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, source, NULL);
    const amble_point from = {x, 10, z};
    const amble_vec3 down = {0, -20, 0};
    amble_query query = amble_default_query(from);
    query.layers.mask = mask;
    amble_hit hit;
    bool cast = amble_cast_ray(world, &query, down, &hit, error) == AMBLE_OK;
    amble_world_destroy(world);
    return cast ? 10 - 20 * (double)hit.fraction : NO_HEIGHT;
}

#define assert_height(source, x, z, wanted) assert_float_equal(height_of(source, x, z, UINT32_MAX, NULL), wanted, 0.01)

#endif
