#include "race.h"

#include "soak/bot.h"
#include "soak/judge.h"

#include <stdlib.h>
#include <time.h>

struct course {
    const struct race *race;
    struct scene_body body;
    struct scene_mesh mesh;
    struct scene_object object;
    struct scenery scenery;
    struct figure figure;
    xyz *starts, *feet;
    amble_intent *intents; // By tick, then by character.
    double *samples;       // Likewise.
    struct judge *judges;
};

// The search's benchmark has one thread and runs for minutes, so it asks for processor time.
#ifndef BENCH_CLOCK
#define BENCH_CLOCK CLOCK_MONOTONIC
#endif

double seconds_now(void) {
    struct timespec now;
    clock_gettime(BENCH_CLOCK, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

struct figure_of_merit summarise(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return (struct figure_of_merit){0.5 * (values[count / 2] + values[(count - 1) / 2]), values[0], values[count - 1]};
}

static amble_vec3 plain_gravity(void *user, amble_point at) {
    (void)user, (void)at;
    return (amble_vec3){0, -BENCH_GRAVITY, 0};
}

static bool lay_course(struct course *course, const amble_mesh_desc *level) {
    const struct race *race = course->race;
    amble_character_desc desc = amble_default_character();
    course->mesh = (struct scene_mesh){.vertices = level->vertices,
                                       .indices = level->indices,
                                       .vertex_count = level->vertex_count,
                                       .triangle_count = level->triangle_count};
    course->body =
        (struct scene_body){.shape.kind = SCENE_SHAPE_MESH, .layers.mask = UINT32_MAX, .push_limit = AMBLE_NONE};
    course->object =
        (struct scene_object){.mesh = &course->mesh, .body = &course->body, .pose.rotation.w = 1, .scale = {1, 1, 1}};
    course->figure = figure_of(&desc);
    course->starts = calloc(race->characters, sizeof *course->starts);
    course->feet = calloc(race->characters, sizeof *course->feet);
    course->judges = calloc(race->characters, sizeof *course->judges);
    course->intents = calloc((size_t)race->characters * race->ticks, sizeof *course->intents);
    course->samples = calloc((size_t)race->characters * race->ticks, sizeof *course->samples);
    if (course->starts == NULL || course->feet == NULL || course->judges == NULL || course->intents == NULL ||
        course->samples == NULL || scenery_create(&course->scenery, &course->object, 1, NULL) != AMBLE_OK) {
        return false;
    }
    struct survey survey = {&course->scenery, course->scenery.start_poses, desc.layers, false};
    for (uint32_t i = 0; i < race->characters; i++) {
        struct bot bot = bot_create(dice_seeded(1, i));
        if (!find_start(&survey, &course->figure, (struct pull){plain_gravity, NULL}, &bot.dice, &course->starts[i])) {
            return false;
        }
        for (size_t tick = 0; tick < race->ticks; tick++) {
            // No resting, which Amble would skip.
            do {
                bot_think(&bot, &course->figure, (xyz){0, 1, 0}, (double)BENCH_DT);
            } while (bot.intent.move.x == 0 && bot.intent.move.z == 0);
            bot.intent.run = bot.intent.sneak = false;
            course->intents[tick * race->characters + i] = bot.intent;
        }
    }
    return true;
}

// The checker is told nothing of its footing, so it looks only for sinking and passing through.
static struct sighting sighting_at(const struct course *course, xyz feet) {
    return (struct sighting){.feet = feet,
                             .up = {0, 1, 0},
                             .velocity = {0, -50, 0},
                             .footing = FOOTING_OTHER,
                             .poses = course->scenery.start_poses};
}

static void start_character(const struct course *course, const struct side *side, void *self, uint32_t i) {
    side->place(self, i, course->starts[i]);
    struct sighting first = sighting_at(course, course->starts[i]);
    judge_begin(&course->judges[i], &course->scenery, &course->figure, &first);
}

enum pass {
    PASS_JUDGED,
    PASS_SAMPLED, // Each tick timed alone, which costs a little.
    PASS_TIMED,
};

// Returns the seconds spent in ticks, and in reading where they end.
static double run_pass(const struct course *course, struct result *result, void *self, enum pass pass) {
    const struct side *side = result->side;
    uint32_t count = course->race->characters;
    for (uint32_t i = 0; i < count; i++) {
        start_character(course, side, self, i);
    }
    double spent = 0;
    for (size_t first = 0; first < (size_t)count * course->race->ticks; first += count) {
        double start = seconds_now();
        double last = start;
        for (uint32_t i = 0; i < count; i++) {
            side->tick(self, i, &course->intents[first + i]);
            course->feet[i] = side->feet(self, i);
            if (pass == PASS_SAMPLED) {
                double now = seconds_now();
                course->samples[first + i] = now - last;
                last = now;
            }
        }
        spent += seconds_now() - start;
        for (uint32_t i = 0; i < count; i++) {
            struct sighting now = sighting_at(course, course->feet[i]);
            if (pass == PASS_JUDGED) {
                result->metres += xyz_length(xyz_across(xyz_sub(now.feet, course->judges[i].last.feet), now.up));
                struct verdict verdict = judge_tick(&course->judges[i], &now, (double)BENCH_DT);
                result->faults += verdict.kind != FAULT_NONE;
            }
            if (now.feet.y < course->scenery.bounds.min.y - 0.5) {
                start_character(course, side, self, i);
            }
        }
    }
    return spent;
}

// The sides take turns in each round, so that none gets a quieter machine.
static void run_rounds(const struct course *course, struct result *results, void **selves, uint32_t side_count) {
    const struct race *race = course->race;
    size_t samples = (size_t)race->characters * race->ticks;
    double means[MOST_SIDES][MOST_ROUNDS];
    double tails[MOST_SIDES][MOST_ROUNDS];
    for (uint32_t turn = 0; turn < race->rounds * side_count; turn++) {
        uint32_t k = turn % side_count;
        if (turn < side_count) {
            run_pass(course, &results[k], selves[k], PASS_JUDGED);
        }
        means[k][turn / side_count] = 1e6 * run_pass(course, &results[k], selves[k], PASS_TIMED) / (double)samples;
        run_pass(course, &results[k], selves[k], PASS_SAMPLED);
        summarise(course->samples, samples);
        tails[k][turn / side_count] = 1e6 * course->samples[samples * 99 / 100];
    }
    for (uint32_t k = 0; k < side_count; k++) {
        results[k].microseconds = summarise(means[k], race->rounds);
        results[k].p99_microseconds = summarise(tails[k], race->rounds).median;
    }
}

bool run_race(const struct race *race, const amble_mesh_desc *level, struct result *results, uint32_t side_count) {
    struct course course = {.race = race};
    void *selves[MOST_SIDES] = {0};
    bool ready = lay_course(&course, level);
    for (uint32_t k = 0; ready && k < side_count; k++) {
        selves[k] = results[k].side->create(level, race->characters);
        ready = selves[k] != NULL;
    }
    if (ready) {
        run_rounds(&course, results, selves, side_count);
    }
    for (uint32_t k = 0; k < side_count && selves[k] != NULL; k++) {
        results[k].side->destroy(selves[k]);
    }
    scenery_release(&course.scenery);
    free(course.starts);
    free(course.feet);
    free(course.judges);
    free(course.intents);
    free(course.samples);
    return ready;
}
