#include "soak.h"

#include "base/error.h"
#include "party.h"
#include "pool.h"

#include <stdatomic.h>
#include <stdlib.h>

struct soaking {
    struct soak *soak;
    uint32_t party_size;
    struct scenery scenery;
    struct venue *venues; // One for each thread.
    atomic_uint done;
};

static void roam(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    struct soaking *soaking = context;
    const struct soak *soak = soaking->soak;
    for (uint32_t party = begin; party < end; party++) {
        uint32_t first = party * soaking->party_size;
        uint32_t count = soak->bot_count - first < soaking->party_size ? soak->bot_count - first : soaking->party_size;
        party_roam(soak, &soaking->venues[worker], first, count, &soak->bots[first].failure);
        uint32_t done = atomic_fetch_add(&soaking->done, count) + count;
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

static amble_status open_venues(struct soaking *soaking, amble_error *error) {
    const struct soak *soak = soaking->soak;
    soaking->venues = calloc(soak->threads, sizeof *soaking->venues);
    bool allocated = soaking->venues != NULL;
    for (uint32_t i = 0; allocated && i < soak->threads; i++) {
        struct venue *venue = &soaking->venues[i];
        venue->stage = venue->spare = (struct soak_stage){soak->scene, &soaking->scenery, .engine = soak->engine};
        venue->history = history_create(&soaking->scenery);
        allocated = venue->history != NULL;
    }
    return allocated ? soak_stage_reset(&soaking->venues[0].stage, 1, error)
                     : amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
}

static void close_venues(struct soaking *soaking) {
    for (uint32_t i = 0; soaking->venues != NULL && i < soaking->soak->threads; i++) {
        soak_stage_release(&soaking->venues[i].stage);
        soak_stage_release(&soaking->venues[i].spare);
        free(soaking->venues[i].history);
    }
    free(soaking->venues);
}

// The engines that cannot be saved have globals, and so get one thread.
static amble_status roam_on_threads(struct soaking *soaking, amble_error *error) {
    const struct soak *soak = soaking->soak;
    struct pool *pool = pool_create(soaking->venues[0].stage.start != NULL ? soak->threads : 1, error);
    if (pool == NULL) {
        return error->status;
    }
    pool_run(pool, roam, soaking, (soak->bot_count + soaking->party_size - 1) / soaking->party_size);
    pool_destroy(pool);
    for (uint32_t i = 0; i < soak->bot_count; i++) {
        const amble_error *failure = &soak->bots[i].failure;
        if (failure->status != AMBLE_OK) {
            return amb_fail(error, failure->status, "bot%u: %s", (unsigned)i, failure->message);
        }
    }
    return AMBLE_OK;
}

amble_status soak_run(struct soak *soak, amble_error *error) {
    const amble_scene *scene = soak->scene;
    if (scene->character_count == 0) {
        return amb_fail(error, AMBLE_INVALID, "%s: the scene needs a character for the bots to take after",
                        scene->path);
    }
    struct soaking soaking = {.soak = soak, .party_size = soak->meet ? PARTY_MOST : 1};
    amble_status status = allocate_results(soak, error);
    status = status == AMBLE_OK ? scenery_create(&soaking.scenery, scene->objects, scene->object_count, error) : status;
    if (status == AMBLE_OK && scene->units.up == AMBLE_UP_Z) {
        scenery_weigh_floors(&soaking.scenery, (xyz){0, 0, 1});
    }
    status = status == AMBLE_OK ? open_venues(&soaking, error) : status;
    status = status == AMBLE_OK ? roam_on_threads(&soaking, error) : status;
    close_venues(&soaking);
    scenery_release(&soaking.scenery);
    return status;
}

void soak_release(struct soak *soak) {
    for (uint32_t i = 0; soak->bots != NULL && i < soak->bot_count; i++) {
        for (uint32_t k = 0; k < soak->bots[i].fault_count; k++) {
            free(soak->bots[i].faults[k].recording);
        }
        free(soak->bots[i].first_fall.recording);
        free(soak->bots[i].rows);
    }
    free(soak->bots);
    soak->bots = NULL;
}
