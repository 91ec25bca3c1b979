#include "soak.h"

#include "base/error.h"
#include "bot.h"
#include "pool.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// A bot that has stayed put this long makes a real effort to leave, so that being stuck shows.
#define RESTLESS_SECONDS 2.5

// What one thread needs, from one bot to the next.
struct stage {
    amble_simulation *simulation;
    amble_snapshot *start; // NULL on an engine that cannot be saved.
    amble_pose *poses;     // Of the scenery's parts: two sets, used in turn.
};

struct soaking {
    struct soak *soak;
    struct scenery scenery;
    struct stage stages[POOL_MAX_WORKERS];
    atomic_uint done;
};

struct roaming {
    const struct soaking *soaking;
    struct stage *stage;
    struct soak_bot *result;
    amble_entity entity;
    struct figure figure;
    struct bot bot;
    struct judge judge;
    xyz last_stood;
    uint64_t tick;
};

const char *fault_name(enum fault_kind kind) {
    static const char *const names[SOAK_FAULT_KINDS] = {"none",     "through", "sank",  "hanging",
                                                        "floating", "blocked", "pinned"};
    return names[kind];
}

static amble_vec3 gravity_at(void *world, amble_point at) {
    return amble_world_gravity_at(world, at);
}

static const amble_pose *read_poses(const struct roaming *roaming) {
    const struct scenery *scenery = &roaming->soaking->scenery;
    amble_pose *poses = roaming->stage->poses + roaming->tick % 2 * scenery->part_count;
    poses[0] = scenery->start_poses[0];
    for (uint32_t i = 1; i < scenery->part_count; i++) {
        poses[i] = amble_entity_get_view(roaming->stage->simulation, scenery->parts[i].object + 1).pose;
    }
    return poses;
}

static struct sighting sight(const struct roaming *roaming) {
    amble_simulation *simulation = roaming->stage->simulation;
    amble_view view = amble_character_view(amble_entity_get_view(simulation, roaming->entity).character);
    return sighting_of(&view, &roaming->bot.intent, read_poses(roaming),
                       xyz_length(xyz_from(amble_world_gravity_at(amble_simulation_world(simulation), view.centre))) *
                           fabs(roaming->figure.gravity_scale));
}

static amble_status start_afresh(struct roaming *roaming) {
    const amble_scene *scene = roaming->soaking->soak->scene;
    amble_simulation *simulation = roaming->stage->simulation;
    xyz feet = scene->objects[scene->first_character].pose.position;
    struct survey survey = {&roaming->soaking->scenery, read_poses(roaming), roaming->figure.layers, false};
    find_start(&survey, &roaming->figure, (struct pull){gravity_at, amble_simulation_world(simulation)},
               &roaming->bot.dice, &feet);
    amble_status status =
        amble_entity_command(simulation, roaming->entity, "teleport", (const double[]){feet.x, feet.y, feet.z}, 3, NULL,
                             &roaming->result->failure);
    struct sighting first = sight(roaming);
    judge_begin(&roaming->judge, &roaming->soaking->scenery, &roaming->figure, &first);
    roaming->last_stood = first.feet;
    return status;
}

static void keep_row(const struct roaming *roaming, bool respawned) {
    struct trace_row row;
    for (uint32_t cursor = 0;
         roaming->result->rows != NULL && amb_next_trace_row(roaming->stage->simulation, &cursor, &row);) {
        if (row.entity == roaming->entity) {
            roaming->result->rows[roaming->tick] = (struct soak_row){row, respawned};
        }
    }
}

