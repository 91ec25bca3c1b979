#include "chore.h"

static void *run(void *user) {
    struct chore *chore = user;
    chore->work(chore->user);
    chore->done = true;
    return NULL;
}

void chore_start(struct chore *chore, void (*work)(void *user), void *user) {
    chore->work = work;
    chore->user = user;
    chore->busy = true;
    chore->done = chore->unwanted = false;
    chore->threaded = pthread_create(&chore->thread, NULL, run, chore) == 0;
    if (!chore->threaded) {
        run(chore);
    }
}

bool chore_end(struct chore *chore, bool wait) {
    if (!chore->busy || !(wait || chore->done)) {
        return false;
    }
    if (chore->threaded) {
        pthread_join(chore->thread, NULL);
    }
    chore->busy = false;
    return true;
}
