// A small pool of threads, for amble_world_desc.parallel_for and for the tools' own loops.
#ifndef AMB_SOAK_POOL_H
#define AMB_SOAK_POOL_H

#include <amble/world.h>

#define POOL_MAX_WORKERS 256u

struct pool;

// The calling thread counts as worker 0, so a pool of one starts no thread.
struct pool *pool_create(uint32_t workers, amble_error *error);
void pool_destroy(struct pool *pool);

// An amble_parallel_for whose `user` is the pool. One call at a time.
void pool_run(void *user, amble_job *job, void *context, uint32_t count);

// How many processors are online, up to POOL_MAX_WORKERS.
uint32_t pool_processors(void);

#endif