static amble_status note_fault(const struct roaming *roaming, struct verdict verdict, xyz at) {
    struct soak_bot *result = roaming->result;
    result->counts[verdict.kind]++;
    if (result->fault_count == SOAK_KEPT_FAULTS) {
        return AMBLE_OK;
    }
    size_t length = 0;
    const char *text = amble_simulation_recording(roaming->stage->simulation, &length, &result->failure);
    char *copy = text != NULL ? strdup(text) : NULL;
    if (copy == NULL) {
        return text != NULL ? amb_fail(&result->failure, AMBLE_NO_MEMORY, "out of memory") : result->failure.status;
    }
    result->faults[result->fault_count++] = (struct soak_fault){verdict, roaming->tick, at, copy};
    return AMBLE_OK;
}

static void try_to_leave(struct roaming *roaming) {
    const struct sighting *last = &roaming->judge.last;
    struct survey survey = {&roaming->soaking->scenery, last->poses, roaming->figure.layers, false};
    xyz heading = {0};
    bool clear = false;
    for (int i = 0; i < 12 && !clear; i++) {
        heading = random_heading(&roaming->figure, last->up, &roaming->bot.dice);
        clear = room_to_walk(&survey, &roaming->figure, last->feet, last->up, heading);
    }
    bot_insist(&roaming->bot, heading, !clear, 1.5);
}

static amble_status roam_one_tick(struct roaming *roaming) {
    struct soak_bot *result = roaming->result;
    amble_simulation *simulation = roaming->stage->simulation;
    double dt = 1 / roaming->soaking->soak->scene->rate;
    struct sighting last = roaming->judge.last;
    bool fell =
        last.footing == FOOTING_NONE && off_the_map(&roaming->soaking->scenery, last.feet, last.velocity, last.up);
    if (fell && result->falls++ == 0) {
        result->first_fall = roaming->last_stood;
        result->first_fall_tick = roaming->tick;
    }
    if (roaming->bot.seconds <= 0 && roaming->judge.still.seconds > RESTLESS_SECONDS) {
        try_to_leave(roaming);
    }
    amble_status status = fell ? start_afresh(roaming) : AMBLE_OK;
    bot_think(&roaming->bot, &roaming->figure, roaming->judge.last.up, dt);
    status = status == AMBLE_OK
                 ? amble_entity_steer(simulation, roaming->entity, &roaming->bot.intent, &result->failure)
                 : status;
    status = status == AMBLE_OK ? amble_simulation_step(simulation, &result->failure) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    roaming->tick++;
    keep_row(roaming, fell);
    struct sighting now = sight(roaming);
    result->metres += xyz_length(xyz_across(xyz_sub(now.feet, roaming->judge.last.feet), now.up));
    roaming->last_stood = now.footing == FOOTING_GROUND ? now.feet : roaming->last_stood;
    struct verdict verdict = judge_tick(&roaming->judge, &now, dt);
    return verdict.kind != FAULT_NONE && !verdict.repeated ? note_fault(roaming, verdict, now.feet) : AMBLE_OK;
}

