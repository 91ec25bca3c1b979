#include "pool.h"

#include "base/error.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

// Enough shares that uneven items even out, and few enough that taking one costs nothing.
#define SHARES_PER_WORKER 32u

struct worker {
    struct pool *pool;
    uint32_t number;
    pthread_t thread;
};

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t wake, done;
    uint64_t round; // Counts calls of pool_run(), so that a thread joins each once.
    uint32_t busy;  // Threads that have yet to finish this round.
    bool closing;

    amble_job *job;
    void *context;
    uint32_t count, share;
    atomic_uint_fast64_t next;

    uint32_t thread_count;
    struct worker threads[];
};

static void take_shares(struct pool *pool, uint32_t worker) {
    for (;;) {
        uint64_t begin = atomic_fetch_add(&pool->next, pool->share);
        if (begin >= pool->count) {
            return;
        }
        uint64_t end = begin + pool->share < pool->count ? begin + pool->share : pool->count;
        pool->job(pool->context, (uint32_t)begin, (uint32_t)end, worker);
    }
}

static void *serve(void *argument) {
    const struct worker *worker = argument;
    struct pool *pool = worker->pool;
    uint64_t served = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->round == served) {
            pthread_cond_wait(&pool->wake, &pool->lock);
            continue;
        }
        served = pool->round;
        pthread_mutex_unlock(&pool->lock);
        take_shares(pool, worker->number);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0) {
            pthread_cond_signal(&pool->done);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

struct pool *pool_create(uint32_t workers, amble_error *error) {
    if (workers < 1 || workers > POOL_MAX_WORKERS) {
        amb_fail(error, AMBLE_INVALID, "a pool has 1 to %u workers, not %u", POOL_MAX_WORKERS, workers);
        return NULL;
    }
    struct pool *pool = calloc(1, sizeof *pool + (workers - 1) * sizeof pool->threads[0]);
    if (!pool) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for a pool of threads");
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    pthread_cond_init(&pool->done, NULL);
    for (; pool->thread_count < workers - 1; pool->thread_count++) {
        struct worker *worker = &pool->threads[pool->thread_count];
        *worker = (struct worker){.pool = pool, .number = pool->thread_count + 1};
        if (pthread_create(&worker->thread, NULL, serve, worker) != 0) {
            amb_fail(error, AMBLE_NO_MEMORY, "only %u of %u threads could be started", worker->number, workers);
            pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_destroy(struct pool *pool) {
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->thread_count; i++) {
        pthread_join(pool->threads[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->done);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void pool_run(void *user, amble_job *job, void *context, uint32_t count) {
    struct pool *pool = user;
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->count = count;
    pool->share = 1 + count / (SHARES_PER_WORKER * (pool->thread_count + 1));
    atomic_store(&pool->next, 0);
    pool->busy = pool->thread_count;
    pool->round++;
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);

    take_shares(pool, 0);

    pthread_mutex_lock(&pool->lock);
    while (pool->busy > 0) {
        pthread_cond_wait(&pool->done, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

uint32_t pool_processors(void) {
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    if (online < 1) {
        return 1;
    }
    return online < POOL_MAX_WORKERS ? (uint32_t)online : POOL_MAX_WORKERS;
}
