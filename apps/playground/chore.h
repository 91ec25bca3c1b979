// Work on a thread of its own, so that frames do not wait for it.
#ifndef AMB_PLAYGROUND_CHORE_H
#define AMB_PLAYGROUND_CHORE_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

// Starts as zeros. What its work touches is the work's alone, from chore_start() until chore_end() returns true.
struct chore {
    void (*work)(void *user);
    void *user;
    pthread_t thread;
    bool busy, threaded;
    atomic_bool done;
    atomic_bool unwanted; // The work may look at this, and give up.
};

// Where no thread is to be had, the work is done before this returns.
void chore_start(struct chore *chore, void (*work)(void *user), void *user);

// True once, for work that is over.
bool chore_end(struct chore *chore, bool wait);

#endif