static amble_status reset_stage(const struct soaking *soaking, struct stage *stage, amble_error *error) {
    if (stage->start != NULL) {
        return amble_simulation_restore(stage->simulation, stage->start, error);
    }
    const amble_scene *scene = soaking->soak->scene;
    amble_simulation_desc desc = amble_default_simulation();
    desc.engine = soaking->soak->engine;
    desc.record = true;
    amble_simulation_destroy(stage->simulation);
    stage->simulation = amble_simulation_create(scene, &desc, error);
    stage->poses =
        stage->poses != NULL ? stage->poses : calloc(2 * (size_t)soaking->scenery.part_count, sizeof *stage->poses);
    if (stage->simulation == NULL || stage->poses == NULL) {
        return stage->simulation == NULL ? error->status : amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    amble_simulation_set_inputs(stage->simulation, NULL);
    for (uint32_t i = scene->first_character + 1; i < scene->object_count; i++) {
        if (scene->objects[i].character != NULL) {
            amble_entity_remove(stage->simulation, i + 1, NULL);
        }
    }
    stage->start = amble_snapshot_create(NULL, NULL);
    if (stage->start != NULL && amble_simulation_save(stage->simulation, stage->start, NULL) != AMBLE_OK) {
        amble_snapshot_destroy(stage->start);
        stage->start = NULL;
    }
    return AMBLE_OK;
}

static void roam(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    struct soaking *soaking = context;
    const struct soak *soak = soaking->soak;
    for (uint32_t i = begin; i < end; i++) {
        struct roaming roaming = {soaking,
                                  &soaking->stages[worker],
                                  &soak->bots[i],
                                  soak->scene->first_character + 1,
                                  figure_of(soak->scene->objects[soak->scene->first_character].character),
                                  .bot = bot_create(dice_seeded(soak->seed, i))};
        if (reset_stage(soaking, roaming.stage, &roaming.result->failure) != AMBLE_OK ||
            start_afresh(&roaming) != AMBLE_OK) {
            continue;
        }
        keep_row(&roaming, false);
        while (roaming.tick < soak->ticks && roam_one_tick(&roaming) == AMBLE_OK) {
        }
        roaming.result->fingerprint = amble_simulation_get_view(roaming.stage->simulation).fingerprint;
        uint32_t done = atomic_fetch_add(&soaking->done, 1) + 1;
        if (soak->progress != NULL && worker == 0) {
            soak->progress(done, soak->bot_count);
        }
    }
}

static amble_status allocate_results(struct soak *soak, amble_error *error) {
    soak->bots = calloc(soak->bot_count, sizeof *soak->bots);
    bool allocated = soak->bots != NULL;
    for (uint32_t i = 0; allocated && soak->traced && i < soak->bot_count; i++) {
        soak->bots[i].rows = calloc(soak->ticks + 1, sizeof *soak->bots[i].rows);
        allocated = soak->bots[i].rows != NULL;
    }
    return allocated ? AMBLE_OK : amb_fail(error, AMBLE_NO_MEMORY, "out of memory for so many characters and ticks");
}

amble_status soak_run(struct soak *soak, amble_error *error) {
    const amble_scene *scene = soak->scene;
    if (scene->character_count == 0) {
        return amb_fail(error, AMBLE_INVALID, "%s: the scene needs a character for the bots to take after",
                        scene->path);
    }
    struct soaking soaking = {.soak = soak};
    amble_status status = allocate_results(soak, error);
    status = status == AMBLE_OK ? scenery_create(&soaking.scenery, scene->objects, scene->object_count, error) : status;
    status = status == AMBLE_OK ? reset_stage(&soaking, &soaking.stages[0], error) : status;

    // The engines that cannot be saved have globals, and so get one thread.
    struct pool *pool =
        status == AMBLE_OK ? pool_create(soaking.stages[0].start != NULL ? soak->threads : 1, error) : NULL;
    if (pool != NULL) {
        pool_run(pool, roam, &soaking, soak->bot_count);
    }
    status = status == AMBLE_OK && pool == NULL ? error->status : status;
    for (uint32_t i = 0; status == AMBLE_OK && i < soak->bot_count; i++) {
        const amble_error *failure = &soak->bots[i].failure;
        status = failure->status != AMBLE_OK
                     ? amb_fail(error, failure->status, "bot%u: %s", (unsigned)i, failure->message)
                     : status;
    }
    pool_destroy(pool);
    for (struct stage *stage = soaking.stages; stage < soaking.stages + POOL_MAX_WORKERS; stage++) {
        amble_simulation_destroy(stage->simulation);
        amble_snapshot_destroy(stage->start);
        free(stage->poses);
    }
    scenery_release(&soaking.scenery);
    return status;
}

void soak_release(struct soak *soak) {
    for (uint32_t i = 0; soak->bots != NULL && i < soak->bot_count; i++) {
        for (uint32_t k = 0; k < soak->bots[i].fault_count; k++) {
            free(soak->bots[i].faults[k].recording);
        }
        free(soak->bots[i].rows);
    }
    free(soak->bots);
    soak->bots = NULL;
}
